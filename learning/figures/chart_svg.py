"""A line chart as an SVG."""

from learning.figures.chart import Chart, Line, Plot, plot
from learning.figures.palette import CARD, FAINT_TEXT, GRID, LINE
from learning.figures.svg import Svg, number, shorten, text_width

_MARGIN = 28
_MOST_DOTS = 30


def chart_svg(chart: Chart, width: float = 720, height: float = 440) -> str:
    """The chart with its title, axes and, if there are several lines, a legend."""
    svg = Svg(width, height, chart.title)
    room = width - 2 * _MARGIN
    top: float = _MARGIN
    if chart.title:
        svg.text(_MARGIN, top + 8, shorten(chart.title, 21, room), 20, font_weight="600")
        top += 28
    if chart.subtitle:
        svg.text(_MARGIN, top + 6, shorten(chart.subtitle, 13, room), 13, fill=FAINT_TEXT)
        top += 24
    if len(chart.series) > 1:
        top = _draw_legend(svg, plot(chart, 0, 0, 1, 1).lines, top + 8) + 12
    top += 12

    tall = height - top - _MARGIN - (42 if chart.x.label else 18)
    widest = max((text_width(t.label, 12) for t in plot(chart, 0, 0, 1, tall).y.ticks), default=0)
    left = _MARGIN + (24 if chart.y.label else 0) + widest + 8
    fitted = plot(chart, left, top, width - left - _MARGIN - 8, tall)
    _draw_axes(svg, chart, fitted)
    for line in fitted.lines:
        if line.band:
            svg.polygon(line.band, fill=line.colour, fill_opacity=0.14)
    for line in fitted.lines:
        svg.line(line.points, stroke=line.colour, stroke_width=2.5, stroke_dasharray=_dashes(line))
        if len(line.points) <= _MOST_DOTS and not line.series.dashed:
            for x, y in line.points:
                svg.circle(x, y, 4, fill=line.colour, stroke=CARD, stroke_width=1.5)
    return str(svg)


def _dashes(line: Line) -> str | None:
    return "5 6" if line.series.dashed else None


def _draw_legend(svg: Svg, lines: list[Line], y: float) -> float:
    """Draw the lines' names in as many rows as they need, and give the last row's y."""
    x: float = _MARGIN
    for line in lines:
        name = shorten(line.series.name, 13, 220)
        needed = 30 + text_width(name, 13)
        if x + needed > svg.width - _MARGIN:
            x, y = _MARGIN, y + 20
        sample = [(x + 1, y), (x + 21, y)]
        svg.line(sample, stroke=line.colour, stroke_width=2.5, stroke_dasharray=_dashes(line))
        svg.text(x + 28, y, name, 13)
        x += needed + 14
    return y


def _draw_axes(svg: Svg, chart: Chart, fitted: Plot) -> None:
    x, y = fitted.x, fitted.y
    for tick in y.ticks:
        svg.line([(x.start, tick.position), (x.end, tick.position)], stroke=GRID)
        svg.text(x.start - 8, tick.position, tick.label, 12, "end", fill=FAINT_TEXT)
    svg.line([(x.start, y.start), (x.end, y.start)], stroke=LINE)
    for tick in x.ticks:
        svg.line([(tick.position, y.start), (tick.position, y.start + 5)], stroke=LINE)
        svg.text(tick.position, y.start + 16, tick.label, 12, "middle", fill=FAINT_TEXT)
    if chart.x.label:
        svg.text((x.start + x.end) / 2, y.start + 40, chart.x.label, 13, "middle")
    if chart.y.label:
        across, down = _MARGIN + 6, (y.start + y.end) / 2
        turn = f"rotate(-90 {across} {number(down)})"
        svg.text(across, down, chart.y.label, 13, "middle", transform=turn)
