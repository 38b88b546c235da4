"""How each of a table's columns is kept: as one byte a cell if it has few values, or as keys."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from learning.tables.table import Table, Value
from learning.trees.fast.keys import Keys, keys_of
from learning.trees.fast.masks import picker
from learning.trees.questions import Question

FEW_CATEGORIES = 128  # a column with no more values than these gets a mask for each
FEW_NUMBERS = 32  # for a numeric one: about these, as `Encoding` decides
FEW_CLASSES = 100
MOST_PRESORTED = 255 * 8  # rows: their masks fit a table for `bytes.translate`, with 255 to spare

_MOST_CODES = 255
_ASCII = bytes(range(128))
_CELLS_A_STEP = 2_000  # few enough to stay in the processor's cache


class Coded(NamedTuple):
    """Categories are coded as first seen; numbers in rising order, with missing first."""

    values: list[Any]
    codes: bytes


class Encoding:
    """A table's columns, sorted into three kinds. All of the table's trees share it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.labels = coded(table.labels, FEW_CLASSES)
        self.few: dict[int, Coded] = {}
        self.many_numbers: dict[int, Keys] = {}
        self.many_categories: list[int] = []
        self.questions: dict[tuple[Any, ...], Question] = {}  # on few values, so far

    def fill(self) -> Iterator[None]:
        """Encode the columns, one at a time."""
        few_numbers = self._few_numbers()
        for n, (column, cells) in enumerate(zip(self.table.columns, self.table.cells, strict=True)):
            most = few_numbers if column.numeric else FEW_CATEGORIES
            if found := coded(cells, most, column.numeric):
                self.few[n] = found
            elif column.numeric:
                self.many_numbers[n] = keys_of(cells)
            else:
                self.many_categories.append(n)
            yield

    def _few_numbers(self) -> int:
        """The most values for which a numeric column is coded. All or none is quickest."""
        table, two = self.table, bool(self.labels and len(self.labels.values) == 2)
        few = min(FEW_NUMBERS, 2 + len(table) // 16)
        budget = 5 * FEW_NUMBERS  # of values, in all the columns together
        step, most = len(table) // 1_000 + 1, 0
        for column, cells in zip(table.columns, table.cells, strict=True):
            if column.numeric:
                values = len(set(cells[::step]))
                budget, most = budget - values, max(most, values)
                if budget < 0 and most > few:
                    return min(few, 12) if two else few
        return _MOST_CODES  # since a sample may miss some

    @cached_property
    def row_codes(self) -> list[bytes]:
        """Each row's codes side by side, so that a subtable can pick them in one step."""
        width = len(self.few) + 1
        matrix = bytearray(b"\xff") * (width * len(self.table))
        for place, column in enumerate(self.few.values()):
            matrix[place::width] = column.codes
        return bytes(matrix).split(b"\xff")  # no code is 255

    @cached_property
    def row_keys(self) -> list[bytes]:
        """The same for each row's keys."""
        width = len(self.many_numbers)
        matrix = memoryview(bytearray(8 * width * len(self.table))).cast("Q")
        for place, keys in enumerate(self.many_numbers.values()):
            matrix[place::width] = memoryview(keys.packed).cast("Q")
        packed, size = matrix.tobytes(), 8 * width
        return [packed[start : start + size] for start in range(0, len(packed), size)]


def coded(cells: Sequence[Any], most: int, numeric: bool = False) -> Coded | None:
    """Some cells as a byte each, unless they have more than `most` values."""
    if len(set(cells[: most + 8])) > most:
        return None
    if letters := _letters(cells):
        return letters if len(letters.values) <= most else None
    code_of: dict[Value, int] = defaultdict(count().__next__)
    codes = bytearray()
    for start in range(0, len(cells), _CELLS_A_STEP):
        some = picker(cells[start : start + _CELLS_A_STEP])(code_of)
        if len(code_of) > most:
            return None
        codes += bytearray(some)
    if not numeric:
        return Coded(list(code_of), bytes(codes))
    values: list[Any] = [None] if None in code_of else []
    values += sorted(code_of.keys() - {None})
    recode = bytes.maketrans(bytes(picker(values)(code_of)), bytes(range(len(values))))
    return Coded(values, bytes(codes).translate(recode))


def _letters(cells: Sequence[Any]) -> Coded | None:
    """If every cell is one letter, then the letters side by side are nearly the codes already."""
    if isinstance(cells[0], str) and len(cells[0]) == 1:
        with suppress(TypeError, UnicodeEncodeError):
            letters = "".join(cells).encode("ascii")
            if len(letters) == len(cells) and all(cells):
                absent = _ASCII.translate(None, letters)
                seen = bytes(sorted(_ASCII.translate(None, absent), key=letters.find))
                recode = bytes.maketrans(seen, _ASCII[: len(seen)])
                return Coded(list(seen.decode()), letters.translate(recode))
    return None
