"""A campaign sweet, with all that the sensors can read of it; and the box and the jar."""

from functools import lru_cache

from game.rules.campaign.sweets import BOX, Sweet
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import AMBER, BLUSH, CAPTION, CARD, COCOA, GOLD, MINT, RASPBERRY, TINY
from game.views.sweet import feature_picture, sweet_shapes

GLASS, GLASS_EDGE = "#E8F3F7", "#5E8CA0"

_DRAWN_AS = {"ball": "round", "bar": "rectangle"}
_STICKER = (
    f'<circle cx="74" cy="27" r="20" fill="#FFFFFF" stroke="{COCOA}" stroke-width="3"/>'
    '<path d="M74 13l4.2 9 9.8 1.2-7.2 6.8 1.8 9.7-8.6-4.8-8.6 4.8 1.8-9.7'
    '-7.2-6.8 9.8-1.2z" fill="#2F7DB5"/>'
)
_GIFT = (
    f'<g stroke="{COCOA}" stroke-width="5"><path d="M50 32C20 0 10 34 50 32 90 34 80 0 50 32z"'
    f' fill="{GOLD}"/><rect x="14" y="34" width="72" height="58" rx="7" fill="{RASPBERRY}"/></g>'
    f'<path d="M50 43v40" stroke="{GOLD}" stroke-width="13"/>'
)
_JAR = (
    f'<g stroke="{GLASS_EDGE}" stroke-width="6"><rect x="18" y="26" width="64" height="66" rx="17"'
    f' fill="{GLASS}"/><rect x="26" y="10" width="48" height="16" rx="5" fill="{GLASS_EDGE}"/></g>'
    '<path d="M33 48v22" stroke="#FFFFFF" stroke-width="7"/>'
)


def draw_sweet(ui: Canvas, x: float, y: float, side: float, sweet: Sweet) -> None:
    """Centred on a point. Its weight, if it has one, is on a tag at its foot."""
    bulk = 0.7 + 0.05 * min(6, sweet.weight // 15) if sweet.weight and side >= 44 else 1
    ui.svg(
        Box.around(x, y, round(side * bulk)),
        _shapes(sweet.colour, sweet.shape, sweet.size, sweet.sticker),
    )
    if sweet.weight and side >= 26:
        text, style = (f"{sweet.weight} g", CAPTION) if side >= 44 else (str(sweet.weight), TINY)
        tag = Box.around(x, y + side / 2 - 6, ui.width(text, style) + 8, style.size + 5)
        ui.rect(tag, CARD, 5, COCOA)
        ui.text(text, tag.cx, tag.cy - 1, style, COCOA, "centre")


def word_picture(ui: Canvas, box: Box, sensor: str, word: str) -> None:
    """A colour as a splash of paint, and any other feature on a sweet of no colour."""
    if sensor == "colour":
        feature_picture(ui, box, sensor, word)
    else:
        ui.svg(box, _shapes("", word if sensor == "shape" else "ball", word, word))


def destination_icon(ui: Canvas, x: float, y: float, side: float, label: str) -> None:
    ui.svg(Box.around(x, y, side), _GIFT if label == BOX else _JAR)


def container(ui: Canvas, box: Box, label: str) -> None:
    """An open gift box, or a glass jar, for sweets to lie in."""
    if label == BOX:
        ui.rect(box, BLUSH, 6, RASPBERRY, 2)
        ui.rect(Box(box.x - 2, box.y, box.w + 4, 7), RASPBERRY, 3)
    else:
        ui.rect(box, GLASS, 16, GLASS_EDGE, 2)
        ui.rect(Box(box.x + 6, box.y, box.w - 12, 6), GLASS_EDGE, 3)


def verdict_mark(ui: Canvas, x: float, y: float, right: bool, radius: float = 9) -> None:
    ui.circle(x, y, radius, MINT if right else AMBER, CARD, 1.5)
    ui.icon("check" if right else "close", x, y, CARD, radius * 1.5)


@lru_cache(maxsize=256)
def _shapes(colour: str, shape: str, size: str, sticker: str) -> str:
    body = sweet_shapes(colour, _DRAWN_AS.get(shape, shape), "big")
    if size == "small":
        body = f'<g transform="translate(20 20) scale(0.6)">{body}</g>'
    if sticker != "sticker":
        return body
    nudge = "-6 6" if size == "small" else "0 0"
    return f'{body}<g transform="translate({nudge})">{_STICKER}</g>'
