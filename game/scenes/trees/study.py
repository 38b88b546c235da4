"""One of the Evaluate tab's studies. It works something out, draws it, and says what it found."""

from abc import ABC, abstractmethod

from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import percent
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, HUGE, MUTED, RASPBERRY, STRONG, S
from learning.tables.table import Table


class Study(ABC):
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


def headline(ui: Screen, stack: Stack, share: float, words: str) -> None:
    line = stack.take(34)
    figure, rest = line.cut_left(ui.width(percent(share), HUGE) + 2, S)
    label(ui, figure, percent(share), HUGE, RASPBERRY)
    label(ui, rest.moved(0, 3), "right in the test", BODY, MUTED)
    paragraph(ui, stack, words, STRONG)
