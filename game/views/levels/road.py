"""The level map: a string of sweets that winds through the chapters, with a stop for each level."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import cos, dist, pi, sin
from typing import NamedTuple

from game.ui.control import Action, Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER_TINT,
    BLUSH,
    CAPTION,
    CARD,
    CARD_RADIUS,
    COCOA,
    GOLD,
    LINE,
    MINT_TINT,
    MUTED,
    RASPBERRY,
    SAND,
    SMALL,
    TITLE,
    TOFFEE,
    XS,
    M,
    S,
    mix,
)
from game.views.levels.stars import star_row
from game.views.robot import robot
from game.views.sweet import sweet

ACROSS = 5
_TINTS = (BLUSH, MINT_TINT, "#E1EEF9", AMBER_TINT, "#EDE4F7")
_COLOURS = ("red", "gold", "green", "purple", "pink", "blue", "orange")
_SHAPES = ("heart", "round", "rectangle", "ring", "pack", "stick")


class Stop(NamedTuple):
    number: int | None  # None for Rush hour
    title: str
    stars: int
    open: bool
    here: bool  # the robot waits at it
    press: Action
    note: str = ""  # in place of the stars


class Row(NamedTuple):
    chapter: str
    about: str
    stops: Sequence[Stop]  # at most `ACROSS`


def least_height(rows: int, narrow: bool) -> float:
    return rows * (150 if narrow else 102)


def road(ui: Screen, box: Box, rows: Sequence[Row]) -> None:
    roomy = box.w > 760
    bands = box.rows(len(rows), S)
    radius = min(34, box.w / 16, bands[0].h * 0.23)
    places: list[tuple[float, float, Stop]] = []
    for n, (row, band) in enumerate(zip(rows, bands, strict=True)):
        band = _parts(band, roomy)[1]
        first, *_, last = (cell.cx for cell in band.columns(ACROSS)[:: -1 if n % 2 else 1])
        pitch = (last - first) / max(2, len(row.stops) - 1)
        y = band.y + (band.h - (38 if roomy else 58)) / 2 + 2
        places += [(first + k * pitch, y, stop) for k, stop in enumerate(row.stops)]
    width = (box.w - (218 if roomy else 2 * XS)) / ACROSS
    swing = min(96, width * (0.46 if roomy else 0.52))

    def ground() -> None:
        for n, (row, band) in enumerate(zip(rows, bands, strict=True)):
            _chapter(ui, band, row, _TINTS[n % len(_TINTS)], roomy)
        for (x0, y0, before), (x1, y1, stop) in pairwise(places):
            bulge = swing if x0 > box.cx else -swing
            _stretch(ui, (x0, y0), (x1, y1), bulge, before.open and stop.open)

    ui.group("road", (box, [stop.open for _, _, stop in places]), ground, sealed=True)
    for x, y, stop in places:
        build = partial(_stop, ui, x, y, radius, width, stop, roomy)
        state = box, stop.stars, stop.open, stop.here, stop.note
        ui.group(f"stop {stop.number}", state, build, sealed=True)


def _parts(band: Box, roomy: bool) -> tuple[Box, Box]:
    """The room for a chapter's name, and that for its stops."""
    return band.inset(M + S, 0).cut_left(170) if roomy else band.inset(XS, 0).cut_top(30)


def _chapter(ui: Screen, band: Box, row: Row, tint: str, roomy: bool) -> None:
    ui.rect(band, mix(tint, CARD, 0.25), CARD_RADIUS)
    name = _parts(band, roomy)[0]
    if roomy:
        ui.text(row.chapter, name.x, name.cy - 20, TITLE, COCOA, most=name.w)
        for line, text in enumerate(ui.wrap(row.about, name.w - M, SMALL)[:2]):
            ui.text(text, name.x, name.cy + 6 + line * SMALL.line, SMALL, MUTED)
    else:
        ui.text(row.chapter, name.cx, name.cy + 2, CAPTION, MUTED, "centre", name.w)


def _stretch(
    ui: Screen, start: tuple[float, float], end: tuple[float, float], bulge: float, lit: bool
) -> None:
    """A string of beads: waving along a row, or swinging out to the next."""
    (x0, y0), (x1, y1) = start, end
    points = []
    for share in (n / 80 for n in range(81)):
        if y0 == y1:
            points.append((x0 + (x1 - x0) * share, y0 + sin(2 * pi * share) * abs(x1 - x0) * 0.05))
        else:
            swing = bulge * sin(pi * share) ** 0.5
            points.append(
                (x0 + (x1 - x0) * share + swing, y0 + (y1 - y0) * (1 - cos(pi * share)) / 2)
            )
    last, count, size = start, 0, 4.5 if abs(bulge) > 50 else 3
    for point in points:
        if dist(last, point) >= size * 2.7:
            last, count = point, count + 1
            colour = (RASPBERRY if count % 2 else "#F792B9") if lit else mix(TOFFEE, CARD, 0.55)
            ui.circle(*point, size, colour)


def _stop(ui: Screen, x: float, y: float, r: float, width: float, stop: Stop, roomy: bool) -> None:
    name = f"Level {stop.number}: {stop.title}" if stop.number else stop.title
    state = stop.note or (f"{stop.stars} of 3 stars" if stop.open else "locked")
    area = Box(x - min(width, 150) / 2, y - r - 4, min(width, 150), 2 * r + (42 if roomy else 60))
    control = ui.add(Control("button", f"{name}, {state}", area, name, press=stop.press))
    lit = stop.here or ui.input.hover == control.id
    ring = RASPBERRY if lit else GOLD if stop.stars == 3 else LINE
    ui.circle(x, y + 3, r, mix(ring, COCOA, 0.25))
    ui.circle(x, y, r, CARD if stop.open else SAND, ring, 3)
    if stop.number is None:
        ui.icon("clock", x, y, RASPBERRY, r * 1.2)
    elif stop.here:
        robot(ui, Box.around(x, y - r * 0.2, r * 2), "happy")
    else:
        look = _COLOURS[(stop.number - 1) % 7], _SHAPES[(stop.number - 1) % 6], 0, "big"
        sweet(ui, Box.around(x, y, r * 1.3), look, faded=not stop.open)
    if stop.number:
        ui.circle(
            x - r * 0.85, y - r * 0.7, 11, RASPBERRY if stop.here else COCOA if stop.open else MUTED
        )
        ui.text(str(stop.number), x - r * 0.85, y - r * 0.7, CAPTION, CARD, "centre")
    if stop.number is None:
        ui.text(stop.note, x, y + r + 12, SMALL, MUTED, "centre", width)
    elif stop.open:
        star_row(ui, x, y + r + 7, 20 if roomy else 17, stop.stars)
    else:
        ui.circle(x, y + r + 2, 11, CARD, LINE)
        ui.icon("lock", x, y + r + 1, MUTED, 15)
    style, ink = CAPTION if roomy or stop.here else SMALL, COCOA if stop.open else MUTED
    for n, line in enumerate(ui.wrap(stop.title, width - 8, style)[: 1 if roomy else 2]):
        ui.text(line, x, y + r + 28 + n * 16, style, ink, "centre", width)
