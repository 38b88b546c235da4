"""Columns with many numbers, in a large frame: branch and bound, with no sorting.

Each number is written as bits that sort as it does, and each bit is a mask. The first bit cuts a
node's rows into a lower and a higher *stretch*, the next cuts each of those, and so on. The class
counts at a stretch's two ends limit the score of every cut inside it, so most are never opened.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import compress, count
from math import inf, log2
from operator import add, or_, sub, xor
from typing import Any

from learning.trees.fast.frames import Frame
from learning.trees.fast.keys import MISSING, Keys, unpacked
from learning.trees.fast.masks import first, mask_of, plane
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question


class Digits:
    """A column's keys as masks, from the leading bit down. Each is made when first needed."""

    def __init__(self, column: int, keys: Keys) -> None:
        self.column = column
        self.unknown = 0
        size = len(keys.packed) // 8
        if keys.gaps:
            self.unknown = mask_of(
                compress(count(), map(MISSING.__eq__, unpacked(keys.packed))), size
            )
        self._everyone = (1 << size) - 1
        self._lows: list[int] = []
        self._pending = _lower_sides(keys.packed, self._everyone)

    def low(self, depth: int) -> int:
        """The rows on the lower side of a bit, or 0 when no more bits tell rows apart."""
        while depth >= len(self._lows):
            mask = next(self._pending, None)
            if mask is None:
                return 0
            if 0 != mask != self._everyone:
                self._lows.append(mask)
        return self._lows[depth]

    def extreme(self, rows: int, highest: bool) -> int:
        """One of some rows with their highest, or lowest, number."""
        for depth in count():
            if rows.bit_count() == 1 or not (low := self.low(depth)):
                break
            rows = (rows & ~low if highest else rows & low) or rows
        return first(rows)


def _lower_sides(packed: bytes, everyone: int) -> Iterator[int]:
    """For each bit of some floats that may differ, the rows that it puts on the lower side."""
    yield (negative := plane(packed[::-8], 7))
    for byte in reversed(range(8)):
        backwards = packed[byte - 8 :: -8]
        if backwards.count(backwards[0]) < len(backwards):
            for bit in range(6 if byte == 7 else 7, -1, -1):
                if 0 != (ones := plane(backwards, bit)) != everyone:
                    yield ones ^ everyone ^ negative  # a negative float's bits grow as it falls


