"""One cell of a world: a block of chocolate, a cliff, an exit, or floor and what is known of it."""

from functools import lru_cache
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.theme import CARD, COCOA, GOLD, LINE, MUTED, RASPBERRY, TINY, Style, mix
from game.views.grid_frame import DETAIL_FROM, NUMBERS_FROM
from learning.grids import picture
from learning.grids.directions import COMPASS, OFFSETS
from learning.grids.picture import CLIFF, UNKNOWN, WALL
from learning.mdp.numbers import signed

Kind: TypeAlias = Literal["floor", "start", "wall", "cliff", "exit"]

WIND = "#2F6FA3"
TELEPORT = "#5B3F9E"

_LETTERS_FROM = 34
_ARROW_AMONG_NUMBERS_FROM = 84


class Tile(NamedTuple):
    """All that a cell shows. Equal tiles look alike."""

    kind: Kind
    fill: str = UNKNOWN
    text: str = ""
    actions: tuple[str, ...] = ()  # several, if they tie
    reward: float | None = None  # its own, if it has one
    note: str = ""
    wedges: tuple[tuple[str, str, str], ...] = ()  # each action, with its colour and number
    ties: bool = False  # whether the map shows ties, and so has its arrows at the cells' edges
    wind: int = 0
    teleport: str = ""  # its letter: A where it begins, and A′ where it ends


def wedge_numbers_from(actions: int) -> float:
    """The side that a cell needs to show so many Q-values."""
    return 58 if actions <= len(COMPASS) else 96


def draw_tile(ui: Canvas, cell: Box, tile: Tile) -> None:
    side = cell.w
    box, radius = cell.inset(max(0.5, min(2.5, side * 0.025))), side * 0.09
    if tile.kind in ("wall", "cliff"):
        ui.svg(box, _CHOCOLATE if tile.kind == "wall" else _PIT)
        if tile.reward is not None and side >= NUMBERS_FROM + 8:
            style, text = _style(side * 0.26, 18, True), signed(tile.reward, 1)
            ui.text(text, box.cx, box.cy + side * 0.1, style, CARD, "centre", box.w)
        return
    ui.rect(box, tile.fill, radius, mix(tile.fill, MUTED, 0.16) if side >= 16 else None)
    if tile.kind == "exit":
        _draw_exit(ui, box, tile)
        _draw_forces(ui, box, tile._replace(wind=0))
        return
    if tile.wedges:
        _draw_wedges(ui, box, tile)
    _draw_corners(ui, box, tile)
    _draw_forces(ui, box, tile)
    if tile.wedges and tile.wedges[0][2]:
        if side >= _ARROW_AMONG_NUMBERS_FROM and len(tile.wedges) <= len(COMPASS):
            _draw_arrows(ui, box.centred(side * 0.3), tile.actions)
    elif tile.text and side >= NUMBERS_FROM and not tile.wedges:
        _draw_number(ui, box, tile, side)
    else:
        _draw_arrows(ui, box.inset(side * 0.16 if side >= NUMBERS_FROM else 0), tile.actions)


def _draw_arrows(ui: Canvas, box: Box, actions: tuple[str, ...]) -> None:
    if actions:
        ui.svg(box, action_shapes("arrow" if len(actions) == 1 else "spoke", actions))


def _style(size: float, most: float = inf, bold: bool = False) -> Style:
    """Text grows with its cell, from the theme's smallest size."""
    return Style(clamp(size, TINY.size, most), bold)


def _draw_number(ui: Canvas, box: Box, tile: Tile, side: float) -> None:
    """A large cell has its arrows at the edge. A small one may have one above the number."""
    if side >= DETAIL_FROM or tile.ties:
        style = _style(side * (0.19 if len(tile.text) > 4 and side >= 100 else 0.21), bold=True)
        ui.text(tile.text, box.cx, box.cy + side * 0.02, style, COCOA, "centre")
        if tile.actions:
            ui.svg(box, action_shapes("pointer", tile.actions))
        return
    drop = side * 0.25 if tile.actions else 0
    ui.text(tile.text, box.cx, box.cy + drop, _style(side * 0.29), COCOA, "centre")
    _draw_arrows(ui, box.centred(side * 0.58).moved(0, -side * 0.17), tile.actions)


def _draw_exit(ui: Canvas, box: Box, tile: Tile) -> None:
    side = box.w
    if side < 18:
        ui.rect(box, None, side * 0.09, COCOA, 1.5)
        ui.text(tile.text[:1], box.cx, box.cy, Style(side, True), COCOA, "centre")
        return
    ui.rect(box.inset(side * 0.06), None, side * 0.06, COCOA, max(1, side * 0.018))
    style = _style(side * min(0.32, 1.3 / len(tile.text)), 36, True)
    ui.text(tile.text, box.cx, box.cy, style, COCOA, "centre")
    if side >= DETAIL_FROM - 3:
        small = _style(side * 0.12, 13)
        ui.text(
            tile.note or "exit", box.cx, box.cy + side * 0.27, small, COCOA, "centre", side * 0.8
        )


