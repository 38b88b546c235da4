"""A table as it was written: a header and rows of text, with no types yet.

Every reader gives a `Sheet`, and `learning.tables.convert` turns one into a `Table`. In between,
people may edit it. An edit gives a new sheet, so undoing is keeping the old one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from learning.errors import InputError
from learning.tables.cells import clean
from learning.tables.names import check_names, numbered
from learning.tables.numbers import Number, read_number
from learning.tables.table import Table

T = TypeVar("T")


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
    headed: bool = True  # or else the columns are only numbered
    header_line: int | None = None
    hidden: frozenset[str] = frozenset()  # columns that the source hides
    units: tuple[tuple[str, str], ...] = ()  # names, and the units written under them
    worksheet: str = ""  # a workbook's: the one that was read,
    worksheets: tuple[str, ...] = ()  # and all that could be

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self)} rows: {', '.join(self.names)}>"

    @staticmethod
    def blank(columns: int = 3, rows: int = 4) -> "Sheet":
        """An empty sheet to type into. The last column is named "class"."""
        return Sheet((*numbered(columns - 1), "class"), (("",) * columns,) * rows)

    @staticmethod
    def from_table(table: Table, source: str = "The table") -> "Sheet":
        """The sheet that gives this table, with the target last."""
        columns = (*table.columns, table.target_column)
        texts = []
        for column, cells in zip(columns, (*table.cells, table.labels), strict=True):
            written = {cell: column.write(cell) for cell in set(cells)}
            texts.append(map(written.__getitem__, cells))
        names, rows = (*table.names, table.target), tuple(zip(*texts, strict=True))
        categorical = frozenset(column.name for column in table.columns if not column.numeric)
        return Sheet(names, rows, source, decimal=".", categorical=categorical)

    def unit(self, name: str) -> str:
        """The unit that is written under a column's name, or ""."""
        return dict(self.units).get(name, "")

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
        return replace(self._renamed(_spliced(self.names, column, 1, name.strip())), headed=True)

    def with_header(self, headed: bool) -> "Sheet":
        """With the first row as the names, or with the names as the first row."""
        if headed == self.headed:
            return self
        if not headed:
            lines = [self.header_line, *self.lines] if self.header_line and self.lines else []
            sheet = replace(self, rows=(self.names, *self.rows), lines=lines, header_line=None)
            return replace(sheet._renamed(numbered(len(self.names))), headed=False, notes=())
        if not self.rows:
            raise InputError(f"{self.source} has no row to take the names from.")
        names = tuple(" ".join(clean(cell).split()) for cell in self.rows[0])
        check_names(names, self.place(0))
        line = self.lines[0] if self.lines else None
        sheet = replace(self, rows=self.rows[1:], lines=self.lines[1:], header_line=line)
        return replace(sheet._renamed(names), headed=True, notes=())

    def _renamed(self, names: tuple[str, ...]) -> "Sheet":
        pairs = list(zip(self.names, names, strict=True))
        categorical = frozenset(new for old, new in pairs if old in self.categorical)
        hidden = frozenset(new for old, new in pairs if old in self.hidden)
        return replace(self, names=names, categorical=categorical, hidden=hidden)


def decimal_mark(numbers: Iterable[Number | None]) -> str:
    """The decimal mark that these numbers prove, or "" if they prove neither or both."""
    marks = {number.proves for number in numbers if number} - {""}
    return marks.pop() if len(marks) == 1 else ""


def decimal_mark_in(rows: Iterable[Sequence[str]]) -> str:
    """The decimal mark that the first numbers in these rows prove."""
    marked = (text for row in islice(rows, 60) for text in row if "," in text or "." in text)
    return decimal_mark(read_number(clean(text)) for text in islice(marked, 500))


def _spliced(items: tuple[T, ...], at: int, removed: int, *added: T) -> tuple[T, ...]:
    return items[:at] + added + items[at + removed :]
