"""A tree whose leaves are trays. When a card is played, the samples hop to their new trays."""

from collections.abc import Callable
from functools import partial

from game.ui.control import Control
from game.ui.layout import Box
from game.ui.motion import arc, clamp, ease, lerp
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BLUSH,
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    LINE,
    MINT,
    MINT_TINT,
    MUTED,
    RADIUS,
    RASPBERRY,
    SMALL,
    TINY,
    TOFFEE,
    M,
    mix,
)
from game.views.classes import marker
from game.views.levels.specimen import specimen
from game.views.levels.tray_layout import FOOTER, Layout, Part, Tone, lay_out
from learning.trees.tree import Address

_SECONDS = 0.55
_TONES: dict[Tone, tuple[str, str, str]] = {  # fill, border, ink
    "card": (COCOA, COCOA, CARD),
    "tidy": (mix(MINT_TINT, CARD, 0.35), mix(MINT, CARD, 0.55), MINT),
    "mixed": (mix(AMBER_TINT, CARD, 0.45), mix(AMBER, CARD, 0.55), AMBER),
    "plain": (CREAM, TOFFEE, COCOA),
    "out": (CARD, LINE, MUTED),
}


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
        return moving

    def build(
        self, ui: Screen, box: Box, path: Address | None = None, ringed: tuple[int, ...] = ()
    ) -> None:
        """`path` is lit from the root down, and some samples may be `ringed`."""
        state = box, self._version, self._moved, path, ringed
        ui.group("trays", state, partial(self._draw, ui, box, path, ringed))

    def _draw(self, ui: Screen, box: Box, path: Address | None, ringed: tuple[int, ...]) -> None:
        if self._root is None:
            return
        if self._layout is None or box != self._box:
            self._layout, self._box = lay_out(ui, self._root, box.w - 2 * M, box.h - 2 * M), box
            self._aimed = False
        if not self._aimed:
            focus = self._layout.boxes.get(self._selected or (), self._layout.boxes[()])
            self._place(box.cx - focus.cx, box.cy - focus.cy)
            self._aimed = True
        table = ui.add(Control(None, "Table top", box))
        table.drag = lambda drag: self._pan(drag.dx, drag.dy)
        table.scroll = lambda dx, dy: self._pan(-dx - dy * (not self._tall), -dy)
        parts, self._places = list(self._root.parts()), {}
        for part in parts:
            self._places[part.address] = self._glided(part.address)
        with ui.clipped(box):
            for part in parts:
                self._edges(ui, part, path)
            for part in parts:
                self._part(ui, part, path)
            for part in parts:
                self._samples(ui, part, ringed)
        self._overflow(ui, box)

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
        x = room.cx - w / 2 if w <= room.w else clamp(x, room.right - w, room.x)
        y = room.y + (room.h - h) * 0.4 if h <= room.h else clamp(y, room.bottom - h, room.y)
        self._corner = x, y

    def _glided(self, address: Address) -> Box:
        assert self._layout
        goal = self._layout.boxes[address].moved(*self._corner)
        start = self._origins.get(address) or self._origins.get(address[:-1]) or goal
        share = ease(self._moved * 1.7)
        return Box.around(lerp(start.cx, goal.cx, share), 0, goal.w)._replace(
            y=lerp(start.y, goal.y, share), h=goal.h
        )

    def _edges(self, ui: Screen, part: Part, path: Address | None) -> None:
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
            ui.rect(Box.around(below.cx, below.y - 12, 8, 15), CARD)
            ink = RASPBERRY if lit else MUTED
            ui.text(child.answer, below.cx, below.y - 13, CAPTION, ink, "centre", below.w + 6)

    def _part(self, ui: Screen, part: Part, path: Address | None) -> None:
        at, chosen = self._places[part.address], part.address == self._selected
        fill, border, ink = _TONES[part.tone]
        if _on(path, part.address):
            fill, border = RASPBERRY if part.children else BLUSH, RASPBERRY
        if chosen:
            ui.rect(at.inset(-4), None, RADIUS + 4, RASPBERRY, 3)
        ui.rect(at, fill, RADIUS, border, 1.5)
        if part.children:
            ui.text(part.lead, at.cx, at.cy - 9, SMALL, ink, "centre", at.w - 8)
            ui.text(
                part.title, at.cx, at.cy + 8 * bool(part.lead), CAPTION, ink, "centre", at.w - 8
            )
        else:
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
        name = "Card" if part.children else "Tray"
        where = ".".join(str(branch + 1) for branch in part.address) or "top"
        words = " ".join(filter(None, (part.lead, part.title, part.note)))
        held = "; ".join(thing.about for _, thing in part.samples)
        label = f"{name} {where}: {part.answer + ', ' if part.answer else ''}{words}"
        control = Control("option" if self._choose else "img", label, at, f"Part {where}", held)
        control.on, control.reveal = chosen, partial(self._reveal, at)
        control.press = partial(self._choose, part.address) if self._choose else None
        ui.add(control)

    def _reveal(self, at: Box) -> None:
        if at.overlap(self._box) != at:
            self._pan(self._box.cx - at.cx, self._box.cy - at.cy)

    def _samples(self, ui: Screen, part: Part, ringed: tuple[int, ...]) -> None:
        assert self._layout
        for n, (key, thing) in enumerate(part.samples):
            at = goal = self._layout.samples[key].moved(*self._corner)
            if self._moved < 1:
                start = self._origins.get(key) or goal._replace(y=self._box.y - goal.h)
                share = clamp(self._moved * 1.5 - 0.5 * n / len(part.samples))
                hop = min(30, abs(start.cx - goal.cx) * 0.3) * arc(share)
                x, y = lerp(start.cx, goal.cx, ease(share)), lerp(start.cy, goal.cy, ease(share))
                at = Box.around(x, y - hop, goal.w, goal.h)
            self._places[key] = at
            if key in ringed and self._moved == 1:
                ui.rect(at.inset(1), BLUSH, at.w * 0.25, RASPBERRY, 2)
            specimen(ui, at, thing, part.tone == "out")
            if self._moved == 1:
                press = partial(self._choose, part.address) if self._choose else None
                ui.add(
                    Control(
                        None,
                        f"Sample {key}",
                        at,
                        tip="" if ui.input.held else thing.about,
                        press=press,
                    )
                )

    def _overflow(self, ui: Screen, box: Box) -> None:
        """An arrow on each side where there is more to see."""
        assert self._layout
        whole = Box(*self._corner, self._layout.w, self._layout.h)
        for hidden, icon, x, y in (
            (whole.x < box.x, "left", box.x + 12, box.cy),
            (whole.right > box.right, "right", box.right - 12, box.cy),
            (whole.y < box.y, "up", box.cx, box.y + 12),
            (whole.bottom > box.bottom, "down", box.cx, box.bottom - 12),
        ):
            if hidden:
                ui.circle(x, y, 11, CARD, TOFFEE)
                ui.icon(icon, x, y, COCOA, 16)
                step = partial(self._pan, (box.cx - x) * 1.2, (box.cy - y) * 1.2)
                ui.add(Control(None, f"More {icon}", Box.around(x, y, 32), press=step))


def _on(path: Address | None, address: Address) -> bool:
    return path is not None and path[: len(address)] == address
