"""The lab's forest, which grows only as far as it is looked at, and its trees' vote on a row."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.rules.trees.setup import MOST_TREES, Setup
from learning.tables.table import Table, Value
from learning.trees.forests import Forest, ForestPlan
from learning.trees.settings import Settings
from learning.trees.tree import Tree
from learning.work import Work


def forest_settings(setup: Setup) -> Settings:
    return replace(setup.settings, prune="none", max_features="all" if setup.bagging else None)


class GrowingForest:
    """A forest's first trees do not depend on its later ones, so each is grown only once."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self._plan = ForestPlan(table, settings, MOST_TREES)
        self._growing = self._plan.growing(self._add)
        self._trees: list[Tree] = []
        self._errors: list[float] = []
        self._importances: list[dict[str, float]] = []
        self.draws: list[bytearray] = []
        """For each tree, how often each row is in its sample."""

    def __len__(self) -> int:
        return len(self._trees)

    def reaching(self, trees: int) -> Work[None]:
        while len(self) < trees and next(self._growing, None) is not None:
            yield len(self) / trees

    def first(self, trees: int) -> Forest:
        some, plan = tuple(self._trees[:trees]), self._plan
        guess, errors = some[0].root.prediction, tuple(self._errors[:trees])
        return Forest(some, some[0].classes, guess, plan.rows, error_by_trees=errors)

    def importances(self, trees: int) -> list[tuple[str, float]]:
        """Each column's share among the first trees, the largest first."""
        sums: Counter[str] = Counter()
        for shares in self._importances[:trees]:
            sums.update(shares)
        total = sums.total() or 1
        return [(name, share / total) for name, share in sums.most_common()]

    def _add(self, tree: Tree, error: float) -> None:
        table = self._plan.table
        self._trees.append(tree if table.regression else replace(tree, classes=table.classes))
        self._errors.append(error)
        self._importances.append(tree.importances)
        draws = bytearray(len(table))
        for row in self.first(len(self)).sample(-1):
            draws[row] += 1
        self.draws.append(draws)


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
        return self.grown.importances(self.trees)

    @property
    def out_of_bag(self) -> list[Value]:
        """The answers of the trees that never saw the row."""
        pairs = zip(self.answers, self.grown.draws, strict=False)
        return [answer for answer, draws in pairs if not draws[self.row]]
