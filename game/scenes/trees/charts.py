"""The Evaluate tab's studies. Each works something out, draws it, and says what it found."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.rules.trees.exam import Exam
from game.scenes.trees.bench import Bench
from game.scenes.trees.opening import Opener
from game.scenes.trees.pane import legend
from game.scenes.trees.sums import open_rows
from game.scenes.trees.tab import caption, percent
from game.ui.buttons import button, button_face, choices
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.labels import label, paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, HUGE, LINE, MUTED, RASPBERRY, SMALL, STRONG, TOUCH, XS, S
from game.views.chart import chart_view
from game.views.confusion import MOST_CLASSES, ConfusionView
from game.views.scatter import scatter
from game.views.table import answer_cells
from learning.figures.chart import Axis, Chart, Series
from learning.tables.table import Table, Value, show
from learning.trees.curves import CurvePoint, curve_sizes, tracing_curve
from learning.trees.evaluation import DepthScore, Evaluation, cross_validating, scoring_depths
from learning.trees.exports.curve import curve_chart
from learning.trees.exports.words import counted
from learning.trees.regions import Plane, mapping
from learning.trees.sampling import labelled
from learning.work import Work

_POINTS_A_SECOND = 8
_DEEPEST_PLANE = 9  # for a large table, whose deeper regions would be too small to see


class Study(ABC):
    title: str
    about: str

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @property
    def table(self) -> Table:
        assert self.bench.data.table
        return self.bench.data.table

    @abstractmethod
    def update(self, seconds: float) -> bool: ...

    @abstractmethod
    def picture(self, ui: Screen, box: Box) -> None: ...

    @abstractmethod
    def findings(self, ui: Screen, stack: Stack) -> None: ...

    def options(self, ui: Screen, stack: Stack) -> None:
        return


def _headline(ui: Screen, stack: Stack, share: float, words: str) -> None:
    label(ui, stack.take(34), percent(share), HUGE, RASPBERRY)
    paragraph(ui, stack, words, STRONG)


def _score(ui: Screen, stack: Stack, result: Evaluation, exam: Exam) -> None:
    _headline(ui, stack, result.accuracy, f"Right on {result.correct:,} of {exam.words}.")
    if len(exam.train.classes) == len(exam.train) > 2 and exam.split:
        words = "Each class has only one row, so no tree can name a row that it has not seen."
        paragraph(ui, stack, words, SMALL, MUTED)


def _list_rows(bench: Bench, title: str, table: Table, result: Evaluation, rows: list[int]) -> None:
    if not rows:
        bench.shell.tell(f"{title}: no rows.")
        return
    called = dict(zip(result.rows, result.predicted, strict=True))
    cells = answer_cells(table, rows, {"Called": called})
    open_rows(bench, f"{title}: {counted(len(rows), 'row')}", cells)


class Depths(Study):
    title = "Depth"
    about = (
        "A deeper tree always fits its training rows better. Where the test line stops rising, "
        "the extra questions are learning luck: that is overfitting."
    )
    _scores: Sequence[DepthScore] = ()
    _exam: Exam | None = None

    def update(self, seconds: float) -> bool:
        exam, self._scores = self.bench.exam(), ()
        if exam and (tree := self.bench.tree(exam.train)):
            work = partial(scoring_depths, tree, exam.test, exam.rows)
            self._scores = self.bench.tasks.get("depths", (tree, exam), "Testing", work) or ()
            self._exam = exam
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
        if self._scores and self._exam:
            whole, best = self._scores[-1], max(self._scores, key=lambda score: score.test)
            words = f"On {self._exam.words}, against {percent(whole.training)} in training."
            _headline(ui, stack, whole.test, words)
            if best.test > whole.test:
                words = f"Cut off at depth {best.depth}, it would get {percent(best.test)}."
                paragraph(ui, stack, words, STRONG)


class Confusion(Study):
    title = "Confusion"
    about = (
        "Each row is a true class, and each column is what the tree called it. Green cells, on "
        "the diagonal, are right. Press any cell to see its rows."
    )

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._view = ConfusionView(self._open)
        self._tested: tuple[Evaluation, Exam] | None = None

    def update(self, seconds: float) -> bool:
        bench, exam = self.bench, self.bench.exam()
        marks = exam and bench.marks("learnt", bench.tree(exam.train), exam)
        self._tested = (marks.test, exam) if exam and marks and marks.test else None
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._tested:
            self._view.build(ui, box, self._tested[0])

    def findings(self, ui: Screen, stack: Stack) -> None:
        if self._tested:
            _score(ui, stack, *self._tested)
            if (count := len(self._tested[0].classes)) > MOST_CLASSES:
                words = f"The matrix shows the first {MOST_CLASSES} of {count:,} classes."
                paragraph(ui, stack, words, SMALL, MUTED)

    def _open(self, actual: Value, predicted: Value) -> None:
        if self._tested:
            result, exam = self._tested
            rows = result.confusion.get((actual, predicted), [])
            title = f"Really {show(actual)}, called {show(predicted)}"
            _list_rows(self.bench, title, exam.test, result, rows)


class Folds(Study):
    title = "Folds"
    about = (
        "Cross-validation deals the rows into folds. Each fold in turn (red) tests a tree that "
        "learnt from all the others. Press a line to see its mistakes."
    )
    _result: Evaluation | None = None

    def update(self, seconds: float) -> bool:
        setup = self.bench.setup

        def work() -> Work[Evaluation]:
            folds = max(2, min(setup.folds, len(labelled(self.table))))
            return cross_validating(self.table, setup.settings, folds)

        inputs = setup.settings, setup.folds
        self._result = self.bench.tasks.get("folds", inputs, "Cross-validating", work)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        folds = self._result.folds if self._result else ()
        height = min(box.h, TOUCH * len(folds))
        lines = box._replace(h=height).rows(len(folds)) if folds else []
        for number, (fold, line) in enumerate(zip(folds, lines, strict=True)):
            name, score = f"Fold {number + 1}", f"{fold.correct:,} of {len(fold.rows):,}"
            said = f"{name}: {score} right"
            control = Control("button", said, line, press=partial(self._open, name, fold))
            button_face(ui, ui.add(control), "quiet")
            left, rest = line.inset(XS, 0).cut_left(54)
            right, rest = rest.cut_right(54 if ui.narrow else 160, S)
            if line.h >= 14:
                ui.text(name, left.x, left.cy, SMALL, MUTED)
                ui.text(percent(fold.accuracy), right.right, right.cy, CAPTION, align="right")
                ui.text(
                    "" if ui.narrow else score, right.right - 56, right.cy, SMALL, MUTED, "right"
                )
            strip = rest.centred(rest.w, min(20, line.h * 0.6))
            for place, piece in enumerate(strip.columns(len(folds), 2)):
                ui.rect(piece, RASPBERRY if place == number else LINE)
            if strip.w / len(folds) > 36 and strip.h >= 16:
                piece = strip.columns(len(folds), 2)[number]
                ui.text("test", piece.cx, piece.cy, SMALL, "#FFFFFF", "centre")

    def findings(self, ui: Screen, stack: Stack) -> None:
        if result := self._result:
            words = f"{len(result.rows):,} rows, each tested once"
            _score(ui, stack, result, Exam(self.table, self.table, result.rows, words, split=True))

    def options(self, ui: Screen, stack: Stack) -> None:
        def deal(folds: float) -> None:
            self.bench.change(folds=int(folds))

        slider(ui, stack.take(TOUCH), "Number of folds", self.bench.setup.folds, (2, 20, 1), deal)

    def _open(self, name: str, fold: Evaluation) -> None:
        tested = zip(fold.rows, fold.actual, fold.predicted, strict=True)
        wrong = [row for row, actual, predicted in tested if actual != predicted]
        _list_rows(self.bench, f"{name}'s mistakes", self.table, fold, wrong)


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
        bench, setup = self.bench, self.bench.setup
        exam = bench.exam() if setup.test else None

        def work() -> Work[list[CurvePoint]]:
            points: list[CurvePoint] = []
            self._points, self._drawn = points, 0
            self._largest = curve_sizes(len(labelled(self.table)))[-1]
            test = exam.test if exam else None
            return tracing_curve(self.table, setup.settings, test=test, on_point=points.append)

        if exam or not setup.test:
            bench.tasks.get("curve", (self, setup.settings, exam), "Tracing the curve", work)
        before, count = self._drawn, len(self._points)
        self._drawn = count if bench.shell.calm else min(count, before + seconds * _POINTS_A_SECOND)
        return before < count

    def picture(self, ui: Screen, box: Box) -> None:
        points = self._points[: int(self._drawn)]
        chart = curve_chart(points, self.table.target, self.bench.setup.settings)
        across, up = replace(chart.x, high=self._largest), replace(chart.y, low=0)
        chart_view(ui, box, replace(chart, title="", x=across, y=up))

    def findings(self, ui: Screen, stack: Stack) -> None:
        if points := self._points[: int(self._drawn)]:
            last = points[-1]
            trials = counted(len(last.accuracies), "trial")
            words = f"From {counted(last.size, 'row')}, ± {last.spread:.1%} over {trials}."
            _headline(ui, stack, last.mean, words)

    def options(self, ui: Screen, stack: Stack) -> None:
        if self.bench.data.source.builtin == "restaurant":
            paragraph(ui, stack, "Twelve visits are too few for a smooth curve.", SMALL, MUTED)
            more = partial(Opener(self.bench).builtin, "restaurant-sampled", "evaluate", "curve")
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
        bench, settings = self.bench, self.bench.setup.settings
        if len(self._numeric) < 2 or not (tree := bench.tree()):
            return False
        top = [tree.root, *tree.root.children[:8]]
        top += [node for child in top[1:] for node in child.children[:8]]
        asked = [node.question.name for node in top if node.question]
        wanted = dict.fromkeys([*bench.setup.axes, *asked, *self._numeric[:2]])
        self._axes = [name for name in wanted if name in self._numeric][:2]
        if len(self.table) > 1_000:
            depth = _DEEPEST_PLANE if settings.max_depth is None else settings.max_depth
            settings = replace(settings, max_depth=min(depth, _DEEPEST_PLANE))
        work = partial(mapping, self.table, settings, self._axes[0], self._axes[1])
        self._plane = bench.tasks.get("plane", (settings, self._axes), "Mapping the regions", work)
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._plane:
            strip, box = box.cut_bottom(26)
            scatter(ui, box, self._plane)
            legend(ui, self.bench, strip.inset(S, 0), self._plane.classes)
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
        self.bench.change(axes=tuple(axes))
