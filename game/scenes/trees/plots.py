"""The charts that draw a tree over its rows: its regions in two columns, and its steps in one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.rules.trees.source import Source
from game.scenes.trees.chart import EvaluationChart
from game.scenes.trees.opening import Opener
from game.scenes.trees.pane import legend
from game.scenes.trees.tab import caption, leaf_limit
from game.ui.buttons import button, choices
from game.ui.labels import paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, STRONG, TOUCH, S
from game.views.scatter import Points, points_plot, regions_plot, some_pairs
from game.views.wording import shortened
from learning.tables.table import Table
from learning.trees.exports.words import counted
from learning.trees.growing import growing
from learning.trees.regions import Plane, mapping, step_function
from learning.trees.settings import Settings
from learning.work import Work

_DEEPEST = 9  # for a large table, whose deeper leaves would be too small to see
_MOST_CHOICES = 40


class _Plot(EvaluationChart):
    """Of a tree that may ask only about the columns on the axes."""

    titles: tuple[str, ...]  # of the axes that can be chosen
    _axes: Sequence[str] = ()

    @cached_property
    def _numeric(self) -> list[str]:
        return [column.name for column in self.table.columns if column.numeric]

    def _settings(self) -> Settings | None:
        """Choose the axes: those of the setup, or else what the lab's tree asks first."""
        lab, settings = self.lab, self.lab.setup.settings
        if len(self._numeric) < len(self.titles) or not (tree := lab.tree()):
            return None
        asked = [node.question.name for node in tree.question_nodes[:80] if node.question]
        wanted = dict.fromkeys([*lab.setup.axes, *asked, *self._numeric[:2]])
        self._axes = [name for name in wanted if name in self._numeric][: len(self.titles)]
        if len(self.table) <= 1_000:
            return settings
        depth = _DEEPEST if settings.max_depth is None else settings.max_depth
        return replace(settings, max_depth=min(depth, _DEEPEST))

    def options(self, ui: Screen, stack: Stack) -> None:
        if not self._axes:
            regression = self.table.regression
            source = Source("penguins", target="body_mass_g") if regression else Source("iris")
            other = partial(Opener(self.lab).example, source, "evaluate", self.lab.setup.chart)
            title = "Try penguins' body mass" if regression else "Try iris"
            button(ui, stack.take(TOUCH), title, other, icon="arrow")
            return
        leaf_limit(ui, stack.take(TOUCH), self.lab)
        names = {
            name: shortened(name, 30) for name in [*self._numeric[:_MOST_CHOICES], *self._axes]
        }
        for place, title in enumerate(self.titles):
            caption(ui, stack, title)
            choices(ui, stack, title, names, self._axes[place], partial(self._choose, place))

    def _choose(self, place: int, name: str) -> None:
        axes = list(self._axes)
        if name in axes:
            axes[axes.index(name)] = axes[place]
        axes[place] = name
        self.lab.change(axes=tuple(axes))

    def _shown_of(self, points: int) -> str:
        rows = len(self.table)
        return f" The points are {points:,} of the {rows:,} rows." if points < rows else ""


class Regions(_Plot):
    title, titles = "Regions", ("Across", "Up")
    about = (
        "This tree may ask about two columns only. Each question is then a straight cut, and "
        "each leaf a rectangle in the colour of its answer."
    )
    _plane: Plane | None = None

    def update(self, seconds: float) -> bool:
        if settings := self._settings():
            work = partial(mapping, self.table, settings, self._axes[0], self._axes[1])
            self._plane = self.lab.tasks.get("plane", (settings, self._axes), "Mapping", work)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._plane:
            strip, box = box.cut_bottom(26)
            regions_plot(ui, box, self._plane)
            legend(ui, self.lab, strip.inset(S, 0), self._plane.tree)
        elif len(self._numeric) < 2:
            prompt(ui, box, "This needs two columns of numbers.", BODY, MUTED, "centre")

    def findings(self, ui: Screen, stack: Stack) -> None:
        if plane := self._plane:
            words = f"{counted(len(plane.regions), 'region')}, at depth {plane.tree.depth}."
            paragraph(ui, stack, words + self._shown_of(len(plane.points)), STRONG)


class StepFunction(_Plot):
    title, titles = "Steps", ("Across",)
    about = (
        "This tree may ask about one column only. Each leaf is then a step, at the mean of its "
        "rows. With too few leaves it misses the trend, and with too many it chases each point."
    )
    _points: Points | None = None

    def update(self, seconds: float) -> bool:
        if settings := self._settings():
            work = partial(_stepping, self.table.select(self._axes), settings)
            self._points = self.lab.tasks.get("function", (settings, self._axes), "Growing", work)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._points:
            points_plot(ui, box, self._points)
        elif not self._numeric:
            prompt(ui, box, "This needs a column of numbers to ask about.", BODY, MUTED, "centre")

    def findings(self, ui: Screen, stack: Stack) -> None:
        if points := self._points:
            words = f"{counted(len(points.steps), 'step')}.{self._shown_of(len(points.pairs))}"
            paragraph(ui, stack, words, STRONG)


def _stepping(table: Table, settings: Settings) -> Work[Points]:
    tree = yield from growing(table, settings)
    pairs = some_pairs(table.cells[0], table.labels, range(len(table)))
    return Points(table.columns[0], table.target_column, pairs, step_function(tree))
