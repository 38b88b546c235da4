"""A small SVG writer. Whatever it is given as text stays text."""

import re
from collections.abc import Iterable
from unicodedata import combining, east_asian_width

from learning.figures.palette import GROUND, TEXT, ClassStyle, Point

FONT = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"

Attribute = str | float | None

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Text that is safe in an element or an attribute. What XML cannot hold becomes U+FFFD."""
    return _NOT_XML.sub("\ufffd", text).translate(_ENTITIES)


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


class Svg:
    """A picture, drawn back to front. Write `stroke_width=2` for `stroke-width="2"`.

    Every shape takes a `tooltip`, which viewers show on hover.
    """

    def __init__(self, width: float, height: float, title: str = "") -> None:
        self.width, self.height, self.title = width, height, title
        self._parts: list[str] = []
        self.rect(0, 0, width, height, fill=GROUND)

    def add(self, tag: str, text: str = "", /, **attributes: Attribute) -> None:
        """Any element. An attribute that is None is left out."""
        tooltip = attributes.pop("tooltip", None)
        written = "".join(
            f' {name.replace("_", "-")}="{escape(v) if isinstance(v, str) else number(v)}"'
            for name, v in attributes.items()
            if v is not None
        )
        inside = escape(text) + (f"<title>{escape(str(tooltip))}</title>" if tooltip else "")
        self._parts.append(f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>")

    def rect(self, x: float, y: float, width: float, height: float, **style: Attribute) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, **style)

    def circle(self, x: float, y: float, radius: float, **style: Attribute) -> None:
        self.add("circle", cx=x, cy=y, r=radius, **style)

    def line(self, points: Iterable[Point], **style: Attribute) -> None:
        rounded = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"}
        self.add("polyline", points=_points(points), **{**rounded, **style})

    def polygon(self, points: Iterable[Point], **style: Attribute) -> None:
        self.add("polygon", points=_points(points), **style)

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
        self.add("text", text, x=x, y=y + size * 0.35, font_size=size, text_anchor=anchor, **style)

    def marker(self, x: float, y: float, radius: float, style: ClassStyle) -> None:
        """A class's marker."""
        if style.hollow:
            outline = style.outline(x, y, radius * 0.9)
            self.polygon(outline, fill="none", stroke=style.colour, stroke_width=radius / 3.5)
        elif style.shape == "circle":
            self.circle(x, y, radius * 0.92, fill=style.colour)
        else:
            self.polygon(style.outline(x, y, radius), fill=style.colour)

    def opening(self) -> list[str]:
        width, height = number(self.width), number(self.height)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{FONT}" fill="{TEXT}">'
        )
        title = [f"<title>{escape(self.title)}</title>"] if self.title else []
        return [opening, *title]

    def drawn(self) -> list[str]:
        """Take out the elements so far, to write a large picture bit by bit after its `opening`."""
        parts, self._parts = self._parts, []
        return parts

    def __str__(self) -> str:
        return "\n".join([*self.opening(), *self._parts, "</svg>\n"])


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in points)
