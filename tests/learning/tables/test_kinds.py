"""What a column is taken to hold."""

from datetime import datetime
from random import Random

import pytest

from learning.errors import InputError
from learning.tables.convert import converting
from learning.tables.sheet import Sheet
from learning.tables.version_1 import upgraded
from learning.work import finish
from tests.learning.tables.samples import sheet_of, table_of, workbook


def sheet(texts):
    return Sheet(("a", "class"), tuple((text, "c") for text in texts), decimal=".")


def shown(texts, **options):
    table = finish(converting(sheet(texts), **options))
    return [table.columns[0].show(cell) for cell in table.cells[0]]


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y"),
        *("%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%Y-%m-%dT%H:%M:%SZ"),
        *("%m/%d/%Y %I:%M %p", "%Y-%m-%d %H:%M:%S.%f"),
    ],
)
def test_dates_agree_with_pythons_own(spelling):
    random = Random(0)
    texts = [
        datetime.fromtimestamp(random.randrange(10**6, 18 * 10**8)).strftime(spelling)
        for _ in range(40)
    ]
    moments = [datetime.strptime(text, spelling) for text in texts]
    assert list(map(datetime.fromisoformat, shown(texts))) == moments


def test_the_user_or_another_column_settles_a_dates_order():
    assert shown(["1/5/24", "2/5/24"], dates="mdy") == ["2024-01-05", "2024-02-05"]
    table = table_of("from,to,ok\n1/5/24,13/5/24,a\n2/5/24,2/6/24,b\n")
    assert table.columns[0].show(table.cells[0][0]) == "2024-05-01"
    assert not table_of("release,ok\n1.2.10,a\n1.3.11,b\n").columns[0].date


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["500 g", "800 g", "2 kg"], 'row 3: "2 kg" is in kg'),
        (["$5", "€7", "$6"], 'row 2: "€7" is in €'),
        (["10%", "0.8", "90%"], 'row 2: "0.8" has no unit'),
        (["5k", "900", "12k"], 'row 2: "900" has no unit'),
        (["5 km", "3 miles"], 'row 2: "3 miles" is in miles'),
        (["5 MW", "3 mW"], 'row 2: "3 mW" is in mW'),
        (["24-05-03", "23-12-31"], 'row 1: "24-05-03" .* year first or last'),
        ([*"1234123", "four"], 'row 8: "four" is not a number'),
        ([*"12345", "6 or"], 'row 6: "6 or" is not a number'),
        (["1/5/24", "2/5/24"], 'row 1: "1/5/24" .* could be 2024-05-01 or 2024-01-05'),
        (["13/5/24", "5/14/24"], 'row 2: "5/14/24" has the month first'),
        ([f"2023-02-{day}" for day in range(25, 30)], 'row 5: "2023-02-29" is not a date'),
    ],
)
def test_a_cell_that_does_not_fit_is_named(texts, message):
    with pytest.raises(InputError, match=message):
        shown(texts)
    assert shown(texts, categorical=["a"]) == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["%12", "%-7"],
        ["12円", "-7円"],
        ["kr 12", "kr -7"],
        ["A$12", "-A$7"],
        ["12 µg", "–7 μg"],
        ["12 g", "-7 grams"],
    ],
)
def test_units_in_any_spelling(texts):
    assert shown(texts) == ["12", "-7"]


def test_a_time_is_announced():
    notes = []
    shown(["9:30", "14:00"], note=notes.append)
    assert "is a time, and is taken as a category" in notes[0]


def test_a_workbooks_column_has_its_currency():
    rows = [["cost", "ok"], [(5, "[$€-407] #,##0.00"), "a"], [(7, '"$"#,##0_)'), "b"]]
    table = table_of(workbook(rows))
    assert (table.columns[0].unit, table.cells[0]) == ("€", (5, 7))
    assert "cell A3 is in $, but its column starts in €" in sheet_of(workbook(rows)).notes[0]


