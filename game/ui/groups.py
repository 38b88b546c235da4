"""Parts of the screen that are kept from frame to frame, and whose turn it is to be built again."""

from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Any

from game.ui.control import Control
from game.ui.input import Input
from game.ui.painter import Mark

_SPRITE = 0.001  # about the seconds that one takes to make


@dataclass(slots=True)
class Group:
    state: Any
    place: object  # the scale and the clip
    inputs: int  # how many there had been when it was built
    marks: list[Mark]
    controls: dict[str, Control]
    inner: "dict[str, Group]"
    attention: object
    seconds: float  # that it took to build
    whole: bool  # it left no group waiting and no layout unsettled, and showed no tip

    def is_stirred(self, input: Input) -> bool:
        """The pointer or the focus has come to one of its controls, or has left it."""
        return self.attention != attention(input, self.controls)


def attention(input: Input, controls: dict[str, Control]) -> object:
    """How the pointer and the focus affect the look of some controls."""
    hover, held, focus = input.hover, input.held, input.focus
    return (
        hover in controls and hover,
        held in controls and held,
        focus in controls and (focus, input.by_keyboard),
    )


class Turns:
    """Spreads the building of groups that can wait over a few frames, so that none is long."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        """The groups that this build left out of date."""
        self._queue: list[str] = []
        self._until = inf

    def affords(self, made: int, least: int, most: int) -> bool:
        if self._queue:  # the time is owed to a group
            least -= 1
        return made < least or (
            made < most and not self._queue and perf_counter() + _SPRITE < self._until
        )

    def begin(self, until: float) -> None:
        """Start a build that should be over when `perf_counter` reaches this time."""
        queue = [name for name in self._queue[1:] if name in self.waiting]
        self._queue = queue + [name for name in self.waiting if name not in queue]
        self.waiting, self._until = [], until

    def must_wait(self, name: str, group: Group) -> bool:
        """The group that has waited longest is always built, however late it is."""
        if name in self._queue[:1] or perf_counter() + group.seconds <= self._until:
            return False
        self.waiting.append(name)
        return True

    def must_wait_to_show(self, name: str) -> bool:
        """A group whose turn took far too long leaves even its painting to the next frame."""
        if name not in self._queue[:1] or perf_counter() <= self._until + _SPRITE:
            return False
        self.waiting.append(name)
        return True
