"""The studies that are charts: accuracy by depth, the learning curve, and regions."""

from __future__ import annotations  # or those of inner functions are worked out in every frame

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.rules.trees.scoring import Holdout
from game.scenes.trees.opening import Opener
from game.scenes.trees.pane import legend
from game.scenes.trees.study import Study, headline
from game.scenes.trees.tab import caption, percent
from game.ui.buttons import button, choices
from game.ui.labels import paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL, STRONG, TOUCH, S
from game.views.chart import chart_view
from game.views.scatter import scatter
from learning.figures.chart import Axis, Chart, Series
from learning.trees.curves import CurvePoint, curve_sizes, tracing_curve
from learning.trees.evaluation import DepthScore, scoring_depths
from learning.trees.exports.curve import curve_chart
from learning.trees.exports.words import counted
from learning.trees.regions import Plane, mapping
from learning.trees.sampling import labelled
from learning.work import Work

_POINTS_A_SECOND = 8
_DEEPEST_PLANE = 9  # for a large table, whose deeper regions would be too small to see


class Depths(Study):
    title = "Depth"
    about = (
        "A deeper tree always fits its training rows better. Where the test line stops rising, "
        "the extra questions are learning luck: that is overfitting."
    )
    _scores: Sequence[DepthScore] = ()
    _holdout: Holdout | None = None

    def update(self, seconds: float) -> bool:
        holdout, self._scores = self.lab.holdout(), ()
        if holdout and (tree := self.lab.tree(holdout.train)):
            work = partial(scoring_depths, tree, holdout.test, holdout.rows)
            self._scores = self.lab.tasks.get("depths", (tree, holdout), "Testing", work) or ()
            self._holdout = holdout
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if scores := self._scores[:: len(self._scores) // 200 + 1]:
            depths = [score.depth for score in scores]
            series = [
                Series("Test", depths, [score.test for score in scores]),
                Series("Training", depths, [score.training for score in scores]),
            ]
            across = Axis("Depth limit", low=0, whole=True)
            chart_view(ui, box, Chart(series, across, Axis("Accuracy", high=1, percent=True)))

    def findings(self, ui: Screen, stack: Stack) -> None:
        if self._scores and self._holdout:
            whole, best = self._scores[-1], max(self._scores, key=lambda score: score.test)
            words = f"On {self._holdout.words}, against {percent(whole.training)} in training."
            headline(ui, stack, whole.test, words)
            if best.test > whole.test:
                words = f"Cut off at depth {best.depth}, it would get {percent(best.test)}."
                paragraph(ui, stack, words, STRONG)


class Curve(Study):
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
        chart = curve_chart(points, self.table.target, self.lab.setup.settings)
        across, up = replace(chart.x, high=self._largest), replace(chart.y, low=0)
        chart_view(ui, box, replace(chart, title="", x=across, y=up))

    def findings(self, ui: Screen, stack: Stack) -> None:
        if points := self._points[: int(self._drawn)]:
            last = points[-1]
            trials = counted(len(last.accuracies), "trial")
            words = f"From {counted(last.size, 'row')}, ± {last.spread:.1%} over {trials}."
            headline(ui, stack, last.mean, words)

    def options(self, ui: Screen, stack: Stack) -> None:
        if self.lab.data.source.builtin == "restaurant":
            paragraph(ui, stack, "Twelve visits are too few for a smooth curve.", SMALL, MUTED)
            more = partial(Opener(self.lab).builtin, "restaurant-sampled", "evaluate", "curve")
            button(ui, stack.take(TOUCH), "Try 100 visits", more, icon="arrow")


class Regions(Study):
    title = "Regions"
    about = (
        "This tree may ask about two columns only. Each question is then a straight cut, and "
        "each leaf a rectangle in its class's colour."
    )
    _plane: Plane | None = None

    _axes: Sequence[str] = ()

    @cached_property
    def _numeric(self) -> list[str]:
        return [column.name for column in self.table.columns if column.numeric]

    def update(self, seconds: float) -> bool:
        lab, settings = self.lab, self.lab.setup.settings
        if len(self._numeric) < 2 or not (tree := lab.tree()):
            return False
        top = [tree.root, *tree.root.children[:8]]
        top += [node for child in top[1:] for node in child.children[:8]]
        asked = [node.question.name for node in top if node.question]
        wanted = dict.fromkeys([*lab.setup.axes, *asked, *self._numeric[:2]])
        self._axes = [name for name in wanted if name in self._numeric][:2]
        if len(self.table) > 1_000:
            depth = _DEEPEST_PLANE if settings.max_depth is None else settings.max_depth
            settings = replace(settings, max_depth=min(depth, _DEEPEST_PLANE))
        work = partial(mapping, self.table, settings, self._axes[0], self._axes[1])
        self._plane = lab.tasks.get("plane", (settings, self._axes), "Mapping the regions", work)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._plane:
            strip, box = box.cut_bottom(26)
            scatter(ui, box, self._plane)
            legend(ui, self.lab, strip.inset(S, 0), self._plane.classes)
        elif len(self._numeric) < 2:
            words = "This needs two columns of numbers. Open a file that has them, or flight."
            prompt(ui, box, words, BODY, MUTED, "centre")

    def findings(self, ui: Screen, stack: Stack) -> None:
        if plane := self._plane:
            words = f"{counted(len(plane.regions), 'region')}, at depth {plane.tree.depth}."
            if len(plane.points) < len(self.table):
                words += f" The points are {len(plane.points):,} of the {len(self.table):,} rows."
            paragraph(ui, stack, words, STRONG)

    def options(self, ui: Screen, stack: Stack) -> None:
        names = {name: name[:30] for name in [*self._numeric[:40], *self._axes]}
        for place, title in enumerate(("Across", "Up") if self._axes else ()):
            caption(ui, stack, title)
            choices(ui, stack, title, names, self._axes[place], partial(self._choose, place))

    def _choose(self, place: int, name: str) -> None:
        axes = list(self._axes)
        if name == axes[1 - place]:
            axes.reverse()
        axes[place] = name
        self.lab.change(axes=tuple(axes))
