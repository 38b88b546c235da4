"""Boxes, in CSS pixels, and ways to divide them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(x: float, y: float, w: float, h: float | None = None) -> "Box":
        """A box centred on a point; a square if it is given one side."""
        h = w if h is None else h
        return _box((x - w / 2, y - h / 2, w, h))

    @property
    def right(self) -> float:
        return self[0] + self[2]

    @property
    def bottom(self) -> float:
        return self[1] + self[3]

    @property
    def cx(self) -> float:
        return self[0] + self[2] / 2

    @property
    def cy(self) -> float:
        return self[1] + self[3] / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def overlap(self, other: "Box") -> "Box":
        """The part that both cover, which may have no size."""
        (x1, y1, w1, h1), (x2, y2, w2, h2) = self, other
        if x2 <= x1 and y2 <= y1 and x1 + w1 <= x2 + w2 and y1 + h1 <= y2 + h2:
            return self
        x, y = max(x1, x2), max(y1, y2)
        return Box(x, y, max(0, min(x1 + w1, x2 + w2) - x), max(0, min(y1 + h1, y2 + h2) - y))

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        x, y, w, h = self
        w, h = w - 2 * dx, h - 2 * dy
        return _box((x + dx, y + dy, w if w > 0 else 0, h if h > 0 else 0))

    def moved(self, dx: float, dy: float) -> "Box":
        x, y, w, h = self
        return _box((x + dx, y + dy, w, h))

    def centred(self, w: float, h: float | None = None) -> "Box":
        x, y, wide, high = self
        return Box.around(x + wide / 2, y + high / 2, w, h)

    def fitted(self, aspect: float = 1) -> "Box":
        """The largest centred box that is `aspect` times as wide as it is high."""
        w = min(self.w, self.h * aspect)
        return self.centred(w, w / aspect)

    # Each cut gives the piece, then the rest.

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, whole = self
        return _box((x, y, w, h)), _box((x, y + h + gap, w, max(0, whole - h - gap)))

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, whole = self
        return _box((x, y + whole - h, w, h)), _box((x, y, w, max(0, whole - h - gap)))

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return _box((x, y, w, h)), _box((x + w + gap, y, max(0, whole - w - gap), h))

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return _box((x + whole - w, y, w, h)), _box((x, y, max(0, whole - w - gap), h))

    def columns(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """So many equal columns, or one for each weight."""
        return [Box(x, self.y, w, self.h) for x, w in _shares(self.x, self.w, weights, gap)]

    def rows(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        return [Box(self.x, y, self.w, h) for y, h in _shares(self.y, self.h, weights, gap)]

    def flow(self, widths: Sequence[float], h: float, gap: float) -> list["Box"]:
        """Boxes of these widths, set like words in a paragraph. They may pass the bottom."""
        left, y, room, _ = self
        boxes, x = [], left
        for w in widths:
            if x > left and x + w > left + room + 0.5:
                x, y = left, y + h + gap
            boxes.append(_box((x, y, w if w < room else room, h)))
            x += w + gap
        return boxes


# Thousands of boxes are made in a frame, and this way runs no Python.
_box: Callable[[tuple[float, float, float, float]], Box] = partial(tuple.__new__, Box)


class Stack:
    """Hands out rows from the top of a box downwards, past its bottom if need be."""

    def __init__(self, box: Box, gap: float = 8) -> None:
        self.box, self.gap, self.y = box, gap, box.y

    @property
    def rest(self) -> Box:
        return Box(self.box.x, self.y, self.box.w, max(0, self.box.bottom - self.y))

    @property
    def used(self) -> float:
        return max(0, self.y - self.gap - self.box.y)

    def take(self, h: float) -> Box:
        row = _box((self.box.x, self.y, self.box.w, h))
        self.y += h + self.gap
        return row

    def flow(self, widths: Sequence[float], h: float) -> list[Box]:
        boxes = self.rest.flow(widths, h, self.gap)
        if boxes:
            self.take(boxes[-1].bottom - self.y)
        return boxes


def _shares(
    start: float, length: float, weights: int | Sequence[float], gap: float
) -> list[tuple[float, float]]:
    weights = [1] * weights if isinstance(weights, int) else weights
    unit = max(0, length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    shares = []
    for weight in weights:
        shares.append((start, weight * unit))
        start += weight * unit + gap
    return shares
