"""One exercise: what is given, what is asked, its answer, its slips and its working."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.handouts.blocks import Block
from learning.marking import Slip, Verdict, judge, read_number
from learning.mdp.numbers import number

PLACES = "Give two decimal places or more, unless exact."
APART = 0.025  # a slip must be further than this from the answer, so that no rounding joins them

_SAME_WAY = {
    **dict.fromkeys(("↑", "north"), "up"),
    **dict.fromkeys(("→", "east"), "right"),
    **dict.fromkeys(("↓", "south"), "down"),
    **dict.fromkeys(("←", "west"), "left"),
}


class WrongChoice(NamedTuple):
    """A usual mistake, where the answer is a choice."""

    name: str
    value: str
    advice: str


class Answer(NamedTuple):
    """All that marking needs. The value is a number, or else an option for each of the `parts`."""

    value: float | str
    slips: Sequence[Slip | WrongChoice] = ()
    hint: str = ""  # for a wrong answer that no slip explains
    options: Sequence[str] = ()
    parts: Sequence[str] = ("My answer",)

    def mark(self, typed: str) -> Verdict:
        """Raises `InputError` for what is not even an answer."""
        if not isinstance(self.value, str):
            slips = [slip for slip in self.slips if isinstance(slip, Slip)]
            return judge(typed, self.value, slips, self.hint)
        if not all(pick.strip() for pick in typed.split(", ")):
            raise InputError(f"Choose {'one' if len(self.parts) == 1 else 'each'} first.")
        ways = re.findall(r"\w+|[↑→↓←]", typed.lower())
        said = {plain(typed), " ".join(_SAME_WAY.get(way, way) for way in ways)}
        if plain(self.value) in said:
            return Verdict(True, "", "Right.")
        for slip in self.slips:
            if plain(str(slip.value)) in said:
                return Verdict(False, slip.name, f"Not yet. {slip.advice}")
        return Verdict(False, "", f"Not yet. {self.hint}".strip())

    def picked(self, typed: str) -> list[str]:
        """The options in "colour, , shape", with "" for each that is not chosen yet."""
        option = "|".join(map(re.escape, self.options))
        found = re.fullmatch(", ".join([f"({option}|)"] * len(self.parts)), typed)
        return list(found.groups()) if found else [""] * len(self.parts)

    @property
    def is_telling(self) -> bool:
        """No slip gives the right answer, and no mark hangs on a 0 that a spreadsheet drops."""
        if isinstance(self.value, str):
            return all(slip.value != self.value for slip in self.slips)
        tenths = f"{self.value:.1f}"
        if read_number(tenths + "0").fits(self.value) != read_number(tenths).fits(self.value):
            return False
        return all(round(abs(float(slip.value) - self.value), 9) > APART for slip in self.slips)


class Exercise(NamedTuple):
    given: Mapping[str, Any]  # as plain data, for `key.json`
    story: Sequence[Block]  # the same for people: words, and last a table or a picture
    question: str
    answer: Answer
    working: Callable[[], Sequence[Block]]  # made on request, since most draws are thrown away
    even: bool = True  # it has no tie, and as much work as its topic's other variants
    topic: str = ""
    variant: int = 0  # with the topic and the course, this gives the exercise again

    @property
    def is_fair(self) -> bool:
        return self.even and self.answer.is_telling


def written(value: float | str) -> str:
    """An answer as a key shows it."""
    return value if isinstance(value, str) else number(value)


def plain(choice: str) -> str:
    """A choice without its letter case, and without what people put between several."""
    return " ".join(re.sub(r"->|[,;>→?]", " ", choice).casefold().split())