def test_a_formula_that_was_never_calculated_is_announced():
    [note] = sheet_of(workbook([["x", "ok"], [1, "a"], ["=A2+1", "b"]])).notes
    assert "cell A3: a formula with no saved value" in note


def test_amounts_are_never_class_codes():
    assert table_of("x,fare\n" + "a,£5\nb,£10\n" * 4).regression


@pytest.mark.parametrize("text", ["2024-Q1", "Jan-24", "5-Jan", "5 janv. 2024", "1.5.24"])
def test_what_only_looks_like_a_date_is_announced(text):
    notes = []
    assert shown([text], note=notes.append) == [text]
    assert "may be a date, but is taken as a category" in notes[0]


def test_na_is_a_value_where_categories_are_declared():
    assert shown(["NA", "", "EU"]) == ["?", "?", "EU"]
    assert shown(["NA", "", "EU"], categorical=["a"]) == ["NA", "?", "EU"]
    arff = "@relation r\n@attribute a {NA,x}\n@attribute c {NA,EU}\n@data\nNA,NA\n?,EU\n"
    assert table_of(arff).rows == (("NA", "NA"), (None, "EU"))


def test_a_workbook_gives_the_cells_that_its_owner_saw():
    rows = [
        [(0.07, "0%"), (501, "00000"), "a_x000D_\nb", "x"],
        [(1, "0%"), (12345, "00000"), "c", "y"],
    ]
    table = table_of(workbook([["rate", "zip", "word", "ok"], *rows]))
    assert table.rows == ((7, "00501", "a\r\nb", "x"), (100, "12345", "c", "y"))


def test_numbers_that_a_workbook_holds_as_text():
    rows = [["income", "score", "share", "ok"], ["12.500", "3,5", 1.125, "a"], ["900", "1", 2, "b"]]
    assert table_of(workbook(rows)).rows[0] == (12500, 3.5, 1.125, "a")
    with pytest.raises(InputError, match=r'row 2: "12\.500" .* could be 12\.5 or 12500'):
        table_of(workbook([[row[0], row[3]] for row in rows]))


@pytest.mark.parametrize(
    ("labels", "regression"),
    [
        ([0, 1, 1, 0], False),
        ([3, 5, 6, 9] * 5, False),
        ([0, 1, 2], False),
        ([*range(26)] * 10, False),
        (["007", "012", "345"], False),
        ([*range(1, 101)] * 5, False),
        ([*range(101)] * 5 + [*range(40, 70)] * 3, True),
        ([0.5, 1.5, 2.5], True),
        ([120, 340, 95, 410, 77], True),
        ([*range(18, 66)] * 10, True),
        ([*range(1, 30), *[9, 10, 11] * 100], True),
    ],
)
def test_a_numeric_target_is_a_number_unless_it_holds_codes(labels, regression):
    text = "x,y\n" + "".join(f"a,{label}\n" for label in labels)
    assert table_of(text).regression == regression
    assert table_of(text, task="classify").labels == tuple(map(str, labels))
    assert table_of(text, task="regress").labels == tuple(map(float, labels))


def test_a_version_1_sheet_keeps_its_columns_kinds_and_classes():
    """The rows here are what release 0.1.0 gave."""
    names = ("Id", "day", "len", "zip", "rate", "mass", "code", "y")
    rows = (
        ("1", "1/5/24", "5cm", "007", "10%", "2 kg", "NA", "0.5"),
        ("2", "NA", "6cm", "12", "0.8", "500 g", "3", "1.5"),
    )
    old = upgraded(Sheet(names, rows, decimal="."), ["code"])
    table = finish(converting(old, keep=names, task="classify", categorical=["code"]))
    assert table.rows == (
        (1, "1/5/24", "5cm", 7, 10, "2 kg", None, "0.5"),
        (2, None, "6cm", 12, 0.8, "500 g", "3", "1.5"),
    )
