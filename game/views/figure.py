"""A handout's figure as pixels: on the screen, or as a PNG file."""

from importlib import import_module
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import pygame

from game.host import Host
from game.ui.canvas import Align, Canvas
from game.ui.layout import Box
from game.ui.sprites import Sprites
from game.ui.text import Typeface
from game.ui.theme import Style
from learning.errors import InputError
from learning.figures.palette import PAPER, TEXT, Point
from learning.figures.svg import DROP, Svg

_SHARP = 3  # pixels of a PNG for each of the figure's
_MOST_PIXELS, _LONGEST_SIDE = 16_000_000, 16_000
_ALIGN: dict[str, Align] = {"start": "left", "middle": "centre", "end": "right"}


def draw_figure(canvas: Canvas, box: Box, figure: Svg) -> None:
    """Fill a box, which should have the figure's proportions. Dashed lines come out whole."""
    scale = box.w / figure.width

    def at(x: float, y: float) -> Point:
        return box.x + x * scale, box.y + y * scale

    for shape in figure.shapes:
        style, points = shape.style, [at(x, y) for x, y in shape.points]
        fill = None if style.get("fill") == "none" else style.get("fill", TEXT)
        stroke, width = style.get("stroke"), style.get("stroke_width", 1) * scale
        if shape.tag == "text":
            size = style["font_size"]
            x, y = at(style["x"], style["y"] - size * DROP)
            look = Style(size * scale, shape.bold)
            canvas.text(shape.text, x, y, look, fill or TEXT, _ALIGN[style["text_anchor"]])
        elif shape.tag == "rect":
            rect = Box(*at(style["x"], style["y"]), style["width"] * scale, style["height"] * scale)
            canvas.rect(rect, fill, style.get("rx", 0) * scale, stroke, width)
        elif shape.tag == "circle":
            canvas.circle(*at(style["cx"], style["cy"]), style["r"] * scale, fill, stroke, width)
        else:
            if fill:
                canvas.polygon(points, fill)
            if stroke:
                closed = points + points[:1] * (shape.tag == "polygon")
                canvas.line(_curve(points) if shape.tag == "path" else closed, stroke, width)


def png(figure: Svg, host: Host | None = None) -> bytes:
    """The figure on white, sharp enough for a slide. The command line has no host."""
    w, h = figure.width, figure.height
    scale = min(_SHARP, sqrt(_MOST_PIXELS / (w * h)), _LONGEST_SIDE / max(w, h))
    if scale < 0.7:
        raise InputError("This figure is too large to be read as a PNG. Take it as SVG instead.")
    sprites = Sprites()
    canvas = Canvas(Box(0, 0, w, h), scale, sprites, Typeface(host or _own_fonts(), sprites))
    surface = canvas.render(w, h, lambda inner, box: draw_figure(inner, box, figure), PAPER)
    with TemporaryDirectory() as folder:  # in the browser, SDL writes to paths only
        pygame.image.save(surface, path := Path(folder, "figure.png"))
        return path.read_bytes()


def _own_fonts() -> Host:
    """As much of a host as text needs."""

    class Fonts:
        fonts = Path(import_module("font_source_sans_pro").__path__[0], "files")

        def lettering(self, *text: object) -> None:
            return None

    return cast(Host, Fonts())


def _curve(points: list[Point]) -> list[Point]:
    """Points along a Bézier curve."""
    a, b, c, d = (complex(x, y) for x, y in points)
    steps = ((n / 24, 1 - n / 24) for n in range(25))
    along = (u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d for t, u in steps)
    return [(point.real, point.imag) for point in along]
