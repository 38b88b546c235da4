"""The drone's course from the side: shelves behind, gates ahead, the wind, and the drone."""

from functools import partial

from game.rules.drive import Sortie
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    CAPTION,
    CARD,
    COCOA,
    GOLD,
    LINE,
    MINT,
    MINT_TINT,
    MUTED,
    RASPBERRY,
    SAND,
    TOFFEE,
    mix,
)
from game.views.drone import ASPECT, drone
from learning.applications.flight.simulator import (
    CEILING,
    CLIMB,
    CRUISE,
    DIVE,
    HOLD,
    TICK,
    TICKS,
    Flight,
    Gate,
)

_ACTION_ICONS = {CLIMB: "up", HOLD: "minus", DIVE: "down"}

_WALL, _RACK, _BEAM = "#F9EFDC", "#EFE0C6", "#7A5640"
_WARES = ("#F6DDD9", "#DFEBD9", "#F5E3B8", "#E6DFEA", "#F0E0C8")
_CRATES = ("#E2AE6C", "#D99A55", "#EBC083")
_WIND = "#7FB2CF"
_SLAB = 0.3  # the thickness of the floor and the ceiling, in metres
_GATE_WIDTH, _DRONE_HEIGHT = 1.05, 1.25
_BAY = 5.0  # from one upright of the far shelves to the next
_FINISH = CRUISE * TICK * TICKS


