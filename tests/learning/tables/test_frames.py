import subprocess
import sys
from datetime import date

import numpy
import pandas
import pytest

from learning.errors import InputError
from learning.tables.frames import as_table, row_like, rows_like
from learning.tables.table import Table

NAMES = ["colour", "mass", "fresh", "made", "ok"]
ROWS = [
    ("red", 1.5, True, date(2024, 5, 1), "yes"),
    (None, None, None, None, "no"),
    ("gold", 7, False, date(2024, 6, 1), "no"),
]
TABLE = Table.from_rows(ROWS, NAMES)


def frame():
    plain = pandas.DataFrame(ROWS, columns=NAMES)
    kinds = {"colour": "category", "mass": "Float64", "fresh": "boolean", "ok": "string"}
    return plain.astype(kinds | {"made": "datetime64[ns]"})


DATA = {
    "typed frame": frame,
    "plain frame": lambda: pandas.DataFrame(ROWS, columns=NAMES),
    "records": lambda: frame().to_dict("records"),
    "columns": lambda: frame().to_dict("list"),
    "series": lambda: [row for _, row in frame().iterrows()],
    "named tuples": lambda: frame().itertuples(index=False),
}


@pytest.mark.parametrize("how", DATA)
def test_named_data_gives_the_same_table(how):
    table = as_table(DATA[how]())
    assert table == rows_like(TABLE, DATA[how]()) == TABLE
    assert [column.kind for column in table.columns] == ["category", "number", "category", "date"]


def test_an_array_and_its_labels():
    table = as_table(numpy.array([[1, 2.5], [3, numpy.nan]]), numpy.array([0.5, 1.5]))
    assert (table.rows, table.regression) == (((1, 2.5, 0.5), (3, None, 1.5)), True)
    assert {type(cell) for cell in table.rows[0]} == {float}
    assert rows_like(table, [[7, 8]]).rows == ((7, 8, None),)


def test_columns_are_matched_by_name():
    assert rows_like(TABLE, frame()[NAMES[::-1]].assign(extra=1)) == TABLE
    typed = {"made": "1 May 2024", "Mass": "1,5", "fresh": "TRUE", "colour": "Red"}
    assert row_like(TABLE, typed) == row_like(TABLE, ROWS[0][:4]) == (*TABLE.rows[0][:4], None)
    with pytest.raises(InputError, match='no column "mass"'):
        rows_like(TABLE, frame().drop(columns="mass"))
    with pytest.raises(InputError, match='Row 1: "lots" is not a number'):
        rows_like(TABLE, frame().assign(mass="lots"))


def test_unnamed_cells_are_in_the_tables_own_order():
    table = Table.from_rows([(1, 5, 9), (0, 9, 5)], ["y", "a", "b"], target="y")
    assert rows_like(table, table.rows) == table
    assert row_like(table, table.rows[1]) == (9, 5, 0)


def test_unnamed_cells_may_still_have_their_id():
    table = as_table({"id": [1, 2], "mass": [5, 9], "y": ["a", "b"]})
    assert [row_like(table, row)[0] for row in ([9], [9, "b"], [2, 9], [2, 9, "b"])] == [9] * 4


def test_a_frames_codes_and_row_names():
    data = pandas.DataFrame({"id": [1, 2, 3], "code": pandas.Categorical([7, 8, 7]), "y": [*"aba"]})
    assert [(column.name, column.kind) for column in as_table(data).columns] == [
        ("code", "category")
    ]
    assert as_table(data, keep=["id"]).names == as_table(data, keep=True).names == ("id", "code")


@pytest.mark.parametrize(
    "data",
    [
        *("iris.csv", 7, None, [], ["ab", "cd"], [1, 2], {"a": 1}, {(1, 2)}, [[1, 2], [3]]),
        *([[1, 2], {"a": 1, "b": 2}], [[[1], 2]], [[1j, 2]], {"a": [1], "b": [1, 2]}),
        *(numpy.zeros(3), numpy.zeros((2, 2, 2)), pandas.Series([1, 2]), pandas.DataFrame()),
    ],
    ids=lambda data: type(data).__name__,
)
def test_anything_else_is_refused(data):
    with pytest.raises(InputError):
        as_table(data)


def test_neither_library_is_imported():
    program = "import sys, learning.tables.frames; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
