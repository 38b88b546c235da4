"""The plain definition of a node's candidate questions, their scores, and which one wins.

A node's working and hand-built trees use this directly. Whole trees are grown by the shortcuts
in `fast`, which the tests hold to exactly the choices made here.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import fsum
from typing import Any, Protocol, TypeVar

from learning.tables.table import Table, Value
from learning.trees.impurity import ROUNDING, entropy, gain, remainder
from learning.trees.questions import NO, YES, Question, midpoint
from learning.trees.sampling import labelled
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, majority
from learning.work import Work, finish

MOST_BRANCHES = 32  # a column with more values gets no empty branches; they predict the same

_ROWS_A_SLICE = 20_000


@dataclass(frozen=True)
class Split:
    """A question, and what it does to a node's rows."""

    question: Question
    branches: tuple[Counts, ...]
    remainder: float
    gain: float

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many rows take each branch."""
        return tuple(map(sum, map(dict.values, self.branches)))

    @cached_property
    def split_information(self) -> float:
        """Bits needed to name a row's branch."""
        return entropy(self.sizes)

    @property
    def ratio(self) -> float:
        """The gain for each bit of split information."""
        return self.gain / self.split_information if self.gain else 0.0


class Scored(Protocol):
    """All that the choice between candidates depends on."""

    @property
    def gain(self) -> float: ...
    @property
    def sizes(self) -> Sequence[int]: ...


S = TypeVar("S", bound=Scored)


def leaders(splits: Sequence[S], by_ratio: bool = False) -> list[S]:
    """The candidates that share the top score.

    By gain ratio, as in C4.5, only those with at least the average gain compete: the ratio alone
    would favour a question that splits off one row.
    """
    if by_ratio:
        average = fsum([split.gain for split in splits]) / len(splits)
        splits = [split for split in splits if split.gain >= average - ROUNDING]
        scores = [split.gain / entropy(split.sizes) for split in splits]
    else:
        scores = [split.gain for split in splits]
    least = max(scores) - ROUNDING
    return [split for split, score in zip(splits, scores, strict=True) if score >= least]


def break_tie(tied: Sequence[S], settings: Settings) -> S:
    """ID3 takes the first candidate. CART takes the most even split, and then the first."""
    return tied[0] if settings.algorithm == "id3" else max(tied, key=lambda s: min(s.sizes))


def winner(finalists: Sequence[S], settings: Settings) -> S:
    """The best of the columns' best candidates."""
    return break_tie(leaders(finalists, settings.measure == "gain-ratio"), settings)


