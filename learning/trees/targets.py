"""The two kinds of thing that a tree can predict: a class, or a number.

Each sums up a set of rows, and says how impure such a *summary* is and what its leaf predicts.
This is all that tells a classification tree from a regression tree.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import frexp
from typing import Any, TypeAlias

from learning.errors import InputError
from learning.tables.table import Table, Value
from learning.trees.impurity import Spread
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, majority

Summary: TypeAlias = Any  # `Counts` for classes, and a `Spread` for numbers

LARGEST = 1e100  # to predict; beyond it, sums of squares would overflow


class Classes:
    """Rows are summed up by their class counts, and a leaf predicts the majority."""

    def __init__(self, table: Table, settings: Settings, rows: Sequence[int]) -> None:
        self.labels = table.labels
        self.rows = rows
        self.function = settings.impurity

    @cached_property
    def order(self) -> dict[Value, int]:
        """The classes, numbered as the tree's rows first show them."""
        seen = dict.fromkeys([self.labels[n] for n in self.rows])
        return {label: place for place, label in enumerate(seen)}

    def summary(self, rows: Sequence[int]) -> Counts:
        if len(rows) == 1:
            return {self.labels[rows[0]]: 1}
        counts = Counter([self.labels[n] for n in rows])
        return {label: counts[label] for label in sorted(counts, key=self.order.__getitem__)}

    def without(self, counts: Counts, some: Counts) -> Counts:
        """The counts of the rows that are left when some are taken away."""
        return {label: left for label, n in counts.items() if (left := n - some.get(label, 0))}

    def size(self, counts: Counts) -> int:
        return sum(counts.values())

    def impurity(self, counts: Counts) -> float:
        return self.function(list(counts.values())) if counts else 0.0

    def leaf(self, counts: Counts, default: Value = None) -> Node:
        """With no rows, the leaf predicts the default."""
        return Node(counts, majority(counts) if counts else default, self.impurity(counts))


class Numbers:
    """Rows are summed up by their spread, and a leaf predicts the mean."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.by_deviation = settings.measure == "standard-deviation"
        numbers: list[Any] = [label or 0 for label in table.labels]
        if not (largest := max(map(abs, numbers))) <= LARGEST:
            raise InputError(f'"{table.target}" has a number too large to predict: over 1e100.')
        # A float is a whole number of halves, or quarters, and so on. Counted in the smallest of
        # those steps, sums are exact: no order of rows, and no large offset, can upset a tie.
        fractions = [float(number).as_integer_ratio() for number in numbers]
        finest = 1 << max(0, 200 - frexp(largest)[1])  # 60 digits below the largest are enough
        self.unit = min(max([bottom for _, bottom in fractions]), finest)
        self.steps = [top * self.unit // bottom for top, bottom in fractions]

    def summary(self, rows: Sequence[int]) -> Spread:
        total = squares = 0
        for n in rows:
            total += (steps := self.steps[n])
            squares += steps * steps
        return Spread(len(rows), total, squares, self.unit)

    def without(self, spread: Spread, some: Spread) -> Spread:
        """The spread of the rows that are left when some are taken away."""
        squares = spread.total_of_squares - some.total_of_squares
        return Spread(spread.size - some.size, spread.total - some.total, squares, self.unit)

    def size(self, spread: Spread) -> int:
        return spread.size

    def impurity(self, spread: Spread) -> float:
        return spread.deviation if self.by_deviation else spread.variance

    def leaf(self, spread: Spread, default: Value = None) -> Node:
        """With no rows, the leaf predicts the default."""
        mean = spread.mean if spread.size else default
        return Node({}, mean, self.impurity(spread), None, (), 0.0, spread.size, spread.squares)


def target_of(table: Table, settings: Settings, rows: Sequence[int]) -> Classes | Numbers:
    return Numbers(table, settings) if table.regression else Classes(table, settings, rows)
