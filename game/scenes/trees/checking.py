"""The dialog in which the student checks an impurity of one node, or a measure of a question."""

from collections.abc import Sequence
from functools import partial

from game.scenes.trees.formulas import impurity_name, open_gain, open_impurity, own_impurity
from game.scenes.trees.lab import Dialog, Lab
from game.ui.buttons import button, choices, switch
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL, TOUCH
from game.views.check import Check, Quantity
from game.views.wording import shortened
from game.views.working import subject, tally
from learning.trees.answers import Measure, value_and_slips
from learning.trees.exports.words import counted
from learning.trees.formulas import ImpuritySum
from learning.trees.splits import Split
from learning.trees.working import Working

_MOST_QUESTIONS = 24
_MOST_BRANCHES = 6
_HINT = "Count the rows of each branch again."


def check_button(ui: Screen, stack: Stack, lab: Lab, quantities: Sequence[Quantity]) -> None:
    """For the numbers of a panel other than a node's."""

    def show() -> None:
        check = Check(lab.shell)
        lab.show(Dialog("Check my working", lambda ui, stack: check.build(ui, stack, *quantities)))

    button(ui, stack.take(TOUCH), "Check my working", show, icon="edit")


class CheckDialog:
    def __init__(self, lab: Lab, working: Working, split: Split | None = None) -> None:
        self._lab, self._working = lab, working
        # In the table's order, since the ranking would give the answer away.
        splits = sorted(working.ranking[:_MOST_QUESTIONS], key=lambda s: s.question.column)
        self._splits = splits if split is None or split in splits else [*splits, split]
        self._choose(self._splits.index(split) if split else -1)
        lab.show(Dialog("Check my working", self._build, 680))

    def _choose(self, number: int) -> None:
        """A question by its number, or with -1, the node itself."""
        self._chosen, self._check = number, Check(self._lab.shell)
        own = own_impurity(self._lab, self._working)
        self._quantities = (
            [self._impurity(impurity_name(own), own)]
            if number < 0
            else self._measures(self._splits[number])
        )

        if number < 0 and (spread := self._working.spread):
            self._quantities += [
                Quantity("Mean", spread.mean),
                Quantity("Σ(y − mean)²", spread.squares),
            ]

    def _impurity(self, name: str, sums: ImpuritySum) -> Quantity:
        show = partial(open_impurity, self._lab, sums)
        return Quantity(name, *value_and_slips(sums, None, sums.notation), _HINT, show)

    def _measures(self, split: Split) -> list[Quantity]:
        """Every number in a question's working, led by the one that ranks it."""
        sums, show = (
            self._working.formula(split, self._lab.shell.notation),
            partial(open_gain, self._lab, self._working, split),
        )
        measures: dict[Measure, str] = {"gain": "Gain", "remainder": "Remainder"}
        if self._working.settings.measure == "gain-ratio":
            measures = {"gain-ratio": "Gain ratio", **measures}
            measures["split-information"] = "Split information"
        quantities = [
            Quantity(name, *value_and_slips(sums, measure, sums.before.notation), _HINT, show)
            for measure, name in measures.items()
        ]
        for number, branch in enumerate(sums.branches[:_MOST_BRANCHES]):
            if branch.total:
                name = f"{branch.symbol}({shortened(split.question.label(number), 24)})"
                quantities.append(self._impurity(name, branch))
        return quantities

    def _build(self, ui: Screen, stack: Stack) -> None:
        lab, own = self._lab, self._working.impurity
        rows = counted(own.total, "row") if self._working.spread else tally(own)
        paragraph(ui, stack, f"This node has {rows}. What have you worked on?", BODY)
        options = {-1: "The node itself"}
        options |= {
            n: shortened(subject(split.question), 40) for n, split in enumerate(self._splits)
        }
        choices(ui, stack, "About", options, self._chosen, self._choose)
        words = (
            "Which of its numbers?"
            if self._quantities[1:]
            else f"Type its {self._quantities[0].name}."
        )
        paragraph(ui, stack, f"{words} Give two decimal places or more.", SMALL, MUTED)
        self._check.build(ui, stack, *self._quantities)
        cover = "Cover the gains and impurities"
        switch(ui, stack.take(TOUCH), cover, lab.setup.covered, lambda on: lab.change(covered=on))
