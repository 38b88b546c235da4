"""How a class looks: a marker with its own colour and shape, and a bar of counts."""

from collections.abc import Mapping
from functools import lru_cache

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CARD, LINE, mix
from learning.figures.palette import class_style
from learning.tables.table import Value, show


@lru_cache(maxsize=512)
def class_colour(index: int) -> str:
    return class_style(index).colour


def answer_text(answer: Value) -> str:
    """A class, or a predicted number to about five figures."""
    if not isinstance(answer, float):
        return show(answer)
    return f"{answer:.0f}" if 1e4 <= abs(answer) < 1e15 else f"{answer:.5g}"


def marker(ui: Canvas, x: float, y: float, size: float, index: int, faded: bool = False) -> None:
    """The chip of the class with this index among its table's classes."""
    colour = class_colour(index)
    marker_in(ui, x, y, size, index, mix(colour, CARD, 0.7) if faded else colour)


def marker_in(ui: Canvas, x: float, y: float, size: float, index: int, colour: str) -> None:
    ui.svg(Box.around(x, y, size), _marker_shapes(index, colour), (24, 24))


def marker_sprite(ui: Canvas, size: float, index: int) -> pygame.Surface:
    """For a view that draws very many."""
    side = max(1, round(size * ui.scale))
    return ui.sprites.svg(_marker_shapes(index, class_colour(index)), (24, 24), side, side)


def class_bar(
    ui: Canvas, box: Box, counts: Mapping[Value, int], indexes: Mapping[Value, int]
) -> None:
    """Each class's share of a bar. Shares that are too thin to see are left as its ground."""
    total, x = sum(counts.values()), box.x
    ui.rect(box, LINE)
    for label, count in counts.items():
        width = box.w * count / (total or 1)
        if width >= 2:
            ui.rect(Box(x, box.y, width, box.h), class_colour(indexes.get(label, 0)))
            x += width


@lru_cache(maxsize=512)
def _marker_shapes(index: int, colour: str) -> str:
    style = class_style(index)
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in style.outline(12, 12, 10))
    fill, width = (CARD, 3) if style.hollow else (colour, 1)
    return f'<polygon points="{points}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>'
