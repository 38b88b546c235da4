"""How each of a table's columns is kept, and frames: some of its rows, numbered afresh."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from struct import iter_unpack
from typing import Any

from learning.tables.table import Table, Value
from learning.trees.fast.codes import MOST_CODES, Coded, coding
from learning.trees.fast.keys import Keys, keying
from learning.trees.fast.masks import masks_by_code, picker
from learning.trees.fast.values import Listing, Values

FEW_CATEGORIES = 128  # a column with no more values than these gets a mask for each
FEW_NUMBERS = 32  # for a numeric one: about these, as `Encoding` decides
FEW_CLASSES = 100
SMALL_FRAME = 255 * 8  # rows: their masks fit a table for `bytes.translate`, with byte 255 to spare
CLASS = -1  # in place of a column's number
_SAMPLE = 1_000
_FEW_BESIDE_MANY = 12  # numbers, with two classes
_KEYS_A_SLICE, _CODES_A_SLICE = 100_000, 300_000


class Encoding:
    """Which of a table's columns have few values, and their codes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.few: dict[int, Coded] = {}
        self.many_numbers: dict[int, Keys] = {}
        self.many_categories: list[int] = []
        self.labels: Coded | None = None
        self._records: list[bytes] = []
        self._key_rows: list[bytes] = []

    def fill(self) -> Iterator[None]:
        self.many_categories = []
        self.labels = yield from coding(self.table.labels, FEW_CLASSES)
        few_numbers = self._few_numbers()
        for n, (column, cells) in enumerate(zip(self.table.columns, self.table.cells, strict=True)):
            most = few_numbers if column.numeric else FEW_CATEGORIES
            if found := (yield from coding(cells, most, column.numeric)):
                self.few[n] = found
            elif column.numeric:
                self.many_numbers[n] = yield from keying(cells)
            else:
                self.many_categories.append(n)
            yield
        if len(self.table) > SMALL_FRAME:
            yield from self._lay_out_keys()
        if len(self.table) > _CODES_A_SLICE // 5:  # else this can wait until a frame needs it
            yield from self._lay_out_codes()

    @cached_property
    def few_categories(self) -> list[int]:
        return [column for column in self.few if not self.table.columns[column].numeric]

    def _few_numbers(self) -> int:
        """The most values for which a numeric column is coded. All or none is quickest."""
        table, two = self.table, bool(self.labels and len(self.labels.values) == 2)
        few = min(FEW_NUMBERS, 2 + len(table) // 16)
        budget = min(16 * FEW_NUMBERS, len(table) // 2) if two else 5 * FEW_NUMBERS  # for all
        numeric = sum([column.numeric for column in table.columns])
        step, most = len(table) // _SAMPLE + 1, 0
        for column, cells in zip(table.columns, table.cells, strict=True):
            if column.numeric:
                values = len(set(cells[::step]))
                budget, most = budget - values, max(most, values)
                if budget < 0 and most > few:
                    beside = 24 * FEW_NUMBERS // max(6, numeric) if len(table) > SMALL_FRAME else 0
                    return max(beside, min(few, _FEW_BESIDE_MANY)) if two else few
        return MOST_CODES  # since a sample may miss some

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

    @property
    def _coded(self) -> dict[int, Coded]:
        return {**self.few, CLASS: self.labels} if self.labels else self.few

    def _lay_out_codes(self) -> Iterator[None]:
        """Put each row's codes side by side, as with its keys."""
        columns = self._coded.values()
        width, records = len(columns) + 1, []
        step = _CODES_A_SLICE // (width + 5) + 1
        for start in range(0, len(self.table) if columns else 0, step):
            matrix = bytearray(b"\xff") * (width * min(step, len(self.table) - start))
            for place, column in enumerate(columns):
                matrix[place::width] = column.codes[start : start + step]
            records += bytes(matrix).split(b"\xff")[:-1]  # no code is 255
            yield
        self._records = records

    def codes_of(self, rows: Sequence[int]) -> dict[int, bytes]:
        """The codes of some rows, for each coded column. Whole rows are picked, then sliced."""
        columns = self._coded
        if len(rows) == len(self.table) or not columns:
            return {number: column.codes for number, column in columns.items()}
        if not self._records:
            list(self._lay_out_codes())
        picked = b"".join(picker(rows)(self._records))
        return {number: picked[place :: len(columns)] for place, number in enumerate(columns)}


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
        self._equalities: dict[int, tuple[Sequence[int], Listing]] = {}
        self.lane_masks: dict[int, int] = {}  # for those of a panel's questions that were asked
        if encoding.labels:
            labels = Coded(encoding.labels.values, self._codes[CLASS])
        else:  # the table has too many classes to code, but a frame has few
            cells = self.pick(self.table.labels)
            code_of = {label: code for code, label in enumerate(dict.fromkeys(cells))}
            labels = Coded(list(code_of), bytes(picker(cells)(code_of)))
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

    def equalities(self, column: int, order: Sequence[int]) -> Listing:
        """A category column's questions. Most folds have the order of the last, and so its list."""
        known = self._equalities.get(column)
        if not known or known[0] != order:
            known = self._equalities[column] = order, self.values(column).equalities(order)
        return known[1]

    def values(self, column: int) -> Values:
        """The rows with each of a coded column's values."""
        if column not in self._values:
            name, values = self.table.names[column], self.encoding.few[column].values
            masks = masks_by_code(self._codes[column], len(values))
            self._values[column] = Values(column, name, values, masks)
        return self._values[column]
