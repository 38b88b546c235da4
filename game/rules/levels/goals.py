"""What a star asks for, such as `right >= 90%` or `cards <= best`, and whether it is won.

A *measure* is something that a shift scores. A *par* is what a rival scores on it. Stars are a
ladder: each counts only if those before it are won.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from learning.errors import InputError

Scores: TypeAlias = Mapping[str, float]


class Measure(NamedTuple):
    more: bool  # is better
    wish: str
    brief: str
    places: int = 0


MEASURES = {
    "right": Measure(True, "get {share} new {things} right", "{n} right"),
    "fit": Measure(True, "sort {share} samples right", "fit {n}"),
    "mixed": Measure(False, "leave at most {n} in mixed trays", "≤ {n} mixed"),
    "cards": Measure(False, "use at most {n} card{s}", "≤ {n} card{s}"),
    "asked": Measure(False, "ask at most {n} question{s} in all", "≤ {n} asked"),
    "spent": Measure(False, "spend at most {n} coin{s}", "≤ {n} coin{s}"),
    "error": Measure(False, "come within {n} of the truth", "within {n}", 2),
    "delivered": Measure(True, "reach the dock on {share} trips", "{n} arrive"),
    "clean": Measure(True, "finish {share} trips {properly}", "{n} {briefly}"),
    "steps": Measure(False, "average at most {n} steps a trip", "≤ {n} steps", 1),
    "good": Measure(True, "collect {n} good sweets", "{n} good"),
    "perfect": Measure(True, "make {share} orders right and clean", "{n} perfect"),
}
RIVALS = {
    "machine": "the machine",
    "pruned": "the pruning machine",
    "greedy": "a greedy robot",
    "explorer": "an exploring robot",
    "best": "par",
}
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_GOAL = re.compile(
    rf"(?P<measure>[a-z]+)(?P<sign>[<>]=?)"
    rf"(?:(?P<rival>[a-z]+)(?P<slack>[-+]{_NUMBER})?|(?P<number>{_NUMBER}))(?P<percent>%?)"
)


class Goal(NamedTuple):
    measure: str
    strict: bool
    rival: str  # empty for a plain number
    amount: float  # the number, or what is added to the rival's par
    percent: bool


class Target(NamedTuple):
    """A goal with its par filled in."""

    measure: str
    value: float
    text: str
    brief: str

    def met(self, scores: Scores) -> bool:
        score = round(scores[self.measure], MEASURES[self.measure].places)
        return score >= self.value if MEASURES[self.measure].more else score <= self.value


def read_goal(text: str) -> Goal:
    squeezed = "".join(text.lower().split()).replace("≥", ">=").replace("≤", "<=")
    found = _GOAL.fullmatch(squeezed.replace(",", "."))
    if not found:
        raise InputError(f'"{text[:40]}" should look like "right >= 90%" or "cards <= best + 1".')
    measure, rival = found["measure"], found["rival"] or ""
    if measure not in MEASURES:
        raise InputError(f'"{measure[:40]}" is not one of: {", ".join(MEASURES)}.')
    if rival and rival not in RIVALS:
        raise InputError(f'"{rival[:40]}" is not a number or one of: {", ".join(RIVALS)}.')
    sign = ">" if MEASURES[measure].more else "<"
    if found["sign"][0] != sign:
        raise InputError(f'"{measure}" goes with {sign}= or {sign}.')
    amount = float(found["number"] or found["slack"] or 0)
    return Goal(measure, found["sign"] == sign, rival, amount, bool(found["percent"]))


def aim(goal: Goal, par: float, total: int | None, words: Mapping[str, str]) -> Target:
    """The score that meets a goal. `total` is the most that its measure can be, if it has one."""
    measure, whole = MEASURES[goal.measure], par if goal.rival else total
    if goal.percent and whole is None:
        raise InputError(f'"{goal.measure}" has no total, so it takes no percentage.')
    wanted = par + (goal.amount * (whole or 0) / 100 if goal.percent else goal.amount)
    units = round(wanted * 10**measure.places, 6)
    if measure.more:
        units = floor(units) + 1 if goal.strict else ceil(units)
    else:
        units = ceil(units) - 1 if goal.strict else floor(units)
    value = units / 10**measure.places
    if value < 0 or (measure.more and total is not None and value > total):
        raise InputError(f'Nobody can score {value:g} on "{goal.measure}" here.')
    share = f"all {total}" if value == total else f"{value:g} of {total}"
    fill = {"n": f"{value:g}", "s": "s" * (value != 1), "share": share, **words}
    text = measure.wish.format(**fill)
    if goal.rival and not goal.amount:
        text = f"{'beat' if goal.strict else 'match'} {RIVALS[goal.rival]}: {text}"
    return Target(goal.measure, value, text[0].upper() + text[1:], measure.brief.format(**fill))


def stars(targets: Sequence[Target], scores: Scores) -> int:
    return len(list(takewhile(lambda target: target.met(scores), targets)))


def shown(measure: str, score: float) -> str:
    return f"{round(score, MEASURES[measure].places):g}"
