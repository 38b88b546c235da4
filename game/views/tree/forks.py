"""The lines from a node to its children, as one mark, since a tree in motion has many."""

from collections.abc import Sequence

import pygame

from game.ui.canvas import Canvas
from game.ui.theme import rgb


def fork(
    ui: Canvas,
    x: float,
    top: float,
    ends: Sequence[float],
    bottom: float,
    colour: str,
    width: float,
) -> None:
    """A stem down from (x, top), a level bar, and a drop to each end, from left to right."""
    scale, view = ui.scale, ui.visible
    line, least, most = max(1, round(width * scale)), view.x - 40, view.x + view.w + 40
    stem, *drops = [
        round((least if at < least else most if at > most else at) * scale - line / 2)
        for at in (x, *ends)
    ]
    high, low = round(top * scale), round(bottom * scale)
    level = high + (low - high) * 2 // 7
    left, right = min(stem, drops[0]), max(stem, drops[-1]) + line
    radius = min(round(9 * scale), (low - level) // 2, (right - left) // 3)
    ring = ui.sprites.disc(radius, None, colour, line) if radius > line + 1 else None
    bounds = left, high, right - left, low - high
    ui.mark(_paint, bounds, stem, tuple(drops), high, level, low, colour, line, ring)


def _paint(
    surface: pygame.Surface,
    stem: int,
    drops: tuple[int, ...],
    high: int,
    level: int,
    low: int,
    colour: str,
    line: int,
    ring: pygame.Surface | None,
) -> None:
    ink, clip, fill = rgb(colour), surface.get_clip().clip, surface.fill
    left, right = min(stem, drops[0]), max(stem, drops[-1])
    r = ring.get_width() // 2 if ring else 0
    start, end = left, right + line
    for x in drops:
        turn = 0
        if ring and x == left != stem:
            turn, start = r, start + r
            surface.blit(ring, (x, level), (0, 0, r, r))
        elif ring and x == right != stem:
            turn, end = r, end - r
            surface.blit(ring, (end, level), (r, 0, r, r))
        fill(ink, clip(x, level + turn, line, low - level - turn))
    fill(ink, clip(stem, high, line, level - high))
    fill(ink, clip(start, level, end - start, line))
