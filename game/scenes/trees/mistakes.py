"""The charts that open to the rows that a tree gets wrong: the matrix, and the folds."""

from functools import partial
from heapq import nlargest

from game.scenes.trees.chart import EvaluationChart
from game.scenes.trees.checking import check_button
from game.scenes.trees.formulas import open_rows
from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import caption, percent
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, LINE, MUTED, RASPBERRY, SMALL, TOUCH, XS, S
from game.views.check import Quantity
from game.views.confusion import MOST_CLASSES, ConfusionView, shown_classes
from game.views.figures import figures
from game.views.scatter import Points, points_plot, some_pairs
from game.views.table import answer_cells
from game.views.wording import error_text, shortened
from learning.tables.table import Column, Table, Value, show
from learning.trees.evaluation import cross_validating
from learning.trees.exports.words import counted
from learning.trees.sampling import labelled
from learning.trees.scores import Evaluation
from learning.work import Work


class _Tested(EvaluationChart):
    """A chart of one evaluation."""

    _result: Evaluation | None = None
    _rows_in_words = _perspective = ""
    _tested: Table  # of which the evaluation numbers its rows

    def update(self, seconds: float) -> bool:
        lab, holdout = self.lab, self.lab.holdout()
        scores = holdout and lab.scores("learnt", lab.tree(holdout.train), holdout)
        self._result = scores.test if scores else None
        self._perspective = self.perspective(self._result)
        if holdout:
            self._tested, self._rows_in_words = holdout.test, holdout.words
        return False

    def findings(self, ui: Screen, stack: Stack) -> None:
        if not (result := self._result):
            return
        lead = "On" if result.regression else f"Right on {result.correct:,} of"
        self.headline(ui, stack, result.score, f"{lead} {self._rows_in_words}.")
        paragraph(ui, stack, self._perspective, BODY)
        if len(self.lab.classes) == len(self.table) > 2 and self._tested is self.table:
            words = "Each class has only one row, so no tree can name a row that it has not seen."
            paragraph(ui, stack, words, SMALL, MUTED)
        if not result.regression:
            self._by_class(ui, stack, result)

    def _by_class(self, ui: Screen, stack: Stack, result: Evaluation) -> None:
        measures = {"Precision": result.precision, "Recall": result.recall}
        classes = list(shown_classes(result))
        rows = [[show(c), *(_share(of[c]) for of in measures.values())] for c in classes]
        figures(ui, stack, ["", *measures], rows)
        words = "Precision: of the rows called a class, the share that are of it. "
        words += "Recall: of the rows of a class, the share that are called it."
        paragraph(ui, stack, words, SMALL, MUTED)
        quantities = [Quantity("Accuracy", result.accuracy)] + [
            Quantity(f"{name}({shortened(show(label), 20)})", share)
            for label in classes[:6]
            for name, of in measures.items()
            if (share := of[label]) is not None
        ]
        check_button(ui, stack, self.lab, quantities)


def _share(share: float | None) -> str:
    return "–" if share is None else percent(share)


def _worst_first(result: Evaluation) -> list[int]:
    """The rows that are wrong: for numbers, by how far."""
    wrong = [
        t for t in zip(result.rows, result.actual, result.predicted, strict=True) if t[1] != t[2]
    ]
    if result.regression:
        wrong.sort(key=lambda tested: -abs(tested[1] - tested[2]))
    return [row for row, _, _ in wrong]


def _list_rows(lab: Lab, title: str, table: Table, result: Evaluation, rows: list[int]) -> None:
    if not rows:
        lab.shell.tell(f"{title}: no rows.")
        return
    called = dict(zip(result.rows, result.predicted, strict=True))
    cells = answer_cells(
        table, rows, {"Predicted" if result.regression else "Called": called}, lab.classes
    )
    open_rows(lab, f"{title}: {counted(len(rows), 'row')}", cells)


class Confusion(_Tested):
    title = "Confusion"
    about = (
        "Each row is a true class, and each column is what the tree called it. Green cells, on "
        "the diagonal, are right. Press any cell to see its rows."
    )

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._view = ConfusionView(self._open)

    def picture(self, ui: Screen, box: Box) -> None:
        if self._result:
            self._view.build(ui, box, self._result)

    def options(self, ui: Screen, stack: Stack) -> None:
        """With many classes the cells are small, so the worst of them are also buttons."""
        if not (result := self._result):
            return
        if (count := len(result.classes)) > MOST_CLASSES:
            words = f"The matrix shows the first {MOST_CLASSES} of {count:,} classes."
            paragraph(ui, stack, words, SMALL, MUTED)
        if count > 4 and result.accuracy < 1:
            caption(ui, stack, "The commonest mistakes")
            wrong = [pair for pair in result.confusion if pair[0] != pair[1]]
            for pair in nlargest(5, wrong, key=lambda pair: len(result.confusion[pair])):
                actual, called = (shortened(show(name), 24) for name in pair)
                text = f"{actual}, called {called}: {counted(len(result.confusion[pair]), 'row')}"
                button(ui, stack.take(TOUCH), text, partial(self._open, *pair))

    def _open(self, actual: Value, predicted: Value) -> None:
        if result := self._result:
            rows = result.confusion.get((actual, predicted), [])
            title = f"Really {show(actual)}, called {show(predicted)}"
            _list_rows(self.lab, title, self._tested, result, rows)


