"""The warehouse floor of a reward puzzle: shelves, syrup, docks, tokens, and the robot's trips."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from game.rules.campaign.floor import DOCK_PAY, TREAT, Floor
from game.rules.campaign.sweets import BOX, JAR
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import arc, lerp
from game.ui.theme import CAPTION, CARD, COCOA, LINE, MINT, MINT_TINT, RASPBERRY, TINY, TOFFEE
from game.views.campaign.sweets import destination_icon
from game.views.robot import Mood, robot
from learning.grids.world import Cell

NAMES = {
    ".": "floor",
    "#": "shelf",
    "S": "start",
    "D": "dock",
    "~": "syrup",
    "?": "scanner",
    "Z": "sofa",
}

_EDGE = f'stroke="{COCOA}" stroke-width="3"'
_ART = {
    "#": f'<rect x="4" y="4" width="92" height="92" rx="8" fill="#A9743F" {_EDGE}/>'
    '<path d="M12 47h76M12 87h76" stroke="#6E4523" stroke-width="5"/>'
    '<path d="M24 24v12M76 64v12" stroke="#E9A8B8" stroke-width="16"/>'
    '<path d="M50 28v8M26 68v8" stroke="#E8CB86" stroke-width="16"/>'
    '<path d="M75 24v12M51 64v12" stroke="#A9CDB4" stroke-width="16"/>',
    "~": '<path d="M14 50C4 32 24 16 42 24S72 10 85 28 82 54 90 68 72 94 56 85 28 96 17 80 20 62 14'
    ' 50z" fill="#EBA23B" stroke="#8A4F00" stroke-width="3"/><circle cx="11" cy="15" r="5"'
    ' fill="#EBA23B"/><path d="M26 40q4-7 13-4" fill="none" stroke="#FFF3CF" stroke-width="5"/>',
    "?": '<rect x="5" y="5" width="90" height="90" rx="9" fill="#CFE7F8"/>'
    '<path d="M12 30V12h18M88 30V12H70M12 70v18h18M88 70v18H70" fill="none" stroke="#0072B2"'
    ' stroke-width="5"/><path d="M30 32v36M43 32v36M59 32v36M70 32v36" stroke="#0072B2"'
    ' stroke-width="5"/><path d="M20 50h60" stroke="#DE3A3F" stroke-width="4"/>',
    "Z": f'<g {_EDGE} fill="#8A5CC7"><rect x="16" y="12" width="68" height="40" rx="12"/>'
    '<rect x="18" y="40" width="64" height="22" rx="6" fill="#B595E0"/>'
    '<rect x="6" y="32" width="17" height="32" rx="8"/><rect x="77" y="32" width="17" height="32"'
    ' rx="8"/></g>',
    "S": f'<circle cx="50" cy="50" r="38" fill="none" stroke="{TOFFEE}" stroke-width="4"/>',
}


class Plan:
    """Where a floor's squares are, in a box."""

    def __init__(self, floor: Floor, box: Box) -> None:
        self.floor = floor
        self.side = int(min(box.w / floor.columns, box.h / floor.rows, 96))
        self.box = box.centred(self.side * floor.columns, self.side * floor.rows)

    def square(self, cell: tuple[float, float]) -> Box:
        x, y = self.box.x + (cell[0] - 1) * self.side, self.box.bottom - cell[1] * self.side
        return Box(x, y, self.side, self.side)

    def draw(self, ui: Canvas) -> None:
        key = "floor", tuple(self.floor.squares.items())
        ui.picture(self.box, key, partial(_draw_floor, self.floor), CARD)

    def arrows(self, ui: Canvas, heading: Mapping[Cell, Sequence[Cell]]) -> None:
        """At the edge of each square, towards each square that the robot would go on to."""
        size = max(4, self.side * 0.085)
        for cell, onward in heading.items():
            box = self.square(cell)
            for dx, dy in ((there[0] - cell[0], cell[1] - there[1]) for there in onward):
                x, y = box.cx + dx * box.w * 0.45, box.cy + dy * box.h * 0.45
                back = x - dx * size * 1.3, y - dy * size * 1.3
                wings = [(back[0] + dy * size * s, back[1] + dx * size * s) for s in (1, -1)]
                ui.polygon([(x, y), *wings], TOFFEE)

    def trail(self, ui: Canvas, cells: Sequence[Cell], colour: str) -> None:
        width = max(4, self.side * 0.07)
        for a, b in pairwise(map(self.square, cells)):
            size = abs(a.cx - b.cx) + width, abs(a.cy - b.cy) + width
            ui.rect(Box.around((a.cx + b.cx) / 2, (a.cy + b.cy) / 2, *size), colour, width / 2)

    def dotted(self, ui: Canvas, cells: Sequence[Cell]) -> None:
        for a, b in pairwise(map(self.square, cells)):
            for share in (0.125, 0.375, 0.625, 0.875):
                ui.circle(lerp(a.cx, b.cx, share), lerp(a.cy, b.cy, share), 3, MINT, CARD)

    def robot(self, ui: Canvas, cells: Sequence[Cell], steps: float, mood: Mood) -> Box:
        """So many steps along its way. A step that goes nowhere is a bump."""
        done = min(int(steps), len(cells) - 1)
        here, there, share = cells[done], cells[min(done + 1, len(cells) - 1)], steps - done
        box = self.square((lerp(here[0], there[0], share), lerp(here[1], there[1], share)))
        box = box.inset(self.side * 0.13).moved(0, -self.side * 0.14 * arc(share) * (here == there))
        robot(ui, box, mood, (there[0] - here[0], here[1] - there[1]))
        return box


def token(ui: Canvas, x: float, y: float, radius: float, kind: str, pay: int) -> None:
    """A treat is round, and a toll is square."""
    if kind == TREAT:
        ui.circle(x, y, radius, MINT, CARD, 2)
    else:
        ui.rect(Box.around(x, y, radius * 1.9), RASPBERRY, 6, CARD, 2)
    ui.text(signed(pay), x, y, CAPTION._replace(size=max(13, round(radius * 0.9))), CARD, "centre")


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def _draw_floor(floor: Floor, ui: Canvas, box: Box) -> None:
    plan = Plan(floor, box.inset(-0.5))
    for cell, letter in floor.squares.items():
        square = plan.square(cell).inset(1)
        style = CAPTION if square.w > 56 else TINY
        ui.rect(
            square, MINT_TINT if letter == "D" else "#FAF1DF", 7, MINT if letter == "D" else LINE
        )
        if letter in _ART:
            ui.svg(square, _ART[letter])
        if letter == "D":
            x, y, side = square.cx, square.y + square.h * 0.38, square.w * 0.52
            if len(floor.docks) > 1:
                destination_icon(ui, x, y, side, JAR if floor.docks.index(cell) else BOX)
            else:
                ui.icon("flag", x, y, MINT, side)
        if letter in "DZ":
            pay = signed(DOCK_PAY if letter == "D" else floor.sofa)
            ui.text(pay, square.cx, square.y + square.h * 0.81, style, COCOA, "centre")
