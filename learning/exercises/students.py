"""Who is in a class: from a number, or from a class list as people export or type it."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from learning.errors import InputError
from learning.tables.decoding import decode
from learning.tables.readers import reading
from learning.work import finish

MOST_STUDENTS = 2000
_LONGEST = 120  # characters in a name or an id
BINARY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"  # how .xlsx, .xls and .pdf files begin
_RECIPIENT = re.compile(r"[\s,;]*+([^<>;\t\n]*+)<([^<>@\s]++@[^<>\s]++)>[\s,;]*+")

# What a column holds, by its heading without spaces or accents.
_HEADINGS = {
    "id": r"(student|user|sis|sisuser|orgdefined|candidate|roll|registration|matric(ulation)?)?"
    r"(id|idnumber|number|no|nr)|identifier|matrikel(nummer|nr)?|matricul[ae]",
    "login": r"user(name)?|(sis)?login(id)?|netid",
    "email": r"(student)?e?mail(add?ress?e?)?|correo|courriel",
    "first": r"(first|given|fore)names?|first|vorname|prenom|nombre|imie|voornaam",
    "last": r"(last|family|sur)name|last|nachname|nom(defamille)?|apellidos?|nazwisko|achternaam",
    "name": r"(full|students?|display)?names?|students?|pupil|participant|naam|nome",
}


class Student(NamedTuple):
    id: str
    name: str = ""
    email: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


class Line(NamedTuple):
    place: str  # as a message begins
    cells: Sequence[str]


def numbered_students(count: int) -> list[Student]:
    _check_size(count)
    return [Student(f"s{number:03}") for number in range(1, count + 1)]


def read_students(content: bytes, name: str) -> tuple[list[Student], list[str]]:
    """The students of a CSV, .xlsx or plain list, and notes on how it was read.

    A student's id is their number, or else their login, their e-mail address or their name.
    """
    lines, notes = _recipients(content, name) or read_lines(content, name), []
    if not lines:
        raise InputError(f"{name} is empty.")
    top = next((n for n, line in enumerate(lines[:5]) if _columns(line.cells)), None)
    if top is None:
        columns = _guessed(lines)
        notes.append(f"{name} has no heading such as Name or ID, so its first line is a student.")
    else:
        columns, lines = _columns(lines[top].cells), lines[top + 1 :]
    lines = [line for line in lines if folded(line.cells[0]) != "points possible"]  # Canvas's
    _check_size(len(lines))
    students: dict[str, Student] = {}
    for place, cells in lines:
        student = _student(cells, columns, place)
        if student.id == student.name and folded(student.id) in students:
            free = (f"{student.id} ({n})" for n in range(2, len(lines) + 2))
            student = student._replace(id=next(id for id in free if folded(id) not in students))
            notes.append(f"{place}: this name comes again, so its id is “{student.id}”.")
        earlier = students.setdefault(folded(student.id), student)
        if earlier != student:
            raise InputError(f"{place}: {student} has the same id as {earlier}.")
        if earlier is not student:
            notes.append(f"{place}: {student} comes again, and is counted once.")
    return list(students.values()), notes


def read_lines(content: bytes, name: str) -> list[Line]:
    """Every row of a table as text, its header too. Spaces alone never divide a name."""
    if not content.startswith(BINARY):
        text, _ = decode(content, name)
        if not re.search(r"[,;\t|]", text):
            numbered = enumerate(text.splitlines(), 1)
            return [Line(f"{name}, line {n}", [line]) for n, line in numbered if line.strip()]
    sheet = finish(reading(content, name, header=False))
    return [Line(sheet.place(n), row) for n, row in enumerate(sheet.rows)]


def folded(text: str) -> str:
    """Text as it is compared: whatever its spaces and letter case."""
    return " ".join(normalize("NFKC", text).casefold().split())


def _recipients(content: bytes, name: str) -> list[Line]:
    """The rows of a mail program's list, “Ann Lee <ann@…>; Bo Park <bo@…>”, if it is one."""
    text = "" if content.startswith(BINARY) else decode(content, name)[0]
    if not re.fullmatch(f"(?:{_RECIPIENT.pattern})++", text):
        return []
    rows = [("Name", "Email"), *_RECIPIENT.findall(text)]
    return [Line(f"{name}, address {n}", [a.strip('" '), b]) for n, (a, b) in enumerate(rows)]


def _check_size(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise InputError(f"A class has from 1 to {MOST_STUDENTS:,} students, not {count:,}.")


def _columns(header: Sequence[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for number, heading in enumerate(header):
        letters = "".join(filter(str.isalnum, normalize("NFKD", heading).casefold()))
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, letters):
                columns.setdefault(role, []).append(number)
                break
    # A bare "No." only counts the lines, so any other number comes before it.
    columns.get("id", []).sort(key=lambda n: folded(header[n]).strip(".") in ("no", "nr"))
    return columns


def _guessed(lines: Sequence[Line]) -> dict[str, list[int]]:
    """Without headings, addresses have an @, ids have digits and differ, and the rest is name."""
    columns: dict[str, list[int]] = {}
    for number, cells in enumerate(zip(*(line.cells for line in lines), strict=True)):
        if all("@" in cell for cell in cells):
            columns.setdefault("email", []).append(number)
        elif not all(re.search("[0-9]", cell) for cell in cells):
            columns.setdefault("first" if "first" not in columns else "last", []).append(number)
        elif len(set(cells)) == len(cells) or len(lines[0].cells) == 1:
            columns.setdefault("id", []).append(number)
    return columns


def _student(cells: Sequence[str], columns: dict[str, list[int]], place: str) -> Student:
    def cell(role: str) -> str:
        texts = (" ".join(cells[n].split()) for n in columns.get(role, ()))
        return next(filter(None, texts), "")

    first, last, name = cell("first"), cell("last"), cell("name")
    if first and last:
        name = f"{first} {last}"
    elif first not in name or last not in name:  # "Vorname" and "Name", or "Name" and "Surname"
        name = " ".join(filter(None, (first, name, last)))
    student = Student(cell("id") or cell("login") or cell("email") or name, name, cell("email"))
    if not student.id:
        raise InputError(f"{place}: this row has no name and no id.")
    if max(map(len, student)) > _LONGEST:
        raise InputError(f"{place}: a name or an id has more than {_LONGEST} characters.")
    return student
