"""A score's formula with its numbers filled in: as parts to typeset, and as lines of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from learning.notation import LECTURE, Notation
from learning.tables.table import Value
from learning.trees import impurity
from learning.trees.impurity import Impurity, Spread
from learning.trees.settings import Criterion, Settings
from learning.trees.splits import Split
from learning.trees.targets import Summary
from learning.trees.tree import Counts

_MOST_ZEROS = 4  # with more classes than this, a branch's formula leaves out those that it lacks


@dataclass(frozen=True)
class ImpuritySum:
    """The impurity of one set of rows. Its terms are the fractions count/total."""

    criterion: Criterion
    classes: tuple[Value, ...]
    counts: tuple[int, ...]  # one for each class; some may be 0
    notation: Notation = LECTURE
    function: Impurity | None = None  # a criterion of the user's own

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def value(self) -> float:
        if self.function:
            return self.function([n for n in self.counts if n]) if self.total else 0.0
        return (impurity.gini if self.criterion == "gini" else impurity.entropy)(self.counts)

    @property
    def symbol(self) -> str:
        if self.function:
            name = getattr(self.function, "__name__", "")
            return name if name.isidentifier() else "impurity"
        return "Gini" if self.criterion == "gini" else self.notation.entropy

    @property
    def call(self) -> str:
        """Such as "I(2/6, 4/6)"."""
        return f"{self.symbol}({', '.join(f'{n}/{self.total}' for n in self.counts)})"

    @property
    def expansion(self) -> str:
        """Such as "−2/6·ld(2/6) − 4/6·ld(4/6)", or "1 − (2/6)² − (4/6)²"."""
        shares = [f"{n}/{self.total}" for n in self.counts]
        if self.function:
            return f"{self.symbol}({[n for n in self.counts if n]})"
        if self.criterion == "gini":
            return " − ".join(["1", *(f"({share})²" for share in shares)])
        return "−" + " − ".join(f"{share}·{self.notation.log}({share})" for share in shares)

    def shown(self, number: float, digits: int = 6) -> str:
        """An impurity or a gain of this kind, in figures."""
        return rounded(number, digits)

    def text(self, digits: int = 6, notation: Notation | None = None) -> str:
        if not self.total:
            return "no rows"
        sums = replace(self, notation=notation or self.notation)
        return f"{sums.call} = {sums.expansion} = {self.shown(self.value, digits)}"

    def for_branch(self, summary: Summary) -> "ImpuritySum":
        """The same formula for some of these rows."""
        classes = self.classes if len(self.classes) <= _MOST_ZEROS else tuple(summary)
        return replace(self, classes=classes, counts=tuple(summary.get(c, 0) for c in classes))


@dataclass(frozen=True)
class SpreadSum(ImpuritySum):
    """The variance, or the standard deviation, of the numbers in one set of rows."""

    spread: Spread = field(kw_only=True)

    @property
    def total(self) -> int:
        return self.spread.size

    @property
    def value(self) -> float:
        return self.spread.variance if self.criterion == "squared-error" else self.spread.deviation

    @property
    def symbol(self) -> str:
        return "Variance" if self.criterion == "squared-error" else "SD"

    @property
    def call(self) -> str:
        return self.symbol

    @property
    def expansion(self) -> str:
        """Such as "Σ(y − 46.25)² / 4 = 48.75 / 4"."""
        size, mean, squares = self.total, self.spread.mean, self.shown(self.spread.squares, 4)
        distance = f"y {'+' if mean < 0 else '−'} {self.shown(abs(mean), 4)}"
        steps = [f"Σ({distance})² / {size}", f"{squares} / {size}"]
        return " = ".join(
            steps if self.criterion == "squared-error" else map("√({})".format, steps)
        )

    def shown(self, number: float, digits: int = 6) -> str:
        """The target may be of any scale, so a small number keeps its leading digits."""
        return f"{number:.{max(digits - 1, 2)}g}" if 0 < number < 0.01 else rounded(number, digits)

    def for_branch(self, summary: Summary) -> "SpreadSum":
        return replace(self, spread=summary)


@dataclass(frozen=True)
class GainSum:
    """Gain = before − Σ (branch.total / before.total) · branch.value."""

    split: Split  # has the question, the remainder, the gain, the split information and the ratio
    before: ImpuritySum

    @property
    def branches(self) -> tuple[ImpuritySum, ...]:
        """One for each of the question's labels, empty ones too."""
        return tuple(map(self.branch, self.split.summaries))

    def branch(self, summary: Summary) -> ImpuritySum:
        """The formula for one of the split's branches, given its counts or its spread."""
        return self.before.for_branch(summary)

    def lines(self, digits: int = 6, notation: Notation | None = None) -> list[str]:
        """The sums, as one would write them in homework."""
        split, total, shown = self.split, self.before.total, self.before.shown
        notation, branches = notation or self.before.notation, self.branches
        before, after, gain = (
            shown(number, digits) for number in (self.before.value, split.remainder, split.gain)
        )
        filled = [branch for branch in branches if branch.total]
        terms = [f"{branch.total}/{total}·{shown(branch.value, digits)}" for branch in filled]
        lines = [
            f"{split.question.condition(n)}: {branch.text(digits, notation)}"
            for n, branch in enumerate(branches)
        ]
        lines.append(f"Remainder = {' + '.join(terms)} = {after}")
        lines.append(f"Gain = {before} − {after} = {gain}")
        if self.before.criterion == "gain-ratio":
            shares = ", ".join(f"{branch.total}/{total}" for branch in filled)
            information = shown(split.split_information, digits)
            lines.append(f"Split information = {notation.entropy}({shares}) = {information}")
            lines.append(f"Gain ratio = {gain} / {information} = {shown(split.ratio, digits)}")
        return lines


def impurity_sum(
    counts: Counts, criterion: Criterion, classes: Sequence[Value] = ()
) -> ImpuritySum:
    """The formula for some counts, with a term for each of a few `classes` even if it is 0."""
    shown = tuple(classes if 0 < len(classes) <= _MOST_ZEROS else counts)
    return ImpuritySum(criterion, shown, tuple(counts.get(label, 0) for label in shown))


def formula_for(summary: Summary, settings: Settings, notation: Notation = LECTURE) -> ImpuritySum:
    """The formula for the impurity of some counts, or of a spread."""
    if isinstance(summary, Spread):
        return SpreadSum(settings.measure, (), (), notation, spread=summary)
    own = settings.criterion if callable(settings.criterion) else None
    return replace(impurity_sum(summary, settings.measure), notation=notation, function=own)


def rounded(number: float, digits: int = 6) -> str:
    """A number to so many decimal places, without the zeros at its end."""
    text = f"{number:.{digits}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
