"""Some of a table's rows, numbered from 0 again, with a mask for each class and each value."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from learning.tables.table import Value
from learning.trees.fast.encoding import Coded, Encoding, coded
from learning.trees.fast.keys import Keys
from learning.trees.fast.masks import chosen, masks_by_code, picker, renumbered


class Subtable:
    """The rows may come in any order, and more than once. With none given, it has them all."""

    def __init__(self, encoding: Encoding, rows: Sequence[int] | None = None) -> None:
        self.encoding = encoding
        self.table = encoding.table
        self.whole = rows is None
        self.rows = range(len(self.table)) if rows is None else rows  # their numbers in the table
        self.size = len(self.rows)
        self.everyone = (1 << self.size) - 1
        self.pick = (lambda cells: cells) if rows is None else picker(rows)
        self.number_finders: list[Any] | None = None  # once made, any tree can use them
        self._parts: deque[tuple[int, Subtable]] = deque(maxlen=32)

    def part(self, mask: int, keep: bool) -> tuple["Subtable", int]:
        """A smaller subtable that holds some of these rows, and their mask in it.

        The trees of a cross-validation have much the same large nodes, less a different fold. So
        if parts are kept, the second tree widens them to all the rows, and the rest reuse them.
        """
        held, part, size = mask, None, mask.bit_count()
        for kept in self._parts:
            if 2 * (kept[0] ^ mask).bit_count() < size:
                self._parts.remove(kept)
                held |= kept[0]
                part = kept[1] if held == kept[0] else None
                break
        part = part or Subtable(self.encoding, chosen(self.rows, held))
        if keep:
            self._parts.append((held, part))
        return part, renumbered(mask, held)

    @cached_property
    def labels(self) -> Coded:
        if labels := self.encoding.labels:
            return Coded(labels.values, bytes(self.pick(labels.codes)))
        few = coded(self.pick(self.table.labels), 255)  # the table has too many classes to code
        assert few
        return few

    @cached_property
    def code_of(self) -> dict[Value, int]:
        return {label: code for code, label in enumerate(self.labels.values)}

    @cached_property
    def class_masks(self) -> dict[Value, int]:
        values, codes = self.labels
        return dict(zip(values, masks_by_code(codes, len(values)), strict=True))

    @cached_property
    def value_masks(self) -> dict[int, list[int]]:
        """For each column with few values, the rows that have each of its codes."""
        few = self.encoding.few
        picked = b"" if self.whole or not few else b"".join(self.pick(self.encoding.row_codes))
        return {
            column: masks_by_code(codes if self.whole else picked[place :: len(few)], len(values))
            for place, (column, (values, codes)) in enumerate(few.items())
        }

    def keys(self) -> Iterator[tuple[int, Keys]]:
        """The sort keys of each column with many numbers."""
        columns = self.encoding.many_numbers
        if self.whole or not columns:
            yield from columns.items()
            return
        picked = array("Q", b"".join(self.pick(self.encoding.row_keys)))
        for place, (column, keys) in enumerate(columns.items()):
            yield column, Keys(picked[place :: len(columns)].tobytes(), keys.gaps)

    def cell(self, column: int, row: int) -> Any:
        return self.table.cells[column][self.rows[row]]
