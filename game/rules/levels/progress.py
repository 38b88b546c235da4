"""The player's stars, best score and daily puzzles. They only grow, so two copies can merge."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple, Protocol, TypeVar

from learning.errors import InputError

VERSION = 1
FORMAT = "sweet-sorter-progress"
MOST_CHARACTERS = 900_000
_OPEN_AHEAD = 2  # so that one hard level stops nobody


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Level = TypeVar("Level", bound=_HasId)  # a lesson, or a puzzle of the campaign


class Day(NamedTuple):
    """How far the player has come with one daily puzzle."""

    tasted: tuple[int, ...] = ()
    guess: str = ""  # the rule that was named, which ends it
    solved: bool = False
    on_time: bool = False  # it ended on its own date


@dataclass(frozen=True)
class Progress:
    stars: Mapping[str, int] = field(default_factory=dict)  # by level id, known to us or not
    rush: int = 0
    days: Mapping[str, Day] = field(default_factory=dict)  # by date, as 2027-01-31

    def merged(self, other: "Progress") -> "Progress":
        ids = {**self.stars, **other.stars}
        stars = {id: max(self.stars.get(id, 0), other.stars.get(id, 0)) for id in ids}
        days = dict(self.days)
        for name, day in other.days.items():  # an answer stands, and no tasting is given back
            mine = days.get(name, Day())
            if not mine.guess and (day.guess or len(day.tasted) > len(mine.tasted)):
                days[name] = day
        return Progress(stars, max(self.rush, other.rush), days)

    def record(self) -> dict[str, Any]:
        days = {"days": dict(self.days)} if self.days else {}
        return {"stars": dict(self.stars), "rush": self.rush, **days}

    def streak(self, today: date) -> int:
        """Daily puzzles solved on their own dates, in a row that reaches today or yesterday."""
        day = today if self.days.get(str(today), Day()).guess else today - timedelta(1)
        count = 0
        while (record := self.days.get(str(day), Day())).solved and record.on_time:
            count, day = count + 1, day - timedelta(1)
        return count

    def exported(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **self.record()}, indent=2) + "\n"

    def open_count(self, levels: Sequence[Level]) -> int:
        """How many of the levels the map lets the player enter."""
        won = [n for n, level in enumerate(levels, 1) if self.stars.get(level.id)]
        return max(won, default=0) + _OPEN_AHEAD

    def next_up(self, levels: Sequence[Level]) -> Level | None:
        """The first level that is not won, or else the first with a star to spare."""
        lacking = (v for most in (1, 3) for v in levels if self.stars.get(v.id, 0) < most)
        return next(lacking, None)


def from_record(record: Mapping[str, Any]) -> Progress:
    """Raises a ValueError, a TypeError or the like if the record is damaged."""
    stars, rush = dict(record["stars"].items()), record["rush"]
    if not all(type(count) is int and 0 <= count <= 3 for count in stars.values()):
        raise ValueError("a level has from 0 to 3 stars")
    if type(rush) is not int or not 0 <= rush < 10**9:
        raise ValueError("the best score is a whole number")
    days = {name: _day(*day) for name, day in record.get("days", {}).items()}
    return Progress(stars, rush, days)


def _day(tasted: list[int], guess: str, solved: bool, on_time: bool) -> Day:
    if len(tasted) > 6 or not all(type(n) is int and 0 <= n < 18 for n in tasted):
        raise ValueError("a day has at most 6 tastings, of 18 sweets")
    return Day(tuple(tasted), str(guess), bool(solved), bool(on_time))


def imported(text: str, source: str) -> Progress:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{source} is too long to be a file of progress.")
    try:
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise KeyError("format")
        if record["version"] <= VERSION:
            return from_record(record)
    except ValueError as error:
        raise InputError(f"{source} is damaged, so nothing was imported: {error}.") from None
    except (TypeError, LookupError, AttributeError, RecursionError):
        raise InputError(f"{source} is not a file of Sweet Sorter's progress.") from None
    raise InputError(f"{source} is from a newer release. Update Sweet Sorter to import it.")
