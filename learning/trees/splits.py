"""The plain search: every question that a node could ask, each scored by the criterion.

Small tables, criteria of your own, workings and hand-built trees all run on this. On large tables
`fast` may stand in for it, and the tests hold that to exactly the choices made here.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from math import fsum
from typing import Any

from learning.errors import InputError
from learning.tables.table import Table, Value
from learning.trees import impurity
from learning.trees.choosing import break_tie, gain_ratio, leaders, winner
from learning.trees.impurity import ROUNDING, Spread, gain
from learning.trees.questions import NO, YES, Question, equality, multiway, threshold
from learning.trees.sampling import labelled
from learning.trees.settings import Settings
from learning.trees.targets import Summary, target_of
from learning.trees.tree import Counts, Node
from learning.work import Work

MOST_BRANCHES = 32  # a column with more values gets no empty branches; they predict the same


@dataclass(frozen=True, slots=True)
class Split:
    """A question, and what it does to a node's rows."""

    question: Question
    summaries: tuple[Summary, ...]  # of the rows on each branch
    sizes: tuple[int, ...]  # how many those are
    remainder: float
    gain: float

    @property
    def column(self) -> int:
        return self.question.column

    @property
    def branches(self) -> tuple[Counts, ...]:
        """The class counts on each branch. They are empty if the target is a number."""
        return ({},) * len(self.sizes) if self.spreads else self.summaries

    @property
    def spreads(self) -> tuple[Spread, ...]:
        """The spread on each branch, if the target is a number."""
        return self.summaries if isinstance(self.summaries[0], Spread) else ()

    @property
    def split_information(self) -> float:
        """Bits needed to name a row's branch."""
        return impurity.entropy(self.sizes)

    @property
    def ratio(self) -> float:
        """The gain for each bit of split information."""
        return gain_ratio(self)


