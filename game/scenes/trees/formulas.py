"""The dialogs that open a number: a gain, an impurity, and a node's rows."""

from dataclasses import replace
from functools import partial

from game.scenes.trees.cards import card
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.tab import rows_height
from game.scenes.trees.thresholds import open_thresholds
from game.ui.buttons import button
from game.ui.formula import formula
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL, TOUCH
from game.ui.toolbar import Tool, tool_row
from game.views.impurity_curve import impurity_curve
from game.views.table import Cells, TableView
from game.views.wording import shortened
from game.views.working import definition, gain_working, impurity_pieces, tally
from learning.trees.formulas import ImpuritySum, SpreadSum, rounded
from learning.trees.splits import Split
from learning.trees.working import Working

_NAMES = {
    "gini": "Gini impurity",
    "squared-error": "Variance",
    "standard-deviation": "Standard deviation",
}


def impurity_name(working: ImpuritySum) -> str:
    return _NAMES.get(working.criterion, "Entropy")


def own_impurity(lab: Lab, working: Working) -> ImpuritySum:
    """A node's impurity, in the notation that was chosen."""
    return replace(working.impurity, notation=lab.shell.notation)


def open_gain(lab: Lab, working: Working, split: Split, back: Dialog | None = None) -> None:
    """`back` is the list of thresholds, if this one was picked there."""
    sums, question = working.formula(split, lab.shell.notation), split.question

    def look_at(other: Split) -> None:
        open_gain(lab, working, other, lab.dialog)

    def build(ui: Screen, stack: Stack) -> None:
        name = impurity_name(sums.before).lower().replace("gini", "Gini")
        words = f"The gain is the {name} before asking, less the remainder: that of each "
        paragraph(ui, stack, f"{words}branch, weighted by its share of the rows.", SMALL, MUTED)
        if question.kind == "threshold" and not back:
            every = partial(open_thresholds, lab, working, question.column, look_at)
            title = f"Every threshold of {shortened(question.name, 30)}"
            tool_row(ui, stack, [Tool(title, "table", every)])
        gain_working(ui, stack, sums, lambda one: open_impurity(lab, one, lab.dialog))
        data = lab.data
        if data.source.builtin == "restaurant" and question.name == "Raining":
            for text in data.notes if len(working.rows) == len(data) else ():
                note(ui, stack, text)

    lab.show(Dialog(f"The gain of “{question.text}”", build, 780, partial(lab.show, back)))


def open_impurity(lab: Lab, sums: ImpuritySum, back: Dialog | None = None) -> None:
    def build(ui: Screen, stack: Stack) -> None:
        formula(ui, stack, definition(sums), BODY, MUTED)
        if len(sums.counts) <= 4:
            formula(ui, stack, impurity_pieces(sums))
        if isinstance(sums, SpreadSum):
            card(ui, stack, "spread")
        else:
            _curve(lab, ui, stack, sums)
        if back:
            button(ui, stack.take(TOUCH), "Back to the gain", close, icon="left")

    close = partial(lab.show, back)
    lab.show(Dialog(f"{impurity_name(sums)} of {tally(sums)}", build, 620, close))


def _curve(lab: Lab, ui: Screen, stack: Stack, sums: ImpuritySum) -> None:
    impurity_curve(ui, stack.take(230), sums, lab.classes)
    if len(sums.counts) > 2:
        words = f"Each class is a point. Their heights add up to {rounded(sums.value)}."
        paragraph(ui, stack, words, SMALL, MUTED)
    if len(sums.counts) > 4:
        formula(ui, stack, impurity_pieces(sums), BODY)
    if sums.criterion != "gini":
        card(ui, stack, "log", sums.notation)


def open_rows(lab: Lab, title: str, cells: Cells, words: str = "") -> None:
    """Some rows, in a table that scrolls."""
    view = TableView("Rows")

    def build(ui: Screen, stack: Stack) -> None:
        if words:
            paragraph(ui, stack, words, SMALL, MUTED)
        view.build(ui, stack.take(rows_height(ui, stack, cells.rows)), cells)

    lab.show(Dialog(title, build, 1100))
