"""What every kind of puzzle has in common: moves, plays, and what comes of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeAlias, TypeVar

from game.links import Fields
from learning.tables.table import Table
from learning.work import Work, finish

T = TypeVar("T")

NO_LUCK = "You left it to luck, and I have none."  # what the robot says of any tie


class Move(NamedTuple):
    """One choice of the player's, such as showing sweet 3. In a link, that is `s3`."""

    kind: str  # one letter
    number: int

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"


Play: TypeAlias = tuple[Move, ...]


class Refusal(Exception):
    """A move that the rules do not allow now, with the reason for the player."""


@dataclass(frozen=True)
class Outcome:
    won: bool
    size: int  # the questions in what was learnt, or the steps that the robot took


class Task(ABC):
    """The rules of one puzzle."""

    unit = "example"  # what a play is counted in
    size_unit = "question"

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every move that some play may hold."""

    @abstractmethod
    def after(self, play: Play, move: Move) -> Play:
        """The play with a move made, or taken back if it was made. Raises `Refusal`."""

    @abstractmethod
    def plays(self) -> Iterator[Play]:
        """Every legal play that can be put to the test."""

    @abstractmethod
    def judging(self, play: Play) -> Work[Outcome]:
        """Let the robot learn, and test it."""

    @abstractmethod
    def describe(self, move: Move) -> str: ...

    @abstractmethod
    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        """What the robot says that it has learnt, and what the heckler has found wrong."""

    @abstractmethod
    def lab(self, play: Play) -> tuple[str, Fields]:
        """The place and the link that open this very case."""

    def lacking(self, play: Play) -> str:
        """Why a play cannot be put to the test yet, if it cannot."""
        return "" if play else "Show me something first."

    def judge(self, play: Play) -> Outcome:
        return finish(self.judging(play))


def chosen(play: Play, kind: str) -> tuple[int, ...]:
    """The numbers of a play's moves of one kind, in rising order."""
    return tuple(sorted(move.number for move in play if move.kind == kind))


def toggled(play: Play, move: Move, limit: int, full: str) -> Play:
    """A play may hold so many moves of this one's kind. With room for one, the new replaces it."""
    if move in play:
        return tuple(other for other in play if other != move)
    if limit == 1:
        play = tuple(other for other in play if other.kind != move.kind)
    elif len(chosen(play, move.kind)) >= limit:
        raise Refusal(full)
    return (*play, move)


def subsets(things: Sequence[T], least: int, most: int) -> Iterator[tuple[T, ...]]:
    for count in range(least, most + 1):
        yield from combinations(things, count)


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"


def tree_lab(table: Table, name: str) -> tuple[str, Fields]:
    """The Tree Lab, with CART's finished tree for this table."""
    from game.rules.trees.packing import packing_sheet
    from learning.tables.sheet import Sheet

    sheet = finish(packing_sheet(Sheet.from_table(table, name)))
    return "trees", {"sheet": sheet, "algorithm": "cart", "tab": "grow", "step": "end"}
