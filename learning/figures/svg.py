"""A figure as a list of shapes, and as SVG. Whatever it is given as text stays text.

`learning.handouts.tikz` draws the same shapes in LaTeX, and `game.views.figure` as pixels.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import combining, east_asian_width

from learning.figures.palette import PAPER, TEXT, ClassStyle, Point

FONT = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"

DROP = 0.35  # from the middle of a line of text to its baseline, as a share of its size

Attribute = str | float | None

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Text that is safe in an element or an attribute. What XML cannot hold becomes U+FFFD."""
    return _NOT_XML.sub("\ufffd", text).translate(_ENTITIES)


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").rstrip(".")


def text_width(text: str, size: float) -> float:
    """A generous guess at the room that text needs, as the viewer chooses the font."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " ijlft.,:;'!|()[]/-Ir":
        return 0.34
    if letter in "mwMW%@…" or east_asian_width(letter) in "WF":
        return 0.95 if letter.isascii() else 1.05
    if combining(letter):
        return 0.0
    return 0.72 if letter.isupper() else 0.58


def shorten(text: str, size: float, room: float) -> str:
    """The text on one line, cut with an ellipsis if it needs more than the room."""
    text = " ".join(text[:400].split())
    if text_width(text, size) <= room:
        return text
    used = text_width("…", size)
    for count, letter in enumerate(text):
        used += text_width(letter, size)
        if used > room:
            return text[:count].rstrip() + "…"
    return text


class Shape(NamedTuple):
    """An SVG element. Those of lines, curves and polygons have `points`."""

    tag: str
    style: dict[str, Any]  # its other attributes, and its tooltip
    text: str = ""
    points: tuple[Point, ...] = ()

    def __str__(self) -> str:
        style, points = dict(self.style), [f"{number(x)},{number(y)}" for x, y in self.points]
        tooltip = style.pop("tooltip", None)
        if self.tag == "path" and points:
            style["d"] = f"M{points[0]}C{' '.join(points[1:])}"
        elif points:
            style["points"] = " ".join(points)
        start = self.tag + "".join(
            f' {name.replace("_", "-")}="{escape(v) if isinstance(v, str) else number(v)}"'
            for name, v in style.items()
        )
        inside = escape(self.text) + (f"<title>{escape(str(tooltip))}</title>" if tooltip else "")
        return f"<{start}>{inside}</{self.tag}>" if inside else f"<{start}/>"

    @property
    def bold(self) -> bool:
        return str(self.style.get("font_weight")) in ("600", "700", "bold")


class Svg:
    """A picture on white, drawn back to front. Write `stroke_width=2` for `stroke-width="2"`.

    Every shape takes a `tooltip`, which viewers show on hover. An attribute that is None is left
    out. `str` gives the file.
    """

    def __init__(self, width: float, height: float, title: str = "") -> None:
        self.width, self.height, self.title = width, height, title
        self.shapes: list[Shape] = []

    def add(
        self, tag: str, text: str = "", points: Iterable[Point] = (), /, **attributes: Attribute
    ) -> None:
        style = {name: value for name, value in attributes.items() if value is not None}
        self.shapes.append(Shape(tag, style, text, tuple(points)))

    def rect(self, x: float, y: float, width: float, height: float, **style: Attribute) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, **style)

    def circle(self, x: float, y: float, radius: float, **style: Attribute) -> None:
        self.add("circle", cx=x, cy=y, r=radius, **style)

    def line(self, points: Iterable[Point], **style: Attribute) -> None:
        rounded = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"}
        self.add("polyline", "", points, **{**rounded, **style})

    def curve(self, points: tuple[Point, Point, Point, Point], **style: Attribute) -> None:
        """A Bézier curve: its start, two control points and its end."""
        self.add("path", "", points, fill="none", **style)

    def polygon(self, points: Iterable[Point], **style: Attribute) -> None:
        self.add("polygon", "", points, **style)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        anchor: str = "start",
        **style: Attribute,
    ) -> None:
        """One line, centred on `y`. Its start, middle or end is at `x`."""
        self.add("text", text, x=x, y=y + size * DROP, font_size=size, text_anchor=anchor, **style)

    def marker(self, x: float, y: float, radius: float, style: ClassStyle) -> None:
        """A class's marker."""
        if style.hollow:
            outline = style.outline(x, y, radius * 0.9)
            self.polygon(outline, fill="none", stroke=style.colour, stroke_width=radius / 3.5)
        elif style.shape == "circle":
            self.circle(x, y, radius * 0.92, fill=style.colour)
        else:
            self.polygon(style.outline(x, y, radius), fill=style.colour)

    def lines(self) -> Iterator[str]:
        """The file, line by line."""
        width, height = number(self.width), number(self.height)
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{FONT}" fill="{TEXT}">'
        )
        if self.title:
            yield f"<title>{escape(self.title)}</title>"
        yield f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        yield from map(str, self.shapes)
        yield "</svg>"

    def __str__(self) -> str:
        return "\n".join(self.lines()) + "\n"
