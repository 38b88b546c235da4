"""Pearson's χ² test: could a question's branches differ this much by chance alone?"""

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
    totals: tuple[int, ...]  # for each class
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
        size = sum(self.totals)
        return [[sum(row) * total / size for total in self.totals] for row in self.observed]


def chi_square(branches: Iterable[Counts], classes: Iterable[Value] = ()) -> ChiSquare:
    """Test the counts on a question's branches. `classes` sets the order in which they show."""
    filled: dict[int, Counts] = {}
    totals: Counts = {}
    for number, counts in enumerate(branches):
        if counts:
            filled[number] = counts
            for label, observed in counts.items():
                totals[label] = totals.get(label, 0) + observed
    size = sum(totals.values())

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
    order = {label: totals[label] for label in [*classes, *totals] if label in totals}
    margins = tuple(filled), tuple(order), tuple(filled.values()), tuple(order.values())
    return ChiSquare(*margins, statistic, freedom, p_value(statistic, freedom))


def chi_square_at(node: Node) -> ChiSquare:
    """Test the question that a node asks."""
    return chi_square((child.counts for child in node.children), node.counts)


def p_value(statistic: float, degrees_of_freedom: int) -> float:
    """The chance of a χ² this large or larger. For whole degrees of freedom it is a finite sum."""
    if statistic <= 0 or degrees_of_freedom == 0:
        return 1.0
    half, odd = statistic / 2, degrees_of_freedom % 2
    # The terms rise to a peak. Ten standard deviations from it, they are lost in rounding.
    peak, reach = int(min(half, degrees_of_freedom / 2)), int(10 * sqrt(half)) + 50
    near = range(degrees_of_freedom // 2)[max(0, peak - reach) : peak + reach]
    powers = [n + odd / 2 for n in near]
    terms = [exp(power * log(half) - half - lgamma(power + 1)) for power in powers]
    return min(1.0, fsum(terms) + (erfc(sqrt(half)) if odd else 0.0))
