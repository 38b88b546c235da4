"""Rows as points: over a tree's regions, under its step function, or against its predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import CARD, COCOA, LINE, MUTED, RASPBERRY, TINY, TOFFEE, mix
from game.views.classes import class_colour, marker, number_colour
from learning.figures.chart import Scale, fit_scale
from learning.tables.table import Column
from learning.trees.regions import Plane

MOST_POINTS = 600
_SPOKEN_STEPS = 12


@dataclass(frozen=True, eq=False)
class Points:
    """Pairs of numbers, and perhaps a step function. Make one when they change, not each frame."""

    across: Column
    up: Column
    pairs: Sequence[tuple[float, float]]
    steps: Sequence[tuple[float, float, Any]] = ()  # each stretch's two ends, and its height
    diagonal: bool = False  # the line on which the two numbers are equal
    token: object = field(default_factory=object)  # names its picture in the cache


def some_pairs(xs: Sequence[Any], ys: Sequence[Any], rows: Sequence[int]) -> list[tuple[Any, Any]]:
    """Those of a few hundred rows, evenly spread, that have both cells."""
    pairs = ((xs[n], ys[n]) for n in rows[:: len(rows) // MOST_POINTS + 1])
    return [pair for pair in pairs if None not in pair]


def regions_plot(ui: Screen, box: Box, plane: Plane) -> None:
    """Draw on a card's ground."""
    across, up = plane.tree.columns[0].name, plane.tree.columns[1].name
    said = f"{len(plane.points):,} rows, in {len(plane.regions):,} regions."
    ui.describe(box, f"Scatter plot of {up} against {across}", said)
    ui.picture(box, plane.token, partial(_draw_regions, plane))


def points_plot(ui: Screen, box: Box, points: Points) -> None:
    """Draw on a card's ground."""
    said = [f"{len(points.pairs):,} rows."]
    for number, (low, _, height) in enumerate(points.steps[:_SPOKEN_STEPS]):
        start = f"From {points.across.show(low)}" if number else "At first"
        said.append(f"{start} the tree predicts {height:.5g}.")
    ui.describe(
        box, f"Scatter plot of {points.up.name} against {points.across.name}", " ".join(said)
    )
    if points.pairs:
        ui.picture(box, points.token, partial(_draw_points, points))


def _draw_regions(plane: Plane, ui: Canvas, box: Box) -> None:
    xs, ys = [p[0] for p in plane.points], [p[1] for p in plane.points]
    x, y = _axes(ui, box, plane.tree.columns[0], plane.tree.columns[1], xs, ys)
    indexes, root = {label: n for n, label in enumerate(plane.classes)}, plane.tree.root
    for region in plane.regions:
        left, right = (x(clamp(value, x.low, x.high)) for value in region.across)
        bottom, top = (y(clamp(value, y.low, y.high)) for value in region.up)
        if plane.classes:
            tint = mix(class_colour(indexes.get(region.prediction, 0)), CARD, 0.78)
        else:
            tint = mix(number_colour(region.prediction, root), CARD, 0.45)
        ui.rect(Box(left, top, right - left, bottom - top).inset(0.5), tint)
    size = 12 if len(plane.points) <= 200 else 8
    for across, up, label in plane.points:
        if plane.classes:
            marker(ui, x(across), y(up), size, indexes.get(label, 0))
        else:
            ui.circle(x(across), y(up), size / 2, number_colour(label, root), COCOA, 1)


def _draw_points(points: Points, ui: Canvas, box: Box) -> None:
    xs, ys = [x for x, _ in points.pairs], [y for _, y in points.pairs]
    if points.diagonal:
        xs = ys = xs + ys
    heights = [height for _, _, height in points.steps]
    x, y = _axes(ui, box, points.across, points.up, xs, ys + heights)
    radius = 4.5 if len(points.pairs) <= 100 else 3
    for across, up in points.pairs:
        ui.circle(x(across), y(up), radius, mix(class_colour(0), CARD, 0.3), CARD, 0.5)
    if points.diagonal:
        ends = max(x.low, y.low), min(x.high, y.high)
        ui.line([(x(end), y(end)) for end in ends], RASPBERRY, 1.5)
    thick, before = 3 if len(points.steps) < 40 else 2, None
    for low, high, height in points.steps:
        left, right, level = x(clamp(low, x.low, x.high)), x(clamp(high, x.low, x.high)), y(height)
        if before is not None:
            ui.rect(Box(left - 0.5, min(before, level), 1, abs(before - level)), RASPBERRY)
        ui.rect(Box(left, level - thick / 2, max(1, right - left), thick), RASPBERRY)
        before = level


def _axes(
    ui: Canvas, box: Box, across: Column, up: Column, xs: Sequence[float], ys: Sequence[float]
) -> tuple[Scale, Scale]:
    area = Box(box.x + (76 if up.date else 48), box.y + 24, 0, max(10, box.h - 60))
    area = area._replace(w=max(10, box.right - area.x - (36 if across.date else 16)))
    room = 150 if across.date else 80
    x = fit_scale(xs, area.x, area.right, steps=max(2, int(area.w / room)))
    y = fit_scale(ys, area.bottom, area.y, steps=max(2, int(area.h / 50)))
    for tick in x.ticks:
        text = across.show(tick.value)[:10] if across.date else tick.label
        ui.text(text, tick.position, area.bottom + 11, TINY, MUTED, "centre")
    for tick in y.ticks:
        text = up.show(tick.value)[:10] if up.date else tick.label
        ui.rect(Box(area.x, tick.position, area.w, 1), mix(LINE, CARD, 0.3))
        ui.text(text, area.x - 6, tick.position, TINY, MUTED, "right", area.x - box.x - 4)
    ui.rect(Box(area.x, area.bottom, area.w, 1), TOFFEE)
    ui.text(across.name, area.cx, area.bottom + 27, TINY, MUTED, "centre", area.w)
    ui.text(up.name, box.x, box.y + 8, TINY, MUTED, most=box.w)
    return x, y
