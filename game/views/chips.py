"""Examples as chips under a tree's leaves, which flow down the branches when a node is split.

A node with too many rows for chips gets a bar.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple, TypeAlias

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp, ease, lerp
from game.views.classes import class_bar, marker
from game.views.tree.plan import Card
from learning.tables.table import Value

Point: TypeAlias = tuple[float, float]

MOST_CHIPS = 40  # on one card
_MOST_TRAYS = 24
_STAGGER = 0.35  # of the flow, between the first chip's start and the last's


def draw_chips(
    ui: Canvas,
    shown: Mapping[Card, Box],
    indexes: Mapping[Value, int],
    cards_have_bars: bool,
    source: Card | None = None,
    share: float = 1,
) -> None:
    """Chips for each leaf among a tree's cards. Those of `source` are `share` of the way down."""
    leaves = [(c, at) for c, at in shown.items() if not c.children and at.w > 50 and c.node.counts]
    if cards_have_bars and len(leaves) > _MOST_TRAYS:
        return
    above = shown.get(source) if source and share < 1 else None
    starts: dict[int, list[Point]] = {}
    if source and above and (tray := _tray(source, above, indexes)):
        for index, place in tray.places(tray.under(above)):
            starts.setdefault(index, []).append(place)
    for card, at in leaves:
        if card.folded:
            continue
        tray, flowing = _tray(card, at, indexes), above if card.parent is source else None
        if not tray:
            bar = Box.around(at.cx, at.bottom + 1, at.w - 16, 8)
            if flowing:
                route = _route((flowing.cx, flowing.bottom), flowing, at, (bar.cx, bar.cy))
                bar = Box.around(*_along(route, share), bar.w, bar.h)
            if flowing or not cards_have_bars:
                class_bar(ui, bar, card.node.counts, indexes)
        elif not flowing:
            ui.picture(tray.under(at), tray, tray.draw)
        else:
            for number, (index, end) in enumerate(tray.places(tray.under(at))):
                start = starts[index].pop() if starts.get(index) else (flowing.cx, flowing.bottom)
                late = _STAGGER * number / card.node.size
                x, y = _along(_route(start, flowing, at, end), (share - late) / (1 - _STAGGER))
                marker(ui, x, y, tray.size - 1, index)


class _Tray(NamedTuple):
    """A node's chips, in lines. Equal trays look alike."""

    chips: tuple[int, ...]  # each one's class
    size: int
    across: int

    def under(self, card: Box) -> Box:
        w, h = self.across * self.size, ceil(len(self.chips) / self.across) * self.size
        return Box(card.cx - w / 2, card.bottom + 4 - self.size / 2 + 10 * (w > card.w + 2), w, h)

    def places(self, box: Box) -> Iterator[tuple[int, Point]]:
        for number, index in enumerate(self.chips):
            line, place = divmod(number, self.across)
            here = min(self.across, len(self.chips) - line * self.across)
            x = box.cx + (place - (here - 1) / 2) * self.size
            yield index, (x, box.y + (line + 0.5) * self.size)

    def draw(self, ui: Canvas, box: Box) -> None:
        for index, (x, y) in self.places(box):
            marker(ui, x, y, self.size - 1, index)


def _tray(card: Card, at: Box, indexes: Mapping[Value, int]) -> _Tray | None:
    """None if the node has no rows, or they do not fit."""
    total = card.node.size
    if not 0 < total <= MOST_CHIPS or at.w < 20:
        return None
    width = at.w + 2 if card.parent else max(at.w, 230)
    sizes = (17, 14, 11) if at.h > 44 else (14, 11)
    size = next((s for s in sizes if total * s <= width), 0)
    size = size or next((s for s in sizes if ceil(total / (width // s)) * s <= 35), 0)
    if not size:
        return None
    chips = [indexes.get(label, 0) for label, n in card.node.counts.items() for _ in range(n)]
    return _Tray(tuple(chips), size, ceil(total / ceil(total / (width // size))))


def _route(start: Point, above: Box, below: Box, end: Point) -> list[Point]:
    """Along the branch, and through the card that it leads to."""
    level = above.bottom + max(0, below.y - above.bottom) * 0.28
    return [start, (above.cx, level), (below.cx, level), (below.cx, below.cy), end]


def _along(route: list[Point], share: float) -> Point:
    left = ease(share) * sum(dist(a, b) for a, b in pairwise(route))
    for a, b in pairwise(route):
        if left <= (length := dist(a, b)) and length:
            part = clamp(left / length)
            return lerp(a[0], b[0], part), lerp(a[1], b[1], part)
        left -= length
    return route[-1]
