"""What every kind of level has in common."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from game.links import Fields
from game.rules.levels.goals import Goal, Scores, Target, aim
from game.rules.levels.level import Level
from learning.errors import InputError
from learning.work import Work, part

T = TypeVar("T")

MISFITS = (InputError, ValueError, TypeError, LookupError, RecursionError)  # from a link's moves

_UNDO_DEPTH = 200


class Play(ABC):
    """One player's go at a level. Making one checks the level's file."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.totals: dict[str, int | None] = {}
        """The measures that this level scores, and the most that each can be."""
        self.words: dict[str, str] = {}
        self.targets: list[Target] = []

    def preparing(self) -> Work[None]:
        """Work out the pars, and so what each star asks for."""
        for n, goal in enumerate(self.level.goals):
            try:
                if goal.measure not in self.totals:
                    raise InputError(f"This level scores only: {', '.join(self.totals)}.")
                par = (yield from part(self.par(goal), n / 3, (n + 1) / 3)) if goal.rival else 0
                self.targets.append(aim(goal, par, self.totals[goal.measure], self.words))
            except InputError as error:
                self.level.keys.fail("stars", f"has a mistake in star {n + 1}. {error}")

    @abstractmethod
    def par(self, goal: Goal) -> Work[float]:
        """What the goal's rival scores."""

    @abstractmethod
    def lab(self) -> tuple[str, Fields]:
        """The place and the link that open the same case in a lab."""

    @abstractmethod
    def moves(self) -> list[Any]:
        """What the player has done, as JSON. Empty if that is nothing."""

    @abstractmethod
    def restore(self, moves: Any) -> None:
        """Make `moves` in place of any others. An error means that they are not this level's."""

    @abstractmethod
    def outcome(self) -> Scores:
        """What a shift would score, worked out at once."""

    def so_far(self) -> Scores:
        """The scores that are known before the shift."""
        return {}


def no_par(goal: Goal) -> InputError:
    return InputError(f'In this kind of level, "{goal.rival}" has no par for "{goal.measure}".')


def within(value: Any, low: float, high: float) -> float:
    """A number among a link's moves."""
    if type(value) not in (int, float) or not low <= value <= high:
        raise ValueError(value)
    return float(value)


class History(Generic[T]):
    """A value and those before it. Changes with the same `gesture` undo together."""

    def __init__(self, first: T) -> None:
        self.first = self.now = first
        self._past: list[T] = []
        self._gesture: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def change(self, value: T, gesture: object = None) -> None:
        if value != self.now:
            if gesture is None or gesture != self._gesture:
                self._past = [*self._past[-_UNDO_DEPTH:], self.now]
            self.now, self._gesture = value, gesture

    def undo(self) -> None:
        if self._past:
            self.now, self._gesture = self._past.pop(), None

    def reset(self) -> None:
        self.change(self.first)
