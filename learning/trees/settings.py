"""How a tree is to be learnt. ID3 and CART are two settings of one grower."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from learning.errors import InputError
from learning.trees.impurity import Impurity, entropy, gini

Algorithm: TypeAlias = Literal["cart", "id3"]
Criterion: TypeAlias = Literal["gini", "entropy", "gain-ratio"]
Pruner: TypeAlias = Literal["none", "chi2", "reduced-error", "cost-complexity", "auto"]

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
PRUNERS: tuple[Pruner, ...] = get_args(Pruner)


@dataclass(frozen=True)
class Settings:
    """The defaults grow a whole CART tree, by Gini impurity."""

    algorithm: Algorithm = "cart"
    criterion: Criterion | None = None  # None: the algorithm's own, or whichever `auto` finds best
    max_depth: int | None = None  # the most questions on any path
    min_leaf: int = 1  # the fewest rows on any branch that has rows
    stop_at_zero_gain: bool = False  # as the report does; then XOR cannot be learnt
    prune: Pruner = "none"
    significance: float = 0.05  # chi2: a question stays if its p-value is at most this
    leaf_cost: float | None = None  # cost-complexity: errors a leaf must save; None cross-validates
    seed: int = 0  # for the pruners that set rows aside

    def __post_init__(self) -> None:
        for what, choice, choices in (
            ("algorithm", self.algorithm, ALGORITHMS),
            ("criterion", self.measure, CRITERIA),
            ("pruner", self.prune, PRUNERS),
        ):
            if choice not in choices:
                raise InputError(f'There is no {what} "{choice}". Choose: {", ".join(choices)}.')
        if self.max_depth is not None and self.max_depth < 0:
            raise InputError(f"The depth limit must be 0 or more, not {self.max_depth}.")
        if self.min_leaf < 1:
            raise InputError(f"The least leaf size must be 1 or more, not {self.min_leaf}.")
        if not 0 <= self.significance <= 1:
            raise InputError(f"The significance must be from 0 to 1, not {self.significance}.")
        if self.leaf_cost is not None and not self.leaf_cost >= 0:
            raise InputError(f"The cost of a leaf must be 0 or more, not {self.leaf_cost}.")

    @property
    def measure(self) -> Criterion:
        """The criterion in force: the one given, or Gini for CART and entropy for ID3."""
        return self.criterion or ("entropy" if self.algorithm == "id3" else "gini")

    @property
    def impurity(self) -> Impurity:
        """The impurity that the criterion rests on."""
        return gini if self.measure == "gini" else entropy


CART = Settings("cart")
ID3 = Settings("id3")
