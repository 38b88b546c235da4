from io import BytesIO

import openpyxl
import pytest

from learning.errors import InputError
from learning.exercises.students import read_students

NAMED = [("Zoë Müller", "Zoë Müller"), ("Ann van der Berg", "Ann van der Berg")]
NUMBERED = [("007", "Zoë Müller"), ("012", "Ann van der Berg")]
MAILED = [("z@example.org", "Zoë Müller"), ("a@example.org", "Ann van der Berg")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë Müller\n\nAnn van der Berg\n", NAMED),
        ("Class 4b\nName\nZoë Müller\nAnn van der Berg", NAMED),
        ("\ufeffID,Name\r\n007,Zoë Müller\r\n012,Ann van der Berg\r\n", NUMBERED),
        ("007\tZoë Müller\n012\tAnn van der Berg\n", NUMBERED),
        ("No.,Name,Student ID\n1,Zoë Müller,007\n2,Ann van der Berg,012\n", NUMBERED),
        ("KI 1\n\nMatrikelnummer;Name;Vorname\n007;Müller;Zoë\n012;van der Berg;Ann\n", NUMBERED),
        (
            "Student,ID,Quiz\n  Points Possible,,9\nZoë Müller,007,\nAnn van der Berg,012,\n",
            NUMBERED,
        ),
        (
            "First name,Last name,ID number,Email address,Groups\n"
            "Zoë,Müller,,z@example.org,\nAnn,van der Berg,,a@example.org,\n",
            MAILED,
        ),
        ("Zoë,Müller,z@example.org\nAnn,van der Berg,a@example.org\n", MAILED),
        ("Zoë Müller <z@example.org>; Ann van der Berg <a@example.org>", MAILED),
        ('"Zoë Müller" <z@example.org>,\r\nAnn van der Berg <a@example.org>\r\n', MAILED),
    ],
)
def test_a_class_list_is_read_as_people_export_it(text, expected):
    for encoding in ("utf-8", "utf-16"):
        students, _ = read_students(text.encode(encoding), "class.csv")
        assert [student[:2] for student in students] == expected


def test_a_workbook_is_a_class_list_too():
    book = openpyxl.Workbook()
    for row in [("Student number", "Full name"), *NUMBERED]:
        book.active.append(row)
    book.save(file := BytesIO())
    assert [s[:2] for s in read_students(file.getvalue(), "class.xlsx")[0]] == NUMBERED


def test_namesakes_get_ids_of_their_own_and_a_shared_id_is_refused():
    students, notes = read_students(b"Name\nAnn Lee\nann lee\n", "class.csv")
    assert [student.id for student in students] == ["Ann Lee", "ann lee (2)"]
    assert "line 3" in notes[0]
    with pytest.raises(InputError, match=r"line 3: Bo \(1\) has the same id as Ann"):
        read_students(b"id,name\n1,Ann\n1,Bo\n", "class.csv")
    with pytest.raises(InputError, match="from 1 to 2,000 students, not 0"):
        read_students(b"Name\n", "class.csv")