class Splitter:
    """Scores questions on sets of a table's rows, which are given by their numbers."""

    def __init__(self, table: Table, settings: Settings, rows: Sequence[int] | None = None) -> None:
        self.table = table
        self.settings = settings.fitted(table)
        self.rows = labelled(table) if rows is None else rows  # all that the tree learns from
        self.target: Any = target_of(table, self.settings, self.rows)
        self._value_orders: dict[int, dict[Value, int]] = {}

    def start(self, rows: Sequence[int]) -> Work[tuple[Node, Sequence[int]]]:
        """A leaf for the rows that growth starts from."""
        yield 0.0
        return self.leaf_of(rows), rows

    def search(
        self, node: Node, rows: Sequence[int], columns: Iterable[int] | None
    ) -> Iterator[list[Split]]:
        """The questions with the highest gain on each of these columns, or of all."""
        for column in range(len(self.table.columns)) if columns is None else columns:
            if candidates := list(self.candidates(rows, column)):
                yield leaders(candidates, node.rounding)

    def divide(
        self, node: Node, rows: Sequence[int], best: Any
    ) -> tuple[Question, list[tuple[Node, Any]]]:
        """The best candidate's question, and a leaf and the rows for each of its branches."""
        return best.question, self.branches(node, rows, best.question)

    def branches(self, node: Node, rows: Sequence[int], question: Question) -> list[Any]:
        return [
            (self.leaf_of(some, node.prediction), some) for some in self.partition(rows, question)
        ]

    def candidates(self, rows: Sequence[int], column: int) -> Iterator[Split]:
        """Every question on a column that separates the rows into large enough branches."""
        cells = self.table.cells[column]
        groups: dict[Value, list[int]] = {}
        for n in rows:
            groups.setdefault(cells[n], []).append(n)
        if len(groups) < 2:
            return
        whole = self.target.summary(rows)
        if self.table.columns[column].numeric:
            asked = self._thresholds(column, groups, whole)
        elif self.settings.algorithm == "cart":
            asked = self._equalities(column, groups, whole)
        else:
            question = self.multiway(rows, column)
            branches = [self.target.summary(groups.get(value, ())) for value in question.values]
            asked = iter([(question, branches)])
        before = self.target.leaf(whole)
        for question, summaries in asked:
            split = self._scored(question, summaries, before)
            if min(filter(None, split.sizes)) >= self.settings.min_leaf:
                yield split

    def _equalities(
        self, column: int, groups: dict[Value, list[int]], whole: Summary
    ) -> Iterator[tuple[Question, Sequence[Summary]]]:
        """Each value against the rest."""
        for value in sorted(groups, key=self.value_order(column).__getitem__):
            yes = self.target.summary(groups[value])
            yield equality(self.table, column, value), (yes, self.target.without(whole, yes))

    def _thresholds(
        self, column: int, groups: dict[Any, list[int]], whole: Summary
    ) -> Iterator[tuple[Question, Sequence[Summary]]]:
        """Thresholds from the lowest up. Missing cells are tried alone, then on each side."""
        target = self.target
        starts: list[tuple[int | None, Summary]] = [(None, whole)]
        if unknown := groups.pop(None, None):
            known = target.without(whole, target.summary(unknown))
            yield equality(self.table, column, None), (target.summary(unknown), known)
            starts = [(NO, known), (YES, whole)]
        for missing, above in starts:
            for low, high in pairwise(sorted(groups)):
                above = target.without(above, target.summary(groups[low]))
                below = target.without(whole, above)
                sizes = target.size(below), target.size(above)
                yield threshold(self.table, column, low, high, missing, *sizes), (above, below)

    def _scored(self, question: Question, summaries: Sequence[Summary], before: Node) -> Split:
        sizes = tuple(map(self.target.size, summaries))
        impurities = zip(sizes, map(self.target.impurity, summaries), strict=True)
        after = fsum([size / (before.size or 1) * impurity for size, impurity in impurities])
        fall = gain(before.impurity, after, before.rounding)
        return Split(question, tuple(summaries), sizes, after, fall)

    def split(self, rows: Sequence[int], question: Question) -> Split:
        """Score any question, whether or not the algorithm would consider it."""
        summaries = list(map(self.target.summary, self.partition(rows, question)))
        return self._scored(question, summaries, self.leaf_of(rows))

    def finalist(self, candidates: Sequence[Split], rounding: float = ROUNDING) -> Split:
        """The one of a column's candidates that competes with the other columns."""
        return break_tie(leaders(candidates, rounding), self.settings)

    def best(self, rows: Sequence[int]) -> Split | None:
        """The best question for these rows, if they are mixed and any question separates them."""
        node = self.leaf_of(rows)
        found = list(chain.from_iterable(self.search(node, rows, None))) if node.is_mixed else []
        return winner(found, self.settings, node.rounding) if found else None

    def multiway(self, rows: Sequence[int], column: int) -> Question:
        """ID3's question on a category column."""
        order, cells = self.value_order(column), self.table.cells[column]
        if len(order) <= MOST_BRANCHES:
            return multiway(self.table, column, order)
        return multiway(self.table, column, sorted({cells[n] for n in rows}, key=order.__getitem__))

    def fitted(self, question: Question) -> Question:
        """Someone's question with its column's name, and if it is multiway, with branches."""
        if not 0 <= question.column < len(self.table.columns):
            raise InputError(f"The table has no column {question.column + 1}.")
        column = self.table.columns[question.column]
        if question.kind == "threshold" and not column.numeric:
            raise InputError(f'Column "{column.name}" holds categories, so it has no thresholds.')
        if question.kind == "multiway" and not question.values:
            question = replace(question, values=tuple(self.value_order(question.column)))
        return replace(question, name=column.name, source=column)

    def value_order(self, column: int) -> dict[Value, int]:
        """A category column's values, numbered as first seen. Missing counts as a value."""
        if column not in self._value_orders:
            cells = self.table.cells[column]
            seen = dict.fromkeys([cells[n] for n in self.rows])
            self._value_orders[column] = {value: place for place, value in enumerate(seen)}
        return self._value_orders[column]

    def partition(self, rows: Sequence[int], question: Question) -> list[list[int]]:
        """The rows that take each branch."""
        return question.partition(self.table.cells[question.column], rows)

    def leaf_of(self, rows: Sequence[int], default: Value = None) -> Node:
        """A leaf for these rows. With none, it predicts the default."""
        leaf: Node = self.target.leaf(self.target.summary(rows), default)
        return leaf