class Splitter:
    """Scores questions on sets of a table's rows, which are given by their numbers."""

    def __init__(self, table: Table, settings: Settings, rows: Sequence[int] | None = None) -> None:
        self.table = table
        self.settings = settings
        self.rows = labelled(table) if rows is None else rows  # all that the tree learns from
        self._value_orders: dict[int, dict[Value, int]] = {}

    @cached_property
    def class_order(self) -> dict[Value, int]:
        """The classes, numbered as first seen."""
        return finish(self._first_seen(self.table.labels))

    def _first_seen(self, cells: Sequence[Value]) -> Work[dict[Value, int]]:
        order: dict[Value, int] = {}
        for start in range(0, len(self.rows), _ROWS_A_SLICE):
            for n in self.rows[start : start + _ROWS_A_SLICE]:
                if cells[n] not in order:
                    order[cells[n]] = len(order)
            yield start / len(self.rows)
        return order

    def value_order(self, column: int) -> dict[Value, int]:
        """A category column's values, numbered as first seen. Missing counts as a value."""
        return self._value_orders.get(column) or finish(self.ordering(column))

    def ordering(self, column: int) -> Work[dict[Value, int]]:
        """`value_order`, as work that can be paused."""
        if column not in self._value_orders:
            self._value_orders[column] = yield from self._first_seen(self.table.cells[column])
        return self._value_orders[column]

    def values(self, column: int) -> tuple[Value, ...]:
        return tuple(self.value_order(column))

    def multiway(self, rows: Sequence[int], column: int) -> Question:
        """ID3's question on a category column."""
        order, cells = self.value_order(column), self.table.cells[column]
        if len(order) <= MOST_BRANCHES or len(rows) == len(self.rows):
            values = tuple(order)
        else:
            values = tuple(sorted({cells[n]: 0 for n in rows}, key=order.__getitem__))
        return Question(column, None, self.table.columns[column].name, values=values)

    def counts(self, rows: Sequence[int]) -> Counts:
        labels = self.table.labels
        if len(rows) == 1:
            return {labels[rows[0]]: 1}
        found = Counter(labels if len(rows) == len(labels) else [labels[n] for n in rows])
        return self.in_order(found)

    def in_order(self, counts: Counts) -> Counts:
        return {label: counts[label] for label in sorted(counts, key=self.class_order.__getitem__)}

    def leaf(self, counts: Counts, default: Value = None) -> Node:
        """A leaf for rows with these counts. With no rows, it predicts the default."""
        prediction = majority(counts) if counts else default
        return Node(counts, prediction, self.settings.impurity(counts.values()))

    def partition(self, rows: Sequence[int], question: Question) -> list[list[int]]:
        """The rows that take each branch."""
        return question.partition(self.table.cells[question.column], rows)

    def split(self, rows: Sequence[int], question: Question) -> Split:
        """Score any question, whether or not the algorithm would consider it."""
        branches = [self.counts(part) for part in self.partition(rows, question)]
        return self.scored(question, branches, self.counts(rows))

    def candidates(self, rows: Sequence[int], column: int) -> Iterator[Split]:
        """Every question on a column that separates the rows into large enough branches."""
        counts = self.counts(rows)
        cells, labels = self.table.cells[column], self.table.labels
        groups: dict[Value, list[Value]] = {}
        for n in rows:
            groups.setdefault(cells[n], []).append(labels[n])
        if len(groups) < 2:
            return
        if self.table.columns[column].numeric:
            asked = self._thresholds(column, groups, counts)
        elif self.settings.algorithm == "cart":
            asked = self._equalities(column, groups, counts)
        else:
            question = self.multiway(rows, column)
            asked = iter([(question, self.split(rows, question).branches)])
        for question, branches in asked:
            if min(sum(part.values()) for part in branches if part) >= self.settings.min_leaf:
                yield self.scored(question, branches, counts)

    def scored(self, question: Question, branches: Sequence[Counts], counts: Counts) -> Split:
        """Score a question from the counts on its branches, and at its node."""
        impurity = self.settings.impurity
        after = remainder([part.values() for part in branches], impurity)
        return Split(question, tuple(branches), after, gain(impurity(counts.values()), after))

    def _equalities(
        self, column: int, groups: dict[Value, list[Value]], counts: Counts
    ) -> Iterator[tuple[Question, Sequence[Counts]]]:
        name = self.table.columns[column].name
        for value in self.values(column):
            if value in groups:
                yield (
                    Question(column, value, name, "equals"),
                    _sides(Counter(groups[value]), counts),
                )

    def _thresholds(
        self, column: int, groups: dict[Any, list[Value]], counts: Counts
    ) -> Iterator[tuple[Question, Sequence[Counts]]]:
        """Thresholds from the lowest up. Missing cells are tried alone, then on each side."""
        name, total = self.table.columns[column].name, sum(counts.values())
        unknown = groups.pop(None, [])
        if unknown:
            yield Question(column, None, name, "equals"), _sides(Counter(unknown), counts)
        for side in (NO, YES) if unknown else (None,):
            below = Counter(unknown if side == NO else ())
            for low, high in pairwise(sorted(groups)):
                below.update(groups[low])
                larger = YES if 2 * below.total() < total else NO
                missing = larger if side is None else side
                question = Question(column, midpoint(low, high), name, "threshold", (), missing)
                yield question, _sides(below, counts)[::-1]

    def finalist(self, candidates: Sequence[Split]) -> Split:
        """The one of a column's candidates that competes with the other columns."""
        return break_tie(leaders(candidates), self.settings)

    def best(self, rows: Sequence[int]) -> Split | None:
        """The question that the algorithm asks of these rows, or None if it makes a leaf."""
        if len(self.counts(rows)) < 2:
            return None
        columns = (list(self.candidates(rows, n)) for n in range(len(self.table.columns)))
        finalists = [self.finalist(candidates) for candidates in columns if candidates]
        if not finalists:
            return None
        best = winner(finalists, self.settings)
        return None if self.settings.stop_at_zero_gain and not best.gain else best


def _sides(some: Counter[Value], counts: Counts) -> tuple[Counts, Counts]:
    """The counts of some of a node's rows, and of the rest."""
    return (
        {label: some[label] for label in counts if some[label]},
        {label: n - some[label] for label, n in counts.items() if n > some[label]},
    )
