"""Columns with many numbers, in a large subtable: branch and bound, with no sorting.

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

from learning.trees.fast.bounds import bounds_for
from learning.trees.fast.keys import Keys
from learning.trees.fast.masks import first, planes
from learning.trees.fast.scores import Candidate, NodeRows, cut_question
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


class BranchAndBound:
    """Searches some columns together, always opening the stretch with the highest bound."""

    def __init__(self, columns: list[Digits]) -> None:
        self.columns = columns

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "BranchAndBound":
        wanted = [each for each in self.columns if columns is None or each.column in columns]
        for together in [[each] for each in wanted] if node.scoring.by_column else [wanted]:
            found = self._best_cuts(node, together)
            found.sort(key=lambda cut: (cut[2].column, cut[3] == YES, cut[1]))
            for score, size, digits, side, below in found:
                node.offer(
                    score, (size, node.size - size), digits.column, self, (digits, side, below)
                )
        return self

    def _best_cuts(self, node: NodeRows, columns: list[Digits]) -> list[tuple[Any, ...]]:
        """Each as its score, its size below, its column, its side for gaps, and its rows below."""
        totals, n = node.totals, node.size
        floor, slack, least = node.floor, ROUNDING * n, node.scoring.min_leaf
        bounds = bounds_for(node.scoring, totals)
        point, within = bounds.point, bounds.within
        none, everyone = point([0] * len(totals)), point(totals)
        masks = list(node.class_masks.values())
        found: list[tuple[Any, ...]] = []
        heap: list[tuple[Any, ...]] = []
        ticket = count()  # keeps the heap from comparing anything else
        for digits in columns:
            gaps = digits.unknown & node.mask
            ends = [(NO, none, everyone, 0)]
            if gaps:
                alone = point([(mask & gaps).bit_count() for mask in masks])
                score, size, counts = alone[:3]
                known = point(list(map(sub, totals, counts)))
                ends = [(NO, alone, everyone, gaps), (YES, none, known, 0)]
                if least <= size <= n - least:
                    found.append((score, size, digits, NO, gaps))
            for side, start, end, below in ends:
                stretch = digits, side, 0, node.mask ^ gaps, start, end, below
                heappush(heap, (-inf, next(ticket), *stretch))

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
                found.append((score, size, digits, side, below | some))
            if (limit := within(start, middle)) + slack >= floor:
                stretch = digits, side, depth, some, start, middle, below
                heappush(heap, (-limit, next(ticket), *stretch))
            if (limit := within(middle, end)) + slack >= floor:
                stretch = digits, side, depth, rows ^ some, middle, end, below | some
                heappush(heap, (-limit, next(ticket), *stretch))
        return [cut for cut in found if cut[0] >= floor]

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        digits, side, below = best.detail
        above, known = node.mask ^ below, node.mask & ~digits.unknown
        cell, column = node.subtable.cell, best.column
        low = cell(column, digits.extreme(below & known, highest=True)) if below & known else None
        high = cell(column, digits.extreme(above & known, highest=False))
        return cut_question(node, best, low, high, None if known == node.mask else side, below)
