"""The one rule by which a typed number is marked, in the labs and in homework alike.

An answer is right if it is the true value, rounded or cut to two places or more. From three places
on, it may also be out by one in the last digit of the rounded value, as sums of rounded parts often
are. An answer with fewer places, or a fraction, is right only if it is exact.

No message holds the true value, or says on which side of it an answer lies.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import isfinite, trunc
from typing import NamedTuple

from learning.errors import InputError

_DECIMAL = re.compile(r"([-+]?(?=\.?[0-9])[0-9]*(?:\.([0-9]*))?)(?:e([-+]?[0-9]{1,2}))?(%?)")
_FRACTION = re.compile(r"([-+]?[0-9]+)/(0*[1-9][0-9]*)")
_LONGEST = 60  # characters
_MORE_PLACES = "Unless a value is exact, give two decimal places or more."


class Slip(NamedTuple):
    """A usual mistake, and the value that it leads to."""

    name: str  # such as "base-10" or "no-discount"
    value: float
    advice: str  # whole sentences, without the true value


class Verdict(NamedTuple):
    right: bool
    slip: str  # a slip's name, "coarse" or "early-rounding"; empty if none is recognised
    message: str


class Number(NamedTuple):
    """A number as it was typed."""

    value: Fraction
    places: int  # 0 for a fraction, since like a whole number it claims to be exact

    def fits(self, true: float) -> bool:
        """Is this a right way to write `true`?"""
        if not isfinite(true):
            return False
        if abs(self.value - Fraction(true)) <= 1e-11 + 1e-14 * abs(true):
            return True
        if self.places < 2:
            return False
        # Count in units of the last digit. A float's own error goes first: 0.29 is not 0.28999….
        scale: int = 10**self.places
        typed, exact = self.value * scale, Fraction(repr(round(true, 12))) * scale
        allowed = Fraction(1, 2) + (self.places >= 3)
        return typed == trunc(exact) or abs(typed - exact) <= allowed


def read_number(typed: str) -> Number:
    """Understands 0.541, 0,541, −.54, 1/2, 54.1%, 5.41e-1 and "= 0.541 bits"."""
    text = typed.strip().lower().replace("−", "-").replace("–", "-").replace(",", ".")
    if len(text) <= _LONGEST:
        text = text.lstrip("=≈~").removesuffix("bits").removesuffix("bit").strip()
        text = re.sub(r"\s*([-+/%])\s*", r"\1", text)
        if found := _FRACTION.fullmatch(text):
            return Number(Fraction(int(found[1]), int(found[2])), 0)
        if found := _DECIMAL.fullmatch(text):
            digits, decimals, exponent, percent = found.groups()
            shift = int(exponent or 0) - (2 if percent else 0)
            return Number(Fraction(digits) * Fraction(10) ** shift, len(decimals or "") - shift)
    raise InputError("Type a number, such as 0.25 or 1/4.")


def judge(typed: str, true: float, slips: Iterable[Slip] = (), hint: str = "") -> Verdict:
    """Mark an answer. `hint` is said when it is wrong and none of the slips explains it.

    Raises `InputError` if the answer is no number.
    """
    answer = read_number(typed)
    if answer.fits(true):
        return Verdict(True, "", "Right.")
    coarse = answer.places < 2
    if fitting := [slip for slip in slips if answer.fits(slip.value)]:
        slip = min(fitting, key=lambda slip: round(abs(slip.value - float(answer.value)), 9))
        more = f" {_MORE_PLACES}" if coarse else ""
        return Verdict(False, slip.name, f"Not yet. {slip.advice}{more}")
    if coarse:
        return Verdict(False, "coarse", f"Not yet. {_MORE_PLACES} {hint}".strip())
    if abs(float(answer.value) - true) <= 0.01:
        advice = "Close, but not right to that many places. Round only at the end."
        return Verdict(False, "early-rounding", advice)
    return Verdict(False, "", f"Not yet. {hint}".strip())
