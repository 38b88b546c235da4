"""How a tree is to be learnt. ID3 and CART are two settings of one grow loop."""

from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Literal, TypeAlias, get_args

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees import impurity as impurities
from learning.trees.impurity import Impurity

Algorithm: TypeAlias = Literal["cart", "id3"]
Criterion: TypeAlias = Literal[
    "gini", "entropy", "gain-ratio", "squared-error", "standard-deviation", "custom"
]
Pruner: TypeAlias = Literal[
    "none", "chi2", "reduced-error", "pessimistic", "cost-complexity", "auto"
]

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
CRITERIA: tuple[Criterion, ...] = ("gini", "entropy", "gain-ratio")  # for classes
NUMBER_CRITERIA: tuple[Criterion, ...] = ("squared-error", "standard-deviation")
PRUNERS: tuple[Pruner, ...] = get_args(Pruner)
NUMBER_PRUNERS: tuple[Pruner, ...] = ("none", "reduced-error", "cost-complexity", "auto")


@dataclass(frozen=True)
class Settings:
    """The defaults grow a whole CART tree: by Gini impurity, or for a number by squared error."""

    algorithm: Algorithm = "cart"
    criterion: Criterion | Impurity | None = None  # None: the usual one, or the best under `auto`
    max_depth: int | None = None  # the most questions on any path
    min_leaf: int = 1  # the fewest rows on any branch that has rows
    stop_at_zero_gain: bool = False  # as the report does; then XOR cannot be learnt
    prune: Pruner = "none"
    significance: float = 0.05  # chi2: a question stays if its p-value is at most this
    leaf_cost: float | None = None  # cost-complexity: errors a leaf must save; None cross-validates
    seed: int = 0  # for all that is drawn by lot: folds, samples of rows and of columns
    max_leaves: int | None = None  # with a limit, the best split is made first
    confidence: float = 0.25  # pessimistic: the lower, the more is pruned
    max_features: int | float | Literal["sqrt", "all"] | None = None  # columns a node looks at

    def __post_init__(self) -> None:
        named = "gini" if callable(self.criterion) else self.measure
        for what, choice, choices in (
            ("algorithm", self.algorithm, ALGORITHMS),
            ("criterion", named, CRITERIA + NUMBER_CRITERIA),
            ("pruner", self.prune, PRUNERS),
        ):
            if choice not in choices:
                raise InputError(f'There is no {what} "{choice}". Choose: {", ".join(choices)}.')
        for what, limit, least in (
            ("depth limit", self.max_depth, 0),
            ("least leaf size", self.min_leaf, 1),
            ("limit on leaves", self.max_leaves, 1),
        ):
            if limit is not None and not hasattr(limit, "__index__"):
                raise InputError(f"The {what} must be a whole number, not {limit!r}.")
            if limit is not None and limit < least:
                raise InputError(f"The {what} must be {least} or more, not {limit}.")
        if not 0 <= self.significance <= 1:
            raise InputError(f"The significance must be from 0 to 1, not {self.significance}.")
        if not 0 < self.confidence <= 0.5:
            raise InputError(f"The confidence must be over 0 and up to 0.5, not {self.confidence}.")
        if self.leaf_cost is not None and not self.leaf_cost >= 0:
            raise InputError(f"The cost of a leaf must be 0 or more, not {self.leaf_cost}.")
        self.sample_size(1)

    @property
    def measure(self) -> Criterion:
        """The name of the criterion: the one given, or Gini for CART and entropy for ID3."""
        if callable(self.criterion):
            return "custom"
        return self.criterion or ("entropy" if self.algorithm == "id3" else "gini")

    @property
    def impurity(self) -> Impurity:
        """The function of class counts that the criterion rests on."""
        if callable(self.criterion):
            return self.criterion
        return impurities.gini if self.measure == "gini" else impurities.entropy

    def sample_size(self, columns: int) -> int:
        """How many of a table's columns a node looks at."""
        wanted = self.max_features
        if wanted is None or wanted == "all":
            return columns
        if wanted == "sqrt":
            return ceil(sqrt(columns))
        if hasattr(wanted, "__index__") and wanted >= 1:
            return min(int(wanted), columns)
        if isinstance(wanted, float) and 0 < wanted <= 1:
            return min(max(1, int(wanted * columns)), columns)
        raise InputError(
            'The columns for each node must be a count, a share up to 1, "sqrt" or "all", '
            f"not {wanted!r}."
        )

    def fitted(self, table: Table) -> "Settings":
        """These settings for a table's kind of target, or an error if they do not suit it."""
        if not table.regression:
            if self.criterion in NUMBER_CRITERIA:
                raise InputError(
                    f'The criterion "{self.criterion}" is for a number to predict, '
                    f'but "{table.target}" is read as classes.'
                )
            return self
        settings = replace(self, criterion=self.criterion or "squared-error")
        for what, choice, choices in (
            ("criterion", settings.measure, NUMBER_CRITERIA),
            ("pruner", settings.prune, NUMBER_PRUNERS),
        ):
            if choice not in choices:
                raise InputError(
                    f'The {what} "{choice}" is for classes, but "{table.target}" is read as a '
                    f"number to predict. Choose: {', '.join(choices)}; or set the task to classify."
                )
        return settings


CART = Settings("cart")
ID3 = Settings("id3")
