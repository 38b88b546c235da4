"""The studies that open to the rows that a tree gets wrong: the matrix, and the folds."""

from functools import partial
from heapq import nlargest

from game.rules.trees.scoring import Holdout
from game.scenes.trees.formulas import open_rows
from game.scenes.trees.lab import Lab
from game.scenes.trees.study import Study, headline
from game.scenes.trees.tab import caption, percent
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, LINE, MUTED, RASPBERRY, SMALL, TOUCH, XS, S
from game.views.confusion import MOST_CLASSES, ConfusionView
from game.views.table import answer_cells
from learning.tables.table import Table, Value, show
from learning.trees.evaluation import Evaluation, cross_validating
from learning.trees.exports.words import counted
from learning.trees.sampling import labelled
from learning.work import Work


def _score(ui: Screen, stack: Stack, result: Evaluation, holdout: Holdout) -> None:
    headline(ui, stack, result.accuracy, f"Right on {result.correct:,} of {holdout.words}.")
    if len(holdout.train.classes) == len(holdout.train) > 2 and holdout.split:
        words = "Each class has only one row, so no tree can name a row that it has not seen."
        paragraph(ui, stack, words, SMALL, MUTED)


def _list_rows(lab: Lab, title: str, table: Table, result: Evaluation, rows: list[int]) -> None:
    if not rows:
        lab.shell.tell(f"{title}: no rows.")
        return
    called = dict(zip(result.rows, result.predicted, strict=True))
    cells = answer_cells(table, rows, {"Called": called}, lab.classes)
    open_rows(lab, f"{title}: {counted(len(rows), 'row')}", cells)


class Confusion(Study):
    title = "Confusion"
    about = (
        "Each row is a true class, and each column is what the tree called it. Green cells, on "
        "the diagonal, are right. Press any cell to see its rows."
    )

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._view = ConfusionView(self._open)
        self._tested: tuple[Evaluation, Holdout] | None = None

    def update(self, seconds: float) -> bool:
        lab, holdout = self.lab, self.lab.holdout()
        scores = holdout and lab.scores("learnt", lab.tree(holdout.train), holdout)
        self._tested = (scores.test, holdout) if holdout and scores and scores.test else None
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

    def options(self, ui: Screen, stack: Stack) -> None:
        """With many classes the cells are small, so the worst of them are also buttons."""
        result = self._tested[0] if self._tested else None
        if result and len(result.classes) > 4 and result.accuracy < 1:
            caption(ui, stack, "The commonest mistakes")
            wrong = [pair for pair in result.confusion if pair[0] != pair[1]]
            for pair in nlargest(5, wrong, key=lambda pair: len(result.confusion[pair])):
                actual, called = (show(name)[:24] for name in pair)
                text = f"{actual}, called {called}: {len(result.confusion[pair]):,}"
                button(ui, stack.take(TOUCH), text, partial(self._open, *pair))

    def _open(self, actual: Value, predicted: Value) -> None:
        if self._tested:
            result, holdout = self._tested
            rows = result.confusion.get((actual, predicted), [])
            title = f"Really {show(actual)}, called {show(predicted)}"
            _list_rows(self.lab, title, holdout.test, result, rows)


class Folds(Study):
    title = "Folds"
    about = (
        "Cross-validation deals the rows into folds. Each fold in turn (red) tests a tree that "
        "learnt from all the others. Press a line to see its mistakes."
    )
    _result: Evaluation | None = None

    def update(self, seconds: float) -> bool:
        setup = self.lab.setup

        def work() -> Work[Evaluation]:
            folds = max(2, min(setup.folds, len(labelled(self.table))))
            return cross_validating(self.table, setup.settings, folds)

        inputs = setup.settings, setup.folds
        self._result = self.lab.tasks.get("folds", inputs, "Cross-validating", work)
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
            _score(
                ui, stack, result, Holdout(self.table, self.table, result.rows, words, split=True)
            )

    def options(self, ui: Screen, stack: Stack) -> None:
        def deal(folds: float) -> None:
            self.lab.change(folds=int(folds))

        slider(ui, stack.take(TOUCH), "Number of folds", self.lab.setup.folds, (2, 20, 1), deal)

    def _open(self, name: str, fold: Evaluation) -> None:
        tested = zip(fold.rows, fold.actual, fold.predicted, strict=True)
        wrong = [row for row, actual, predicted in tested if actual != predicted]
        _list_rows(self.lab, f"{name}'s mistakes", self.table, fold, wrong)
