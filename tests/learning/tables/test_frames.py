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
        *({"a": {0: 1}, "y": {0: 2}}, [["len", "y"], [1, "a"], [2, "b"]]),
        pandas.DataFrame({"a": [1], "y": [2]}).groupby("a"),
        *(numpy.zeros(3), numpy.zeros((2, 2, 2)), pandas.Series([1, 2]), pandas.DataFrame()),
    ],
    ids=lambda data: type(data).__name__,
)
def test_anything_else_is_refused(data):
    with pytest.raises(InputError):
        as_table(data)


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["130", "?"], "number", (130, None)),
        (["1.5", "2"], "number", (1.5, 2)),
        ([1.5, "?"], "number", (1.5, None)),
        (["1", "2"], "category", ("1", "2")),
        (["01", "?"], "category", ("01", "?")),
        (pandas.Categorical(["1.5", "2"]), "category", ("1.5", "2")),
        (["1970-01-03", None], "date", (2, None)),
        (pandas.to_timedelta([1, None], unit="h"), "number", (3600, None)),
        (pandas.period_range("1970-01", periods=2, freq="M"), "date", (0, 31)),
    ],
)
def test_what_pandas_leaves_untyped(cells, kind, values):
    data = pandas.DataFrame({"x": cells, "y": ["a", "b"]})
    table = as_table(data)
    assert (table.columns[0].kind, table.cells[0]) == (kind, values)
    assert rows_like(table, data).cells == table.cells


def test_a_masked_cell_is_missing():
    assert as_table(numpy.ma.masked_equal([[9, 0], [3, 1]], 9)).cells == ((None, 3),)


def test_a_key_that_few_rows_have_is_not_the_target():
    assert as_table([{"a": 1, "y": "u"}, {"a": 2, "b": 3, "y": "v"}]).target == "y"


def test_neither_library_is_imported():
    program = "import sys, learning.tables.frames; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
