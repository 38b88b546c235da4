"""The colours of figures, and a colour and a marker for each class.

The class colours follow Okabe and Ito's set, which people with any common kind of colour
blindness can tell apart. Colour is never the only cue: each class also has a shape.
"""

from math import cos, pi, sin
from typing import NamedTuple

GROUND = "#FBF3E4"  # cream
PAPER = "#FFFFFF"  # behind a figure, for slides and print
CARD = "#FFFCF6"
TEXT = "#3B2418"  # cocoa
FAINT_TEXT = "#75604F"
LINE = "#B59F88"
GRID = "#E9DCC6"
ACCENT = "#C2255C"  # raspberry

CLASS_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#332288", "#56B4E9")
SERIES_COLOURS = (ACCENT, "#0072B2", "#009E73", "#E69F00", "#332288", "#56B4E9", "#D55E00")

Point = tuple[float, float]


def _ring(corners: int, *radii: float, turn: float = 0.0, drop: float = 0.0) -> tuple[Point, ...]:
    """Points around a circle, clockwise from the top, taking the radii in turn."""
    angles = [2 * pi * (corner / corners + turn) for corner in range(corners)]
    return tuple(
        (radii[i % len(radii)] * sin(angle), drop - radii[i % len(radii)] * cos(angle))
        for i, angle in enumerate(angles)
    )


def _cross(turn: float) -> tuple[Point, ...]:
    arm = [(-0.36, -1.0), (0.36, -1.0), (0.36, -0.36)]
    angles = [2 * pi * (quarter / 4 + turn) for quarter in range(4)]
    return tuple((x * cos(a) - y * sin(a), x * sin(a) + y * cos(a)) for a in angles for x, y in arm)


# Each outline fits the square from −1 to 1, with y pointing down.
SHAPES: dict[str, tuple[Point, ...]] = {
    "circle": _ring(24, 0.92),
    "square": _ring(4, 1.16, turn=1 / 8),
    "triangle": _ring(3, 1.15, drop=0.2),
    "diamond": _ring(4, 1.0),
    "plus": _cross(0),
    "wedge": _ring(3, 1.15, turn=1 / 2, drop=-0.2),
    "star": _ring(10, 1.05, 0.5, drop=0.08),
    "cross": _cross(1 / 8),
}
_SHAPE_NAMES = tuple(SHAPES)


class ClassStyle(NamedTuple):
    """How one class is marked. A hollow marker is drawn as its outline only."""

    colour: str
    shape: str
    hollow: bool

    def outline(self, x: float, y: float, radius: float) -> list[Point]:
        """The marker as a polygon around a point."""
        return [(x + radius * dx, y + radius * dy) for dx, dy in SHAPES[self.shape]]


def class_style(index: int) -> ClassStyle:
    """The look of the class with this index. The first 112 all differ.

    Seven colours and eight shapes advance together. As 7 and 8 share no factor, it takes 56
    classes for a pair to come round again, and then it is hollow.
    """
    colours, shapes = len(CLASS_COLOURS), len(SHAPES)
    hollow = index // (colours * shapes) % 2 == 1
    return ClassStyle(CLASS_COLOURS[index % colours], _SHAPE_NAMES[index % shapes], hollow)


def rgb(colour: str) -> tuple[int, int, int]:
    """The red, green and blue of `#RRGGBB`, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def tint(colour: str, strength: float = 0.16, ground: str = CARD) -> str:
    """A pale version of a colour, on which text stays readable."""
    mixed = (round(g + strength * (c - g)) for c, g in zip(rgb(colour), rgb(ground), strict=True))
    return "#" + bytes(mixed).hex().upper()
