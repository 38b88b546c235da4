"""A tree or a forest, for a class or a number, under scikit-learn's names for the parameters."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from learning.estimators.models import Classifier, Model
from learning.tables.table import Table
from learning.trees.forests import Forest, grow_forest
from learning.trees.growing import grow
from learning.trees.settings import Algorithm, Pruner, Settings
from learning.trees.tree import Counts, Tree
from learning.work import finish


@dataclass(kw_only=True, repr=False, eq=False)
class _Growing(Model):
    """With no `random_state` the seed is 0, so the same rows always give the same model."""

    criterion: str | Callable[..., float] | None = None
    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    max_features: int | float | str | None = None
    random_state: Any = None
    algorithm: Algorithm = "cart"

    def _settings(self) -> Settings:
        criterion: Any = self.criterion
        if isinstance(criterion, str):
            criterion = criterion.replace("log_loss", "entropy").replace("_", "-")
        features: Any = "all" if self.max_features is None else self.max_features
        seed = self.random_state
        return Settings(
            self.algorithm,
            criterion,
            self.max_depth,
            self.min_samples_leaf,
            max_leaves=self.max_leaf_nodes,
            max_features=features,
            seed=int(seed.randint(2**31) if hasattr(seed, "randint") else seed or 0),
        )


@dataclass(kw_only=True, repr=False, eq=False)
class _Tree(_Growing):
    """`tree_` is the fitted tree, which draws itself in a notebook."""

    prune: Pruner = "none"

    def _learn(self, table: Table) -> Tree:
        self.tree_ = grow(table, self._pruning(replace(self._settings(), prune=self.prune), table))
        return self.tree_

    def _pruning(self, settings: Settings, table: Table) -> Settings:
        return settings

    def _repr_svg_(self) -> str | None:
        return self.tree_._repr_svg_() if hasattr(self, "tree_") else None


@dataclass(kw_only=True, repr=False, eq=False)
class _Forest(_Growing):
    """`forest_` is the fitted forest. `max_features=None` gives plain bagging."""

    n_estimators: int = 100
    oob_score: bool = False

    def _learn(self, table: Table) -> Forest:
        self.forest_ = grow_forest(table, self._settings(), self.n_estimators, self.oob_score)
        if self.forest_.out_of_bag:
            self.oob_score_ = self.forest_.out_of_bag.score
        return self.forest_


@dataclass(kw_only=True, repr=False, eq=False)
class TreeClassifier(_Tree, Classifier):
    """A decision tree. Text, booleans, dates and missing cells need no encoding."""

    def _votes(self, rows: Table) -> list[Counts]:
        """Those of the last node on its way that any training row reached."""
        paths = map(self.tree_.root.path, rows.rows)
        return [next(node.counts for node in reversed(path) if node.size) for path in paths]


@dataclass(kw_only=True, repr=False, eq=False)
class TreeRegressor(_Tree):
    """A regression tree. Above 0, `ccp_alpha` is the mean squared error that a leaf must save."""

    regression = True
    ccp_alpha: float = 0.0

    def _pruning(self, settings: Settings, table: Table) -> Settings:
        cost = self.ccp_alpha * len(table)
        return replace(settings, prune="cost-complexity", leaf_cost=cost) if cost else settings


@dataclass(kw_only=True, repr=False, eq=False)
class ForestClassifier(_Forest, Classifier):
    """A random forest, whose trees vote."""

    max_features: int | float | str | None = "sqrt"

    def _votes(self, rows: Table) -> list[Counts]:
        return list(map(self.forest_.counted, finish(self.forest_.answering(rows))))


@dataclass(kw_only=True, repr=False, eq=False)
class ForestRegressor(_Forest):
    """A random forest, whose trees' numbers are averaged."""

    regression = True
    max_features: int | float | str | None = 1 / 3
