"""Sending pointers and keys to the controls of the last frame, and keeping the focus.

What a gesture means is decided here, once for all places.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist, exp
from typing import TypeAlias

from game.events import Key, Pointer, Wheel
from game.ui.control import Control, Drag

Point: TypeAlias = tuple[float, float]

_SLIP = 8  # how far a pointer may move and still be a click


@dataclass
class _Hold:
    control: Control
    start: Point
    touch: bool
    moved: bool = False
    dragging: bool = False  # the control has been told of the start


class Input:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        self.by_keyboard = False
        """The keyboard was used last, so the focus is shown."""
        self.in_dialog = False
        self.hover: str | None = None
        self.pointer: Point | None = None
        self.keys: set[str] = set()
        """The names of the keys that are down."""
        self.last: str | None = None
        """The control that took the latest input, if any did."""
        self.actions = 0
        """How often a control has been pressed, edited or dragged. Scrolling does not count."""
        self._hold: _Hold | None = None
        self._fingers: dict[int, Point] = {}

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
            self.actions += 1
            control.press()

    def edit(self, id: str, text: str) -> None:
        self.last = id
        if (control := self.controls.get(id)) and control.edit:
            self.actions += 1
            control.edit(text)

    def pressed_by(self, key: str) -> Control | None:
        """The focused control, if this key would press it rather than reach the place."""
        control = self.controls.get(self.focus or "")
        if not (control and control.press and control.enabled) or control.settled:
            return None
        return control if key == "enter" or (key == "space" and control.role != "link") else None

    def key(self, key: Key) -> bool:
        """Offer a key to the focused control. True if that was the end of it."""
        (self.keys.add if key.down else self.keys.discard)(key.name)
        if not key.down:
            return False
        self.last = self.focus
        if key.name == "tab":
            self._tab(-1 if key.shift else 1)
            return True
        control = self.controls.get(self.focus or "")
        if control is None or not control.enabled:
            return False
        if control.key and control.key(key):
            self.by_keyboard = True
            self.actions += not control.scroll
            return True
        if control.edit:
            return key.name != "escape"
        if self.pressed_by(key.name):
            self.by_keyboard = True
            self.activate(control.id)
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
            self._let_go(x, y, cancelled=True)
            if len(self._fingers) == 1:
                self._take_hold(at, pointer.touch)
        elif pointer.phase != "move":
            self._fingers.pop(pointer.finger, None)
            self._let_go(x, y, cancelled=pointer.phase != "up")
        elif before:
            self._fingers[pointer.finger] = at
            if len(self._fingers) > 1:
                other = next(p for n, p in self._fingers.items() if n != pointer.finger)
                self._pinch(other, before, at)
            else:
                self._pull(before, at)
        # A finger leaves no hover behind it, except to keep a tip open.
        over = self._under(x, y, lambda c: c.tip or c.press or c.drag or c.edit)
        keeps_tip = over and over.tip and not (over.press and over.role)
        gone = pointer.touch and not self._fingers and not keeps_tip
        if gone and over and over.press:  # or it would point at what a closed dialog uncovers
            self.pointer = None
        self.hover = over.id if over and self.pointer and not gone else None

    def release_all(self) -> None:
        self.keys.clear()
        self._fingers.clear()
        x, y = self.pointer or (0, 0)
        self._let_go(x, y, cancelled=True)

    def _tab(self, by: int) -> None:
        """After the last control comes the canvas itself, but a dialog keeps the focus."""
        order: list[str | None] = [id for id, c in self.controls.items() if c.focusable]
        if not (self.in_dialog and self.focus in order):
            order.insert(0, None)
        here = order.index(self.focus) if self.focus in order else 0
        self.move_focus(order[(here + by) % len(order)])

    def _take_hold(self, at: Point, touch: bool) -> None:
        control = self._under(*at, lambda c: c.press or c.drag or c.edit)
        # A clicked button takes no focus, so that Space stays the place's main action.
        keeps_focus = control and control.focusable and (control.key or control.edit)
        self.focus, self.by_keyboard = control.id if control and keeps_focus else None, False
        if control and control.enabled:
            self._hold = _Hold(control, at, touch)
            # A finger may yet turn out to scroll or pinch, so only a button to hold starts at once.
            if not (touch and (control.area or control.role in ("slider", "application"))):
                self._start_drag(self._hold)

    def _start_drag(self, hold: _Hold) -> None:
        if hold.control.drag and not hold.dragging:
            hold.dragging = True
            self.actions += not hold.control.scroll
            hold.control.drag(Drag("start", *hold.start))

    def _pull(self, before: Point, at: Point) -> None:
        if not (hold := self._hold):
            return
        hold.control = self.controls.get(hold.control.id, hold.control)
        if not hold.moved and dist(hold.start, at) > _SLIP:
            hold.moved = True
            if not hold.dragging:
                if not (dragged := self._dragged(hold, at)):
                    self._hold = None
                    return
                hold.control, before = dragged, hold.start
                self._start_drag(hold)
        self.last = hold.control.id
        if hold.dragging and hold.control.drag:
            hold.control.drag(Drag("move", *at, at[0] - before[0], at[1] - before[1]))

    def _dragged(self, hold: _Hold, at: Point) -> Control | None:
        """What a pointer that has begun to move takes with it."""
        control, (x, y) = hold.control, hold.start
        upright = hold.touch and abs(at[1] - y) >= abs(at[0] - x)
        if not control.drag:  # a button: whatever it lies on scrolls or pans
            return self._under(x, y, lambda c: c.drag) or control
        if upright and not (control.takes_swipes or control.scroll or control.zoom):
            return self.controls.get(control.area, None if control.role == "slider" else control)
        return control

    def _pinch(self, other: Point, before: Point, at: Point) -> None:
        x, y = (other[0] + at[0]) / 2, (other[1] + at[1]) / 2
        if (control := self._under(x, y, lambda c: c.zoom)) and control.zoom:
            control.zoom(max(1, dist(other, at)) / max(1, dist(other, before)), x, y)

    def _let_go(self, x: float, y: float, cancelled: bool) -> None:
        hold, self._hold = self._hold, None
        if hold is None or (cancelled and not hold.dragging):
            return
        if (control := self.controls.get(hold.control.id)) is None:
            return
        if control.drag:
            hold.control = control
            self._start_drag(hold)
            control.drag(Drag("end", x, y, tap=not (cancelled or hold.moved), cancelled=cancelled))
        elif not cancelled and (control.seen.contains(x, y) or not hold.moved):
            self.activate(control.id)

    def _under(self, x: float, y: float, wanted: Callable[[Control], object]) -> Control | None:
        """The topmost control of a kind at a point."""
        for control in reversed(self.controls.values()):
            left, top, w, h = control.seen
            if top <= y < top + h and left <= x < left + w and wanted(control):
                return control
        return None
