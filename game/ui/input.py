"""Sending pointers and keys to the controls of the last frame, and keeping the focus."""

from collections.abc import Callable
from math import dist, exp
from typing import NamedTuple

from game.events import Key, Pointer, Wheel
from game.ui.control import Control, Drag

_SLIP = 8  # how far a pointer may move and still be a click


class _Hold(NamedTuple):
    control: Control
    start: tuple[float, float]
    moved: bool = False


class Input:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        self.by_keyboard = False
        """The keyboard was used last, so the focus is shown."""
        self.hover: str | None = None
        self.pointer: tuple[float, float] | None = None
        self.keys: set[str] = set()
        """The names of the keys that are down."""
        self.last: str | None = None
        """The control that took the latest input, if any did."""
        self._hold: _Hold | None = None
        self._fingers: dict[int, tuple[float, float]] = {}

    @property
    def held(self) -> str | None:
        return self._hold.control.id if self._hold else None

    def move_focus(self, id: str | None) -> None:
        self.last = id
        if id != self.focus:
            self.focus, self.by_keyboard = id, id is not None
        if (control := self.controls.get(id or "")) and control.reveal:
            control.reveal()

    def activate(self, id: str) -> None:
        self.last = id
        if (control := self.controls.get(id)) and control.enabled and control.press:
            control.press()

    def edit(self, id: str, text: str) -> None:
        self.last = id
        if (control := self.controls.get(id)) and control.edit:
            control.edit(text)

    def key(self, key: Key) -> bool:
        """Offer a key to the focused control. True if that was the end of it."""
        (self.keys.add if key.down else self.keys.discard)(key.name)
        if not key.down:
            return False
        self.last = self.focus
        if key.name == "tab":
            order = [None, *(id for id, control in self.controls.items() if control.focusable)]
            here = order.index(self.focus) if self.focus in order else 0
            self.move_focus(order[(here + (-1 if key.shift else 1)) % len(order)])
            return True
        control = self.controls.get(self.focus or "")
        if control is None or not control.enabled:
            return False
        if control.key and control.key(key):
            self.by_keyboard = True
            return True
        if control.edit:
            return key.name != "escape"
        presses = key.name == "enter" or (key.name == "space" and control.role != "link")
        if control.press and presses:
            self.by_keyboard = True
            control.press()
            return True
        return False

    def wheel(self, wheel: Wheel) -> None:
        control = self._under(wheel.x, wheel.y, lambda c: c.scroll or c.zoom)
        self.last = control.id if control else None
        if control and control.scroll:
            control.scroll(wheel.dx, wheel.dy)
        elif control and control.zoom:
            control.zoom(exp(-max(-300, min(300, wheel.dy)) / 600), wheel.x, wheel.y)

    def point(self, pointer: Pointer) -> None:
        x, y = at = pointer.x, pointer.y
        before = self._fingers.get(pointer.finger)
        self.pointer = None if pointer.phase == "leave" else at
        if pointer.phase == "down":
            self._fingers[pointer.finger] = at
            self._let_go(x, y, click=False)
            if len(self._fingers) == 1:
                self._take_hold(x, y)
        elif pointer.phase != "move":
            self._fingers.pop(pointer.finger, None)
            self._let_go(x, y, click=pointer.phase == "up")
        elif before:
            self._fingers[pointer.finger] = at
            if len(self._fingers) > 1:
                other = next(p for n, p in self._fingers.items() if n != pointer.finger)
                self._pinch(other, before, at)
            else:
                self._pull(before, at)
        # A finger leaves no hover behind it, except to keep a tip open.
        over = self._under(x, y, lambda c: c.tip or c.press or c.drag or c.edit)
        gone = pointer.touch and not self._fingers and not (over and over.tip and not over.press)
        if gone and over and over.press:  # or it would point at what a closed dialog uncovers
            self.pointer = None
        self.hover = over.id if over and self.pointer and not gone else None

    def release_all(self) -> None:
        self.keys.clear()
        self._fingers.clear()
        x, y = self.pointer or (0, 0)
        self._let_go(x, y, click=False)

    def _take_hold(self, x: float, y: float) -> None:
        control = self._under(x, y, lambda c: c.press or c.drag or c.edit)
        # A clicked button takes no focus, so that Space stays the place's main action.
        keeps_focus = control and control.focusable and (control.key or control.edit)
        self.focus, self.by_keyboard = control.id if control and keeps_focus else None, False
        if control and control.enabled:
            self._hold = _Hold(control, (x, y))
            if control.drag:
                control.drag(Drag("start", x, y))

    def _pull(self, before: tuple[float, float], at: tuple[float, float]) -> None:
        if not self._hold:
            return
        control, start, moved = self._hold
        control = self.controls.get(control.id, control)
        moved = moved or dist(start, at) > _SLIP
        # A drag that began on a button scrolls or pans whatever the button lies on.
        under = self._under(*start, lambda c: c.drag) if moved and not control.drag else None
        if under and under.drag:
            control = under
            under.drag(Drag("start", *before))
        self._hold, self.last = _Hold(control, start, moved), control.id
        if control.drag:
            control.drag(Drag("move", *at, at[0] - before[0], at[1] - before[1]))

    def _pinch(
        self, other: tuple[float, float], before: tuple[float, float], at: tuple[float, float]
    ) -> None:
        x, y = (other[0] + at[0]) / 2, (other[1] + at[1]) / 2
        if (control := self._under(x, y, lambda c: c.zoom)) and control.zoom:
            control.zoom(max(1, dist(other, at)) / max(1, dist(other, before)), x, y)

    def _let_go(self, x: float, y: float, click: bool) -> None:
        hold, self._hold = self._hold, None
        if hold is None:
            return
        control = self.controls.get(hold.control.id)
        if control and control.drag:
            control.drag(Drag("end", x, y, tap=click and not hold.moved))
        elif control and click and (control.seen.contains(x, y) or not hold.moved):
            self.activate(control.id)

    def _under(self, x: float, y: float, wanted: Callable[[Control], object]) -> Control | None:
        """The topmost control of a kind at a point."""
        for control in reversed(self.controls.values()):
            left, top, w, h = control.seen
            if top <= y < top + h and left <= x < left + w and wanted(control):
                return control
        return None
