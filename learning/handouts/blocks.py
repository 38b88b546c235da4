"""What a handout is made of. All of it is plain text, which each writer makes safe for itself."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from learning.figures.svg import Svg

_FRACTION = re.compile(r"(?<![\w./])([0-9]+(?:\.[0-9]+)?)/([0-9]+(?:\.[0-9]+)?)(?![0-9./])")
_NUMBER = re.compile(r"[-−+]?[0-9][0-9.,]*%?|[–—]?")


class Heading(NamedTuple):
    text: str
    level: int = 1  # or 2, within a section


class Text(NamedTuple):
    text: str
    strong: bool = False  # a result, or what is asked


class Formula(NamedTuple):
    """A line of working, such as "Gain = 1 − 6/12·0.9183 = 0.5409"."""

    sums: str
    label: str = ""  # what it is about, such as "Patrons = Full"

    def pieces(self) -> Iterator[str | tuple[str, str]]:
        """The sums as text, with each fraction as its top and bottom."""
        parts = _FRACTION.split(self.sums)
        for n in range(0, len(parts), 3):
            if parts[n]:
                yield parts[n]
            if n + 1 < len(parts):
                yield parts[n + 1], parts[n + 2]


class Rows(NamedTuple):
    """A table."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    strong: int | None = None  # the row to look at

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold only numbers, and so are set flush right."""
        columns = range(len(self.header))
        return [all(_NUMBER.fullmatch(row[n]) for row in self.rows) for n in columns]


class Picture(NamedTuple):
    figure: Svg
    description: str  # all that it shows, for those who cannot see it
    rows: Rows | None = None  # the same as a table, where one can say it


Block: TypeAlias = Heading | Text | Formula | Rows | Picture


class Handout(NamedTuple):
    title: str
    subtitle: str
    blocks: Sequence[Block]
