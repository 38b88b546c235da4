"""Judging a student's own entropy or gain, and recognising the usual slips.

An answer is right if it is the true value rounded to as many places as the answer has, give or
take one in the last: sums made from rounded parts, like the lecture's own, are often out by one.
"""

import re
from collections.abc import Iterator
from math import fsum, log, log10
from typing import NamedTuple

from learning.errors import InputError
from learning.trees.formulas import GainSum, ImpuritySum, rounded
from learning.trees.impurity import entropy, gini

_DECIMAL = re.compile(r"[-+]?(?=\.?[0-9])[0-9]{0,9}(?:\.([0-9]*))?")
_FRACTION = re.compile(r"([-+]?[0-9]{1,9})/(0*[1-9][0-9]{0,8})")
_FINEST = 12  # places; beyond them, floats themselves differ
_EXACT = 3  # places to which a whole number or a fraction must hold


class Verdict(NamedTuple):
    right: bool
    slip: str  # such as "base-10" or "remainder"; empty if none is recognised
    message: str


class _Answer(NamedTuple):
    value: float
    places: int | None  # None for a whole number or a fraction, which claim to be exact

    def fits(self, true: float) -> bool:
        if self.places is None:
            return abs(self.value - true) < 0.5 * 10.0**-_EXACT
        return abs(self.value - true) * 10.0**self.places <= 1.5 + 1e-9


def judge(typed: str, working: ImpuritySum | GainSum) -> Verdict:
    """Is this the value of an impurity or a gain? Decimal commas and fractions are understood."""
    answer = _read(typed)
    true = working.value if isinstance(working, ImpuritySum) else working.split.gain
    if answer.fits(true):
        near = abs(answer.value - true) > 0.5 * 10.0 ** -(answer.places or _EXACT) + 1e-12
        lead = "Right, give or take one in your last digit" if near else "Right"
        return Verdict(True, "", f"{lead}. To six places it is {rounded(true)}.")
    fitting = [slip for slip in _slips(working, true) if answer.fits(slip[1])]
    if fitting:
        name, _, advice = min(fitting, key=lambda slip: round(abs(slip[1] - answer.value), 9))
        return Verdict(False, name, f"Not yet. {advice}")
    if answer.places is None and answer.value == round(true):
        return Verdict(False, "coarse", "That is too rough. Give two or three decimal places.")
    if abs(answer.value - true) <= 0.01:
        advice = "Close, but not right to that many places. Round only at the end."
        return Verdict(False, "early-rounding", advice)
    side = "high" if answer.value > true else "low"
    return Verdict(False, "", f"Not yet: that is too {side}. Count the rows of each class again.")


def _read(typed: str) -> _Answer:
    text = "".join(typed[:100].lower().split()).replace("−", "-").replace(",", ".")
    text = text.lstrip("=≈").removesuffix("s").removesuffix("bit")
    if found := _FRACTION.fullmatch(text):
        return _Answer(int(found[1]) / int(found[2]), None)
    if found := _DECIMAL.fullmatch(text):
        return _Answer(float(text), min(len(found[1]), _FINEST) if found[1] else None)
    raise InputError("Type a number, such as 0.541 or 1/2.")


def _slips(working: ImpuritySum | GainSum, true: float) -> Iterator[tuple[str, float, str]]:
    """What each usual slip would give, and what to say about it."""
    before = working if isinstance(working, ImpuritySum) else working.before
    in_bits = before.criterion != "gini"
    if isinstance(working, GainSum):
        filled = list(filter(None, working.split.branches))
        total = fsum([working.branch(counts).value for counts in filled if len(counts) > 1])
        weigh = "Weight each branch by its share of the rows."
        advice = f"That is the remainder. The gain is {before.symbol} before asking, less that."
        yield "remainder", working.split.remainder, advice
        advice = f"That takes the plain mean of the branches. {weigh}"
        yield "unweighted", before.value - total / len(filled), advice
        yield "unweighted", total / len(filled), f"{advice} Then subtract."
        yield "unweighted", before.value - total, f"That adds the branches as they are. {weigh}"
        advice = f"That is {before.symbol} before asking. Now take away the remainder."
        yield "before", before.value, advice
    elif in_bits:
        yield "gini", gini(before.counts), "That is the Gini impurity, not the entropy."
    else:
        yield "entropy", entropy(before.counts), "That is the entropy, not the Gini impurity."
        yield "squares", 1 - true, "That is the sum of the squares. Take it away from 1."
    if in_bits:
        base = "ld is to base 2, so divide by"
        yield "base-e", true * log(2), f"That uses the natural logarithm. {base} ln 2."
        yield "base-10", true * log10(2), f"That uses the logarithm to base 10. {base} log 2."
    yield "sign", -true, "The size is right, but a minus sign is lost: it is never negative."
