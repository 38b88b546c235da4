"""What all searchers share: the node being split, how a split is scored, and what wins.

A set's *purity* is its size times how unmixed it is: Σc²/n for Gini, and Σc·ld c − n·ld n for
entropy, where c are its class counts. A split's *score* is the sum of its branches' purities, and
its gain is (score − the node's purity) / n. Sums like these are cheap to keep up to date.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, hypot, inf, log2
from operator import sub
from typing import Any, NamedTuple, Protocol

from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question, midpoint
from learning.trees.settings import Settings


class Scoring:
    """The settings, in the form that searchers need."""

    def __init__(self, settings: Settings, rows: int) -> None:
        self.gini = settings.measure == "gini"
        self.by_column = settings.measure == "gain-ratio"  # then every column must make an offer
        self.binary = settings.algorithm == "cart"
        self.min_leaf = settings.min_leaf
        # term[c] is what a class with c rows adds to the sum in a purity.
        self.term: Sequence[float] = (
            _Squares() if self.gini else [0.0, *[c * log2(c) for c in range(1, rows + 1)]]
        )

    def purity(self, counts: Sequence[int]) -> float:
        if self.gini:
            return sum([c * c for c in counts]) / sum(counts)
        return sum(map(self.term.__getitem__, counts)) - self.term[sum(counts)]

    def purity_of_sum(self, terms: float, size: int) -> float:
        return terms / size if self.gini else terms - self.term[size]

    def scores(self, sides: Iterable[Sequence[int]], totals: Sequence[int]) -> list[float]:
        """The scores of yes-or-no splits, each given by the class counts on one of its sides."""
        n, term = sum(totals), self.term
        if len(totals) == 2:
            x, y = totals
            if self.gini:
                return [
                    (a * a + b * b) / (a + b) + ((x - a) ** 2 + (y - b) ** 2) / (n - a - b)
                    for a, b in sides
                ]
            return [
                term[a] + term[b] - term[a + b] + term[x - a] + term[y - b] - term[n - a - b]
                for a, b in sides
            ]
        if self.gini:
            whole = tuple(totals)
            return [
                hypot(*side) ** 2 / (size := sum(side)) + dist(side, whole) ** 2 / (n - size)
                for side in sides
            ]
        look_up = term.__getitem__
        return [
            sum(map(look_up, side), -term[size := sum(side)])
            + sum(map(look_up, map(sub, totals, side)), -term[n - size])
            for side in sides
        ]

    def most_even(self, places: list[int], sizes: Sequence[int], n: int) -> list[int]:
        """Of tied splits with `sizes[place]` rows on a side, those that CART prefers."""
        if len(places) < 2 or not self.binary:
            return places
        gaps = [abs(2 * sizes[place] - n) for place in places]
        least = min(gaps)
        return [place for place, gap in zip(places, gaps, strict=True) if gap == least]


class _Squares(Sequence[float]):
    def __getitem__(self, count: Any) -> Any:
        return count * count

    def __len__(self) -> int:
        return 2**31 - 1


class Spot:
    """A node's rows within a frame. Only the classes that are there are listed."""

    __slots__ = ("classes", "floor", "masks", "rows", "size", "totals")

    def __init__(self, rows: int, classes: list[int], masks: list[int], totals: list[int]) -> None:
        self.rows = rows
        self.classes = classes  # their codes in the frame
        self.masks = masks  # the rows of each class
        self.totals = totals  # how many those are
        self.size = sum(totals)
        self.floor = -inf  # a score below this has already lost


class Offer(NamedTuple):
    """A searcher's best split. `detail` is the searcher's own note of which one it is."""

    score: float
    sizes: Sequence[int]
    column: int
    detail: Any


class Searcher(Protocol):
    def narrowed(self, spot: Spot) -> "Searcher":
        """The searcher for a child of the node that this one searched."""

    def search(self, spot: Spot) -> Iterator[Offer | None]:
        """Offers, with the best among them. None is a chance to pause."""

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        """An offer's question, and the rows on each branch, unless they are too many for masks."""


def top(scores: Sequence[float], size: int) -> list[int]:
    """The places of the scores that tie for the best, at a node of this size."""
    least = max(scores) - ROUNDING * size
    return [place for place, score in enumerate(scores) if score >= least]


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
