"""A tree that always fits: each card is a bar as long as the trays below it.

So a card that splits evenly can be seen to, and a deep branch sticks out. In a box that is higher
than it is wide, the tree grows from left to right.
"""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil, sqrt

from game.ui.control import Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BLUSH, CAPTION, MINT, MUTED, RASPBERRY, TINY, S
from game.views.levels.specimen import specimen_sprite
from game.views.levels.tray_layout import TONES, Part
from game.views.sweet import feature_picture, is_pictured
from learning.trees.tree import Address

_LONGEST_SAMPLE, _DEEPEST_ROW = 110, 84
_SAMPLE_SIDES = (56, 44, 36, 28, 22, 17, 13, 10)  # few, so that their sprites are drawn once


class WholeTreeView:
    """Trays deeper than `limit` questions stand in a marked zone, which is labelled `beyond`."""

    def __init__(self, choose: Callable[[Address], object] | None) -> None:
        self._choose, self.beyond = choose, ""
        self.chooses = choose is not None
        self.limit: int | None = None
        self._root: Part | None = None
        self._selected: Address | None = None
        self._box = Box(0, 0, 0, 0)
        self._boxes: dict[Address, Box] = {}
        self._version = 0

    def show(self, root: Part, selected: Address | None, calm: bool) -> None:
        self._root, self._selected, self._version = root, selected, self._version + 1

    def update(self, seconds: float) -> bool:
        return False

    def box_of(self, address: Address) -> Box | None:
        return self._boxes.get(address)

    def part_at(self, x: float, y: float) -> Address | None:
        """The tray or card at a point; or for any other point in the view, the selected one."""
        found = (address for address, box in self._boxes.items() if box.contains(x, y))
        return next(found, self._selected) if self._box.contains(x, y) else None

    def build(
        self,
        ui: Screen,
        box: Box,
        path: Address | None = None,
        answers: Mapping[int, str] | None = None,
    ) -> None:
        """`path` is outlined from the root down, and samples with `answers` are tinted."""
        if self._root:
            state = box, self._version, self.limit, answers
            draw = partial(self._draw, ui, box, self._root, answers or {})
            ui.group("whole tree", state, draw, sealed=True, patient=True)
        for depth in range(len(path) + 1) if path is not None else ():
            if at := self._boxes.get((path or ())[:depth]):
                ui.rect(at, None, 6, MINT, 2)

    def _draw(self, ui: Screen, box: Box, root: Part, answers: Mapping[int, str]) -> None:
        self._box, room, parts = box, box.inset(S), list(root.parts())
        sideways = room.h > room.w * 0.8
        length, depth = (room.h, room.w) if sideways else (room.w, room.h)
        rows = max(len(part.address) for part in parts) + 1
        rows = rows if self.limit is None else max(rows, self.limit + 2)
        unit, row = min(length / _size(root), _LONGEST_SAMPLE), min(depth / rows, _DEEPEST_ROW)

        def at(along: float, extent: float, level: float, levels: float = 1) -> Box:
            down = (depth - rows * row) / 2 + level * row
            if sideways:
                return Box(room.x + down, room.y + along, levels * row, extent)
            return Box(room.x + along, room.y + down, extent, levels * row)

        def place(part: Part, along: float) -> None:
            self._boxes[part.address] = at(along, _size(part) * unit, len(part.address)).inset(1)
            for child in part.children:
                place(child, along)
                along += _size(child) * unit

        self._boxes = {}
        place(root, (length - _size(root) * unit) / 2)
        if self.limit is not None:
            self._zone(ui, at(0, length, self.limit + 1, rows - self.limit - 1).inset(0, 2))
        for part in parts:
            self._part(ui, part, answers)
        if chosen := self._selected is not None and self._boxes.get(self._selected):
            ui.rect(chosen.inset(-2), None, 8, RASPBERRY, 3)

    def _zone(self, ui: Screen, zone: Box) -> None:
        """Its words stand on the side of the yeses, where deep branches seldom are."""
        ui.rect(zone, AMBER_TINT, 8)
        style = TINY if zone.w < 200 else CAPTION
        for n, line in enumerate(ui.wrap(self.beyond, zone.w - S, style)):
            ui.text(line, zone.x + S / 2, zone.y + (n + 0.8) * style.line, style, AMBER)
        ui.describe(zone, self.beyond)

    def _part(self, ui: Screen, part: Part, answers: Mapping[int, str]) -> None:
        at, (fill, border, ink) = self._boxes[part.address], TONES[part.tone]
        ui.rect(at, fill, 6, border)
        press = partial(self._choose, part.address) if self._choose else None
        control = Control("option" if press else "img", part.label, at, f"Part {part.place}")
        control.value, control.press = part.contents, press
        control.on = part.address == self._selected
        ui.add(control)
        if part.answer and at.h >= 48:
            strip, at = at.cut_top(16)
            ui.text(part.answer, strip.cx, strip.cy + 2, TINY, MUTED, "centre", strip.w)
        if part.children:
            _question(ui, at, part, ink)
        elif part.samples:
            self._samples(ui, at, part, answers)

    def _samples(self, ui: Screen, at: Box, part: Part, answers: Mapping[int, str]) -> None:
        count = len(part.samples)
        across = max(1, min(count, round(sqrt(count * at.w / max(1, at.h)))))
        most = min(at.w / across, at.h / ceil(count / across))
        side = next((side for side in _SAMPLE_SIDES if side <= most), _SAMPLE_SIDES[-1])
        grid = at.centred(across * side, ceil(count / across) * side)
        for (key, thing), cell in zip(
            part.samples, grid.flow([side] * count, side, 0), strict=True
        ):
            if key in answers:
                ui.rect(cell, BLUSH, side / 4, RASPBERRY, 1.5)
            ui.sprite(specimen_sprite(ui, (side, side), thing, False), cell.cx, cell.cy)


def _question(ui: Screen, at: Box, part: Part, ink: str) -> None:
    """In words if they fit, and else as a picture, or a word on each line."""
    style = next((s for s in (CAPTION, TINY) if ui.width(part.title, s) + 4 < at.w), None)
    name, value = part.lead.lower(), part.title.removesuffix("?").lower()
    if style:
        ui.text(part.title, at.cx, at.cy, style, ink, "centre")
    elif is_pictured(name, value):
        feature_picture(ui, at.inset(2).fitted(), name, value)
    else:
        words = part.title.replace("≥ ", "≥").split()[: max(1, int(at.h // TINY.line))]
        for n, word in enumerate(words):
            y = at.cy + (n - (len(words) - 1) / 2) * TINY.line
            ui.text(word, at.cx, y, TINY, ink, "centre", at.w)


def _size(part: Part) -> int:
    return sum(map(_size, part.children)) or len(part.samples) or 1
