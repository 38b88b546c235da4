"""A control: a box on screen with a role, a label, and what it does on each kind of input."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from game.events import Key
from game.host import Role
from game.ui.layout import Box

Action: TypeAlias = Callable[[], object]


class Drag(NamedTuple):
    """A pointer that is held on a control: where it is, and how far it has just moved."""

    phase: Literal["start", "move", "end"]
    x: float
    y: float
    dx: float = 0
    dy: float = 0
    tap: bool = False  # at the end: it hardly moved, so this was a click
    cancelled: bool = False  # at the end: a second finger came, say, so take the stroke back


@dataclass(slots=True)
class Control:
    """With no role, a control is only for pointers: keyboards need another way to its action."""

    role: Role | None
    label: str
    box: Box
    id: str = ""  # the label, unless that changes from frame to frame
    value: str | Callable[[], str] = ""  # a function, if the words take long to find
    on: bool = False
    enabled: bool = True
    span: tuple[float, float, float] | None = None
    tip: str = ""  # shown on hover or tap
    press: Action | None = None  # a click, a tap, Enter or Space
    drag: Callable[[Drag], object] | None = None
    scroll: Callable[[float, float], object] | None = None  # the wheel's dx and dy
    zoom: Callable[[float, float, float], object] | None = None  # a factor, about x and y
    key: Callable[[Key], bool] | None = None  # while it has the focus; True if it used the key
    edit: Callable[[str], object] | None = None
    aloof: bool = False  # dragging it, or the wheel over it, changes no group on screen
    takes_swipes: bool = False  # a finger drags it up and down too, and does not scroll its area
    settled: bool = False  # it is chosen already, so Enter and Space go on to the place
    autofocus: bool = False  # it takes the focus when it first appears
    area: str = ""  # the id of the scrolling area that it lies in
    reveal: Action | None = None  # scroll it into view
    seen: Box = Box(0, 0, 0, 0)  # noqa: RUF009  (the part of the box that is not clipped away)

    @property
    def focusable(self) -> bool:
        return self.enabled and self.role not in (None, "text", "heading", "img")
