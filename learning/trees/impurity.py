"""How mixed a set of examples is, and how much a question unmixes it.

*Counts* say how many examples there are of each class. Where the target is a number, a *spread*
takes their place. A question's *gain* is the impurity before it is asked, less the *remainder*:
the impurity that is left, on average, afterwards.
"""

from collections.abc import Callable, Collection, Sequence
from math import fsum, log2, sqrt
from typing import NamedTuple, TypeAlias

Impurity: TypeAlias = Callable[[Collection[int]], float]

ROUNDING = 1e-12  # scores that differ by no more than this are tied


def entropy(counts: Collection[int]) -> float:
    """Bits needed, on average, to name the class of one example."""
    total = sum(counts)
    return fsum([n / total * log2(total / n) for n in counts if n])


def gini(counts: Collection[int]) -> float:
    """The chance that two examples, drawn at random, are of different classes."""
    total = alike = 0
    for n in counts:
        total += n
        alike += n * n
    return (total * total - alike) / (total * total) if total else 0.0


class Spread(NamedTuple):
    """Some numbers, summed up. The sums count whole steps of 1 / `unit`, and so are exact."""

    size: int
    total: int
    total_of_squares: int
    unit: int = 1

    @property
    def mean(self) -> float:
        return self.total / (self.size * self.unit) if self.size else 0.0

    @property
    def squares(self) -> float:
        """The sum of the squared distances from the mean."""
        size, total, total_of_squares, unit = self
        return (size * total_of_squares - total * total) / (size * unit * unit) if size else 0.0

    @property
    def variance(self) -> float:
        """The mean squared error of always guessing the mean."""
        return self.squares / (self.size or 1)

    @property
    def deviation(self) -> float:
        """The standard deviation, which divides by the size."""
        return sqrt(self.variance)


def remainder(branches: Sequence[Collection[int]], impurity: Impurity) -> float:
    """The branches' impurities, each weighted by its share of the examples."""
    total = sum(map(sum, branches))
    return fsum([sum(counts) / total * impurity(counts) for counts in branches if any(counts)])


def gain(before: float, after: float, rounding: float = ROUNDING) -> float:
    """The fall in impurity. A fall that is only rounding is none."""
    return before - after if before - after > rounding else 0.0
