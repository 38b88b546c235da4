"""How an answer looks: a class has a marker of its own colour and shape, and a number a shade."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from math import sqrt
from typing import Any

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.theme import CARD, LINE, mix
from learning.figures.palette import class_style
from learning.tables.table import Value, show
from learning.trees.tree import Node

_SHADES = "#F9E3A1", "#4FB0A5", "#1D3F7A"


@lru_cache(maxsize=512)
def class_colour(index: int) -> str:
    return class_style(index).colour


def answer_text(answer: Value) -> str:
    """A class, or a predicted number to about five figures."""
    if not isinstance(answer, float):
        return show(answer)
    return f"{answer:.0f}" if 1e4 <= abs(answer) < 1e15 else f"{answer:.5g}"


def in_reading_order(classes: Sequence[Value]) -> list[tuple[int, Value]]:
    """Each class with its marker's index. Numbers, such as a die's faces, go by their size."""
    indexed = list(enumerate(classes))
    with suppress(ValueError):
        return sorted(indexed, key=lambda pair: float(show(pair[1])))
    return indexed


def number_range(root: Node) -> tuple[float, float]:
    """The numbers that get the lightest and the darkest colour: the mean ± two deviations."""
    mean: Any = root.prediction
    reach = 2 * sqrt(root.squares / (root.size or 1))
    return mean - reach, mean + reach


def number_colour(number: Any, root: Node) -> str:
    """From light to dark, in a few shades, for a number that a tree with this root predicts."""
    low, high = number_range(root)
    share = clamp((number - low) / (high - low)) if high > low else 0.5
    return shade(round(share * 12) / 12)


def shade(share: float) -> str:
    light, middle, dark = _SHADES
    return mix(light, middle, 2 * share) if share < 0.5 else mix(middle, dark, 2 * share - 1)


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
