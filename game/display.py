"""From a frame's description to the host: its pixels, its mirror and its focus."""

from collections.abc import Callable
from itertools import count

from game.host import Host, Viewport, Widget
from game.ui import overlays
from game.ui.layout import Box
from game.ui.painter import Mark, Painter
from game.ui.screen import Screen, Toolkit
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
        self.dismiss: Callable[[], object] | None = None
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
        for build_number in count(1):
            toolkit.turns.begin(until)
            box = Box(0, 0, width / self.zoom, height / self.zoom)
            ui = Screen(box, self.scale, toolkit)
            build(ui)
            toolkit.groups, toolkit.input.controls = ui.groups, ui.controls
            if not ui.unsettled or build_number == _MOST_BUILDS:
                break
            ui.release()
        self._keep_focus(ui)
        overlays.focus_ring(ui)
        overlays.tip(ui)
        self._marks = ui.marks
        ui.release()

    def paint(self) -> None:
        assert self._painter
        if changed := self._painter.paint(self._marks):
            self._host.present(changed)

    def mirror(self, place: str) -> None:
        input, zoom = self.toolkit.input, self.zoom
        widgets = []
        for c in input.controls.values():
            if c.role:
                x, y, w, h = c.seen
                box = round(x * zoom), round(y * zoom), round(w * zoom), round(h * zoom)
                value = c.value if isinstance(c.value, str) else c.value()
                widgets.append(Widget(c.id, c.role, c.label, box, value, c.on, c.enabled, c.span))
        if (place, widgets, input.focus) != self._mirrored:
            self._mirrored = place, widgets, input.focus
            self._host.mirror(place, widgets, input.focus)

    def _keep_focus(self, ui: Screen) -> None:
        """The focus goes into a dialog that opens, and comes back when it closes."""
        input = ui.input
        if ui.dismiss and not self.dismiss:
            self._focus_under_dialog = input.focus
        elif self.dismiss and not ui.dismiss and input.focus not in ui.controls:
            input.focus = self._focus_under_dialog if input.by_keyboard else None
        self.dismiss = ui.dismiss
        if input.focus is not None and input.focus not in ui.controls and not self.behind:
            input.focus = "Close" if ui.dismiss and input.by_keyboard else None