def _draw_wedges(ui: Canvas, box: Box, tile: Tile) -> None:
    inside = box.inset(max(0.5, box.w * 0.035))
    x, y, side, _ = inside
    kings = any(all(OFFSETS[action]) for action, _, _ in tile.wedges)
    for action, fill, _ in tile.wedges:
        corners = picture.wedge(action, kings)
        ui.polygon([(x + dx * side, y + dy * side) for dx, dy in corners], fill)
    if side >= 20 and not kings:
        ui.svg(inside, _CROSS)
    for action, _, text in tile.wedges:
        right, up = OFFSETS[action]
        across, down = (0.34, 0.35) if kings else (0.29, 0.36)
        style = _style(side * (0.1 if kings else 0.135), 15, action in tile.actions)
        ink = RASPBERRY if style.bold and (kings or side < _ARROW_AMONG_NUMBERS_FROM) else COCOA
        place = inside.cx + right * across * side, inside.cy - up * down * side
        ui.text(text, *place, style, ink, "centre")


def _draw_forces(ui: Canvas, box: Box, tile: Tile) -> None:
    """Chevrons at the right for the wind, and a lettered badge for a teleport."""
    side = box.w
    if tile.wind and not (len(tile.wedges) > len(COMPASS) and tile.wedges[0][2]):
        ui.svg(box, _gust(max(-4, min(4, tile.wind))))
    if tile.teleport and _LETTERS_FROM <= side < DETAIL_FROM + 10:  # too small for a badge
        pays = f" {signed(tile.reward, 1)}" if tile.reward is not None else ""
        text, style = tile.teleport + pays, Style(TINY.size, True)
        ui.text(text, box.right - 3, box.y + 8, style, TELEPORT, "right", side - 4)
    elif tile.teleport:
        radius, begins = clamp(side * 0.13, 3, 12), len(tile.teleport) == 1
        x, y = box.right - radius - side * 0.05, box.bottom - radius - side * 0.05
        ui.circle(x, y, radius, TELEPORT if begins else CARD, TELEPORT, 1.5)
        if radius >= 7:
            ui.text(tile.teleport, x, y, Style(12, True), CARD if begins else TELEPORT, "centre")


def _draw_corners(ui: Canvas, box: Box, tile: Tile) -> None:
    side = box.w
    roomy, small = side >= DETAIL_FROM - 3, _style(side * 0.12, 13)
    if tile.kind == "start" and roomy:
        ui.icon("flag", box.x + side * 0.16, box.bottom - side * 0.17, COCOA, min(20, side * 0.24))
    elif tile.kind == "start":
        ui.svg(box, _START)
    if tile.teleport and side < DETAIL_FROM + 10:
        return  # Its letter has the reward beside it.
    if tile.reward is not None and roomy:
        text = signed(tile.reward, 2)
        width = min(ui.width(text, small) + 8, side - 6)
        tag = Box(box.right - width - 3, box.y + 3, width, small.size + 4)
        ui.rect(tag, COCOA, tag.h / 2)
        ui.text(text, tag.cx, tag.cy, small, CARD, "centre", width)
    elif tile.reward is not None:
        ui.svg(box, _PRIZE if tile.reward > 0 else _SPILL)
    if tile.note and side >= DETAIL_FROM + 30 and not (tile.wedges or tile.teleport):
        ui.text(tile.note, box.right - 6, box.bottom - small.size, small, COCOA, "right")


@lru_cache
def action_shapes(
    name: Literal["arrow", "pointer", "spoke"], actions: tuple[str, ...], ink: str = COCOA
) -> str:
    """Spokes are thin arrows from the middle, so that several fit in one cell."""

    def polygon(action: str) -> str:
        points = picture.pointer(action) if name == "pointer" else picture.arrow(action)
        if name == "spoke" and any(OFFSETS[action]):
            points = picture.turned(_SPOKE, action)
        corners = " ".join(f"{x * 100:.1f},{y * 100:.1f}" for x, y in points)
        return f'<polygon points="{corners}" fill="{ink}" stroke="{ink}" stroke-width="2"/>'

    return "".join(map(polygon, actions))


@lru_cache
def _gust(strength: int) -> str:
    rise = 8 if strength > 0 else -8
    path = "".join(f"M76 {11 + 11 * n + rise / 2}l9 {-rise} 9 {rise}" for n in range(abs(strength)))
    return f'<path d="{path}" fill="none" stroke="{WIND}" stroke-width="4"/>'


_SPOKE = [(0.5, 0.1), (0.64, 0.3), (0.53, 0.3), (0.53, 0.5), (0.47, 0.5), (0.47, 0.3), (0.36, 0.3)]
_CHOCOLATE = (
    f'<rect width="100" height="100" rx="9" fill="{mix(WALL, COCOA, 0.55)}"/>'
    f'<path d="M5 95V9Q5 5 9 5H95L80 20 20 80z" fill="{mix(WALL, LINE, 0.22)}"/>'
    f'<rect x="17" y="17" width="66" height="66" rx="4" fill="{WALL}"/>'
)
_PIT = f'<rect width="100" height="100" rx="9" fill="{CLIFF}"/>' + "".join(
    f'<path d="M{x} 22l10-15h11l-10 15z" fill="{GOLD}"/>' for x in (6, 28, 50, 72)
)
_START = f'<path d="M4 4h34L4 38z" fill="{RASPBERRY}"/>'
_CROSS = f'<path d="M1 1L99 99M99 1L1 99" stroke="{CARD}" stroke-width="1.6"/>'
_BADGE = f'<circle cx="80" cy="20" r="18" fill="{COCOA}"/><path stroke="{CARD}" stroke-width="6" '
_SPILL = _BADGE + 'd="M71 20h18"/>'
_PRIZE = _BADGE + 'd="M71 20h18M80 11v18"/>'
