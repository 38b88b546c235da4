"""The lab's forest, which grows only as far as it is looked at, and its trees' vote on a row."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.rules.trees.setup import MOST_TREES
from learning.tables.table import Table, Value
from learning.trees.forests import Forest, ForestPlan
from learning.trees.settings import Settings
from learning.trees.tree import Tree
from learning.work import Work


class GrowingForest:
    """A forest's first trees do not depend on its later ones, so each is grown only once."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self._plan = ForestPlan(table, settings, MOST_TREES)
        self._growing = self._plan.growing(self._add)
        self._trees: list[Tree] = []
        self._errors: list[float] = []
        self._draws: dict[int, Counter[int]] = {}

    def __len__(self) -> int:
        return len(self._trees)

    def reaching(self, trees: int) -> Work[None]:
        while len(self) < trees and next(self._growing, None) is not None:
            yield len(self) / trees

    def first(self, trees: int) -> Forest:
        some, plan = tuple(self._trees[:trees]), self._plan
        guess, errors = some[0].root.prediction, tuple(self._errors[:trees])
        return Forest(some, some[0].classes, guess, plan.rows, error_by_trees=errors)

    def draws(self, tree: int) -> Counter[int]:
        """How often each row is in a tree's sample."""
        if tree not in self._draws:
            self._draws[tree] = Counter(self.first(tree + 1).sample(tree))
        return self._draws[tree]

    def _add(self, tree: Tree, error: float) -> None:
        table = self._plan.table
        self._trees.append(tree if table.regression else replace(tree, classes=table.classes))
        self._errors.append(error)


@dataclass(frozen=True, eq=False)
class Vote:
    """What the first trees of a forest say of one row."""

    grown: GrowingForest
    table: Table
    trees: int
    row: int
    token: object = field(default_factory=object)  # names its pictures in the cache

    @cached_property
    def forest(self) -> Forest:
        return self.grown.first(self.trees)

    @cached_property
    def answers(self) -> list[Value]:
        return self.forest.answers(self.table.row(self.row)[:-1])

    @property
    def verdict(self) -> Value:
        return self.forest.verdict(self.answers)

    @cached_property
    def importances(self) -> list[tuple[str, float]]:
        """The most important column first."""
        return sorted(self.forest.importances.items(), key=lambda pair: -pair[1])
