"""Columns with many numbers, in a small frame: sort once, and keep every node's rows sorted.

A *strip* is a node's rows in the order of each column in turn, as three strings of bytes. Two say
which byte and which bit of a mask is the row's, and the third is its tag (see `sweeps`). A mask
is then a table for `bytes.translate`, which picks out a child's rows and keeps their order.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from learning.trees.fast.frames import SMALL_FRAME, Frame
from learning.trees.fast.keys import sorted_runs
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.fast.sieve import sift_runs
from learning.trees.fast.sweeps import (
    CLASS_OF,
    IS_CLASS,
    IS_OPEN,
    Cut,
    Scan,
    many_classes,
    two_classes,
)
from learning.trees.questions import YES, Question

_MOST_CELLS = 50_000  # in one strip, so that no step takes long

_BIT = bytes(1 << (low % 8) for low in range(256))
_BITS_SET = bytes(map(int.bit_count, range(256)))
_BITS_BELOW = bytes([0, *range(255)])
_PLACE_OF = {1 << place: place for place in range(8)}
_number = int.from_bytes
_MOST_LANES = _MOST_CELLS + 2 * SMALL_FRAME
_ONES = _number(b"\1" * _MOST_LANES, "little")


class Run(NamedTuple):
    """A column has one run, with missing cells first; if there are any, another has them last."""

    column: int
    missing: int


def sort_frame(frame: Frame) -> Iterator["Strip | None"]:
    """The strips of a whole frame, with chances to pause."""
    runs: list[Run] = []
    rows = array("H")
    changes = b""
    for done, (column, keys) in enumerate(frame.encoding.keys_of(frame.rows), 1):
        for side, order, is_open in sorted_runs(keys):
            runs.append(Run(column, side))
            rows.extend(order)
            changes += is_open
        if len(rows) >= _MOST_CELLS or done == len(frame.encoding.many_numbers):
            numbers = rows.tobytes()
            byte = (int.from_bytes(numbers, "little") >> 3).to_bytes(len(numbers), "little")[::2]
            bit = numbers[::2].translate(_BIT)
            ones = _ONES >> 8 * (_MOST_LANES - len(rows))
            bits, tags = _number(bit, "little"), _number(changes, "little")
            for digit in range((len(frame.class_masks) - 1).bit_length()):
                having = [mask for code, mask in enumerate(frame.class_masks) if code >> digit & 1]
                tags |= _among(byte, bits, sum(having), ones) << digit + 1
            yield Strip(frame, runs, byte, bit, tags.to_bytes(len(rows), "little"))
            runs, rows, changes = [], array("H"), b""
        elif frame.size > 200:
            yield None


def _among(byte: bytes, bit: int, rows: int, ones: int) -> int:
    """A one in each lane whose row is in a mask."""
    found = _number(byte.translate(rows.to_bytes(256, "little")), "little")
    return ((found & bit) + 127 * ones) >> 7 & ones


class Strip:
    __slots__ = ("_wide", "bit", "byte", "frame", "runs", "tags")

    def __init__(self, frame: Frame, runs: list[Run], byte: bytes, bit: bytes, tags: bytes) -> None:
        self.frame = frame
        self.runs = runs
        self.byte = byte
        self.bit = bit
        self.tags = tags
        self._wide: tuple[int, int, int, int] | None = None  # as integers, for both children

    def keeping(self, rows: int) -> "Strip":
        """The strip of some of these rows. The others are marked with 255, and deleted."""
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
        return Strip(
            self.frame,
            self.runs,
            (byte | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (bit | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (tags | marks).to_bytes(size, "little").translate(None, b"\xff"),
        )

    def divide(self, run: int, size: int, rows: int, n: int) -> tuple[Question, Sequence[int]]:
        """The question that cuts a run after `size` of its `n` rows, and its two branches."""
        frame, byte, bit, (column, side) = self.frame, self.byte, self.bit, self.runs[run]
        start, cut = run * n, run * n + size
        table = bytearray(frame.size // 8 + 1)
        for place in range(start, cut) if 2 * size < n else range(cut, start + n):
            table[byte[place]] |= bit[place]
        below = _number(table, "little") if 2 * size < n else rows ^ _number(table, "little")
        cells, numbers = frame.table.cells[column], frame.rows
        lowest = cells[numbers[8 * byte[start] + _PLACE_OF[bit[start]]]]
        low = cells[numbers[8 * byte[cut - 1] + _PLACE_OF[bit[cut - 1]]]]
        high = cells[numbers[8 * byte[cut] + _PLACE_OF[bit[cut]]]]
        missing = side if side == YES or lowest is None else None
        name = frame.table.names[column]
        question = threshold_question(column, name, low, high, missing, size, n)
        return question, (below, rows ^ below) if low is None else (rows ^ below, below)

    def renumbered(self, rows: int) -> bytes:
        """The strip of up to 255 rows in one string: each row as its place among the `rows`."""
        mask, size = rows.to_bytes(256, "little"), len(self.byte)
        counts = _number(mask.translate(_BITS_SET), "little")
        before = (((rows.bit_count() << 2048) - (counts << 8)) // 255).to_bytes(256, "little")
        lower = _number(self.byte.translate(mask)) & _number(self.bit.translate(_BITS_BELOW))
        within = _number(lower.to_bytes(size).translate(_BITS_SET))
        return (_number(self.byte.translate(before)) + within).to_bytes(size)


class Sorted:
    """Searches a strip."""

    __slots__ = ("scoring", "shapes", "strip")

    def __init__(self, strip: Strip, scoring: Scoring, shapes: Shapes) -> None:
        self.strip = strip
        self.scoring = scoring
        self.shapes = shapes

    def narrowed(self, spot: Spot) -> "Sorted":
        return Sorted(self.strip.keeping(spot.rows), self.scoring, self.shapes)

    def search(self, spot: Spot) -> Iterable[None]:
        scoring, tags, codes = self.scoring, self.strip.tags, self.strip.frame.code_of
        if len(spot.totals) == 2 and not scoring.by_column:
            few, code = min(zip(spot.totals, map(codes.__getitem__, spot.masks), strict=True))
            rarer = tags.translate(IS_CLASS[code])
            n, floor, cuts = spot.size, spot.floor, None
            if scoring.plain:
                cuts = sift_runs(rarer, tags.translate(IS_OPEN), n, few, floor)
            if cuts is None:
                cuts = two_classes(tags, rarer, n, few, floor, scoring, self.shapes)
        else:
            cuts = many_classes(tags, codes, spot, scoring, self.shapes) if scoring.gini else None
        if cuts is None:
            return self._scan(spot)
        if cuts:
            self._offer(spot, cuts)
        return ()

    def _scan(self, spot: Spot) -> Iterator[None]:
        strip, n = self.strip, spot.size
        codes = [strip.frame.code_of[label] for label in spot.masks]
        scan = Scan(self.scoring, dict(zip(codes, spot.totals, strict=True)))
        labels, is_open = strip.tags.translate(CLASS_OF), strip.tags.translate(IS_OPEN)
        by_column: dict[int, list[Cut]] = {}
        for number, run in enumerate(strip.runs):
            start = number * n
            if best := scan.best(labels[start : start + n], is_open[start : start + n]):
                by_column.setdefault(run.column, []).append((best[0], number, best[1]))
            if n > 200:
                yield
        for cuts in by_column.values():
            self._offer(
                spot, cuts if len(cuts) < 2 else [cuts[t] for t in top([c[0] for c in cuts], n)]
            )

    def _offer(self, spot: Spot, tied: list[Cut]) -> None:
        n, (score, run, place) = spot.size, tied[0]
        if len(tied) > 1:
            even = self.scoring.binary
            _, run, place = min([(even and abs(2 * p - n), r, p) for _, r, p in tied])
        offer = Offer(score, (place, n - place), self.strip.runs[run].column, run)
        spot.take(offer, self, self.scoring)

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        return self.strip.divide(offer.detail, offer.sizes[0], spot.rows, spot.size)
