"""The charts that are lines: the score by depth, and the learning curve."""

from __future__ import annotations  # or those of inner functions are worked out in every frame

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.rules.trees.scoring import Holdout
from game.scenes.trees.chart import EvaluationChart
from game.scenes.trees.opening import Opener
from game.scenes.trees.tab import score_text
from game.ui.buttons import button
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL, STRONG, TOUCH
from game.views.chart import chart_view
from learning.figures.chart import Axis, Chart, Series
from learning.trees.curves import CurvePoint, curve_sizes, tracing_curve
from learning.trees.evaluation import DepthScore, scoring_depths
from learning.trees.exports.curve import curve_chart
from learning.trees.exports.words import counted
from learning.trees.sampling import labelled
from learning.work import Work

_POINTS_A_SECOND = 8


class Depths(EvaluationChart):
    title = "Depth"
    about = (
        "A deeper tree always fits its training rows better. Where the test line stops rising, "
        "the extra questions are learning luck: that is overfitting."
    )
    _scores: Sequence[DepthScore] = ()
    _holdout: Holdout | None = None
    _perspective = ""

    def update(self, seconds: float) -> bool:
        holdout, self._scores = self.lab.holdout(), ()
        if holdout and (tree := self.lab.tree(holdout.train)):
            work = partial(scoring_depths, tree, holdout.test, holdout.rows)
            self._scores = self.lab.tasks.get("depths", (tree, holdout), "Testing", work) or ()
            self._holdout, scores = holdout, self.lab.scores("learnt", tree, holdout)
            self._perspective = self.perspective(scores.test if scores else None)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if scores := self._scores[:: len(self._scores) // 200 + 1]:
            depths = [score.depth for score in scores]
            series = [
                Series("Test", depths, [score.test for score in scores]),
                Series("Training", depths, [score.training for score in scores]),
            ]
            across = Axis("Depth limit", low=0, whole=True)
            numbers = self.table.regression
            up = Axis("R²" if numbers else "Accuracy", high=1, percent=not numbers)
            chart_view(ui, box, Chart(series, across, up))

    def findings(self, ui: Screen, stack: Stack) -> None:
        if self._scores and self._holdout:
            whole, best = self._scores[-1], max(self._scores, key=lambda score: score.test)
            shown = partial(score_text, regression=self.table.regression)
            training = "an R² of " * self.table.regression + shown(whole.training)
            words = f"On {self._holdout.words}, against {training} in training."
            self.headline(ui, stack, whole.test, words)
            if best.test > whole.test:
                words = f"Cut off at depth {best.depth}, it would get {shown(best.test)}."
                paragraph(ui, stack, words, STRONG)
            paragraph(ui, stack, self._perspective, BODY)


class Curve(EvaluationChart):
    title = "Curve"
    about = (
        "The learning curve. At each size, many trees learn from random rows and are tested on "
        "others. The line is their mean, and the band one standard deviation either way."
    )
    _points: Sequence[CurvePoint] = ()
    _drawn = 0.0
    _largest = 1

    def update(self, seconds: float) -> bool:
        lab, setup = self.lab, self.lab.setup
        holdout = lab.holdout() if setup.test else None

        def work() -> Work[list[CurvePoint]]:
            points: list[CurvePoint] = []
            self._points, self._drawn = points, 0
            self._largest = curve_sizes(len(labelled(self.table)))[-1]
            test = holdout.test if holdout else None
            return tracing_curve(self.table, setup.settings, test=test, on_point=points.append)

        if holdout or not setup.test:
            lab.tasks.get("curve", (self, setup.settings, holdout), "Tracing the curve", work)
        before, count = self._drawn, len(self._points)
        self._drawn = count if lab.shell.calm else min(count, before + seconds * _POINTS_A_SECOND)
        return before < count

    def picture(self, ui: Screen, box: Box) -> None:
        points = self._points[: int(self._drawn)]
        chart = curve_chart(points, self.table.target, self.lab.setup.settings.fitted(self.table))
        across, up = (
            replace(chart.x, high=self._largest),
            replace(chart.y, low=None if self.table.regression else 0),
        )
        chart_view(ui, box, replace(chart, title="", x=across, y=up))

    def findings(self, ui: Screen, stack: Stack) -> None:
        if points := self._points[: int(self._drawn)]:
            last = points[-1]
            trials = counted(len(last.accuracies), "trial")
            spread = score_text(last.spread, self.table.regression)
            words = f"From {counted(last.size, 'row')}, ± {spread} over {trials}."
            self.headline(ui, stack, last.mean, words)

    def options(self, ui: Screen, stack: Stack) -> None:
        if self.lab.data.source.builtin == "restaurant":
            paragraph(ui, stack, "Twelve visits are too few for a smooth curve.", SMALL, MUTED)
            more = partial(Opener(self.lab).builtin, "restaurant-sampled", "evaluate", "curve")
            button(ui, stack.take(TOUCH), "Try 100 visits", more, icon="arrow")
