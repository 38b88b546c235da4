"""Examples as chips under a tree's leaves, which flow down the branches when a node is split.

A node gets a bar if it has too many rows for chips, or they would hang over a neighbour's branch.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, dist
from typing import NamedTuple, TypeAlias

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import ease
from game.views.classes import class_bar, marker_sprite
from game.views.tree.branches import LEVEL
from game.views.tree.plan import Card
from learning.tables.table import Value

Point: TypeAlias = tuple[float, float]
_Fork: TypeAlias = tuple[int, float, float]  # its card's depth, and its ends at a zoom of 1

MOST_CHIPS = 40  # on one card
_MOST_TRAYS = 24
_STAGGER = 0.35  # of the flow, between the first chip's start and the last's


def draw_chips(
    ui: Canvas,
    shown: Mapping[Card, Box],
    indexes: Mapping[Value, int],
    cards_have_bars: bool,
    headroom: float,
    source: Card | None = None,
    share: float = 1,
) -> None:
    """Chips for each leaf among a tree's cards, whose rows are `headroom` apart.

    Those of `source` are `share` of the way down.
    """
    room = int(headroom * LEVEL) - 2  # under a card, before a neighbour's line may pass
    large = [(card, at) for card, at in shown.items() if at.w > 50 and at.h >= 26]
    leaves = [(card, at) for card, at in large if not card.children and card.node.counts]
    if cards_have_bars and len(leaves) > _MOST_TRAYS:
        return
    above = shown.get(source) if source and share < 1 else None
    starts: dict[int, list[Point]] = {}
    if source and above and (tray := _tray(source, above, indexes, room)):
        for index, place in tray.places(tray.under(above)):
            starts.setdefault(index, []).append(place)
    forks: list[_Fork] | None = None
    for card, at in leaves:
        if card.folded:
            continue
        tray, flowing = _tray(card, at, indexes, room), above if card.parent is source else None
        if tray and tray.across < len(tray.chips):
            forks = _forks(shown) if forks is None else forks
            tray = None if _over_a_branch(card, forks) else tray
        if not tray:
            bar = Box.around(at.cx, at.bottom + 1, at.w - 16, 8)
            if flowing:
                route = [(flowing.cx, flowing.bottom), *_way(flowing, at), (bar.cx, bar.cy)]
                bar = Box.around(*_along(route, share), bar.w, bar.h)
            if flowing or not cards_have_bars:
                class_bar(ui, bar, card.node.counts, indexes)
        elif not flowing:
            ui.picture(tray.under(at), tray, tray.draw)
        else:
            sprites = tray.sprites(ui)
            way, source_end = _way(flowing, at), (flowing.cx, flowing.bottom)
            for number, (index, end) in enumerate(tray.places(tray.under(at))):
                start = starts[index].pop() if starts.get(index) else source_end
                late = _STAGGER * number / len(tray.chips)
                x, y = _along([start, *way, end], (share - late) / (1 - _STAGGER))
                ui.sprite(sprites[index], x, y)


class _Tray(NamedTuple):
    """A node's chips, in lines. Nodes with equal counts look alike."""

    chips: tuple[int, ...]  # each one's class
    size: int
    across: int
    drop: float  # from the card's lower edge to the middle of the first line

    def under(self, card: Box) -> Box:
        w, h = self.across * self.size, ceil(len(self.chips) / self.across) * self.size
        return Box(
            card.cx - w / 2, card.bottom + self.drop - self.size / 2 + 10 * (w > card.w + 2), w, h
        )

    def places(self, box: Box) -> Iterator[tuple[int, Point]]:
        (chips, size, across, _), middle, top = self, box.cx, box.y
        for first in range(0, len(chips), across):
            line, y = chips[first : first + across], top + (first // across + 0.5) * size
            for place, index in enumerate(line):
                yield index, (middle + (place - (len(line) - 1) / 2) * size, y)

    def sprites(self, ui: Canvas) -> dict[int, pygame.Surface]:
        return {index: marker_sprite(ui, self.size - 1, index) for index in {*self.chips}}

    def draw(self, ui: Canvas, box: Box) -> None:
        sprites = self.sprites(ui)
        for index, (x, y) in self.places(box):
            ui.sprite(sprites[index], x, y)


def _tray(card: Card, at: Box, indexes: Mapping[Value, int], room: int) -> _Tray | None:
    """None if the node has no classes to show, or they do not fit."""
    if not card.node.counts or card.node.size > MOST_CHIPS or at.w < 20:
        return None
    counts = tuple([(indexes.get(label, 0), n) for label, n in card.node.counts.items()])
    return _packed(
        counts, int(at.w + 2 if card.parent else max(at.w, 230)), at.h > 44, min(room, 13)
    )


@lru_cache(maxsize=512)
def _packed(
    counts: tuple[tuple[int, int], ...], width: int, large: bool, room: int
) -> _Tray | None:
    chips = tuple(index for index, count in counts for _ in range(count))
    total, sizes = len(chips), (17, 14, 11) if large else (14, 11) if room > 8 else (11,)
    size = next((s for s in sizes if total * s <= width), 0)
    size = size or next((s for s in sizes if ceil(total / (width // s)) * s <= 35), 0)
    if not size:
        return None
    lines = ceil(total / (width // size))
    return _Tray(chips, size, ceil(total / lines), max(-1, min(4, room - size / 2)))


def _forks(shown: Mapping[Card, Box]) -> list[_Fork]:
    """Those that start from a card in view, or lead to one."""
    return [
        (card.depth, card.children[0].x, card.children[-1].x)
        for card in {*shown, *(card.parent for card in shown)}
        if card and card.children
    ]


def _over_a_branch(leaf: Card, forks: list[_Fork]) -> bool:
    """Whether a fork from the leaf's own row passes under it."""
    left, right = leaf.x - leaf.width / 2, leaf.x + leaf.width / 2
    return any(depth == leaf.depth and west < right and east > left for depth, west, east in forks)


def _way(above: Box, below: Box) -> list[Point]:
    """Along the branch, and into the card that it leads to."""
    level = above.bottom + max(0, below.y - above.bottom) * LEVEL
    return [(above.cx, level), (below.cx, level), (below.cx, below.cy)]


def _along(route: list[Point], share: float) -> Point:
    if not 0 < share < 1:
        return route[0 if share <= 0 else -1]
    lengths = list(map(dist, route, route[1:]))
    left = ease(share) * sum(lengths)
    for number, length in enumerate(lengths):
        if left < length:
            (x0, y0), (x1, y1), part = route[number], route[number + 1], left / length
            return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
        left -= length
    return route[-1]
