"""One of the Evaluate tab's studies. It works something out, draws it, and says what it found."""

from abc import ABC, abstractmethod

from game.scenes.trees.bench import Bench
from game.scenes.trees.tab import percent
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import HUGE, RASPBERRY, STRONG
from learning.tables.table import Table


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


def headline(ui: Screen, stack: Stack, share: float, words: str) -> None:
    label(ui, stack.take(34), percent(share), HUGE, RASPBERRY)
    paragraph(ui, stack, words, STRONG)
