"""A level's file: TOML, with the keys that every kind of level shares. See docs/levels.md."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn
from zlib import crc32

from game.rules.levels.goals import Goal, read_goal
from learning.errors import InputError

VERSION = 1
MOST_CHARACTERS = 20_000

_SHARED = ("version", "kind", "title", "chapter", "order", "idea", "hints", "stars")
_TREE = ("samples", "deliveries", "algorithm", "ask", "things")
_ROBOT = ("world", "seed", "spills", "scanners", "dials", "episodes")
KEYS = {
    "tree": (*_TREE, "cards", "helper", "grown", "tutorial"),
    "guess": ("samples", "ask", "things"),
    "shop": (*_TREE, "coins"),
    "walks": ("world", "seed", "cell", "walks"),
    "rewards": (*_ROBOT, "trips"),
    "suppliers": ("chances", "orders", "seed"),
    "finale": (*_TREE, *_ROBOT, "cards"),
}


class Keys:
    """A file's values, each checked as it is taken. A mistake is named by its file and line."""

    def __init__(self, values: Mapping[str, Any], source: str, text: str, line: int = 0) -> None:
        self._values = {key.lower(): value for key, value in values.items()}
        self._source, self._text, self._line = source, text, line

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def fail(self, key: str, problem: str) -> NoReturn:
        line = next((n for n in self._lines(key) if n > self._line), self._line)
        place = f"{self._source}, line {line}" if line else self._source
        raise InputError(f"{place}: '{key[:40]}' {problem}")

    @contextmanager
    def reading(self, key: str) -> Iterator[str]:
        """A table's or a world's text, moved down so that its lines are numbered as the file's."""
        text, line = self.text(key), next(iter(self._lines(key)), 1)
        opens_alone = self._text.split("\n")[line - 1].rstrip().endswith(('"""', "'''"))
        try:
            yield "\n" * (line - 1 + opens_alone) + text
        except InputError as error:
            if re.search(r"\bline \d", str(error), re.IGNORECASE):
                raise InputError(f"{self._source}: '{key}' has a mistake. {error}") from None
            self.fail(key, f"has a mistake. {error}")

    def allow(self, known: Collection[str]) -> None:
        for key in self._values:
            if key not in known:
                self.fail(key, f"is not a key here. They are: {', '.join(known)}.")

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self._values and default is None:
            self.fail(key, "is missing.")
        return self._values.get(key, default)

    def text(self, key: str, default: str | None = None, longest: int = MOST_CHARACTERS) -> str:
        value = self.get(key, default)
        if not isinstance(value, str) or not 0 < len(value.strip()) <= longest:
            self.fail(key, f"must be text in quotes, of 1 to {longest:,} characters.")
        return value

    def choice(self, key: str, allowed: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default).strip().lower()
        if value not in allowed:
            self.fail(key, f"must be one of: {', '.join(allowed)}.")
        return value

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.get(key, default)
        if type(value) not in (int, float) or not low <= value <= high:
            self.fail(key, f"must be a number from {low:,} to {high:,}.")
        return float(value)

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.number(key, low, high, default)
        if value % 1:
            self.fail(key, "must be a whole number.")
        return int(value)

    def flag(self, key: str) -> bool:
        value = self.get(key, False)
        if not isinstance(value, bool):
            self.fail(key, "must be true or false.")
        return value

    def items(self, key: str, kind: type, what: str, least: int, most: int) -> list[Any]:
        value = self.get(key, None if least else [])
        fits = isinstance(value, list) and least <= len(value) <= most
        if not fits or not all(isinstance(item, kind) for item in value):
            count = least if least == most else f"{least} to {most}"
            self.fail(key, f"must be a list, in square brackets, of {count} {what}.")
        return list(value)

    def sections(self, key: str, least: int, most: int) -> list["Keys"]:
        found = self.items(key, dict, "sections", least, most)
        lines = (self._lines(key) or [0]) * len(found)
        pairs = zip(found, lines, strict=False)
        return [Keys(values, self._source, self._text, line) for values, line in pairs]

    def _lines(self, key: str) -> list[int]:
        start = re.compile(rf"[\s\[]*{re.escape(key)}\s*[=\]]", re.IGNORECASE)
        return [n for n, line in enumerate(self._text.split("\n"), 1) if start.match(line)]


@dataclass(frozen=True, eq=False)
class Level:
    id: str
    kind: str
    title: str
    chapter: str
    order: str  # what the robot asks for
    idea: str  # what a win closes with
    hints: tuple[str, ...]
    goals: tuple[Goal, ...]
    keys: Keys  # the rest is read by the level's kind
    text: str


def read_level(text: str, source: str, id: str | None = None) -> Level:
    """The level in a file's text. One that is given no id is known by its content."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"{source} is too long: a level has {MOST_CHARACTERS:,} characters at most."
        )
    text = "\n".join(text.removeprefix("\ufeff").splitlines()).strip("\0") + "\n"
    try:
        keys = Keys(tomllib.loads(text), source, text)
    except (ValueError, RecursionError) as error:
        curly = ' Use straight quotes ("), not curly ones.' if re.search(r"= *[“„‘]", text) else ""
        end = f"by line {len(text.splitlines())}, the last: a bracket or a quote may be left open"
        reason = str(error)[:200].replace("at end of document", end)
        raise InputError(f"{source} is not a level in TOML: {reason}.{curly}") from None
    if keys.whole("version", 1, 10**6, VERSION) > VERSION:
        keys.fail("version", f"is newer than {VERSION}. Update Sweet Sorter to open this level.")
    kind = keys.choice("kind", KEYS, "tree")
    keys.allow((*_SHARED, *KEYS[kind]))
    stars = keys.items("stars", str, 'conditions such as "right >= 90%"', 3, 3)
    try:
        goals = tuple(map(read_goal, stars))
    except InputError as error:
        keys.fail("stars", f"has a mistake. {error}")
    hints = keys.items("hints", str, "texts", 0, 5)
    if any(len(hint) > 200 for hint in hints):
        keys.fail("hints", "may each have 200 characters at most.")
    return Level(
        id=id or f"own-{crc32(text.encode(errors='replace')):08x}",
        kind=kind,
        title=_tidy(keys.text("title", longest=40)),
        chapter=_tidy(keys.text("chapter", "Extra", longest=24)),
        order=_tidy(keys.text("order", longest=200)),
        idea=_tidy(keys.text("idea", longest=320)),
        hints=tuple(map(_tidy, hints)),
        goals=goals,
        keys=keys,
        text=text,
    )


def _tidy(text: str) -> str:
    return " ".join(text.replace("\0", "").split())
