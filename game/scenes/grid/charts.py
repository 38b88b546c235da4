"""Error against the truth, and return per episode."""

from collections.abc import Sequence

from game.rules.grid.bench import Sweeps
from game.scenes.grid.desk import Desk
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import S
from game.views.chart import chart_view
from learning.figures.chart import Axis, Chart, Series


def build(ui: Screen, box: Box, desk: Desk) -> None:
    charts = _charts(desk)
    places = box.columns(len(charts), S) if box.w > box.h * 1.25 else box.rows(len(charts), S)
    for chart, place in zip(charts, places, strict=True):
        chart_view(ui, place, chart)


def build_panel(ui: Screen, stack: Stack, desk: Desk) -> None:
    build(ui, stack.take(max(130, stack.box.h - 1)), desk)


def _charts(desk: Desk) -> list[Chart]:
    bench = desk.lab.bench
    if desk.setup.mode == "solve":
        errors = bench.errors if isinstance(bench, Sweeps) else []
        every = len(errors) // 200 + 1
        series = Series("", range(1, len(errors) + 1, every), errors[::every])
        return [Chart([series], _counting("sweeps", len(errors)), Axis("Largest error", low=0))]
    errors_of, returns_of = [], []
    for learner in desk.lab.learners:
        episodes = [sample.episode for sample in learner.samples]
        known = [sample.error for sample in learner.samples if sample.error is not None]
        errors_of.append(Series("", episodes[: len(known)], known))
        returns_of.append(Series("", episodes, [sample.mean_return for sample in learner.samples]))
    last = max((learner.run.episodes for learner in desk.lab.learners), default=0)
    x = _counting("episodes", last)
    charts = [
        _chart(errors_of, x, Axis("Error against the truth (RMS)", low=0)),
        _chart(returns_of, x, Axis("Return per episode (mean)")),
    ]
    # Passive racers all take the same walks, so their returns tell nothing.
    return charts[:1] if desk.setup.mode == "race" and desk.setup.race == "passive" else charts


def _counting(name: str, last: float) -> Axis:
    return Axis(name, low=0, high=max(10, last), whole=True)


def _chart(lines: Sequence[Series], x: Axis, y: Axis) -> Chart:
    """The first few episodes are wild. They come in from the edge, lest they flatten the rest."""
    last = x.high or 0
    later = [b for line in lines for a, b in zip(line.xs, line.ys, strict=True) if a > last / 12]
    if last < 30 or not later or min(later) == max(later):
        return Chart(lines, x, y)
    room = (max(later) - min(later)) / 2
    low, high = min(later) - room if y.low is None else y.low, max(later) + room
    shown = []
    for line in lines:
        first = max((n for n, value in enumerate(line.ys) if not low <= value <= high), default=0)
        shown.append(Series("", line.xs[first:], line.ys[first:]))
    return Chart(shown, x, Axis(y.label, low, high))
