"""Examples as chips under a tree's leaves, which flow down the branches when a node is split.

A node with too many rows for chips gets a bar.
"""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, dist
from typing import TypeAlias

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
    leaves = [(c, at) for c, at in shown.items() if not c.children and at.w > 64 and c.node.counts]
    if cards_have_bars and len(leaves) > _MOST_TRAYS:
        return
    above = shown.get(source) if source and share < 1 else None
    starts = _tray(source, above) if source and above else {}
    for card, at in leaves:
        if card.folded:
            continue
        tray, flowing = _tray(card, at), above if card.parent is source else None
        if not tray:
            bar = Box.around(at.cx, at.bottom + 1, at.w - 16, 8)
            if flowing:
                x, y = _along(_route((flowing.cx, flowing.bottom), flowing, at, bar), share)
                bar = Box.around(x, y, bar.w, bar.h)
            if flowing or not cards_have_bars:
                class_bar(ui, bar, card.node.counts, indexes)
        for number, (label, chip) in enumerate((k, c) for k, row in tray.items() for c in row):
            x, y = chip.cx, chip.cy
            if flowing:
                start = starts[label].pop() if starts.get(label) else None
                origin = (start.cx, start.cy) if start else (flowing.cx, flowing.bottom)
                late = _STAGGER * number / card.node.size
                x, y = _along(_route(origin, flowing, at, chip), (share - late) / (1 - _STAGGER))
            marker(ui, x, y, chip.w, indexes.get(label, 0))


def _tray(card: Card, at: Box) -> dict[Value, list[Box]]:
    """A place for each of a node's rows, by class; none if they do not fit."""
    total = card.node.size
    if total > MOST_CHIPS or at.w < 20:
        return {}
    width = at.w + 2 if card.parent else max(at.w, 230)
    sizes = (17, 14, 11) if at.h > 44 else (14, 11)
    size = next((s for s in sizes if total * s <= width), 0)
    size = size or next((s for s in sizes if ceil(total / (width // s)) * s <= 35), 0)
    if not size:
        return {}
    lines = ceil(total / (width // size))
    across = ceil(total / lines)
    tray: dict[Value, list[Box]] = {}
    labels = [label for label, count in card.node.counts.items() for _ in range(count)]
    for number, label in enumerate(labels):
        line, place = divmod(number, across)
        x = at.cx + (place - (min(across, total - line * across) - 1) / 2) * size
        y = at.bottom + 4 + line * size
        tray.setdefault(label, []).append(Box.around(x, y, size - 1))
    return tray


def _route(start: Point, above: Box, below: Box, end: Box) -> list[Point]:
    """Along the branch, and through the card that it leads to."""
    level = above.bottom + max(0, below.y - above.bottom) * 0.28
    return [start, (above.cx, level), (below.cx, level), (below.cx, below.cy), (end.cx, end.cy)]


def _along(route: list[Point], share: float) -> Point:
    left = ease(share) * sum(dist(a, b) for a, b in pairwise(route))
    for a, b in pairwise(route):
        if left <= (length := dist(a, b)) and length:
            part = clamp(left / length)
            return lerp(a[0], b[0], part), lerp(a[1], b[1], part)
        left -= length
    return route[-1]
