import numpy as np
import pytest

from learning.errors import InputError
from learning.tables.table import Column, Table, show

NAMES = ["colour", "mass", "code", "name"]
ROWS = [["red", 1.5, 7, "b"], [None, None, 8, "a"], ["None", 3, 7, "b"]]


def test_columns_are_typed_by_their_cells():
    table = Table.from_rows(ROWS, NAMES)
    assert table.columns == (Column("colour"), Column("mass", True), Column("code", True))
    assert (len(table), table.target, table.classes) == (3, "name", ("b", "a"))
    assert table.values(0) == ("red", "None")
    assert [list(row) for row in table.rows] == ROWS


@pytest.mark.parametrize(
    ("cells", "numeric"),
    [
        ([1, 2.5, 10**400], True),
        ([None, 1], True),
        ([float("inf"), -float("inf")], True),
        ([True, False], False),
        ([None, True], False),
        ([1, "two"], False),
        (["1", "2"], False),
        ([None, None], False),
    ],
)
def test_only_numbers_make_a_numeric_column(cells, numeric):
    table = Table.from_rows([cell, "c"] for cell in cells)
    assert (table.columns[0].numeric, list(table.cells[0])) == (numeric, cells)


def test_nan_is_missing_in_any_column():
    nan = float("nan")
    assert Table.from_rows([[1.0, "a", "x"], [nan, nan, nan]]).row(1) == (None, None, None)


def test_numpy_rows_are_read_as_plain_ones():
    table = Table.from_rows(np.array([[1.5, 0], [np.nan, 1]]))
    assert (table.columns[0].numeric, table.rows) == (True, ((1.5, 0), (None, 1)))


def test_the_class_ignored_columns_and_codes_are_chosen_by_name():
    table = Table.from_rows(ROWS, NAMES, target="colour", ignore=["mass"], categorical=["code"])
    assert table.columns == (Column("code"), Column("name"))
    assert table.row(0) == (7, "b", "red")


def test_some_rows_or_columns_make_a_new_table():
    table = Table.from_rows(ROWS, NAMES)
    assert table.take([2, 0]).select(["code", "colour"]).rows == ((7, "None", "b"), (7, "red", "b"))


@pytest.mark.parametrize(
    ("rows", "names", "options", "message"),
    [
        ([], NAMES, {}, "no rows"),
        ([[]], [], {}, "no columns"),
        ([*ROWS, ["short"]], NAMES, {}, "Row 4 has 1 cells, but there are 4 columns"),
        (ROWS, ["a", "b", "a", "c"], {}, '2 columns are named "a"'),
        (ROWS, NAMES, {"target": "Name"}, 'no column "Name". The columns are: colour, mass'),
        (ROWS, NAMES, {"ignore": ["name"]}, "is the class column"),
        ([[[1], "a"]], None, {}, 'Column "column 1" has a cell that is neither'),
    ],
)
def test_a_bad_table_is_refused_with_the_cause_and_the_place(rows, names, options, message):
    with pytest.raises(InputError, match=message):
        Table.from_rows(rows, names, **options)


def test_cells_show_as_people_write_them():
    assert [show(cell) for cell in (51.0, 0.15, None, "x", True)] == [
        "51",
        "0.15",
        "?",
        "x",
        "True",
    ]
