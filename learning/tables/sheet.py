"""A table as it was written: a header and rows of text, with no types yet.

Every reader gives a `Sheet`, and `learning.tables.convert` turns one into a `Table`. In between,
people may edit it. An edit gives a new sheet, so undoing is keeping the old one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from learning.tables.numbers import Number
from learning.tables.table import Table, Value, show
from learning.work import Work, finish

T = TypeVar("T")

CELLS_A_SLICE = 10_000
TEXTS_A_SLICE = 1000  # for those that need a closer look


@dataclass(frozen=True, repr=False)
class Sheet:
    names: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    source: str = "The table"  # what messages call it
    lines: Sequence[int] = ()  # each row's line in its file, until rows are added or deleted
    line_word: str = "line"  # a workbook has rows instead
    decimal: str = ""  # "." or ",", if the file shows which: it settles what 1,250 means
    categorical: frozenset[str] = frozenset()  # columns that the source declares as categories
    notes: tuple[str, ...] = ()  # what the reader passed over, for the user to see

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self)} rows: {', '.join(self.names)}>"

    @staticmethod
    def blank(columns: int = 3, rows: int = 4) -> "Sheet":
        """An empty sheet to type into. The last column is named "class"."""
        names = (*(f"column {n}" for n in range(1, columns)), "class")
        return Sheet(names, (("",) * columns,) * rows)

    @staticmethod
    def from_table(table: Table, source: str = "The table") -> "Sheet":
        """The sheet that gives this table, with the class last."""
        return finish(untyping(table, source))

    def place(self, row: int) -> str:
        """Where a row is, as a message begins: "cars.csv, line 7"."""
        if self.lines:
            return f"{self.source}, {self.line_word} {self.lines[row]}"
        return f"{self.source}, row {row + 1}"

    def with_cell(self, row: int, column: int, text: str) -> "Sheet":
        changed = _spliced(self.rows[row], column, 1, text)
        return replace(self, rows=_spliced(self.rows, row, 1, changed))

    def with_row(self, at: int | None = None, cells: Iterable[str] = ()) -> "Sheet":
        """With one more row, at the end unless `at` says where. Cells not given are empty."""
        row = (*cells, *[""] * len(self.names))[: len(self.names)]
        rows = _spliced(self.rows, len(self) if at is None else at, 0, row)
        return replace(self, rows=rows, lines=())

    def without_row(self, row: int) -> "Sheet":
        return replace(self, rows=_spliced(self.rows, row, 1), lines=())

    def with_name(self, column: int, name: str) -> "Sheet":
        old, name = self.names[column], name.strip()
        categorical = frozenset(name if known == old else known for known in self.categorical)
        return replace(self, names=_spliced(self.names, column, 1, name), categorical=categorical)


def untyping(table: Table, source: str = "The table") -> Work[Sheet]:
    """`Sheet.from_table`, as work that can be paused."""
    names = (*table.names, table.target)
    step = CELLS_A_SLICE // len(names) + 1
    rows: list[tuple[str, ...]] = []
    for start in range(0, len(table), step):
        columns = (map(_text, c[start : start + step]) for c in (*table.cells, table.labels))
        rows += zip(*columns, strict=True)
        yield len(rows) / len(table)
    categorical = frozenset(column.name for column in table.columns if not column.numeric)
    return Sheet(names, tuple(rows), source, decimal=".", categorical=categorical)


def quoted(text: str) -> str:
    """A user's text for a message: in quotes, short, and on one line."""
    short = text if len(text) <= 40 else text[:39] + "…"
    return '"' + "".join(c if c.isprintable() else repr(c)[1:-1] for c in short) + '"'


def _text(value: Value) -> str:
    return "" if value is None else show(value)


def _spliced(items: tuple[T, ...], at: int, removed: int, *added: T) -> tuple[T, ...]:
    return items[:at] + added + items[at + removed :]


def decimal_mark(numbers: Iterable[Number | None]) -> str:
    """The decimal mark that these numbers prove, or "" if they prove neither or both."""
    return only_mark({number.proves for number in numbers if number})


def only_mark(proved: set[str]) -> str:
    marks = proved - {""}
    return marks.pop() if len(marks) == 1 else ""
