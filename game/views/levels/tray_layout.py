"""Where a tree's cards and trays stand, and each sample in its tray."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal, NamedTuple, TypeAlias

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    LINE,
    MINT,
    MINT_TINT,
    MUTED,
    SMALL,
    TOFFEE,
    mix,
)
from game.views.levels.specimen import CAPTION_HEIGHT, Specimen
from learning.trees.tree import Address

Tone: TypeAlias = Literal["card", "tidy", "mixed", "plain", "out"]

TONES: dict[Tone, tuple[str, str, str]] = {  # fill, border, ink
    "card": (CREAM, TOFFEE, COCOA),
    "tidy": (mix(MINT_TINT, CARD, 0.35), mix(MINT, CARD, 0.55), MINT),
    "mixed": (mix(AMBER_TINT, CARD, 0.45), mix(AMBER, CARD, 0.55), AMBER),
    "plain": (CREAM, TOFFEE, COCOA),
    "out": (CARD, LINE, MUTED),
}
FOOTER = 22
_CARD, _PADDING, _GAP = 44, 5, 8
_SIDES = (128, 96, 80, 66, 56, 48, 40, 34)  # of a sample, in order of preference


@dataclass(frozen=True)
class Part:
    """A card with parts below it, or a tray of samples."""

    address: Address
    tone: Tone
    title: str
    lead: str = ""  # a card's first line: its column
    answer: str = ""  # that leads here
    mark: int | None = None  # the class that a tray goes to
    note: str = ""
    samples: Sequence[tuple[int, Specimen]] = ()
    children: Sequence["Part"] = ()

    @property
    def place(self) -> str:
        return ".".join(str(branch + 1) for branch in self.address) or "top"

    @property
    def label(self) -> str:
        """What a screen reader calls it."""
        words = " ".join(filter(None, (self.lead, self.title, self.note)))
        answer = f"{self.answer}, " if self.answer else ""
        return f"{'Card' if self.children else 'Tray'} {self.place}: {answer}{words}"

    @property
    def contents(self) -> str:
        return "; ".join(thing.about for _, thing in self.samples)

    def parts(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.parts()


class Layout(NamedTuple):
    w: float
    h: float
    boxes: dict[Address, Box]
    samples: dict[int, Box]


def lay_out(ui: Canvas, root: Part, w: float, h: float) -> Layout:
    """With the largest samples that fit; or else small, and as near to fitting as can be."""
    parts = list(root.parts())
    named, terse = ({p.address: _least_width(ui, p, t) for p in parts} for t in (False, True))
    captions = any(thing.caption for part in parts for _, thing in part.samples)
    trays = [part for part in parts if not part.children]
    count = sum(len(part.samples) for part in trays)
    sides = [s for s in _SIDES if len(trays) * (s + 2 * _PADDING) <= w and count * s * s <= w * h]
    # Placing is slow, so first see whether the trays could fit at all.
    if sum(named[tray.address] + _GAP for tray in trays) - _GAP > w:
        sides = []
    deepest = max(len(tray.address) for tray in trays)
    sizes = [*((side, named) for side in sides), (40, terse), (34, terse)]
    tried = []
    for side, least in sizes:
        cell = side, side + CAPTION_HEIGHT * captions
        for flatness, drop in ((2.2, 44), (1, 36), (4, 28), (0.35, 28), (1, 28)):
            if least is named and deepest * (_CARD + drop) + cell[1] + 2 * _PADDING > h:
                continue
            placer = _Placer(least, cell, flatness, drop)
            width, height = placer.place(root, 0, 0), placer.height
            tried.append((max(width / max(w, 1), height / max(h, 1)), placer, width))
            if width <= w and height <= h:
                return placer.layout(root, width)
    _, placer, width = min(tried[-10:], key=lambda entry: entry[0])
    return placer.layout(root, width)


def _least_width(ui: Canvas, part: Part, terse: bool) -> float:
    """A tray with a marker can do without its name."""
    title = "" if terse and part.mark is not None else part.title
    words = max(ui.width(title, CAPTION), ui.width(part.lead, SMALL))
    extras = 20 if part.children else 12 + 18 * (part.mark is not None)
    return min(260, max(44, words + extras, ui.width(part.answer, CAPTION) + 10))


class _Placer:
    """Every tray has a column of its own, since trays differ in height."""

    def __init__(
        self, least: dict[Address, float], cell: tuple[float, float], flatness: float, drop: float
    ) -> None:
        self._least, self._cell, self._flatness, self._drop = least, cell, flatness, drop
        self._places: dict[Address, tuple[float, float, float, float]] = {}
        self.height = 0.0

    def place(self, part: Part, left: float, top: float) -> float:
        """Place a part and all below it, and give the width that they take."""
        least, places = self._least[part.address], self._places
        if not part.children:
            columns, rows = self._grid(part)
            w = max(least, columns * self._cell[0] + 2 * _PADDING)
            h = rows * self._cell[1] + 2 * _PADDING + (FOOTER if part.title else 0)
            places[part.address] = left, top, w, h
            self.height = max(self.height, top + h)
            return w
        x = left
        for child in part.children:
            x += self.place(child, x, top + _CARD + self._drop) + _GAP
        first, last = places[part.children[0].address], places[part.children[-1].address]
        own = max(left, (first[0] + first[2] / 2 + last[0] + last[2] / 2 - least) / 2)
        places[part.address] = own, top, least, _CARD
        return max(x - _GAP, own + least) - left

    def layout(self, root: Part, width: float) -> Layout:
        boxes = {address: Box(*place) for address, place in self._places.items()}
        (w, h), samples = self._cell, {}
        for part in root.parts():
            tray, columns = boxes[part.address], self._grid(part)[0]
            for n, (key, _) in enumerate(part.samples):
                row, column = divmod(n, columns)
                in_row = min(columns, len(part.samples) - row * columns)
                x = tray.cx + (column - in_row / 2) * w
                samples[key] = Box(x, tray.y + _PADDING + row * h, w, h)
        return Layout(width, self.height, boxes, samples)

    def _grid(self, part: Part) -> tuple[int, int]:
        count = max(1, len(part.samples))
        room = int((self._least[part.address] - 2 * _PADDING) // self._cell[0])
        rows = ceil(count / max(1, room, round(sqrt(count * self._flatness))))
        return ceil(count / rows), rows
