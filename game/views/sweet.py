"""A sweet, drawn from its features, so that the player sees what the tree asks about."""

from functools import lru_cache

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CARD, COCOA, mix
from learning.tables.table import Row

COLOURS = {
    "black": "#37323B",
    "brown": "#8A5632",
    "gold": "#F2B526",
    "green": "#4DB36B",
    "pink": "#F792B9",
    "purple": "#8A5CC7",
    "red": "#DE3A3F",
    "white": "#FDFAF4",
    "blue": "#4AA3E0",
    "orange": "#F58634",
}
_SCALES = {"small": 0.72, "medium": 0.86, "big": 1.0}

# In a 100 × 100 box. BODY, DARK, LIGHT and EDGE stand for shades of the sweet's colour.
_SHAPES = {
    "rectangle": '<g transform="rotate(-14 50 50)">'
    '<rect x="7" y="27" width="86" height="48" rx="7" fill="DARK" stroke="EDGE"/>'
    + "".join(
        f'<rect x="{x}" y="{y}" width="22" height="16" rx="3" fill="BODY"/>'
        f'<path d="M{x + 4} {y + 4}h8" stroke="LIGHT"/>'
        for x in (13, 39, 65)
        for y in (33, 53)
    )
    + "</g>",
    "pack": '<path d="M20 9l7.5 4 7.5-4 7.5 4 7.5-4 7.5 4 7.5-4 7.5 4 7.5-4v14q9 28 0 54v14'
    "l-7.5-4-7.5 4-7.5-4-7.5 4-7.5-4-7.5 4-7.5-4-7.5 4v-14q-9-26 0-54z"
    '" fill="BODY" stroke="EDGE"/><path d="M23 23h54M23 77h54" stroke="DARK"/>'
    '<ellipse cx="50" cy="50" rx="21" ry="17" fill="LIGHT"/>'
    '<circle cx="42" cy="47" r="5.5" fill="DARK"/><circle cx="57" cy="45" r="5" fill="BODY"/>'
    '<circle cx="52" cy="57" r="5" fill="DARK"/>',
    "round": '<circle cx="50" cy="50" r="38" fill="BODY" stroke="EDGE"/>'
    '<path d="M84 52a34 34 0 0 1-62 18a40 40 0 0 0 62-18z" fill="DARK"/>'
    '<path d="M27 43a25 25 0 0 1 19-17" fill="none" stroke="LIGHT" stroke-width="7"/>',
    "stick": '<g transform="rotate(-45 50 50)">'
    '<rect x="-6" y="38" width="112" height="24" rx="11" fill="BODY"/>'
    + "".join(f'<path d="M{x} 62l10-24h7l-10 24z" fill="LIGHT"/>' for x in (6, 30, 54, 78))
    + '<rect x="-6" y="38" width="112" height="24" rx="11" fill="none" stroke="EDGE"/></g>',
    "heart": '<path d="M50 88C-10 50 6 12 31 14c9 1 15 6 19 14 4-8 10-13 19-14 25-2 41 36-19 74z"'
    ' fill="BODY" stroke="EDGE"/><path d="M50 83c22-15 34-29 36-41-8 14-20 27-36 41z" fill="DARK"/>'
    '<path d="M20 39c0-8 4-13 11-14" fill="none" stroke="LIGHT" stroke-width="6"/>',
    "ring": '<circle cx="50" cy="50" r="28" fill="none" stroke="EDGE" stroke-width="29"/>'
    '<circle cx="50" cy="50" r="28" fill="none" stroke="BODY" stroke-width="23"/>'
    '<path d="M24 42a27 27 0 0 1 16-17" fill="none" stroke="LIGHT" stroke-width="6"/>'
    '<path d="M64 27l5 4M77 50v6M62 73l6-3M38 75l5 1M24 60l3 5" stroke="DARK" stroke-width="4"/>',
}
_PAINT = (
    '<path d="M50 9c12 0 10 15 20 15s20 4 16 16-4 12 3 21-4 19-15 16-9 14-22 14-11-14-22-13S9 74 14'
    ' 62s-9-13-4-25 15-6 22-12S38 9 50 9z" fill="{paint}" stroke="{edge}" stroke-width="3.5"/>'
    '<circle cx="88" cy="13" r="6" fill="{paint}" stroke="{edge}" stroke-width="3"/>'
    '<circle cx="12" cy="90" r="5" fill="{paint}" stroke="{edge}" stroke-width="3"/>'
)


def sweet(ui: Canvas, box: Box, features: Row, faded: bool = False) -> None:
    """`features` starts with colour, shape, mass and size. A big sweet fills the box."""
    colour, shape, _, size = features[:4]
    ui.svg(box.fitted(), sweet_shapes(str(colour), str(shape), str(size), faded))


def is_pictured(name: str, value: str) -> bool:
    return name == "shape" or (name == "colour" and value in COLOURS)


def feature_picture(ui: Canvas, box: Box, name: str, value: str, faded: bool = False) -> None:
    """A colour as a splash of paint, or a shape as a sweet of no colour."""
    if name == "shape":
        sweet(ui, box.inset(1), ("", value, 0, "big"), faded)
        return
    shades = COLOURS[value], mix(COLOURS[value], COCOA, 0.5)
    paint, edge = (mix(shade, CARD, 0.8 * faded) for shade in shades)
    ui.svg(box.fitted(), _PAINT.format(paint=paint, edge=edge))


@lru_cache(maxsize=512)
def sweet_shapes(colour: str, shape: str, size: str, faded: bool = False) -> str:
    body = COLOURS.get(colour, "#B8AA9A")
    shades = {
        "BODY": body,
        "DARK": mix(body, COCOA if colour != "black" else "#000000", 0.22),
        "LIGHT": mix(body, "#FFFFFF", 0.55) if colour != "white" else "#E9DFD0",
        "EDGE": mix(body, "#24140C", 0.6),
    }
    shapes, scale = _SHAPES.get(shape, _SHAPES["round"]), _SCALES.get(size, 0.86)
    for name, shade in shades.items():
        shapes = shapes.replace(name, mix(shade, CARD, 0.8) if faded else shade)
    shift = 50 * (1 - scale)
    return f'<g transform="translate({shift} {shift}) scale({scale})" stroke-width="3">{shapes}</g>'
