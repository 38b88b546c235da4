"""The player's controls: held keys, a held button, or a finger on the course."""

from collections.abc import Callable
from functools import partial

from game.ui.buttons import button
from game.ui.control import Control, Drag
from game.ui.layout import Box
from game.ui.screen import Screen
from learning.applications.flight.simulator import CLIMB, DIVE, HOLD

KEYS = {"up": CLIMB, "w": CLIMB, "down": DIVE, "s": DIVE}
_PULSE = 3  # ticks, for a press that cannot be held, as from a screen reader


class Stick:
    def __init__(self, take_over: Callable[[], object]) -> None:
        self._take_over = take_over
        self._keys: set[str] = set()
        self._held = self._nudged = HOLD
        self._nudge_left = 0

    @property
    def action(self) -> str:
        pressed = {KEYS[name] for name in self._keys if name in KEYS}
        if pressed:
            return pressed.pop() if len(pressed) == 1 else HOLD
        return self._nudged if self._held == HOLD and self._nudge_left else self._held

    def nudge(self, action: str, ticks: int = 1) -> None:
        """Even a press that is over before the next tick counts."""
        self._nudged, self._nudge_left = action, ticks
        self._take_over()

    def tick(self) -> None:
        self._nudge_left = max(0, self._nudge_left - 1)

    def pad(self, ui: Screen, box: Box) -> None:
        """A surface whose upper half climbs and whose lower half dives."""
        ui.add(Control(None, "Course", box)).drag = lambda drag: self._hold(
            CLIMB if drag.y < box.cy else DIVE, drag
        )

    def buttons(self, ui: Screen, climb: Box, dive: Box) -> None:
        self._keys = ui.input.keys
        for box, action, icon in ((climb, CLIMB, "up"), (dive, DIVE, "down")):
            control = button(
                ui, box, action.title(), partial(self.nudge, action, _PULSE), icon=icon
            )
            control.drag, control.tip = partial(self._hold, action), ""

    def _hold(self, action: str, drag: Drag) -> None:
        self._held = HOLD if drag.phase == "end" else action
        if drag.phase == "start":
            self.nudge(action)
