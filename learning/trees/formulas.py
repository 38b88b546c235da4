"""A score's formula with its numbers filled in: as parts to typeset, and as lines of text."""

from collections.abc import Sequence
from dataclasses import dataclass

from learning.tables.table import Value
from learning.trees.impurity import entropy, gini
from learning.trees.settings import Criterion
from learning.trees.splits import Split
from learning.trees.tree import Counts

_MOST_ZEROS = 4  # with more classes than this, a branch's formula leaves out those that it lacks


@dataclass(frozen=True)
class ImpuritySum:
    """The impurity of one set of rows. Its terms are the fractions count/total."""

    criterion: Criterion
    classes: tuple[Value, ...]
    counts: tuple[int, ...]  # one for each class; some may be 0

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def value(self) -> float:
        return (gini if self.criterion == "gini" else entropy)(self.counts)

    @property
    def symbol(self) -> str:
        return "Gini" if self.criterion == "gini" else "I"

    @property
    def call(self) -> str:
        """Such as "I(2/6, 4/6)"."""
        return f"{self.symbol}({', '.join(f'{n}/{self.total}' for n in self.counts)})"

    @property
    def expansion(self) -> str:
        """Such as "−2/6·ld(2/6) − 4/6·ld(4/6)", or "1 − (2/6)² − (4/6)²"."""
        shares = [f"{n}/{self.total}" for n in self.counts]
        if self.criterion == "gini":
            return " − ".join(["1", *(f"({share})²" for share in shares)])
        return "−" + " − ".join(f"{share}·ld({share})" for share in shares)

    def text(self, digits: int = 6) -> str:
        if not self.total:
            return "no rows"
        return f"{self.call} = {self.expansion} = {rounded(self.value, digits)}"


@dataclass(frozen=True)
class GainSum:
    """Gain = before − Σ (branch.total / before.total) · branch.value."""

    split: Split  # has the question, the remainder, the gain, the split information and the ratio
    before: ImpuritySum

    @property
    def branches(self) -> tuple[ImpuritySum, ...]:
        """One for each of the question's labels, empty ones too."""
        return tuple(map(self.branch, self.split.branches))

    def branch(self, counts: Counts) -> ImpuritySum:
        """The formula for one of the split's branches."""
        return impurity_sum(counts, self.before.criterion, self.before.classes)

    def lines(self, digits: int = 6) -> list[str]:
        """The sums, as one would write them in homework."""
        split, total = self.split, self.before.total
        before, after, gain, information, ratio = (
            rounded(number, digits)
            for number in (
                self.before.value,
                split.remainder,
                split.gain,
                split.split_information,
                split.ratio,
            )
        )
        filled = [branch for branch in self.branches if branch.total]
        terms = [f"{branch.total}/{total}·{rounded(branch.value, digits)}" for branch in filled]
        lines = [
            f"{split.question.condition(n)}: {branch.text(digits)}"
            for n, branch in enumerate(self.branches)
        ]
        lines.append(f"Remainder = {' + '.join(terms)} = {after}")
        lines.append(f"Gain = {before} − {after} = {gain}")
        if self.before.criterion == "gain-ratio":
            shares = ", ".join(f"{branch.total}/{total}" for branch in filled)
            lines.append(f"Split information = I({shares}) = {information}")
            lines.append(f"Gain ratio = {gain} / {information} = {ratio}")
        return lines


def impurity_sum(
    counts: Counts, criterion: Criterion, classes: Sequence[Value] = ()
) -> ImpuritySum:
    """The formula for some counts, with a term for each of a few `classes` even if it is 0."""
    shown = tuple(classes if 0 < len(classes) <= _MOST_ZEROS else counts)
    return ImpuritySum(criterion, shown, tuple(counts.get(label, 0) for label in shown))


def gain_sum(split: Split, counts: Counts, criterion: Criterion) -> GainSum:
    """The formula for a split of a node with these counts."""
    return GainSum(split, impurity_sum(counts, criterion))


def rounded(number: float, digits: int = 6) -> str:
    """A number to so many decimal places, without the zeros at its end."""
    text = f"{number:.{digits}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
