"""The usual slips in a tree's sums. `learning.marking` has the rule that marks an answer."""

from collections.abc import Iterator
from math import fsum, log, log10, sqrt
from typing import Literal, TypeAlias

from learning import marking
from learning.marking import Slip, Verdict
from learning.notation import LECTURE, Notation
from learning.trees.formulas import GainSum, ImpuritySum, SpreadSum
from learning.trees.impurity import entropy, gini

Measure: TypeAlias = Literal["gain", "remainder", "split-information", "gain-ratio"]

_NAMES = {
    **dict.fromkeys(("entropy", "gain-ratio"), "entropy"),
    "gini": "Gini impurity",
    "squared-error": "variance",
    "standard-deviation": "standard deviation",
}
_WEIGH = "Weight each branch by its share of the rows."


def judge(
    typed: str,
    working: ImpuritySum | GainSum,
    measure: Measure | None = None,
    notation: Notation = LECTURE,
) -> Verdict:
    """Mark an impurity, or a measure of a split: by default, the one that splits are ranked by."""
    true, slips = value_and_slips(working, measure, notation)
    numbers = isinstance(getattr(working, "before", working), SpreadSum)
    hint = "Work out each mean again." if numbers else "Count the rows of each class again."
    return marking.judge(typed, true, slips, hint)


def value_and_slips(
    working: ImpuritySum | GainSum, measure: Measure | None = None, notation: Notation = LECTURE
) -> tuple[float, list[Slip]]:
    """The true value, and what each usual slip would give instead."""
    if isinstance(working, SpreadSum):
        return working.value, list(_spread_slips(working))
    if isinstance(working, GainSum) and isinstance(working.before, SpreadSum):
        return _number_value_and_slips(working, measure == "remainder")
    if isinstance(working, ImpuritySum):
        true, slips, criterion = working.value, _impurity_slips(working), working.criterion
    else:
        split, criterion = working.split, working.before.criterion
        measure = measure or ("gain-ratio" if criterion == "gain-ratio" else "gain")
        true, slips = {
            "gain": (split.gain, _gain_slips(working)),
            "remainder": (split.remainder, _remainder_slips(working)),
            "split-information": (split.split_information, _information_slips(working)),
            "gain-ratio": (split.ratio, _ratio_slips(working)),
        }[measure]
    found = list(slips)
    # In a ratio of two logarithms, the base cancels.
    if measure == "split-information" or (criterion != "gini" and measure != "gain-ratio"):
        base = f"{notation.log} is to base 2, so divide by"
        found += [
            Slip("base-e", true * log(2), f"That uses the natural logarithm. {base} ln 2."),
            Slip("base-10", true * log10(2), f"That uses the logarithm to base 10. {base} log 2."),
        ]
    return true, [*found, Slip("sign", -true, "A minus sign is lost: this is never negative.")]


def _impurity_slips(working: ImpuritySum) -> Iterator[Slip]:
    if working.criterion == "gini":
        yield Slip("entropy", entropy(working.counts), "That is the entropy, not Gini's impurity.")
        yield Slip("squares", 1 - working.value, "That is the sum of the squares. Take it from 1.")
    else:
        yield Slip("gini", gini(working.counts), "That is the Gini impurity, not the entropy.")


def _spread_slips(working: SpreadSum) -> Iterator[Slip]:
    spread, variance = working.spread, working.criterion == "squared-error"
    sample = spread.squares / max(1, spread.size - 1)
    advice = "That divides by one less than the rows. Divide by all of them."
    yield Slip("sample", sample if variance else sqrt(sample), advice)
    if variance:
        yield Slip("deviation", spread.deviation, "That takes a square root. A variance has none.")
        yield Slip("squares", spread.squares, "That uses sums of squares. Divide each by its rows.")
    else:
        yield Slip("variance", spread.variance, "That uses the variance. Take its square root.")


def _number_value_and_slips(working: GainSum, remainder: bool) -> tuple[float, list[Slip]]:
    """For a regression split. A slip in one spread is made in all of them."""
    nodes = [each for each in (working.before, *working.branches) if isinstance(each, SpreadSum)]
    slips = list((_remainder_slips if remainder else _gain_slips)(working))
    for before, *branches in zip(*map(_spread_slips, nodes), strict=True):
        shares = (node.total / nodes[0].total for node in nodes[1:])
        left = fsum(share * slip.value for share, slip in zip(shares, branches, strict=True))
        slips.append(before._replace(value=left if remainder else before.value - left))
    return working.split.remainder if remainder else working.split.gain, slips


def _branch_values(working: GainSum) -> list[float]:
    return [branch.value for branch in working.branches if branch.total]


def _gain_slips(working: GainSum) -> Iterator[Slip]:
    split, before, values = working.split, working.before.value, _branch_values(working)
    name = _NAMES.get(working.before.criterion, "impurity")
    advice = f"That is the remainder. The gain is the {name} before asking, less that."
    yield Slip("remainder", split.remainder, advice)
    mean, advice = (
        fsum(values) / len(values),
        f"That takes the plain mean of the branches. {_WEIGH}",
    )
    yield Slip("unweighted", before - mean, advice)
    yield Slip("unweighted", mean, f"{advice} Then subtract.")
    yield Slip("unweighted", before - fsum(values), f"That adds the branches as they are. {_WEIGH}")
    yield Slip("before", before, f"That is the {name} before asking. Now take away the remainder.")
    if working.before.criterion == "gain-ratio":
        yield Slip("ratio", split.ratio, "That is the gain ratio, not the gain.")


def _remainder_slips(working: GainSum) -> Iterator[Slip]:
    values = _branch_values(working)
    yield Slip("gain", working.split.gain, "That is the gain. The remainder is what is left.")
    advice = f"That takes the plain mean of the branches. {_WEIGH}"
    yield Slip("unweighted", fsum(values) / len(values), advice)
    yield Slip("unweighted", fsum(values), f"That adds the branches as they are. {_WEIGH}")


def _information_slips(working: GainSum) -> Iterator[Slip]:
    sizes = "Split information is the entropy of the branches' sizes, whatever their classes."
    yield Slip("classes", working.before.value, f"That is the entropy of the classes. {sizes}")
    yield Slip("remainder", working.split.remainder, f"That is the remainder. {sizes}")


def _ratio_slips(working: GainSum) -> Iterator[Slip]:
    split, before = working.split, working.before.value
    divide = "Divide the gain by the split information."
    yield Slip("gain", split.gain, f"That is the gain. {divide}")
    advice = f"That is the split information. {divide}"
    yield Slip("split-information", split.split_information, advice)
    if split.gain:
        yield Slip(
            "inverted", split.split_information / split.gain, f"That is upside down. {divide}"
        )
        yield Slip(
            "classes", split.gain / before, f"That divides by the classes' entropy. {divide}"
        )
