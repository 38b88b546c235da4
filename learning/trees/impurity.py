"""How mixed a set of examples is, and how much a question unmixes it.

*Counts* say how many examples there are of each class. A question's *gain* is the impurity
before it is asked, less the *remainder*: the impurity that is left, on average, afterwards.
"""

from collections.abc import Callable, Collection, Sequence
from math import fsum, log2
from typing import TypeAlias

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


def remainder(branches: Sequence[Collection[int]], impurity: Impurity) -> float:
    """The branches' impurities, each weighted by its share of the examples."""
    total = sum(map(sum, branches))
    return fsum([sum(counts) / total * impurity(counts) for counts in branches]) if total else 0.0


def gain(before: float, after: float) -> float:
    """The fall in impurity. A fall that is only rounding is none."""
    return before - after if before - after > ROUNDING else 0.0
