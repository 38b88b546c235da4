"""Rows as points in two columns, over the regions into which a tree cuts that plane."""

from functools import partial

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import CARD, MUTED, TINY, mix
from game.views.classes import class_colour, marker
from learning.figures.chart import fit_scale
from learning.trees.regions import Plane


def scatter(ui: Screen, box: Box, plane: Plane) -> None:
    """Draw on a card's ground."""
    across, up = plane.tree.columns[0].name, plane.tree.columns[1].name
    said = f"{len(plane.points):,} rows, in {len(plane.regions):,} regions."
    ui.describe(box, f"Scatter plot of {up} against {across}", said)
    ui.picture(box, plane.token, partial(_draw, plane))


def _draw(plane: Plane, ui: Canvas, box: Box) -> None:
    area = Box(box.x + 56, box.y + 24, max(10, box.w - 72), max(10, box.h - 60))
    x = fit_scale((p[0] for p in plane.points), area.x, area.right, steps=max(2, int(area.w / 80)))
    y = fit_scale((p[1] for p in plane.points), area.bottom, area.y, steps=max(2, int(area.h / 50)))
    indexes = {label: index for index, label in enumerate(plane.classes)}
    for region in plane.regions:
        left, right = (x(clamp(value, x.low, x.high)) for value in region.across)
        bottom, top = (y(clamp(value, y.low, y.high)) for value in region.up)
        tint = mix(class_colour(indexes.get(region.prediction, 0)), CARD, 0.78)
        ui.rect(Box(left, top, right - left, bottom - top).inset(0.5), tint)
    for tick in x.ticks:
        ui.text(tick.label, tick.position, area.bottom + 11, TINY, MUTED, "centre")
    for tick in y.ticks:
        ui.text(tick.label, area.x - 6, tick.position, TINY, MUTED, "right", 52)
    ui.text(plane.tree.columns[0].name, area.cx, area.bottom + 27, TINY, MUTED, "centre", area.w)
    ui.text(plane.tree.columns[1].name, box.x, box.y + 8, TINY, MUTED, most=box.w)
    size = 12 if len(plane.points) <= 200 else 8
    for across, up, label in plane.points:
        marker(ui, x(across), y(up), size, indexes.get(label, 0))
