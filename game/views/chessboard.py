"""A chessboard in cream and toffee, its three kinds of piece, and arrows for moves."""

from functools import cache
from math import dist, hypot

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CAPTION, CARD, COCOA, GOLD, MUTED, RASPBERRY, TINY, mix
from learning.applications.endgame.board import FILES, SQUARES

Point = tuple[float, float]

_LIGHT, _DARK = "#FAEBD0", "#D8AE7C"
_MARGIN = 18  # for the files' letters and the ranks' numbers

_FOOT = '<rect x="22" y="78" width="56" height="11" rx="5"/>'
_KING = (
    '<path d="M46 9h8v6h6v8h-6v14h-8V23h-6v-8h6z"/>'
    '<path d="M50 40C42 27 18 30 18 48c0 11 10 17 13 30h38c3-13 13-19 13-30 0-18-24-21-32-8z"/>',
    "M50 42v20M33 69h34",
)
_ROOK = (
    '<path d="M35 38h30l4 40H31z"/><path d="M26 16h12v9h6.5v-9h11v9H62v-9h12v17l-8 8H34l-8-8z"/>',
    "M35 69h30",
)
_KNIGHT = (
    '<path d="M30 78c0-14 15-19 18-31-5 4-10 4-14 7-3 3-5 6-9 5-5-1-10-6-8-11 5-9 10-19 19-25'
    'l1-12 10 8c22 0 32 22 27 59z"/>',
    "M36 34l1-1M56 29c9 7 12 22 10 40",
)
_PIECES = ((_KING, True), (_ROOK, True), (_KING, False), (_KNIGHT, False))


def piece(ui: Canvas, box: Box, number: int) -> None:
    """One of the four pieces, numbered as in a `Position`."""
    ui.svg(box.fitted(), _shapes(number))


@cache
def _shapes(number: int) -> str:
    (body, lines), white = _PIECES[number]
    fill, edge, detail = ("#FFFFFF", COCOA, COCOA) if white else ("#54331F", "#24130A", "#E9C99B")
    return (
        f'<ellipse cx="50" cy="89" rx="33" ry="5" fill="{COCOA}" opacity="0.2"/>'
        f'<g fill="{fill}" stroke="{edge}" stroke-width="3.5">{body}{_FOOT}</g>'
        f'<path d="{lines}" fill="none" stroke="{detail}" stroke-width="3.5"/>'
    )


class Chessboard:
    """The largest board that fits in a box, with White at the bottom."""

    def __init__(self, box: Box) -> None:
        self.frame = box
        self.side = max(1, (min(box.w, box.h) - _MARGIN) // 8)
        self.box = box.centred(8 * self.side).moved(_MARGIN / 2 - 2, 2 - _MARGIN / 2)

    def cell(self, square: int) -> Box:
        side = self.side
        return Box(
            self.box.x + square % 8 * side, self.box.y + (7 - square // 8) * side, side, side
        )

    def middle(self, square: int) -> Point:
        cell = self.cell(square)
        return cell.cx, cell.cy

    def square_at(self, x: float, y: float) -> int | None:
        return next((square for square in SQUARES if self.cell(square).contains(x, y)), None)

    def squares(self, ui: Canvas) -> None:
        ui.rect(self.box.inset(-3), "#7A5640", 6)
        ui.rect(self.box, _LIGHT)
        for square in filter(_is_dark, SQUARES):
            ui.rect(self.cell(square), _DARK)
        for n, letter in enumerate(FILES):
            ui.text(letter, self.cell(n).cx, self.box.bottom + 12, TINY, MUTED, "centre")
            ui.text(str(n + 1), self.box.x - 11, self.cell(8 * n).cy, TINY, MUTED, "centre")

    def light(self, ui: Canvas, square: int) -> None:
        ui.rect(self.cell(square), mix(_DARK if _is_dark(square) else _LIGHT, GOLD, 0.6))

    def arrow(self, ui: Canvas, start: int, end: int, white: bool) -> None:
        (x0, y0), (x1, y1) = self.middle(start), self.middle(end)
        length, side = hypot(x1 - x0, y1 - y0), self.side
        dx, dy = (x1 - x0) / length, (y1 - y0) / length

        def at(along: float, across: float) -> Point:
            return x0 + dx * along - dy * across * side, y0 + dy * along + dx * across * side

        tail, neck, tip = 0.3 * side, length - 0.42 * side, length - 0.14 * side
        half = [(tail, 0.055), (neck, 0.055), (neck, 0.17)]
        outline = [*half, (tip, 0), *((along, -across) for along, across in reversed(half))]
        ui.polygon([at(*corner) for corner in outline], RASPBERRY if white else COCOA)

    def ply_number(self, ui: Canvas, start: int, end: int, ply: int) -> None:
        """The number of a move, beside its arrow, on the side of the board's middle."""
        (x0, y0), (x1, y1) = self.middle(start), self.middle(end)
        if self.side < 30:  # The numbers would hide the pieces.
            return
        aside = (9 + 0.15 * self.side) / hypot(x1 - x0, y1 - y0)
        sides = [
            ((x0 + x1) / 2 - (y1 - y0) * share, (y0 + y1) / 2 + (x1 - x0) * share)
            for share in (aside, -aside)
        ]
        x, y = min(sides, key=lambda side: dist(side, (self.box.cx, self.box.cy)))
        ui.circle(x, y, 10, RASPBERRY if ply % 2 else COCOA, CARD, 1.5)
        ui.text(str(ply), x, y, CAPTION, CARD, "centre")


def _is_dark(square: int) -> bool:
    return (square + square // 8) % 2 == 0