class Errors(_Tested):
    title = "Errors"
    about = (
        "Each point is a test row. On the line, the tree is exactly right. R² is 1 if all are, "
        "and 0 if the tree does no better than the test rows' mean."
    )
    _points: Points | None = None

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        result = self._result
        self._points = self.lab.tasks.call("errors", self._plotted, result) if result else None
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        if self._points:
            points_plot(ui, box, self._points)

    def options(self, ui: Screen, stack: Stack) -> None:
        if result := self._result:

            def list_rows() -> None:
                _list_rows(
                    self.lab, "The largest errors first", self._tested, result, _worst_first(result)
                )

            button(ui, stack.take(TOUCH), "See the largest errors", list_rows, icon="table")
            check_button(
                ui, stack, self.lab, [Quantity("RMSE", result.rmse), Quantity("R²", result.r2)]
            )

    def _plotted(self, result: Evaluation) -> Points:
        pairs = some_pairs(result.actual, result.predicted, range(len(result.rows)))
        true, predicted = (
            Column(f"{which} {self.table.target}", True) for which in ("True", "Predicted")
        )
        return Points(true, predicted, pairs, diagonal=True)


def _fold_score(fold: Evaluation) -> tuple[str, str]:
    """Some words, and a figure. A fold gets no R²: of one row or a few, it means nothing."""
    if fold.regression:
        return "RMSE", error_text(fold.rmse)
    return f"{fold.correct:,} of {len(fold.rows):,}", percent(fold.accuracy)


class Folds(_Tested):
    title = "Folds"
    about = (
        "Cross-validation deals the rows into folds. Each fold in turn (red) tests a tree that "
        "learnt from all the others. Press a line to see its mistakes."
    )

    def update(self, seconds: float) -> bool:
        setup = self.lab.setup

        def work() -> Work[Evaluation]:
            folds = max(2, min(setup.folds, len(labelled(self.table))))
            return cross_validating(self.table, setup.settings, folds)

        inputs = setup.settings, setup.folds
        self._result = self.lab.tasks.get("folds", inputs, "Cross-validating", work)
        self._tested, self._perspective = self.table, self.perspective(self._result)
        if self._result:
            self._rows_in_words = f"{len(self._result.rows):,} rows, each tested once"
        return False

    def picture(self, ui: Screen, box: Box) -> None:
        folds = self._result.folds if self._result else ()
        height = min(box.h, TOUCH * len(folds))
        lines = box._replace(h=height).rows(len(folds)) if folds else []
        for number, (fold, line) in enumerate(zip(folds, lines, strict=True)):
            name, (detail, score) = f"Fold {number + 1}", _fold_score(fold)
            said = f"{name}: {detail} {score if fold.regression else 'right'}"
            control = Control("button", said, line, press=partial(self._open, name, fold))
            button_face(ui, ui.add(control), "quiet")
            left, rest = line.inset(XS, 0).cut_left(54)
            right, rest = rest.cut_right(68 if ui.narrow else 160, S)
            if line.h >= 14:
                ui.text(name, left.x, left.cy, SMALL, MUTED)
                ui.text(score, right.right, right.cy, CAPTION, align="right")
                if not ui.narrow:
                    ui.text(detail, right.right - 72, right.cy, SMALL, MUTED, "right")
            strip = rest.centred(rest.w, min(20, line.h * 0.6))
            for place, piece in enumerate(strip.columns(len(folds), 2)):
                ui.rect(piece, RASPBERRY if place == number else LINE)
            if strip.w / len(folds) > 36 and strip.h >= 16:
                piece = strip.columns(len(folds), 2)[number]
                ui.text("test", piece.cx, piece.cy, SMALL, "#FFFFFF", "centre")

    def options(self, ui: Screen, stack: Stack) -> None:
        def deal(folds: float) -> None:
            self.lab.change(folds=int(folds))

        slider(ui, stack.take(TOUCH), "Number of folds", self.lab.setup.folds, (2, 20, 1), deal)

    def _open(self, name: str, fold: Evaluation) -> None:
        _list_rows(self.lab, f"{name}'s mistakes", self.table, fold, _worst_first(fold))
