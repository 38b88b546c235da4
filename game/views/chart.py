"""A line chart, with its axes, legend and bands."""

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, LINE, MUTED, SMALL, TINY, TOFFEE, M, mix
from game.views.classes import marker_in
from learning.figures.chart import Chart, Line, Plot, plot

_MOST_MARKERS = 16


def chart_view(ui: Screen, box: Box, chart: Chart, legend: bool = True) -> Plot:
    """Draw on a card's ground. Keep a series to a few hundred points.

    Without a `legend`, the lines' names are still read out.
    """
    ui.describe(box, chart.title or chart.y.label or "Chart", _spoken(chart))
    if chart.title:
        title, box = box.cut_top(22)
        ui.text(chart.title, title.x, title.cy, CAPTION, most=title.w)
    legend = legend and len(chart.series) > 1
    named = [series.name for series in chart.series if series.name and legend]
    widths = [ui.width(name, SMALL) + 28 for name in named]
    lead, *keys = box.flow([ui.width(chart.y.label, TINY), *widths], 20, M)
    ui.text(chart.y.label, lead.x, lead.cy, TINY, MUTED, most=lead.w)
    top = max(key.bottom for key in (lead, *keys)) + 10
    area = Box(box.x + 42, top, max(10, box.w - 56), max(10, box.bottom - top - 36))
    drawn = plot(chart, *area)
    axes(ui, area, drawn, chart.x.label)
    for line in drawn.lines:
        ui.polygon(line.band, mix(line.colour, CARD, 0.84))
    places = iter(keys)
    for number, line in enumerate(drawn.lines):
        _line(ui, line, number)
        if named and line.series.name:
            key = next(places)
            ui.rect(Box(key.x, key.cy - 1, 22, 2), line.colour)
            marker_in(ui, key.x + 11, key.cy, 11, number, line.colour)
            ui.text(line.series.name, key.x + 27, key.cy, SMALL, most=key.w - 26)
    return drawn


def axes(ui: Canvas, area: Box, drawn: Plot, x_label: str) -> None:
    """Grid lines in an area, with ticks' labels to its left and below it."""
    for tick in drawn.y.ticks:
        ui.rect(Box(area.x, tick.position, area.w, 1), mix(LINE, CARD, 0.3))
        ui.text(tick.label, area.x - 6, tick.position, TINY, MUTED, "right")
    ui.rect(Box(area.x, area.bottom, area.w, 1), TOFFEE)
    for tick in drawn.x.ticks:
        ui.text(tick.label, tick.position, area.bottom + 11, TINY, MUTED, "centre")
    ui.text(x_label, area.cx, area.bottom + 27, TINY, MUTED, "centre", area.w)


def _line(ui: Canvas, line: Line, number: int) -> None:
    """Each series has its own shape of marker, so that colour is not the only cue."""
    points = line.points
    ui.line(points, line.colour, 1 if line.series.dashed else 2)
    step = 1 if len(points) <= _MOST_MARKERS else len(points) // 5
    for x, y in points[::-step]:
        marker_in(ui, x, y, 9, number, line.colour)


def _spoken(chart: Chart) -> str:
    shown = ".1%" if chart.y.percent else ".3g"
    return " ".join(
        f"{s.name or chart.y.label}: from {s.ys[0]:{shown}} at {s.xs[0]:,g} to {s.ys[-1]:{shown}} "
        f"at {s.xs[len(s.ys) - 1]:,g} {chart.x.label}."
        for s in chart.series
        if s.ys
    )
