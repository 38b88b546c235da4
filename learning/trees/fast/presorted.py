"""Columns with many numbers, in a small subtable: sort once, and keep every node's rows sorted.

A node's rows are kept in the order of each column in turn, as three strings of bytes. Two say
which byte and which bit of a mask is the row's, and the third is its tag (see `cuts`). A mask is
then a table for `bytes.translate`, which picks out a child's rows and keeps their order.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from learning.trees.fast.cuts import CLASS_OF, IS_OPEN, Cut, Scan, many_classes, two_classes
from learning.trees.fast.encoding import MOST_PRESORTED
from learning.trees.fast.keys import sorted_runs
from learning.trees.fast.scores import Candidate, NodeRows, cut_question
from learning.trees.fast.subtables import Subtable
from learning.trees.questions import YES, Question

_MOST_CELLS = 50_000  # for one finder

_BIT = bytes(1 << (low % 8) for low in range(256))
_PLACE_OF = {1 << place: place for place in range(8)}
_number = int.from_bytes
_MOST_LANES = _MOST_CELLS + 2 * MOST_PRESORTED
_ONES = _number(b"\1" * _MOST_LANES, "little")


class Run(NamedTuple):
    """A column has one run, with missing cells first; if there are any, another has them last."""

    column: int
    missing: int


def presort(subtable: Subtable) -> Iterator["Presorted"]:
    """The finders for a subtable, each with as many columns as it has room for."""
    runs: list[Run] = []
    rows, changes, class_masks = array("H"), b"", subtable.class_masks.values()
    for done, (column, keys) in enumerate(subtable.keys(), 1):
        for side, order, is_open in sorted_runs(keys):
            runs.append(Run(column, side))
            rows.extend(order)
            changes += is_open
        if len(rows) >= _MOST_CELLS or done == len(subtable.encoding.many_numbers):
            numbers = rows.tobytes()
            byte = (_number(numbers, "little") >> 3).to_bytes(len(numbers), "little")[::2]
            bit = numbers[::2].translate(_BIT)
            ones = _ONES >> 8 * (_MOST_LANES - len(rows))
            bits, tags = _number(bit, "little"), _number(changes, "little")
            for digit in range((len(class_masks) - 1).bit_length()):
                having = [mask for code, mask in enumerate(class_masks) if code >> digit & 1]
                tags |= _among(byte, bits, sum(having), ones) << digit + 1
            yield Presorted(runs, byte, bit, tags.to_bytes(len(rows), "little"))
            runs, rows, changes = [], array("H"), b""


def _among(byte: bytes, bit: int, rows: int, ones: int) -> int:
    """A one in each lane whose row is in a mask."""
    found = _number(byte.translate(rows.to_bytes(256, "little")), "little")
    return ((found & bit) + 127 * ones) >> 7 & ones


class Presorted:
    __slots__ = ("_wide", "bit", "byte", "runs", "tags")

    def __init__(self, runs: list[Run], byte: bytes, bit: bytes, tags: bytes) -> None:
        self.runs = runs
        self.byte = byte
        self.bit = bit
        self.tags = tags
        self._wide: tuple[int, int, int, int] | None = None  # as integers, for both children

    def keeping(self, rows: int) -> "Presorted":
        """The same for some of these rows. The others are marked with 255, and deleted."""
        if (size := len(self.tags)) == len(self.runs) * rows.bit_count():
            return self
        if not self._wide:
            ones = _ONES >> 8 * (_MOST_LANES - size)
            byte, bit, tags = [_number(s, "little") for s in (self.byte, self.bit, self.tags)]
            self._wide = ones, byte, bit, tags
        ones, byte, bit, tags = self._wide
        kept = _among(self.byte, bit, rows, ones)
        dropped = ones ^ kept
        marks = 255 * dropped
        # A change of value at a dropped row carries through the marks to the next row that stays.
        tags |= (marks + (tags & dropped)) & kept
        return Presorted(
            self.runs,
            (byte | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (bit | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (tags | marks).to_bytes(size, "little").translate(None, b"\xff"),
        )

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "Presorted":
        own, n, scoring = self.keeping(node.mask), node.size, node.scoring
        tags = own.tags
        runs: Sequence[int] = range(len(self.runs))
        if columns is not None:
            runs = [number for number, run in enumerate(self.runs) if run.column in columns]
            tags = b"".join([tags[number * n : number * n + n] for number in runs])
        cuts: list[Cut] | None = None
        if tags and len(node.totals) == 2 and not scoring.by_column:
            cuts = two_classes(tags, node)
        elif tags and scoring.gini:
            cuts = many_classes(tags, node)
        if cuts is None:
            cuts = _scanned(tags, node)
        elif len(cuts) > 1:
            cuts.sort(key=lambda cut: cut[1:])
        for score, run, size in cuts:
            node.offer(score, (size, n - size), self.runs[runs[run]].column, own, runs[run])
        return own

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        subtable, byte, bit, n, size = node.subtable, self.byte, self.bit, node.size, best.sizes[0]
        start = best.detail * n
        cut, smaller = start + size, bytearray(subtable.size // 8 + 1)
        for place in range(start, cut) if 2 * size < n else range(cut, start + n):
            smaller[byte[place]] |= bit[place]
        below = _number(smaller, "little") ^ (0 if 2 * size < n else node.mask)
        cells, numbers = subtable.table.cells[best.column], subtable.rows
        lowest = cells[numbers[8 * byte[start] + _PLACE_OF[bit[start]]]]
        low = cells[numbers[8 * byte[cut - 1] + _PLACE_OF[bit[cut - 1]]]]
        high = cells[numbers[8 * byte[cut] + _PLACE_OF[bit[cut]]]]
        side = self.runs[best.detail].missing
        missing = side if side == YES or lowest is None else None
        return cut_question(node, best, low, high, missing, below)


def _scanned(tags: bytes, node: NodeRows) -> list[Cut]:
    """Each run's best cuts, by any criterion."""
    n, codes = node.size, map(node.subtable.code_of.__getitem__, node.class_masks)
    scan = Scan(node.scoring, dict(zip(codes, node.totals, strict=True)))
    labels, is_open = tags.translate(CLASS_OF), tags.translate(IS_OPEN)
    return [
        (score, start // n, size)
        for start in range(0, len(tags), n)
        for score, size in scan.best(labels[start : start + n], is_open[start : start + n])
    ]
