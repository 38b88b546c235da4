"""The dialogs that open a number: a gain, an impurity, and a node's rows."""

from collections.abc import Sequence
from functools import partial

from game.scenes.trees.cards import card
from game.scenes.trees.lab import Dialog, Lab
from game.ui.buttons import button
from game.ui.formula import formula
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL, TOUCH
from game.views.impurity_curve import impurity_curve
from game.views.table import Cells, TableView
from game.views.working import definition, gain_working, impurity_pieces, tally
from learning.trees.formulas import ImpuritySum, rounded
from learning.trees.splits import Split
from learning.trees.working import Working


def impurity_name(working: ImpuritySum) -> str:
    return "Gini impurity" if working.criterion == "gini" else "Entropy"


def open_gain(lab: Lab, working: Working, split: Split) -> None:
    sums = working.formula(split)

    def build(ui: Screen, stack: Stack) -> None:
        words = f"The gain is {sums.before.symbol} before asking, less the remainder: the "
        words += f"branches' {sums.before.symbol}, each weighted by its share of the rows."
        paragraph(ui, stack, words, SMALL, MUTED)
        gain_working(ui, stack, sums, lambda one: open_impurity(lab, one, lab.dialog))
        data = lab.data
        if data.source.builtin == "restaurant" and split.question.name == "Raining":
            for text in data.notes if len(working.rows) == len(data) else ():
                note(ui, stack, text)

    lab.show(Dialog(f"The gain of “{split.question.text}”", build, 780))


def open_impurity(lab: Lab, sums: ImpuritySum, back: Dialog | None = None) -> None:

    def build(ui: Screen, stack: Stack) -> None:
        formula(ui, stack, definition(sums.symbol), BODY, MUTED)
        if len(sums.counts) <= 4:
            formula(ui, stack, impurity_pieces(sums))
        impurity_curve(ui, stack.take(230), sums, lab.classes)
        if len(sums.counts) > 2:
            words = f"Each class is a point. Their heights add up to {rounded(sums.value)}."
            paragraph(ui, stack, words, SMALL, MUTED)
        if len(sums.counts) > 4:
            formula(ui, stack, impurity_pieces(sums), BODY)
        if sums.criterion != "gini":
            card(ui, stack, "ld")
        if back:
            button(ui, stack.take(TOUCH), "Back to the gain", partial(lab.show, back), icon="left")

    close = partial(lab.show, back)
    lab.show(Dialog(f"{impurity_name(sums)} of {tally(sums)}", build, 620, close))


def open_rows(lab: Lab, title: str, cells: Cells, words: str = "") -> None:
    """Some rows, in a table that scrolls."""
    view = TableView("Rows")

    def build(ui: Screen, stack: Stack) -> None:
        if words:
            paragraph(ui, stack, words, SMALL, MUTED)
        view.build(ui, stack.take(rows_height(ui, stack, cells.rows)), cells)

    lab.show(Dialog(title, build, 1100))


def rows_height(ui: Screen, stack: Stack, rows: Sequence[int]) -> float:
    """As high as the rows are, or as leaves a dialog nothing of its own to scroll."""
    room = ui.box.h - stack.used - (104 if ui.narrow or ui.box.h < 480 else 148)
    return max(2 * TOUCH, min(room, (len(rows) + 1) * (TOUCH if ui.narrow else 36)))
