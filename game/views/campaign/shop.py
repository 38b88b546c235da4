"""The street, and the shop that grows in it: a new part for each chapter that is done."""

from collections.abc import Sequence

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import BLUSH, CARD, CARD_RADIUS, COCOA, GOLD, RASPBERRY, Style, mix
from game.views.campaign.people import portrait
from game.views.sweet import COLOURS, sweet

STAGES = (
    "a table under an umbrella, in the rain",
    "a market stall with a striped roof",
    "a small shop with a door and a window",
    "a shop with a tasting room upstairs",
    "a two-storey shop, with a warehouse next door",
    "a two-storey shop and a warehouse, with a van outside",
    "a shop, a warehouse and a van, with bunting and a ribbon across the door",
    "a sweet emporium with a dome, under fireworks",
)

_WIDE, _HIGH, _GROUND = 640, 300, 268  # the drawing's own units
_BRICK, _WOOD, _PANE, _TEAL = "#F7C9D4", "#B9814A", "#FFF3CF", "#7CC4B4"
_SWEETS = ("red", "gold", "green", "purple", "blue", "orange", "pink")
_SHAPES = ("heart", "round", "ring", "rectangle", "stick")
_QUEUE = (404, 214, 440, 178, 476, 142, 512)  # where each customer stands


class _Street:
    def __init__(self, ui: Canvas, box: Box, stage: int) -> None:
        self.ui, self.box = ui, box
        near = 1.6 if stage < 2 else 1.3 if stage < 3 else 1  # a small shop is seen from closer
        self.unit = near * min(box.w / _WIDE * (1.08 if stage > 3 else 1.3), box.h / _HIGH)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.box.cx + (x - _WIDE / 2) * self.unit, self.box.bottom - (_HIGH - y) * self.unit

    def area(self, x: float, y: float, w: float, h: float) -> Box:
        return Box(*self.at(x, y), w * self.unit, h * self.unit)

    def block(self, x: float, y: float, w: float, h: float, fill: str, radius: float = 3) -> None:
        self.ui.rect(
            self.area(x, y, w, h), fill, radius * self.unit, COCOA, max(1, 1.5 * self.unit)
        )

    def sign(self, x: float, y: float, w: float, text: str) -> None:
        self.block(x, y, w, 24, RASPBERRY, 6)
        style = Style(round(15 * self.unit), bold=True)
        self.ui.text(text, *self.at(x + w / 2, y + 12), style, CARD, "centre")

    def awning(self, x: float, y: float, w: float, stripes: int) -> None:
        for n in range(stripes):
            self.block(x + n * w / stripes, y, w / stripes + 1, 24, CARD if n % 2 else RASPBERRY, 7)

    def wares(self, x: float, y: float, across: int, count: int) -> None:
        for n in range(count):
            place = self.area(x + n % across * 17, y - n // across * 19, 17, 17)
            sweet(self.ui, place, (_SWEETS[n % 7], _SHAPES[n % 5], 0, "big"))


def shop(
    ui: Canvas, box: Box, stage: int, wares: int, customers: Sequence[str], friend: bool = False
) -> None:
    """There is a sweet on show for each order filled, and the `customers` stand outside.

    The gull sits on the roof, until he is a `friend`.
    """
    key = "shop", stage, wares, tuple(customers), friend
    ui.picture(box, key, lambda ui, box: _draw(ui, box, stage, wares, customers, friend))


def _draw(
    ui: Canvas, box: Box, stage: int, wares: int, customers: Sequence[str], friend: bool
) -> None:
    street = _Street(ui, box, stage)
    sky = "#D5DEE6" if stage == 0 else "#4B3F78" if stage == 7 else "#D8EEF8"
    ui.rect(box, sky, CARD_RADIUS)
    with ui.clipped(box):
        _town(street, sky, stage)
        (_table if stage < 2 else _building)(street, stage, wares)
        portrait(
            ui, street.area(*((352, 226) if stage < 2 else (340, 234)), 46, 46), "robot", "happy"
        )
        for x, who in zip(_QUEUE, customers, strict=False):
            for leg, shoe in ((14, 10), (23, 23)):
                ui.rect(street.area(x + leg, 268, 5, 12), COCOA)
                ui.rect(street.area(x + shoe, 277, 9, 5), COCOA, 3 * street.unit)
            portrait(ui, street.area(x, 230, 42, 42), who)
        perch = (150, 131, 112, 44, 44, 44, 44, 44)[stage]
        if friend:
            portrait(ui, street.area(278, 206, 60, 60), "gull")
            street.block(280, 252, 56, 34, RASPBERRY, 4)
            street.block(302, 252, 12, 34, GOLD, 0)
            return
        portrait(ui, street.area(300 if stage < 2 else 372, perch - 29, 30, 30), "gull")


def _town(street: _Street, sky: str, stage: int) -> None:
    ui, box = street.ui, street.box
    for n in range(-6, 16):
        high = 60 + n * 37 % 70
        ui.rect(street.area(n * 68, _GROUND - high, 62, high + 4), mix(sky, COCOA, 0.08), 4)
        for left in (12, 36):
            window = street.area(n * 68 + left, _GROUND - high + 14, 13, 16)
            ui.rect(window, GOLD if stage == 7 and (n + left) % 3 else mix(sky, CARD, 0.4), 2)
    for n in range(1, 60 if stage == 0 else 0):
        x, y = box.x + n * 0.618 % 1 * box.w, box.y + n * 0.27 % 1 * box.h * 0.8
        ui.line([(x, y), (x - 3, y + 11)], "#8FA9BF", 1.5)
    for n, (x, y) in enumerate(((70, 50), (170, 84), (560, 56), (480, 36), (-60, 80), (700, 70))):
        if stage == 7:
            for dx, dy in ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7)):
                ends = [street.at(x + dx * r, y + dy * r) for r in (-22, -8, 8, 22)]
                ui.line(ends[:2], COLOURS[_SWEETS[n]], 3)
                ui.line(ends[2:], COLOURS[_SWEETS[n]], 3)
        elif stage and n % 2 == 0:
            ui.rect(street.area(x - 34, y + 50 * (stage < 3), 68, 18), CARD, 30)
            ui.circle(*street.at(x - 4, y + 50 * (stage < 3) + 2), 14 * street.unit, CARD)
    top = street.at(0, _GROUND)[1]
    pavement = Box(box.x, top, box.w, box.bottom - top)
    ui.rect(pavement, "#E3CFAE", CARD_RADIUS)
    ui.rect(pavement._replace(h=pavement.h / 2), "#E3CFAE")


