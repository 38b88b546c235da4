"""Columns with many numbers, in a large frame: branch and bound, with no sorting.

Each number is written as bits that sort as it does, and each bit is a mask. The first bit cuts a
node's rows into a lower and a higher *stretch*, the next cuts each of those, and so on. The class
counts at a stretch's two ends limit the score of every cut inside it, so most are never opened.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import sub
from typing import Any

from learning.trees.fast.frames import Frame
from learning.trees.fast.keys import Keys
from learning.trees.fast.limits import limits_for
from learning.trees.fast.masks import first, planes
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question


class Digits:
    """A column's keys as masks, from the leading bit down. Each is made when first needed."""

    def __init__(self, column: int, keys: Keys) -> None:
        self.column = column
        self.unknown = keys.unknown
        self._everyone = (1 << len(keys.packed) // 8) - 1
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

    def lower_part(self, rows: int, depth: int) -> tuple[int, int]:
        """The rows below the next bit that tells these apart, if any does; and the next depth."""
        while low := self.low(depth):
            depth += 1
            if 0 != (some := rows & low) != rows:
                return some, depth
        return 0, depth

    def extreme(self, rows: int, highest: bool) -> int:
        """One of some rows with their highest, or lowest, number."""
        for depth in count():
            if rows.bit_count() == 1 or not (low := self.low(depth)):
                break
            rows = (rows & ~low if highest else rows & low) or rows
        return first(rows)


def _lower_sides(packed: bytes, everyone: int) -> Iterator[int]:
    """For each bit of some floats that may differ, the rows that it puts on the lower side."""
    negative = 0
    for byte in reversed(range(8)):
        codes = packed[byte::8]
        if byte == 7 or codes != codes[:1] * len(codes):
            bits = planes(codes)
            if byte == 7:
                yield (negative := bits.pop())
            for ones in reversed(bits):
                if 0 != ones != everyone:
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
        limits = limits_for(scoring, totals)
        point, within = limits.point, limits.within
        none, everyone = point([0] * len(totals)), point(totals)
        masks = list(spot.masks.values())
        found: list[Offer] = []
        heap: list[tuple[Any, ...]] = []
        ticket = count()  # keeps the heap from comparing anything else
        for digits in self.columns:
            gaps = digits.unknown & spot.rows
            ends = [(NO, none, everyone, 0)]
            if gaps:
                alone = point([(mask & gaps).bit_count() for mask in masks])
                score, size, counts = alone[:3]
                known = point(list(map(sub, totals, counts)))
                ends = [(NO, alone, everyone, gaps), (YES, none, known, 0)]
                if least <= size <= n - least:
                    found.append(Offer(score, (size, n - size), digits.column, (digits, NO, gaps)))
            for side, start, end, below in ends:
                stretch = digits, side, 0, spot.rows ^ gaps, start, end, below
                heappush(heap, (-inf, next(ticket), *stretch))

        opened = 0
        while heap and -heap[0][0] >= floor - slack:
            _, _, digits, side, depth, rows, start, end, below = heappop(heap)
            some, depth = digits.lower_part(rows, depth)
            if not some:
                continue  # the stretch has only one value
            counts = [
                before + (mask & some).bit_count() if before != after else before
                for before, after, mask in zip(start[2], end[2], masks)  # noqa: B905
            ]
            middle = point(counts)
            score, size = middle[0], middle[1]
            if score >= floor and least <= size <= n - least:
                floor = max(floor, score - slack)
                cut = below | some
                found.append(Offer(score, (size, n - size), digits.column, (digits, side, cut)))
            if (limit := within(start, middle)) + slack >= floor:
                stretch = digits, side, depth, some, start, middle, below
                heappush(heap, (-limit, next(ticket), *stretch))
            if (limit := within(middle, end)) + slack >= floor:
                stretch = digits, side, depth, rows ^ some, middle, end, below | some
                heappush(heap, (-limit, next(ticket), *stretch))
            if (opened := opened + 1) % 16 == 0:
                yield
        if found:
            tied = [found[place] for place in top([offer.score for offer in found], n)]
            even = scoring.binary
            best = min(
                tied, key=lambda o: (even and -min(o.sizes), o.column, -o.detail[1], o.sizes)
            )
            spot.take(best, self, scoring)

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
