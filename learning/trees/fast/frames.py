"""A table's cells as bytes, and frames: some of its rows, numbered afresh."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from operator import itemgetter
from struct import iter_unpack
from typing import Any

from learning.tables.table import Table, Value
from learning.trees.fast.keys import Keys, keying
from learning.trees.fast.masks import masks_by_code, picker
from learning.trees.fast.values import Values

FEW_CATEGORIES = 128  # a column with no more values than these gets a mask for each
FEW_NUMBERS = 32  # a numeric one must also show no more than about these in a sample
FEW_CLASSES = 100
SMALL_FRAME = 255 * 8  # rows: their masks fit a table for `bytes.translate`, with byte 255 to spare
CLASS = -1  # in place of a column's number
_ASCII = bytes(range(128))
_MOST_CODES = 255
_SAMPLE = 200
_FEW_BESIDE_MANY = 12  # numbers, with two classes
_KEYS_A_SLICE = 100_000


@dataclass(frozen=True)
class Coded:
    """Cells as one byte each. Numbers are coded in rising order, with missing first."""

    values: list[Any]
    codes: bytes


def coded(cells: Sequence[Any], most: int, numeric: bool = False) -> Coded | None:
    """Code some cells, unless they have many values, or more than `most` in a sample."""
    if most < _SAMPLE if numeric else len(cells) > 20 * _SAMPLE:  # else as quick to code whole
        for sample in cells[: most + 8], cells[:: len(cells) // _SAMPLE + 1]:
            if len(set(sample)) > most:
                return None
    found = _letters(cells) or _looked_up(cells)
    if not found or len(found.values) > (_MOST_CODES if numeric else most):
        return None
    if not numeric:
        return found
    values = sorted(found.values, key=lambda value: (value is not None, value))
    recode = bytes(picker(found.values)({v: code for code, v in enumerate(values)})).ljust(256)
    return Coded(values, found.codes.translate(recode))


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


def _looked_up(cells: Sequence[Any]) -> Coded | None:
    code_of: dict[Value, int] = defaultdict(count().__next__)
    codes = picker(cells)(code_of)
    return Coded(list(code_of), bytes(bytearray(codes))) if len(code_of) <= 256 else None


class Encoding:
    """Which of a table's columns have few values, and their codes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.few: dict[int, Coded] = {}
        self.many_numbers: dict[int, Keys] = {}
        self.many_categories: list[int] = []
        self.labels = coded(table.labels, FEW_CLASSES)
        self._records: list[bytes] = []
        self._key_rows: list[bytes] = []

    def fill(self) -> Iterator[None]:
        self.many_categories = []
        few_numbers = self._few_numbers()
        for n, (column, cells) in enumerate(zip(self.table.columns, self.table.cells, strict=True)):
            found = coded(cells, few_numbers if column.numeric else FEW_CATEGORIES, column.numeric)
            if found:
                self.few[n] = found
            elif column.numeric:
                self.many_numbers[n] = yield from keying(cells, len(cells) > SMALL_FRAME)
            else:
                self.many_categories.append(n)
            yield
        if len(self.table) > SMALL_FRAME:
            yield from self._lay_out_keys()

    def _few_numbers(self) -> int:
        """The most values for which a numeric column is coded. All or none is quickest."""
        table, two = self.table, bool(self.labels and len(self.labels.values) == 2)
        few = min(FEW_NUMBERS, 2 + len(table) // 16)
        budget = min(16 * FEW_NUMBERS, len(table) // 2) if two else 5 * FEW_NUMBERS  # for all
        numeric = sum([column.numeric for column in table.columns])
        step, most = len(table) // (5 * _SAMPLE) + 1, 0
        for column, cells in zip(table.columns, table.cells, strict=True):
            if column.numeric:
                values = len(set(cells[::step]))
                budget, most = budget - values, max(most, values)
                if budget < 0 and most > few:
                    beside = 12 * FEW_NUMBERS // max(3, numeric) if len(table) > SMALL_FRAME else 0
                    return max(beside, min(few, _FEW_BESIDE_MANY)) if two else few
        return few if budget < 0 else _MOST_CODES

    def _lay_out_keys(self) -> Iterator[None]:
        """Put each row's keys side by side, so that a frame can pick them in one step."""
        width = len(self.many_numbers)
        size, step = 8 * width, _KEYS_A_SLICE // (width + 1) + 1
        records: list[bytes] = []
        for start in range(0, len(self.table) if width else 0, step):
            matrix = array("Q", bytes(size * min(step, len(self.table) - start)))
            for place, keys in enumerate(self.many_numbers.values()):
                matrix[place::width] = array("Q", keys.packed[8 * start : 8 * (start + step)])
            records += map(itemgetter(0), iter_unpack(f"{size}s", matrix))
            yield
        self._key_rows = records

    def keys_of(self, rows: Sequence[int]) -> Iterator[tuple[int, Keys]]:
        """Some rows' keys, for each column with many numbers."""
        width = len(self.many_numbers)
        if len(rows) == len(self.table) or not width:
            yield from self.many_numbers.items()
            return
        if not self._key_rows:
            list(self._lay_out_keys())
        picked = array("Q", b"".join(picker(rows)(self._key_rows)))
        for place, (column, keys) in enumerate(self.many_numbers.items()):
            yield column, Keys(picked[place::width].tobytes(), keys.gaps)

    def codes_of(self, rows: Sequence[int]) -> dict[int, bytes]:
        """The codes of some rows, for each coded column. Whole rows are picked, then sliced."""
        columns = {**self.few, CLASS: self.labels} if self.labels else self.few
        width = len(columns)
        if len(rows) == len(self.table) or not width:
            return {number: column.codes for number, column in columns.items()}
        if not self._records:
            matrix = bytearray(b"\xff") * ((width + 1) * len(self.table))  # no code is 255
            for place, column in enumerate(columns.values()):
                matrix[place :: width + 1] = column.codes
            self._records = bytes(matrix).split(b"\xff")
        picked = b"".join(picker(rows)(self._records))
        return {number: picked[place::width] for place, number in enumerate(columns)}


class Frame:
    """Some rows of a table, in rising order, numbered from 0."""

    def __init__(self, encoding: Encoding, rows: Sequence[int]) -> None:
        self.encoding = encoding
        self.table = encoding.table
        self.rows = rows  # each one's number in the table
        self.size = len(rows)
        whole = self.size == len(self.table)
        self.pick = (lambda cells: cells) if whole else picker(rows)
        self._codes = encoding.codes_of(rows)
        self._values: dict[int, Values] = {}
        self.lane_masks: dict[int, int] = {}  # for those of a panel's questions that were asked
        if encoding.labels:
            labels: Coded | None = Coded(encoding.labels.values, self._codes[CLASS])
        else:
            labels = _looked_up(self.pick(self.table.labels))
        assert labels, "a frame has few classes"
        self.labels = labels.codes
        self.code_of = {label: code for code, label in enumerate(labels.values)}
        self.class_masks = masks_by_code(labels.codes, len(labels.values))

    def cells(self, column: int) -> Sequence[Any]:
        return self.pick(self.table.cells[column])

    def cell(self, column: int, row: int) -> Any:
        return self.table.cells[column][self.rows[row]]

    @cached_property
    def having(self) -> dict[int, dict[Value, int]]:
        """For each coded column, the rows with each value."""
        columns = map(self.values, self.encoding.few)
        return {c.column: dict(zip(c.values, c.masks, strict=True)) for c in columns}

    def values(self, column: int) -> Values:
        """The rows with each of a coded column's values."""
        if column not in self._values:
            name, values = self.table.names[column], self.encoding.few[column].values
            masks = masks_by_code(self._codes[column], len(values))
            self._values[column] = Values(column, name, values, masks)
        return self._values[column]
