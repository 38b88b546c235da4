"""Where a line chart's marks go: one geometry for SVG and for the screen.

A `Chart` says what to show. `plot` fits it into a rectangle, with y pointing down.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from learning.figures.palette import SERIES_COLOURS, Point


@dataclass(frozen=True)
class Series:
    """A line, with a band from `low` to `high` around it if both are given."""

    name: str
    xs: Sequence[float]
    ys: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    colour: str | None = None  # by default, the palette's next
    dashed: bool = False


@dataclass(frozen=True)
class Axis:
    """An end that is not given is a round number just beyond the data."""

    label: str = ""
    low: float | None = None
    high: float | None = None
    percent: bool = False  # 0.5 reads as 50%
    whole: bool = False  # ticks fall on whole numbers only


@dataclass(frozen=True)
class Chart:
    series: Sequence[Series]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    subtitle: str = ""


class Tick(NamedTuple):
    value: float
    position: float
    label: str


@dataclass(frozen=True)
class Scale:
    """Takes the values from `low` to `high` to the positions from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: tuple[Tick, ...] = ()

    def __call__(self, value: float) -> float:
        # Halves, since the distance between two large numbers may be too large for a float.
        share = (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2)
        return self.start + share * (self.end - self.start)


class Line(NamedTuple):
    series: Series
    colour: str
    points: list[Point]
    band: list[Point]  # a polygon, or empty


class Plot(NamedTuple):
    x: Scale
    y: Scale
    lines: list[Line]


def round_step(span: float, steps: int) -> float:
    """The least of 1, 2 or 5 times a power of ten that covers a span in so many steps."""
    rough = span / max(steps, 1)
    power = 10.0 ** floor(log10(rough))
    return next(n * power for n in (1, 2, 5, 10) if n * power >= rough * (1 - 1e-9))


def tick_label(value: float, step: float, percent: bool = False) -> str:
    """A value with just the digits that ticks a `step` apart need."""
    if percent:
        return tick_label(value * 100, step * 100) + "%"
    if value and not 1e-6 <= step < 1e9:
        digits = max(1, floor(log10(abs(value))) - floor(log10(step)) + 1)
        return f"{value:.{digits}g}".replace("-", "−")
    decimals = max(0, -floor(log10(step) + 1e-9)) if step >= 1e-6 else 0
    return f"{value:z,.{decimals}f}".replace("-", "−")


def fit_scale(
    values: Iterable[float], start: float, end: float, axis: Axis | None = None, steps: int = 5
) -> Scale:
    """A scale that holds the values, with round ticks about `steps` steps across."""
    axis = axis or Axis()
    known = [value for value in values if isfinite(value)]
    low = min(known, default=0.0) if axis.low is None else axis.low
    high = max(known, default=1.0) if axis.high is None else axis.high
    low, high = max(low, -1e300), min(high, 1e300)
    if high - low <= max(abs(low) * 1e-12, 1e-300):  # one value only: make room around it
        room = max(abs(low) / 10, 0.1 if axis.percent else 1.0)
        if axis.high is not None and axis.low is None:
            low = high - room
        else:
            low, high = low - (room if axis.low is None else 0), low + room
    # Between fixed ends, a coarse step may land only once, and one label gives no scale.
    for tried in range(steps, steps + 4):
        step = max(round_step(high - low, tried), 1.0 if axis.whole else 0.0)
        first = floor(low / step + 1e-9) if axis.low is None else ceil(low / step - 1e-9)
        last = ceil(high / step - 1e-9) if axis.high is None else floor(high / step + 1e-9)
        if last > first:
            break
    low = first * step if axis.low is None else low
    high = last * step if axis.high is None else high
    scale = Scale(low, high, start, end)
    marks = [n * step for n in range(first, last + 1)]
    ticks = (Tick(mark, scale(mark), tick_label(mark, step, axis.percent)) for mark in marks)
    return Scale(low, high, start, end, tuple(ticks))


def plot(chart: Chart, left: float, top: float, width: float, height: float) -> Plot:
    """Fit the chart's lines into a rectangle. Tick labels go outside it."""
    xs = [x for series in chart.series for x in series.xs]
    ys = [y for series in chart.series for y in (*series.ys, *series.low, *series.high)]
    x = fit_scale(xs, left, left + width, chart.x, max(2, int(width / 70)))
    y = fit_scale(ys, top + height, top, chart.y, max(2, int(height / 42)))

    def points(xs: Sequence[float], ys: Sequence[float]) -> list[Point]:
        """Values past a fixed end of the y axis are held at that end."""
        pairs = zip(xs, ys, strict=False)
        return [(x(a), y(min(max(b, y.low), y.high))) for a, b in pairs if isfinite(b)]

    lines = []
    for index, series in enumerate(chart.series):
        colour = series.colour or SERIES_COLOURS[index % len(SERIES_COLOURS)]
        band = points(series.xs, series.high) + points(series.xs, series.low)[::-1]
        lines.append(Line(series, colour, points(series.xs, series.ys), band))
    return Plot(x, y, lines)