class CourseView:
    """Draws within a box, at the scale that fits its height, following the drone."""

    def __init__(self, ui: Canvas, box: Box, sortie: Sortie, calm: bool) -> None:
        self._ui, self._box, self._sortie, self._calm = ui, box, sortie, calm
        self._metre = max(1, box.h / (CEILING + 2 * _SLAB))
        self._left = sortie.place[0] - min(5.5, 0.22 * box.w / self._metre)

    def draw(self, colour: str) -> None:
        ui, box, flight = self._ui, self._box, self._sortie.flight
        with ui.clipped(box):
            ui.rect(box, _WALL)
            self._shelves()
            self._wind()
            for number, gate in enumerate(flight.gates):
                if -1 < gate.x - self._left < box.w / self._metre + 1:
                    self._gate(flight, number, gate)
            self._finish()
            for y in (box.y, box.bottom - _SLAB * self._metre):
                ui.rect(Box(box.x, y, box.w, _SLAB * self._metre), _BEAM)
            self._drone(colour)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        box, metre = self._box, self._metre
        return box.x + (x - self._left) * metre, box.bottom - (y + _SLAB) * metre

    def _shelves(self) -> None:
        """They pass slowly, being far away, and not at all for reduced motion."""
        ui, box, metre = self._ui, self._box, self._metre
        shift = 0 if self._calm else self._left * 0.35
        first, height = int(shift // _BAY), 6.4 * metre
        for bay in range(first, first + int(box.w / metre / _BAY) + 2):
            place = Box(
                box.x + (bay * _BAY - shift) * metre, box.bottom - height, _BAY * metre, height
            )
            key, draw = ("far shelves", bay % 3, metre, ui.scale), partial(_bay, bay % 3)
            if not (sprite := ui.sprites.get(key)):  # Opaque, since it covers most of the view.
                sprite = ui.sprites.keep(key, ui.render(place.w + 1, place.h, draw, _WALL))
            ui.sprite(sprite, place.cx, place.cy)

    def _wind(self) -> None:
        """Streaks that lean with the gust."""
        ui, box, flight = self._ui, self._box, self._sortie.flight
        lean = round(clamp(flight.updraught, -2, 2) * 2.5)
        if self._calm or not lean:
            return
        shapes = (
            f'<g transform="rotate({-8 * lean} 20 20)" fill="none" stroke="{_WIND}"'
            f' stroke-width="1.6" opacity="{0.25 + 0.15 * abs(lean):.2f}">'
            '<path d="M4 18h30M29 14l5 4-5 4M10 24h12"/></g>'
        )
        span, side = box.w / self._metre + 2, 1.3 * self._metre
        for n in range(int(span / 4) + 1):
            x = self._left - 1 + (n * 4 - self._left * 0.7) % span
            ui.svg(Box.around(*self._at(x, 1 + n * 3.7 % 6), side), shapes, (40, 40))

    def _gate(self, flight: Flight, number: int, gate: Gate) -> None:
        ui, metre = self._ui, self._metre
        x, top = self._at(gate.x - _GATE_WIDTH / 2, CEILING)
        place = Box(x, top, _GATE_WIDTH * metre, CEILING * metre)
        ui.picture(place, ("gate", gate), partial(_stacks, gate))
        x, y = self._at(gate.x, gate.height)
        if flight.touched[number] or number < flight.passed:
            gate_badge(ui, x, y, min(13, metre * 0.42), not flight.touched[number])
        elif number == flight.passed:
            ui.circle(x, y, metre * 0.16, None, RASPBERRY, 2)

    def _finish(self) -> None:
        x, y = self._at(_FINISH, CEILING)
        if x < self._box.right + self._metre:
            place = Box(x - self._metre * 0.25, y, self._metre * 0.5, CEILING * self._metre)
            self._ui.picture(place, "finish line", _chequers)

    def _drone(self, colour: str) -> None:
        ui, sortie, metre = self._ui, self._sortie, self._metre
        for age, puff in enumerate(reversed(sortie.trail)):
            if age > 1 and (puff.slip or (sortie.flight.tick - age) % 2):
                x, y = self._at(puff.x, puff.y)
                ui.circle(x, y, 3.5 if puff.slip else 1.8, AMBER if puff.slip else TOFFEE)
        x, y = self._at(*sortie.place)
        slipping, flight = sortie.trail[-1].slip, sortie.flight
        tilt = 4 * round(clamp(flight.climb_rate, -4, 4))
        place = Box.around(x, y, _DRONE_HEIGHT * metre * ASPECT, _DRONE_HEIGHT * metre)
        drone(ui, place, colour, tilt, slipping, 0 if self._calm else flight.tick % 2)


def gate_badge(ui: Canvas, x: float, y: float, radius: float, clean: bool) -> None:
    ink = MINT if clean else AMBER
    ui.circle(x, y, radius, MINT_TINT if clean else AMBER_TINT, ink, 1.5)
    ui.icon("check" if clean else "close", x, y, ink, radius * 1.3)


def gate_pips(ui: Canvas, box: Box, flight: Flight) -> None:
    """A badge for each gate that is behind the drone, and a blank for each that is ahead."""
    for number, cell in enumerate(box.columns(len(flight.gates))):
        radius = min(10, cell.w / 2 - 1)
        if number < flight.passed:
            gate_badge(ui, cell.cx, cell.cy, radius, not flight.touched[number])
        else:
            ui.circle(cell.cx, cell.cy, radius * 0.6, SAND, LINE)


def action_sign(ui: Canvas, box: Box, action: str, slip: bool) -> None:
    """What the pilot is doing now."""
    ink = AMBER if slip else MUTED
    ui.rect(box, AMBER_TINT if slip else SAND, box.h / 2)
    ui.icon(_ACTION_ICONS[action], box.x + 16, box.cy, ink, 16)
    ui.text("slip!" if slip else action, box.x + 29, box.cy, CAPTION, ink)


def _bay(variant: int, ui: Canvas, box: Box) -> None:
    """One bay of the far shelves."""
    upright, inside = box.cut_left(box.w * 0.035)
    ui.rect(upright, _RACK)
    for level, shelf in enumerate(inside.rows(4)):
        ui.rect(Box(box.x, shelf.bottom - shelf.h * 0.09, box.w, shelf.h * 0.09), _RACK)
        for slot, place in enumerate(shelf.inset(shelf.w * 0.04, 0).columns(4, shelf.w * 0.04)):
            mixed = (variant * 7 + level * 5 + slot * 3 + level * slot) % 7
            if mixed < len(_WARES):
                height = shelf.h * (0.42 + 0.09 * (mixed * 3 % 4))
                ware = Box(place.x, shelf.bottom - shelf.h * 0.09 - height, place.w, height)
                ui.rect(ware, _WARES[mixed], place.w * 0.12)


def _stacks(gate: Gate, ui: Canvas, box: Box) -> None:
    """Crates from the floor up to the gap, and a striped chute from the ceiling down to it."""
    metre = box.h / CEILING
    below = box.cut_bottom((gate.height - gate.size / 2) * metre)[0]
    for n, crate in enumerate(below.rows(max(1, round(below.h / box.w)))):
        colour = _CRATES[(n + round(gate.x)) % len(_CRATES)]
        ui.rect(crate._replace(h=crate.h + 1), colour, 3, COCOA, 1.5)
        ui.rect(Box(crate.cx - crate.w * 0.1, crate.y + 1.5, crate.w * 0.2, crate.h * 0.4), CARD)
    above = box.cut_top((CEILING - gate.height - gate.size / 2) * metre)[0]
    mouth, chute = above.cut_bottom(0.34 * metre)
    chute = chute.inset(chute.w * 0.12, 0)
    ui.rect(chute, CARD)
    with ui.clipped(chute):
        for n in range(int(chute.h / metre / 0.7) + 2):
            y, rise = chute.bottom - n * 0.7 * metre, 0.35 * metre
            corners = (chute.x, y), (chute.right, y - rise), (chute.right, y), (chute.x, y + rise)
            ui.polygon(corners, mix(RASPBERRY, CARD, 0.25))
    ui.rect(chute.inset(0, -2), None, 0, COCOA, 1.5)
    ui.rect(mouth, GOLD, 4, COCOA, 1.5)


def _chequers(ui: Canvas, box: Box) -> None:
    for row, band in enumerate(box.rows(32)):
        for column, cell in enumerate(band.columns(2)):
            ui.rect(cell, _BEAM if (row + column) % 2 else CARD)
