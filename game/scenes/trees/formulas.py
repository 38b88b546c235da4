"""The dialogs that open a number: a gain, an impurity, a node's rows, and the student's check."""

from collections.abc import Sequence
from functools import partial

from game.scenes.trees.cards import card
from game.scenes.trees.lab import Dialog, Lab
from game.ui.buttons import button, choices, switch
from game.ui.fields import field
from game.ui.formula import formula
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, MINT, MINT_TINT, MUTED, SMALL, TOUCH, S
from game.views.impurity_curve import impurity_curve
from game.views.table import Cells, TableView
from game.views.working import definition, gain_working, impurity_pieces, subject, tally
from learning.errors import InputError
from learning.trees.answers import Verdict, judge
from learning.trees.formulas import GainSum, ImpuritySum, rounded
from learning.trees.splits import Split
from learning.trees.working import Working

_MOST_CHOICES = 24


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


class Check:
    """Check my working: the student types an impurity or a gain of one node."""

    def __init__(self, lab: Lab, working: Working, split: Split | None = None) -> None:
        self._lab, self._working = lab, working
        # In the table's order, since the ranking would give the answer away.
        splits = sorted(working.ranking[:_MOST_CHOICES], key=lambda s: s.question.column)
        self._splits = splits if split is None or split in splits else [*splits, split]
        self._chosen = self._splits.index(split) if split else -1
        self._typed = ""
        self._verdict: Verdict | None = None
        lab.show(Dialog("Check my working", self._build, 680))

    def _build(self, ui: Screen, stack: Stack) -> None:
        lab, own = self._lab, self._working.impurity
        paragraph(ui, stack, f"This node has {tally(own)}.", BODY)
        words = f"Which have you worked out: its {impurity_name(own)}, or a question's gain?"
        paragraph(ui, stack, words.replace("Entropy", "entropy"), SMALL, MUTED)
        options = {-1: impurity_name(own)}
        options |= {n: subject(split.question)[:40] for n, split in enumerate(self._splits)}
        choices(ui, stack, "Check", options, self._chosen, self._choose)
        name = options[self._chosen]
        name = name if self._chosen < 0 else f"Gain({name})"
        go, box = stack.take(TOUCH).cut_right(96, S)
        field(ui, box, "My answer", self._typed, self._write, self._check, hint=f"{name} = ?")
        button(ui, go, "Check", self._check, "primary")
        if verdict := self._verdict:
            tint, ink = (MINT_TINT, MINT) if verdict.right else (AMBER_TINT, AMBER)
            note(ui, stack, verdict.message, tint=tint, ink=ink)
            button(ui, stack.take(TOUCH), "Show the working", self._reveal, icon="search")
        cover = "Cover the gains beside the tree"
        switch(ui, stack.take(TOUCH), cover, lab.setup.covered, lambda on: lab.change(covered=on))

    def _sums(self) -> GainSum | ImpuritySum:
        if self._chosen < 0:
            return self._working.impurity
        return self._working.formula(self._splits[self._chosen])

    def _choose(self, number: int) -> None:
        self._chosen, self._typed, self._verdict = number, "", None

    def _write(self, text: str) -> None:
        self._typed = text[:60]

    def _check(self) -> None:
        try:
            self._verdict = judge(self._typed, self._sums())
        except InputError as error:
            self._verdict = Verdict(False, "", str(error))
        self._lab.shell.host.announce(self._verdict.message)
        self._lab.shell.sound("right" if self._verdict.right else "wrong")

    def _reveal(self) -> None:
        if self._chosen < 0:
            open_impurity(self._lab, self._working.impurity)
        else:
            open_gain(self._lab, self._working, self._splits[self._chosen])
