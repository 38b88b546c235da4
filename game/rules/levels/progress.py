"""The player's stars and best score. They only rise, so two copies merge by taking the most."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.rules.levels.level import Level
from learning.errors import InputError

VERSION = 1
FORMAT = "sweet-sorter-progress"
MOST_CHARACTERS = 200_000
_OPEN_AHEAD = 2  # so that one hard level stops nobody


@dataclass(frozen=True)
class Progress:
    stars: Mapping[str, int] = field(default_factory=dict)  # by level id, known to us or not
    rush: int = 0

    def merged(self, other: "Progress") -> "Progress":
        ids = {**self.stars, **other.stars}
        stars = {id: max(self.stars.get(id, 0), other.stars.get(id, 0)) for id in ids}
        return Progress(stars, max(self.rush, other.rush))

    def record(self) -> dict[str, Any]:
        return {"stars": dict(self.stars), "rush": self.rush}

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
    return Progress(stars, rush)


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
