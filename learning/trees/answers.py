"""The usual slips in a tree's sums. `learning.marking` has the rule that marks an answer."""

from collections.abc import Iterator
from math import fsum, log, log10
from typing import Literal, TypeAlias

from learning import marking
from learning.marking import Slip
from learning.marking import Verdict as Verdict
from learning.notation import LECTURE, Notation
from learning.trees.formulas import GainSum, ImpuritySum
from learning.trees.impurity import entropy, gini

Measure: TypeAlias = Literal["gain", "remainder", "split-information", "gain-ratio"]

_WEIGH = "Weight each branch by its share of the rows."


def judge(
    typed: str,
    working: ImpuritySum | GainSum,
    measure: Measure | None = None,
    notation: Notation = LECTURE,
) -> Verdict:
    """Mark an impurity, or a measure of a split: by default, the one that splits are ranked by."""
    true, slips = value_and_slips(working, measure, notation)
    return marking.judge(typed, true, slips, "Count the rows of each class again.")


def value_and_slips(
    working: ImpuritySum | GainSum, measure: Measure | None = None, notation: Notation = LECTURE
) -> tuple[float, list[Slip]]:
    """The true value, and what each usual slip would give instead."""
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


def _branch_values(working: GainSum) -> list[float]:
    return [branch.value for branch in working.branches if branch.total]


def _gain_slips(working: GainSum) -> Iterator[Slip]:
    split, before, values = working.split, working.before.value, _branch_values(working)
    name = "Gini impurity" if working.before.criterion == "gini" else "entropy"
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
