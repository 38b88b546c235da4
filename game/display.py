"""From a frame's description to the host: its pixels, its mirror and its focus."""

from collections.abc import Callable
from itertools import count

from game.host import Host, Mirror, Viewport, Widget
from game.ui import overlays
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.painter import Mark, Painter
from game.ui.screen import OpenDialog, Screen, Toolkit
from game.ui.sprites import Sprites
from game.ui.text import Typeface

_PROJECTOR = 1.25
_MOST_BUILDS = 4


class Display:
    def __init__(self, host: Host) -> None:
        self._host = host
        sprites = Sprites()
        self.toolkit = Toolkit(sprites, Typeface(host, sprites), host.shows_fields)
        self.zoom = 1.0
        """How many CSS pixels one of the scenes' pixels takes."""
        self.dialog: OpenDialog | None = None
        self._viewport: Viewport | None = None
        self._painter: Painter | None = None
        self._marks: list[Mark] = []
        self._mirrored: object = None
        self._focus_under_dialog: str | None = None

    def fit(self, projector: bool) -> bool:
        """Follow the viewport. True if it changed."""
        viewport = self._host.viewport()
        width, height, density = viewport
        # Enlarge only as far as leaves the room that the smallest layouts need.
        room = min(width / 800, height / 520) if width > height else min(width / 360, height / 640)
        zoom = max(1, min(width / 1440, height / 800)) * (_PROJECTOR if projector else 1)
        zoom = min(zoom, max(room, min(1, width / 320, height / 300), 0.1))
        if (viewport, zoom) == (self._viewport, self.zoom):
            return False
        self._viewport, self.zoom = viewport, zoom
        size = max(1, round(width * density)), max(1, round(height * density))
        self._painter = Painter(self._host.surface(size))
        return True

    @property
    def scale(self) -> float:
        """How many device pixels one of the scenes' pixels takes."""
        return self.zoom * (self._viewport.density if self._viewport else 1)

    @property
    def behind(self) -> bool:
        """Some part of the screen is still waiting to be brought up to date."""
        return bool(self.toolkit.turns.waiting)

    def describe(self, build: Callable[[Screen], None], until: float) -> None:
        """List the marks and controls. Groups that can wait do, rather than pass this time."""
        assert self._viewport
        width, height, _ = self._viewport
        toolkit = self.toolkit
        known = toolkit.input.controls
        for build_number in count(1):
            toolkit.turns.begin(until)
            box = Box(0, 0, width / self.zoom, height / self.zoom)
            ui = Screen(box, self.scale, toolkit)
            build(ui)
            toolkit.groups, toolkit.input.controls = ui.groups, ui.controls
            ui.unsettled |= self._keep_focus(ui, known)
            known = ui.controls
            taken = tuple(
                key for key in ("Space", "Enter") if toolkit.input.pressed_by(key.lower())
            )
            if taken != toolkit.taken_keys:  # Any button may have to show or hide its key.
                toolkit.taken_keys, toolkit.groups, ui.unsettled = taken, {}, True
            if not ui.unsettled or build_number == _MOST_BUILDS:
                break
            ui.release()
        overlays.focus_ring(ui)
        overlays.tip(ui)
        self._marks = ui.marks
        ui.release()

    def paint(self) -> None:
        assert self._painter
        if changed := self._painter.paint(self._marks):
            self._host.present(changed)

    def mirror(self, place: str, title: str = "") -> None:
        input, zoom = self.toolkit.input, self.zoom
        widgets = []
        for c in input.controls.values():
            if c.role:
                x, y, w, h = c.seen
                box = round(x * zoom), round(y * zoom), round(w * zoom), round(h * zoom)
                value = c.value if isinstance(c.value, str) else c.value()
                widgets.append(Widget(c.id, c.role, c.label, box, value, c.on, c.enabled, c.span))
        shown = Mirror(place, title, self.dialog.title if self.dialog else "", widgets, input.focus)
        if shown != self._mirrored:
            self._mirrored = shown
            self._host.mirror(shown)

    def _keep_focus(self, ui: Screen, known: dict[str, Control]) -> bool:
        """The focus goes into a dialog that opens, and comes back when it closes.

        True if a new control has asked for it, and must be drawn again to show that.
        """
        input, closed = ui.input, bool(self.dialog and not ui.dialog)
        if ui.dialog and not self.dialog:
            self._focus_under_dialog = input.focus
        elif closed and input.focus not in ui.controls:
            input.focus = self._focus_under_dialog if input.by_keyboard else None
        self.dialog, input.in_dialog = ui.dialog, bool(ui.dialog)
        if input.focus is not None and input.focus not in ui.controls and not self.behind:
            input.focus = "Close" if ui.dialog and input.by_keyboard else None
        for control in ui.controls.values():
            if control.autofocus and control.id not in known and control.id != input.focus:
                input.focus = input.last = control.id
                if control.reveal:
                    control.reveal()
                return True
        return False
