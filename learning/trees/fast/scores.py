"""What all searchers share: the node being split, how a split is scored, and what wins.

A split's *score* is its gain times the node's size. It is the rise in *purity*, where a set with
class counts c has the purity Σc²/n for Gini, and Σc·ld c − n·ld n for entropy. Sums like these are
cheap to keep up to date.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import dist, hypot, inf, log2
from operator import mul, sub
from typing import Any, Protocol

from learning.tables.table import Value
from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question, midpoint
from learning.trees.settings import Settings
from learning.trees.tree import Node

_COUNTS_A_SLICE = 30_000


class Scoring:
    """The settings, in the form that searchers need, once it has been filled."""

    def __init__(self, settings: Settings) -> None:
        self.gini = settings.measure == "gini"
        self.by_column = settings.measure == "gain-ratio"  # then every column must make an offer
        self.binary = settings.algorithm == "cart"
        self.min_leaf = settings.min_leaf
        limited = settings.max_depth is not None or self.min_leaf > 1 or settings.stop_at_zero_gain
        self.plain = self.gini and self.binary and not limited  # as the tight loops need
        self.c_ld_c = [0.0]

    def fill(self, rows: int) -> Iterator[float]:
        """Get ready for nodes of up to so many rows, with chances to pause."""
        for start in range(1, 1 if self.gini else rows + 1, _COUNTS_A_SLICE):
            counts = range(start, min(start + _COUNTS_A_SLICE, rows + 1))
            self.c_ld_c += map(mul, counts, map(log2, counts))
            yield 0.0

    def term(self, count: int) -> float:
        """What a class adds to the sum in a purity."""
        return count * count if self.gini else self.c_ld_c[count]

    def purity_of_sum(self, terms: float, size: int) -> float:
        return terms / size if self.gini else terms - self.c_ld_c[size]

    def purity(self, counts: Sequence[int]) -> float:
        if self.gini:
            return sum([c * c for c in counts]) / sum(counts)
        return sum(map(self.c_ld_c.__getitem__, counts), -self.c_ld_c[sum(counts)])

    def two_classes(self, sides: Iterable[tuple[int, int]], total: int, n: int) -> list[float]:
        """The scores of splits, each given by one side's size and its count of one class."""
        if self.gini:
            scale = 2 / n
            return [
                (d := a * n - size * total) * d / (size * (n - size)) * scale for size, a in sides
            ]
        t, other = self.c_ld_c, n - total
        before = t[total] + t[other] - t[n]
        return [
            t[a] + t[size - a] - t[size] + t[total - a] + t[other - size + a] - t[n - size] - before
            for size, a in sides
        ]

    def many_classes(self, sides: Iterable[Sequence[int]], totals: Sequence[int]) -> list[float]:
        """The scores of splits, each given by the class counts on one side."""
        n, before, whole = sum(totals), self.purity(totals), tuple(totals)
        if self.gini:
            return [
                hypot(*side) ** 2 / (size := sum(side))
                + dist(side, whole) ** 2 / (n - size)
                - before
                for side in sides
            ]
        term = self.c_ld_c.__getitem__
        return [
            sum(map(term, side), -term(size := sum(side)))
            + sum(map(term, map(sub, totals, side)), -term(n - size) - before)
            for side in sides
        ]

    def most_even(self, places: list[int], sizes: Sequence[int], n: int) -> list[int]:
        """Of tied splits with `sizes[place]` rows on a side, those that CART prefers."""
        if len(places) < 2 or not self.binary:
            return places
        gaps = [abs(2 * sizes[place] - n) for place in places]
        least = min(gaps)
        return [place for place, gap in zip(places, gaps, strict=True) if gap == least]


@dataclass(slots=True)
class Offer:
    """A searcher's best split. `detail` is the searcher's own note of which one it is."""

    score: float
    sizes: Sequence[int]
    column: int
    detail: Any


class Spot:
    """A node's rows within a frame, and the offers made for it."""

    __slots__ = ("floor", "masks", "offers", "rows", "size", "totals")

    def __init__(self, rows: int, masks: dict[Value, int], totals: list[int], size: int) -> None:
        self.rows = rows
        self.masks = masks  # the rows of each class that is there
        self.totals = totals  # how many those are
        self.size = size
        self.floor = -inf  # a score below this has already lost
        self.offers: list[tuple[Offer, Searcher]] = []

    def take(self, offer: Offer, searcher: "Searcher", scoring: Scoring) -> None:
        """Keep an offer for as long as it can win."""
        if not scoring.by_column:
            if offer.score < self.floor:
                return
            floor = offer.score - ROUNDING * self.size
            if floor > self.floor:
                self.floor = floor
                if self.offers:
                    self.offers = [kept for kept in self.offers if kept[0].score >= floor]
        self.offers.append((offer, searcher))


class Searcher(Protocol):
    def narrowed(self, spot: Spot) -> "Searcher":
        """The searcher for a child of the node that this one searched."""

    def search(self, spot: Spot) -> Iterable[None]:
        """Make offers to the spot. A long search yields its chances to pause."""

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        """An offer's question, and the rows on each branch, unless they are too many for masks."""


def top(scores: Sequence[float], size: int) -> list[int]:
    """The places of the scores that tie for the best, at a node of this size."""
    least = max(scores) - ROUNDING * size
    return [place for place, score in enumerate(scores) if score >= least]


def node_of(one: Value, a: int, other: Value, b: int) -> Node:
    """A node with `a` rows of one class and `b` of the other, by Gini."""
    if not b:
        return Node({one: a}, one)
    if not a:
        return Node({other: b}, other)
    return Node({one: a, other: b}, one if a >= b else other, 2 * a * b / ((a + b) * (a + b)))


def threshold_question(
    column: int, name: str, low: Any, high: Any, missing: int | None, below: int, size: int
) -> Question:
    """The question that cuts between two cells, with `below` of a node's `size` rows under it.

    `missing` is the side of the node's missing cells, if it has any. If they are all that is
    below, then `low` is None, and those below answer yes; otherwise those above do.
    """
    if low is None:
        return Question(column, None, name, "equals")
    if missing is None:
        missing = YES if 2 * below < size else NO
    return Question(column, midpoint(low, high), name, "threshold", (), missing)
