"""Every threshold that a numeric column offers at a node, with its gain."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.tab import rows_height
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL
from game.views.chart import chart_view
from game.views.table import Cells, TableView
from learning.figures.chart import Axis, Chart, Series
from learning.trees.exports.words import counted
from learning.trees.splits import Split
from learning.trees.working import Working
from learning.work import Work

_MOST_POINTS = 200


def open_thresholds(
    lab: Lab, working: Working, column: int, choose: Callable[[Split], object]
) -> None:
    """`choose` gets the question of a line that is pressed."""

    def trying() -> Work[list[Split]]:
        found = []
        for split in working.splitter.candidates(working.rows, column):
            found.append(split)
            yield min(1, len(found) / len(working.rows))
        return found

    lab.run("Trying each threshold", trying(), partial(_show, lab, working, choose))


def _show(
    lab: Lab, working: Working, choose: Callable[[Split], object], found: list[Split]
) -> None:
    splits = [split for split in found if split.question.kind == "threshold"]
    if not splits:
        lab.shell.tell("No threshold separates these rows.")
        return
    measure = "Gain ratio" if working.settings.measure == "gain-ratio" else "Gain"
    shown, best = (
        working.impurity.shown,
        max(range(len(splits)), key=lambda n: working.score(splits[n])),
    )
    gaps = len({split.question.value for split in splits}) < len(splits)

    def text(row: int, column: int) -> str:
        split = splits[row]
        if column < 2:
            return shown(working.score(split)) if column else split.question.shown
        return (
            f"{split.sizes[column - 2]:,}"
            if column < 4
            else split.question.label(split.question.missing)
        )

    names = ["Threshold", measure, "Rows: yes", "Rows: no", *["Missing go to"] * gaps]
    cells = Cells(names, range(len(splits)), text, strong={1})
    view = TableView("Thresholds", lambda row: choose(splits[row]))
    view.select(best)
    name, chart = splits[0].question.name, _chart(working, splits, best, measure)
    words = f"{counted(len(splits), 'candidate')}, each halfway between two neighbouring values. "
    words += f"The highest is at {splits[best].question.shown}. Press one for its sums."

    def build(ui: Screen, stack: Stack) -> None:
        paragraph(ui, stack, words, SMALL, MUTED)
        if chart and ui.box.h > 480:
            chart_view(ui, stack.take(170), chart)
        view.build(ui, stack.take(rows_height(ui, stack, cells.rows)), cells)

    lab.show(Dialog(f"Every threshold of {name}", build, 680))


def _chart(working: Working, splits: Sequence[Split], best: int, measure: str) -> Chart | None:
    """Dates are only listed, since a chart's axis shows numbers."""
    question = splits[0].question
    if len(splits) < 3 or working.splitter.table.columns[question.column].date:
        return None
    scores: dict[Any, float] = {}
    for split in (*splits[:: len(splits) // _MOST_POINTS + 1], splits[best]):
        value = split.question.value
        scores[value] = max(working.score(split), scores.get(value, 0))
    xs = sorted(scores)
    series = Series(measure, xs, [scores[x] for x in xs])
    return Chart([series], Axis(question.name), Axis(measure, low=0))
