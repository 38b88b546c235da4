"""The studies that open to the rows that a tree gets wrong: the matrix, and the folds."""

from functools import partial
from heapq import nlargest

from game.leftovers import weakly
from game.rules.large import measuring
from game.rules.trees.exam import Exam
from game.scenes.trees.bench import Bench
from game.scenes.trees.study import Study, headline
from game.scenes.trees.sums import open_rows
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


def _score(ui: Screen, stack: Stack, result: Evaluation, exam: Exam) -> None:
    headline(ui, stack, result.accuracy, f"Right on {result.correct:,} of {exam.words}.")
    if len(exam.train.classes) == len(exam.train) > 2 and exam.split:
        words = "Each class has only one row, so no tree can name a row that it has not seen."
        paragraph(ui, stack, words, SMALL, MUTED)


def _list_rows(bench: Bench, title: str, table: Table, result: Evaluation, rows: list[int]) -> None:
    if not rows:
        bench.shell.tell(f"{title}: no rows.")
        return
    called = dict(zip(result.rows, result.predicted, strict=True))
    cells = answer_cells(table, rows, {"Called": called}, bench.classes)
    open_rows(bench, f"{title}: {counted(len(rows), 'row')}", cells)


class Confusion(Study):
    title = "Confusion"
    about = (
        "Each row is a true class, and each column is what the tree called it. Green cells, on "
        "the diagonal, are right. Press any cell to see its rows."
    )

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._view = ConfusionView(weakly(self._open))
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
            result = yield from cross_validating(self.table, setup.settings, folds)
            for tree in [fold.tree for fold in result.folds if fold.tree]:
                yield from measuring(tree)
            return result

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
