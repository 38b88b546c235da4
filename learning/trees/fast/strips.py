"""Columns with many numbers, in a small frame: sort once, and keep every node's rows sorted.

A *strip* is a node's rows in the order of each column in turn, as three strings of bytes. Two say
which byte and which bit of a mask is the row's, and the third is its tag (see `sweeps`). A mask
is then a table for `bytes.translate`, which picks out a child's rows and keeps their order.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import ne
from struct import pack
from typing import NamedTuple

from learning.trees.fast.frames import Frame
from learning.trees.fast.keys import MISSING, Keys, unpacked
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.masks import picker
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.fast.sweeps import CLASS_OF, IS_OPEN, Cut, Scan, many_classes, two_classes
from learning.trees.fast.values import Listing, Values
from learning.trees.questions import NO, YES, Question

_MOST_CELLS = 50_000  # in one strip, so that no step takes long

_BIT = bytes(1 << (low % 8) for low in range(256))
_number = int.from_bytes


class Run(NamedTuple):
    """A column has one run, with missing cells first; if there are any, another has them last."""

    column: int
    missing: int


def sorted_runs(keys: Keys) -> list[tuple[int, list[int], bytes]]:
    """For each side of the missing cells: the rows in order, and where the value changes."""
    numbers = unpacked(keys.packed)
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    rising = picker(order)(numbers)
    changes = b"\1" + bytearray(map(ne, rising, rising[1:]))
    runs = [(NO, order, changes)]
    if keys.gaps and (gaps := bisect_right(rising, MISSING)):
        runs.append((YES, order[gaps:] + order[:gaps], changes[gaps:] + changes[:gaps]))
    return runs


def sort_frame(frame: Frame) -> Iterator["Strip | None"]:
    """The strips of a whole frame, with chances to pause."""
    runs: list[Run] = []
    rows: list[int] = []
    changes = b""
    for done, (column, keys) in enumerate(frame.encoding.keys_of(frame.rows), 1):
        for side, order, is_open in sorted_runs(keys):
            runs.append(Run(column, side))
            rows += order
            changes += is_open
        if len(rows) >= _MOST_CELLS or done == len(frame.encoding.many_numbers):
            numbers = pack(f"<{len(rows)}H", *rows)
            byte = (int.from_bytes(numbers, "little") >> 3).to_bytes(len(numbers), "little")[::2]
            ones = int.from_bytes(b"\1" * len(rows), "little")
            strip = Strip(frame, runs, byte, numbers[::2].translate(_BIT), changes, ones)
            tags = strip.lanes()[2]
            for bit in range((len(frame.class_masks) - 1).bit_length()):
                with_bit = [mask for code, mask in enumerate(frame.class_masks) if code >> bit & 1]
                tags |= strip.among(sum(with_bit)) << bit + 1
            yield Strip(frame, runs, byte, strip.bit, tags.to_bytes(len(rows), "little"), ones)
            runs, rows, changes = [], [], b""
        elif frame.size > 200:
            yield None


class Strip:
    __slots__ = ("_lanes", "bit", "byte", "frame", "ones", "runs", "tags")

    def __init__(
        self, frame: Frame, runs: list[Run], byte: bytes, bit: bytes, tags: bytes, ones: int
    ) -> None:
        self.frame = frame
        self.runs = runs
        self.byte = byte
        self.bit = bit
        self.tags = tags
        self.ones = ones  # a one in each lane
        self._lanes: tuple[int, int, int] | None = None

    def lanes(self) -> tuple[int, int, int]:
        """The three strings as lanes."""
        if not self._lanes:
            self._lanes = (
                _number(self.byte, "little"),
                _number(self.bit, "little"),
                _number(self.tags, "little"),
            )
        return self._lanes

    def among(self, rows: int) -> int:
        """A one in each lane whose row is in a mask."""
        found = _number(self.byte.translate(rows.to_bytes(256, "little")), "little")
        return ((found & self.lanes()[1]) + 127 * self.ones) >> 7 & self.ones

    def keeping(self, rows: int, count: int) -> "Strip":
        """The strip of some of these rows."""
        byte, bit, tags = self.lanes()
        kept, size = self.among(rows), len(self.tags)
        dropped = self.ones ^ kept
        marks = 255 * dropped
        # A change of value at a dropped row carries through the marks to the next row that stays.
        tags |= (marks + (tags & dropped)) & kept
        return Strip(
            self.frame,
            self.runs,
            (byte | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (bit | marks).to_bytes(size, "little").translate(None, b"\xff"),
            (tags | marks).to_bytes(size, "little").translate(None, b"\xff"),
            self.ones >> 8 * (size - count * len(self.runs)),
        )

    def row(self, place: int) -> int:
        return 8 * self.byte[place] + self.bit[place].bit_length() - 1

    def mask(self, start: int, stop: int) -> int:
        table, byte, bit = bytearray(self.frame.size // 8 + 1), self.byte, self.bit
        for place in range(start, stop):
            table[byte[place]] |= bit[place]
        return int.from_bytes(table, "little")

    def listing(self) -> Listing:
        """Every open cut as a listed question."""
        n, questions = len(self.tags) // len(self.runs), []
        byte, bit, tags, table = self.byte, self.bit, self.tags, self.frame.table
        for number, (column, side) in enumerate(self.runs):
            if side == NO:
                values, masks, cells = [], [], table.cells[column]
                for place in range(number * n, number * n + n):
                    row = bit[place] << 8 * byte[place]
                    if tags[place] & 1:
                        values.append(cells[self.frame.rows[row.bit_length() - 1]])
                        masks.append(row)
                    else:
                        masks[-1] |= row
                questions += Values(column, table.names[column], values, masks).thresholds()
        return questions


class Sorted:
    """Searches a strip."""

    __slots__ = ("scoring", "shapes", "strip")

    def __init__(self, strip: Strip, scoring: Scoring, shapes: Shapes) -> None:
        self.strip = strip
        self.scoring = scoring
        self.shapes = shapes

    def narrowed(self, spot: Spot) -> "Sorted":
        strip = self.strip
        if len(strip.tags) != len(strip.runs) * spot.size:
            strip = strip.keeping(spot.rows, spot.size)
        return Sorted(strip, self.scoring, self.shapes)

    def search(self, spot: Spot) -> Iterable[None]:
        scoring, tags, codes = self.scoring, self.strip.tags, self.strip.frame.code_of
        if len(spot.totals) == 2 and not scoring.by_column:
            cuts = two_classes(tags, codes, spot, scoring, self.shapes)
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
        strip, n, size = self.strip, spot.size, offer.sizes[0]
        (column, side), cell = strip.runs[offer.detail], strip.frame.cell
        start = offer.detail * n
        cut = start + size
        below = strip.mask(start, cut) if 2 * size < n else spot.rows ^ strip.mask(cut, start + n)
        low, high = cell(column, strip.row(cut - 1)), cell(column, strip.row(cut))
        missing = side if side == YES or cell(column, strip.row(start)) is None else None
        name = strip.frame.table.columns[column].name
        question = threshold_question(column, name, low, high, missing, size, n)
        above = spot.rows ^ below
        return question, (below, above) if low is None else (above, below)
