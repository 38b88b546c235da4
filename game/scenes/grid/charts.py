"""Error against the truth, return per episode, and steps per episode."""

from collections.abc import Sequence
from dataclasses import replace

from game.scenes.grid.context import Context
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import S
from game.views.chart import chart_view
from learning.figures.chart import Axis, Chart, Series

_MOST_POINTS = 200


def build(ui: Screen, box: Box, context: Context) -> None:
    """On a map, each racer's caption has its line's marker, so the charts need no legend."""
    charts = _charts(context)
    places = box.columns(len(charts), S) if box.w > box.h * 1.25 else box.rows(len(charts), S)
    for chart, place in zip(charts, places, strict=True):
        chart_view(ui, place, chart, legend=len(charts) == 1 or not context.map)


def build_panel(ui: Screen, stack: Stack, context: Context) -> None:
    build(ui, stack.take(max(130, stack.box.h - 1)), context)


def _charts(context: Context) -> list[Chart]:
    setup, solver, learners = context.setup, context.lab.solver, context.lab.learners
    if setup.mode == "solve":
        errors = solver.errors if solver else ()
        x = _counting("evaluations" if setup.improves else "sweeps", len(errors))
        return [Chart([_thinned("", errors)], x, Axis("Largest error", low=0))]
    x = _counting("episodes", max((learner.run.episodes for learner in learners), default=0))
    errors_of, returns_of, steps_of = [], [], []
    for learner in learners:
        name, samples = learner.name * (len(learners) > 1), learner.samples
        episodes = [sample.episode for sample in samples]
        known = [sample.error for sample in samples if sample.error is not None]
        errors_of.append(Series(name, episodes[: len(known)], known))
        returns_of.append(Series(name, episodes, [sample.mean_return for sample in samples]))
        steps_of.append(_thinned(name, learner.run.lengths, skipped=1))
    error = _chart(errors_of, x, Axis("Error against the truth (RMS)", low=0))
    # As in Sutton and Barto, it leaves out the first episode, which is luck alone.
    # The next two may run off the top.
    later = [n for line in steps_of for n in line.ys[2:]] if (x.high or 0) > 10 else []
    steps = Chart(steps_of, x, Axis("Steps per episode", 0, 1.5 * max(later) if later else None))
    if setup.mode == "race" and setup.race in ("passive", "dyna"):
        # Passive racers all take the same walks, so their returns tell nothing.
        return [error if setup.race == "passive" else steps]
    if setup.mode == "learn" and setup.settings.agent == "dyna-q":
        return [error, steps]
    return [error, _chart(returns_of, x, Axis("Return per episode (mean)"))]


def _thinned(name: str, values: Sequence[float], skipped: int = 0) -> Series:
    """Evenly spaced points, of which the last value is always one."""
    xs = range(len(values), skipped, -(len(values) // _MOST_POINTS + 1))[::-1]
    return Series(name, xs, [values[x - 1] for x in xs])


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
        shown.append(replace(line, xs=line.xs[first:], ys=line.ys[first:]))
    return Chart(shown, x, Axis(y.label, low, high))
