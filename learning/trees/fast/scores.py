"""What all finders share: the node being split, how a split is scored, and what wins.

A split's *score* is its gain times the node's size. It is the rise in *purity*, where a set with
class counts c has the purity Σc²/n for Gini, and Σc·ld c − n·ld n for entropy. Sums like these are
cheap to keep up to date.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist, hypot, inf, isclose, log2
from operator import mul, sub
from typing import Any, Protocol

from learning.tables.table import Value
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.subtables import Subtable
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question, equality, threshold
from learning.trees.settings import Settings
from learning.trees.tree import Node


class Scoring:
    """The settings in the form that finders need, for nodes of up to so many rows."""

    def __init__(self, settings: Settings, rows: int, shapes: Shapes) -> None:
        self.gini = settings.measure == "gini"
        self.by_column = settings.measure == "gain-ratio"  # then each column's best is needed
        self.binary = settings.algorithm == "cart"
        self.min_leaf = settings.min_leaf
        self.usual = self.gini and self.binary and self.min_leaf == 1
        self.shapes = shapes
        counts = range(1, 1 if self.gini else max(rows, 7) + 1)
        self.c_ld_c = [0.0, *map(mul, counts, map(log2, counts))]

    def stands_for(self, settings: Settings) -> bool:
        """False for a criterion of the user's own, or if someone has rewritten a built-in one."""
        return not callable(settings.criterion) and all(
            isclose(settings.impurity(counts), self.gini - self.purity(counts) / sum(counts))
            for counts in ([1, 1], [1, 2, 4])
        )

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


@dataclass(slots=True)
class Candidate:
    """A split that may win. `detail` is the finder's own note of which one it is."""

    gain: float
    sizes: Sequence[int]
    column: int
    finder: "Finder | None"
    detail: Any


class NodeRows:
    """A node's rows, as masks in a subtable or else `listed`, and the candidates found for it."""

    __slots__ = (
        *("class_masks", "finders", "floor", "found", "listed"),
        *("mask", "scoring", "size", "subtable", "totals"),
    )

    def __init__(
        self,
        scoring: Scoring,
        subtable: Subtable,
        mask: int = 0,
        class_masks: dict[Value, int] | None = None,
        totals: list[int] | None = None,
        size: int = 0,
        finders: "list[Finder] | None" = None,
        listed: Sequence[int] = (),
    ) -> None:
        self.scoring = scoring
        self.subtable = subtable
        self.mask = mask
        self.class_masks = class_masks or {}  # of the classes that are there; may hold other rows
        self.totals = totals or []  # the node's rows of each
        self.size = size
        self.finders = finders  # the parent's, until this node has been searched
        self.listed = listed
        self.floor = -inf  # a score below this has already lost
        self.found: list[Candidate] = []

    def move(self, node: Node, subtable: Subtable, mask: int) -> None:
        self.subtable, self.mask, self.finders, self.listed = subtable, mask, None, ()
        self.class_masks = {label: subtable.class_masks[label] for label in node.counts}
        self.size, self.totals = node.size, list(node.counts.values())

    def offer(
        self, score: float, sizes: Sequence[int], column: int, finder: "Finder", detail: Any
    ) -> None:
        """Keep a candidate for as long as it can win."""
        if score >= self.floor:
            slack = ROUNDING * self.size
            if score - slack > self.floor and not self.scoring.by_column:
                if score - 2 * slack > self.floor:
                    self.found = []
                self.floor = score - slack
            gain = score / self.size if score > slack else 0.0
            self.found.append(Candidate(gain, sizes, column, finder, detail))


class Finder(Protocol):
    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "Finder":
        """Offer the node its best splits in the plain search's order; give its children's finder.

        A split may be left out if an earlier one has the same score and the same sizes.
        """

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        """A candidate's question, and the mask of each branch, unless there are too many."""


def top(scores: Sequence[float], size: int) -> list[int]:
    """The places of the scores that tie for the best, at a node of this size."""
    least = max(scores) - ROUNDING * size
    return [place for place, score in enumerate(scores) if score >= least]


def cut_question(
    node: NodeRows, best: Candidate, low: Any, high: Any, missing: int | None, below: int
) -> tuple[Question, Sequence[int]]:
    """The question that cuts between two cells, and its branches, given the rows below the cut.

    If the missing cells are all that is below, then `low` is None, and they answer yes.
    """
    table, above = node.subtable.table, node.mask ^ below
    if low is None:
        return equality(table, best.column, None), (below, above)
    return threshold(table, best.column, low, high, missing, *best.sizes), (above, below)
