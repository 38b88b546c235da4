"""One of the Evaluate tab's charts. It works something out, draws it, and says what it found."""

from abc import ABC, abstractmethod

from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import percent, score_text
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, HUGE, MUTED, RASPBERRY, STRONG, S
from game.views.classes import answer_text
from game.views.wording import error_text, shortened
from learning.tables.table import Table
from learning.trees.exports.words import counted
from learning.trees.scores import Evaluation


class EvaluationChart(ABC):
    title: str
    about: str

    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    @property
    def table(self) -> Table:
        assert self.lab.data.table
        return self.lab.data.table

    @abstractmethod
    def update(self, seconds: float) -> bool: ...

    @abstractmethod
    def picture(self, ui: Screen, box: Box) -> None: ...

    @abstractmethod
    def findings(self, ui: Screen, stack: Stack) -> None: ...

    def options(self, ui: Screen, stack: Stack) -> None:
        return

    def headline(self, ui: Screen, stack: Stack, score: float, words: str) -> None:
        numbers = self.table.regression
        text = score_text(score, numbers)
        figure, rest = stack.take(34).cut_left(ui.width(text, HUGE) + 2, S)
        label(ui, figure, text, HUGE, RASPBERRY)
        label(
            ui, rest.moved(0, 3), "R² in the test" if numbers else "right in the test", BODY, MUTED
        )
        paragraph(ui, stack, words, STRONG)

    def perspective(self, result: Evaluation | None) -> str:
        """For `update`: what guessing would score, and what repeated rows add to the score."""
        return (result and self.lab.tasks.call("perspective", _perspective, result)) or ""


def _perspective(result: Evaluation) -> str:
    guess, numbers = shortened(answer_text(result.guess), 60), result.regression
    if numbers:
        own, baseline = error_text(result.rmse), error_text(result.baseline)
        words = f"Its RMSE is {own}. Always guessing the mean has an RMSE of {baseline}."
    else:
        words = f"Always guessing {guess} gets {percent(result.baseline)}."
    if result.repeated:
        new, copies = result.without_repeats, counted(len(result.repeated), "test row")
        words += f" {copies} had a copy in training."
        if new:
            words += f" On the other {len(new.rows):,}, it scores {score_text(new.score, numbers)}."
    return words
