"""A tree whose leaves are trays. When a card is played, the samples hop to their new trays."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.motion import arc, clamp, ease, lerp
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    CAPTION,
    CARD,
    COCOA,
    LINE,
    MUTED,
    RADIUS,
    RASPBERRY,
    SMALL,
    TINY,
    TITLE,
    TOFFEE,
    TOUCH,
    M,
)
from game.views.classes import marker
from game.views.levels.specimen import specimen_sprite
from game.views.levels.tray_layout import FOOTER, TONES, Layout, Part, lay_out
from learning.trees.tree import Address

_SECONDS = 0.55
_FEW_PARTS = 9  # a larger tree glides without its answers, to save time
_FRESH = 3  # samples drawn at a new size in one frame, since each takes about a millisecond
_GUTTER = 16  # at a side where there is more to see, kept clear for its arrow
_Answers: TypeAlias = Mapping[int, str]


class TraysView:
    """A tree that does not fit can be dragged, and keeps the selected part in view."""

    def __init__(self, choose: Callable[[Address], object] | None) -> None:
        self._choose = choose
        self._root: Part | None = None
        self._selected: Address | None = None
        self._layout: Layout | None = None
        self._box = Box(0, 0, 0, 0)
        self._corner = (0.0, 0.0)  # of the layout, on screen
        self._aimed = False
        self._moved = 1.0
        self._origins: dict[Address | int, Box] = {}  # of parts and samples, as they set off
        self._places: dict[Address | int, Box] = {}  # in the last frame
        self._version = 0
        self._sizes: dict[int, tuple[float, float]] = {}  # at which each sample was last drawn
        self._behind = False  # some sample is not yet drawn at its size

    @property
    def chooses(self) -> bool:
        """The player may select a part."""
        return self._choose is not None

    def show(self, root: Part, selected: Address | None, calm: bool) -> None:
        if (root, selected) != (self._root, self._selected):
            self._layout = self._layout if root == self._root else None
            self._root, self._selected, self._aimed = root, selected, False
            self._origins, self._moved = self._places, float(calm or not self._places)
            self._version += 1

    def update(self, seconds: float) -> bool:
        moving, self._moved = self._moved < 1, min(1, self._moved + seconds / _SECONDS)
        self._version += self._behind
        behind, self._behind = self._behind, False
        return moving or behind

    def build(
        self, ui: Screen, box: Box, path: Address | None = None, answers: _Answers | None = None
    ) -> None:
        """`path` is lit from the root down. Samples with `answers` are ringed, or else tagged."""
        if self._root is None:
            return
        if new := self._layout is None or box != self._box:
            self._layout, self._box = lay_out(ui, self._root, box.w - 2 * M, box.h - 2 * M), box
            self._aimed = False
        state = box, self._version, self._moved, path, answers
        draw = partial(self._draw, ui, box, path, answers or {})
        ui.group("trays", state, draw, patient=new)

    def _draw(self, ui: Screen, box: Box, path: Address | None, answers: _Answers) -> None:
        assert self._root
        assert self._layout
        if not self._aimed:
            focus = self._layout.boxes.get(self._selected or (), self._layout.boxes[()])
            self._place(box.cx - focus.cx, box.cy - focus.cy)
            self._aimed = True
        parts, share = list(self._root.parts()), ease(self._moved * 1.7)
        self._places = {part.address: self._glided(part.address, share) for part in parts}
        still = box, self._corner, self._root, self._selected
        window = self._window(box)
        with ui.clipped(window):
            ui.group("tray controls", still, partial(self._controls, ui, parts))
            ui.group(
                "tray parts", (still, share, path), partial(self._parts, ui, parts, path, share < 1)
            )
            self._samples(ui, parts, answers)
        self._overflow(ui, box, window)

    def _parts(self, ui: Screen, parts: list[Part], path: Address | None, gliding: bool) -> None:
        for part in parts:
            self._edges(ui, part, path, answers=not gliding or len(parts) <= _FEW_PARTS)
        for part in parts:
            self._part(ui, part, path)
        tray = self._places[()]
        slot = Box.around(tray.cx, tray.y - 44, 84, 44)
        if len(parts) == 1 and self._choose and slot.y > self._box.y + 4:  # for the first card
            ui.rect(Box(slot.cx - 1, slot.bottom, 2, 18), TOFFEE)
            ui.rect(slot, BLUSH, RADIUS, RASPBERRY, 1.5)
            ui.text("?", slot.cx, slot.cy, TITLE, RASPBERRY, "centre")

    def box_of(self, address: Address) -> Box | None:
        return self._places.get(address)

    def part_at(self, x: float, y: float) -> Address | None:
        """The tray or card at a point; or for any other point on the table, the selected one."""
        if not self._box.contains(x, y):
            return None
        found = (key for key, box in self._places.items() if box.contains(x, y))
        return next((key for key in found if isinstance(key, tuple)), self._selected)

    @property
    def _tall(self) -> bool:
        return self._layout is not None and self._layout.h > self._box.h - 2 * M

    def _pan(self, dx: float, dy: float) -> None:
        self._place(self._corner[0] + dx, self._corner[1] + dy)

    def _place(self, x: float, y: float) -> None:
        assert self._layout
        room, (w, h, _, _) = self._box.inset(M), self._layout
        # A lone tray stands low, if that makes room for the first card's slot.
        bias = (
            0.85 if len(self._layout.boxes) == 1 and 64 < room.h - h < 140 and self._choose else 0.5
        )
        x = room.cx - w / 2 if w <= room.w else clamp(x, room.right - w, room.x)
        y = room.y + (room.h - h) * bias if h <= room.h else clamp(y, room.bottom - h, room.y)
        self._corner = x, y

    def _glided(self, address: Address, share: float) -> Box:
        assert self._layout
        goal = self._layout.boxes[address].moved(*self._corner)
        start = self._origins.get(address) or self._origins.get(address[:-1]) or goal
        x, y = lerp(start.cx, goal.cx, share), lerp(start.y, goal.y, share)
        return Box(x - goal.w / 2, y, goal.w, goal.h)

    def _edges(self, ui: Screen, part: Part, path: Address | None, answers: bool) -> None:
        at = self._places[part.address]
        for child in sorted(part.children, key=lambda child: _on(path, child.address)):
            below, lit = self._places[child.address], _on(path, child.address)
            if below.y - at.bottom < 20:
                continue
            colour, w = (RASPBERRY, 3) if lit else (LINE if child.tone == "out" else TOFFEE, 2)
            level = at.bottom + (below.y - at.bottom - 20) * 0.5
            left, right = sorted((at.cx, below.cx))
            ui.rect(Box(at.cx - w / 2, at.bottom, w, level - at.bottom), colour)
            ui.rect(Box(left - w / 2, level, right - left + w, w), colour)
            ui.rect(Box(below.cx - w / 2, level, w, below.y - level), colour)
            if not answers:
                continue
            ui.rect(Box.around(below.cx, below.y - 12, 8, 15), CARD)
            ink = RASPBERRY if lit else MUTED
            ui.text(child.answer, below.cx, below.y - 13, CAPTION, ink, "centre", below.w + 6)

    def _part(self, ui: Screen, part: Part, path: Address | None) -> None:
        at, chosen = self._places[part.address], part.address == self._selected
        fill, border, ink = TONES[part.tone]
        if _on(path, part.address):
            fill, border = BLUSH, RASPBERRY
        if chosen:
            ui.rect(at.inset(-4), None, RADIUS + 4, RASPBERRY, 3)
        if part.children:
            look = part.lead, part.title, fill, border
            ui.picture(at, ("tree card", *look), partial(_card, *look))
        else:
            ui.rect(at, fill, RADIUS, border, 1.5)
            lead, y = 18 * (part.mark is not None), at.bottom - FOOTER / 2 - 3
            title = "" if lead and ui.width(part.title, CAPTION) > at.w - 8 - lead else part.title
            x = at.cx - (lead + min(ui.width(title, CAPTION), at.w - 8 - lead)) / 2
            if part.mark is not None:
                marker(ui, x + 7, y, 15, part.mark)
            ui.text(title, x + lead, y, CAPTION, ink, most=at.w - 8 - lead)
        if part.note:
            tag = Box(at.right - 8, at.y - 8, ui.width(part.note, TINY) + 10, 18)
            ui.rect(tag, CARD, 9, TOFFEE)
            ui.text(part.note, tag.cx, tag.cy, TINY, COCOA, "centre")

    def _controls(self, ui: Screen, parts: list[Part]) -> None:
        """They stand where things will come to rest."""
        assert self._layout
        table = ui.add(Control(None, "Table top", self._box))
        table.drag = lambda drag: self._pan(drag.dx, drag.dy)
        table.scroll = lambda dx, dy: self._pan(-dx - dy * (not self._tall), -dy)
        for part in parts:
            at = self._layout.boxes[part.address].moved(*self._corner)
            press = partial(self._choose, part.address) if self._choose else None
            control = Control("option" if press else "img", part.label, at, f"Part {part.place}")
            control.value, control.tip = part.contents, part.title * (len(part.title) > 30)
            control.on, control.press = part.address == self._selected, press
            ui.add(control).reveal = partial(self._reveal, at)
            for key, thing in part.samples:
                at = self._layout.samples[key].moved(*self._corner)
                tip = "" if ui.input.held == "Table top" else thing.about
                ui.add(Control(None, f"Sample {key}", at, tip=tip, press=press))

    def _reveal(self, at: Box) -> None:
        if at.overlap(self._box) != at:
            self._pan(self._box.cx - at.cx, self._box.cy - at.cy)

    def _samples(self, ui: Screen, parts: list[Part], answers: _Answers) -> None:
        assert self._layout
        (left, top), moved = self._corner, self._moved
        fresh = behind = 0
        for part in parts:
            faded, lag = part.tone == "out", 0.5 / (len(part.samples) or 1)
            for n, (key, thing) in enumerate(part.samples):
                x, y, w, h = self._layout.samples[key]
                x, y = x + left, y + top
                if (share := moved * 1.5 - lag * n) < 1 and moved < 1:
                    x0, y0, w0, h0 = self._origins.get(key) or (x, self._box.y - h, w, h)
                    dx, dy, way = x0 - x + (w0 - w) / 2, y0 - y + (h0 - h) / 2, 1 - ease(share)
                    x, y = x + dx * way, y + dy * way - min(30, abs(dx) * 0.3) * arc(share)
                self._places[key] = at = Box(x, y, w, h)
                size = self._sizes.get(key)
                if size != (w, h):
                    if ui.affords(fresh, 1 if size else _FRESH, _FRESH):
                        fresh, size = fresh + 1, (w, h)
                        self._sizes[key] = size
                    else:
                        behind += 1
                answer = answers.get(key) if moved == 1 else None
                if answer == "":
                    ui.rect(at.inset(1), BLUSH, at.w * 0.25, RASPBERRY, 2)
                if size:
                    ui.sprite(specimen_sprite(ui, size, thing, faded), x + w / 2, y + h / 2)
                if answer:
                    tag = Box.around(at.cx, at.y + 10, min(at.w, ui.width(answer, SMALL) + 12), 20)
                    ui.rect(tag, RASPBERRY, 10)
                    ui.text(answer, tag.cx, tag.cy, SMALL, CARD, "centre", tag.w - 2)
        self._behind = behind > 0

    def _window(self, box: Box) -> Box:
        """The box, less its gutters."""
        assert self._layout
        whole = Box(*self._corner, self._layout.w, self._layout.h)
        left, right = _GUTTER * (whole.x < box.x), _GUTTER * (whole.right > box.right)
        top, bottom = _GUTTER * (whole.y < box.y), _GUTTER * (whole.bottom > box.bottom)
        return Box(box.x + left, box.y + top, box.w - left - right, box.h - top - bottom)

    def _overflow(self, ui: Screen, box: Box, window: Box) -> None:
        """An arrow in each gutter."""
        half, thick = _GUTTER / 2, _GUTTER - 2
        for gutter, icon, x, y, size in (
            (window.x - box.x, "left", box.x + half, box.cy, (thick, TOUCH)),
            (box.right - window.right, "right", box.right - half, box.cy, (thick, TOUCH)),
            (window.y - box.y, "up", box.cx, box.y + half, (TOUCH, thick)),
            (box.bottom - window.bottom, "down", box.cx, box.bottom - half, (TOUCH, thick)),
        ):
            if gutter > half:
                ui.rect(Box.around(x, y, *size), MUTED, thick / 2)
                ui.icon(icon, x, y, CARD, 16)
                step = partial(self._pan, (box.cx - x) * 1.2, (box.cy - y) * 1.2)
                ui.add(Control(None, f"More {icon}", Box.around(x, y, TOUCH), press=step))


def _card(lead: str, title: str, fill: str, border: str, ui: Canvas, box: Box) -> None:
    ui.rect(box, fill, RADIUS, border, 1.5)
    ui.text(lead, box.cx, box.cy - 9, SMALL, COCOA, "centre", box.w - 8)
    ui.text(title, box.cx, box.cy + 8 * bool(lead), CAPTION, COCOA, "centre", box.w - 8)


def _on(path: Address | None, address: Address) -> bool:
    return path is not None and path[: len(address)] == address
