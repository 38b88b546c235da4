"""Pearson's χ² test: could a question's branches differ this much by chance alone?"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import erfc, exp, fsum, lgamma, log, sqrt

from learning.tables.table import Value
from learning.trees.tree import Counts, Node


@dataclass(frozen=True)
class ChiSquare:
    """The test of one question, without Yates's correction. Empty branches take no part."""

    branches: tuple[int, ...]  # the numbers of the branches that have rows
    classes: tuple[Value, ...]
    counts: tuple[Counts, ...]  # for each of those branches
    statistic: float
    degrees_of_freedom: int
    p_value: float

    @property
    def observed(self) -> list[list[int]]:
        """observed[branch][class], in the order of `branches` and `classes`."""
        return [[counts.get(label, 0) for label in self.classes] for counts in self.counts]

    @property
    def expected(self) -> list[list[float]]:
        """The counts if the question were irrelevant: every branch with the node's own mix."""
        observed = self.observed
        totals = [sum(column) for column in zip(*observed, strict=True)]
        size = sum(totals)
        return [[sum(row) * total / size for total in totals] for row in observed]


def chi_square(branches: Iterable[Counts], classes: Iterable[Value] = ()) -> ChiSquare:
    """Test the counts on a question's branches. `classes` sets the order in which they show."""
    filled = {number: counts for number, counts in enumerate(branches) if counts}
    totals: Counter[Value] = Counter()
    for counts in filled.values():
        totals.update(counts)
    size = totals.total()

    # A cell with no rows adds just its expected count, so those cells are taken together.
    terms, unfilled = [], size * size
    for counts in filled.values():
        branch_size = sum(counts.values())
        for label, observed in counts.items():
            expected = branch_size * totals[label] / size
            terms.append((observed - expected) ** 2 / expected)
            unfilled -= branch_size * totals[label]
    statistic = fsum(terms) + unfilled / size if size else 0.0
    freedom = (len(filled) - 1) * (len(totals) - 1) if size else 0
    order = tuple(label for label in dict.fromkeys([*classes, *totals]) if label in totals)
    p = p_value(statistic, freedom)
    return ChiSquare(tuple(filled), order, tuple(filled.values()), statistic, freedom, p)


def chi_square_at(node: Node) -> ChiSquare:
    """Test the question that a node asks."""
    return chi_square([child.counts for child in node.children], node.counts)


def p_value(statistic: float, degrees_of_freedom: int) -> float:
    """The chance of a χ² this large or larger. For whole degrees of freedom it is a finite sum."""
    if statistic <= 0 or degrees_of_freedom == 0:
        return 1.0
    half, odd = statistic / 2, degrees_of_freedom % 2
    powers = [n + odd / 2 for n in range(degrees_of_freedom // 2)]
    terms = [exp(power * log(half) - half - lgamma(power + 1)) for power in powers]
    return min(1.0, fsum(terms) + (erfc(sqrt(half)) if odd else 0.0))