def _table(street: _Street, stage: int, wares: int) -> None:
    if stage == 0:
        street.block(313, 160, 4, 76, _WOOD)
        canopy = '<path d="M4 46Q50-36 96 46 81 36 66 46 50 36 34 46 19 36 4 46z"'
        shapes = f'{canopy} fill="{RASPBERRY}" stroke="{COCOA}" stroke-width="1.5"/>'
        street.ui.svg(street.area(260, 145, 110, 44), shapes, (100, 50))
    else:
        for x in (262, 376):
            street.block(x, 160, 5, 110, _WOOD)
        street.awning(252, 152, 138, 7)
        street.sign(272, 130, 98, "Sweets")
    for x in (276, 342):
        street.block(x, 238, 6, 34, _WOOD)
    street.block(266, 232, 92, 30 if stage else 8, BLUSH if stage else _WOOD)
    street.wares(269, 216, 5, min(wares + 1, 5))
    if stage:
        street.block(266, 203, 112, 4, _WOOD)
        street.wares(269, 187, 4, min(wares - 5, 4))
        street.block(348, 190, 20, 14, "#AEB8C2", 5)  # the scales
        street.block(343, 184, 30, 5, GOLD)


def _building(street: _Street, stage: int, wares: int) -> None:
    ui = street.ui
    if stage >= 4:
        street.block(62, 150, 172, 120, "#D9B384")
        street.block(54, 140, 186, 14, "#8A5632")
        street.block(80, 196, 86, 74, "#AEB8C2")
        for y in range(208, 268, 12):
            ui.rect(street.area(84, y, 78, 1.5), "#7C8794")
        street.sign(84, 163, 120, "Warehouse")
    if stage == 7:
        street.block(272, 10, 96, 80, GOLD, 46)
        sweet(ui, street.area(304, 14, 32, 32), ("red", "heart", 0, "big"))
    if stage >= 3:
        street.block(232, 52, 176, 80, "#BFE5D6")
        street.block(224, 44, 192, 12, _TEAL)
        for x in (248, 301, 354):
            street.block(x, 66, 38, 38, _PANE, 12)
            street.block(x - 3, 99, 44, 8, RASPBERRY)
    street.block(232, 122, 176, 148, _BRICK)
    street.block(224, 112, 192, 12, _TEAL)
    street.sign(256, 129, 128, "Sweet Sorter")
    street.block(240, 178, 110, 82, _PANE)
    for shelf in range(3):
        ui.rect(street.area(242, 239 - 19 * shelf, 106, 2), _WOOD)
    street.wares(244, 242, 6, min(wares, 24))
    street.block(358, 186, 42, 84, _TEAL, 5)
    street.block(366, 196, 26, 28, _PANE, 8)
    street.awning(228, 158, 184, 9)
    if stage >= 5:
        street.block(508, 196, 104, 62, RASPBERRY, 12)
        street.block(514, 205, 26, 22, "#CFE7F8", 6)
        sweet(ui, street.area(558, 206, 38, 38), ("white", "heart", 0, "big"))
        for x in (520, 578):
            street.block(x, 247, 24, 24, "#5A4336", 12)
    if stage >= 6:
        for start, end in (((58, 138), (226, 50)), ((414, 50), (606, 194))):
            ui.line([street.at(*start), street.at(*end)], COCOA, 1.5)
            for n in range(1, 9):
                u, v = (a + (b - a) * n / 9 for a, b in zip(start, end, strict=True))
                flag = [street.at(u - 7, v), street.at(u + 7, v), street.at(u, v + 17)]
                ui.polygon(flag, COLOURS[_SWEETS[n % 7]])
    if stage == 6:
        street.block(352, 226, 54, 7, GOLD)
    for x in (354, 398) if stage == 7 else ():  # the ribbon, cut
        street.block(x, 226, 7, 26, GOLD)