class Bounded:
    """Searches some columns together, always opening the stretch with the highest bound."""

    def __init__(self, frame: Frame, scoring: Scoring, columns: list[Digits]) -> None:
        self.frame = frame
        self.scoring = scoring
        self.columns = columns

    def narrowed(self, spot: Spot) -> "Bounded":
        return self

    def search(self, spot: Spot) -> Iterator[None]:
        scoring, totals, n = self.scoring, spot.totals, spot.size
        floor, slack, least = spot.floor, ROUNDING * n, scoring.min_leaf
        weigh = self._two_classes if len(totals) == 2 else self._many_classes
        found: list[Offer] = []
        heap: list[tuple[Any, ...]] = []
        ticket = count()  # keeps the heap from comparing anything else
        for digits in self.columns:
            gaps, masks = digits.unknown & spot.rows, list(spot.masks.values())
            none = [0] * len(totals)
            ends = [(NO, none, totals, 0)]
            if gaps:
                counts = [(mask & gaps).bit_count() for mask in masks]
                masks = [mask & ~gaps for mask in masks]
                ends = [(NO, counts, totals, gaps), (YES, none, list(map(sub, totals, counts)), 0)]
                if least <= (size := sum(counts)) <= n - least:
                    score = scoring.many_classes([counts], totals)[0]
                    found.append(Offer(score, (size, n - size), digits.column, (digits, NO, gaps)))
            for side, start, end, below in ends:
                heappush(heap, (-inf, next(ticket), digits, side, 0, masks, start, end, below))

        while heap and -heap[0][0] >= floor:
            _, number, digits, side, depth, masks, start, end, below = heappop(heap)
            while low := digits.low(depth):
                depth += 1
                lower = [mask & low for mask in masks]
                if lower != masks and any(lower):
                    break
            else:
                continue  # the stretch has only one value
            middle = list(map(add, start, map(int.bit_count, lower)))
            score, low_limit, high_limit = weigh(start, middle, end, totals)
            cut = reduce(or_, lower, below)
            if score >= floor and least <= (size := sum(middle)) <= n - least:
                floor = max(floor, score - slack)
                found.append(Offer(score, (size, n - size), digits.column, (digits, side, cut)))
            if low_limit + slack >= floor:
                stretch = digits, side, depth, lower, start, middle, below
                heappush(heap, (-low_limit - slack, next(ticket), *stretch))
            if high_limit + slack >= floor:
                stretch = digits, side, depth, list(map(xor, masks, lower)), middle, end, cut
                heappush(heap, (-high_limit - slack, next(ticket), *stretch))
            if number % 8 == 0:
                yield
        if found:
            tied = [found[place] for place in top([offer.score for offer in found], n)]
            even = scoring.binary
            best = min(
                tied, key=lambda o: (even and -min(o.sizes), o.column, -o.detail[1], o.sizes)
            )
            spot.take(best, self, scoring)

    def _two_classes(
        self, start: list[int], middle: list[int], end: list[int], totals: list[int]
    ) -> tuple[float, float, float]:
        """The score of the middle cut, and bounds for the cuts below and above it.

        The score is convex in the class counts, so nothing in a box beats all of its corners. Two
        of those are the stretch's ends, which are known. The others put one class first.
        """
        (a, b), (c, d), (e, f) = start, middle, end
        n = totals[0] + totals[1]
        cut = c + d, c  # also stands in for a corner that is no cut at all
        sides = (
            cut,
            (a + d, a) if a + d else cut,
            (c + b, c) if c + b else cut,
            (c + f, c) if c + f < n else cut,
            (e + d, e) if e + d < n else cut,
        )
        score, *corners = self.scoring.two_classes(sides, totals[0], n)
        if self.scoring.min_leaf > 1:  # then the ends may be cuts that were not allowed
            ends = [(size, k) for size, k in ((a + b, a), (e + f, e)) if 0 < size < n]
            known = max([score, *self.scoring.two_classes(ends, totals[0], n)])
            return score, max(known, *corners[:2]), max(known, *corners[2:])
        # A cut among rows of one class is never the best.
        return (
            score,
            max(corners[0], corners[1]) if a < c and b < d else -inf,
            max(corners[2], corners[3]) if c < e and d < f else -inf,
        )

    def _many_classes(
        self, start: list[int], middle: list[int], end: list[int], totals: list[int]
    ) -> tuple[float, float, float]:
        """The same for any classes.

        The score is a sum over classes of how far each strays from its fair share of a side. Each
        part is convex, so it is largest with its class's rows all first, or all last, or at an end.
        """
        n, low, cut, high = sum(totals), sum(start), sum(middle), sum(end)
        stray = _gini_stray if self.scoring.gini else _entropy_stray
        score = below = above = 0.0
        for a, b, c, total in zip(start, middle, end, totals, strict=True):
            score += (here := stray(b, cut, total, n))
            below += max(
                here,
                stray(a, low, total, n),
                stray(b, low + b - a, total, n),
                stray(a, cut - b + a, total, n),
            )
            above += max(
                here,
                stray(c, high, total, n),
                stray(c, cut + c - b, total, n),
                stray(b, high - c + b, total, n),
            )
        return score, below, above

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        digits, side, below = offer.detail
        above, known = spot.rows ^ below, spot.rows & ~digits.unknown
        cell, column = self.frame.cell, offer.column
        low = cell(column, digits.extreme(below & known, highest=True)) if below & known else None
        high = cell(column, digits.extreme(above & known, highest=False))
        name = self.frame.table.columns[offer.column].name
        missing = None if known == spot.rows else side
        question = threshold_question(
            offer.column, name, low, high, missing, offer.sizes[0], spot.size
        )
        return question, (below, above) if low is None else (above, below)


def _gini_stray(below: int, size: int, total: int, n: int) -> float:
    """One class's part of the score, when `below` of its `total` are among `size` of `n` rows."""
    excess = below * n - total * size
    return excess * excess / (n * size * (n - size)) if excess else 0.0


def _entropy_stray(below: int, size: int, total: int, n: int) -> float:
    above = total - below
    return (below * log2(below * n / (total * size)) if below else 0.0) + (
        above * log2(above * n / (total * (n - size))) if above else 0.0
    )
