"""Following one delivery down the tree, to see why it went where it did."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ui.buttons import button
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    BODY,
    CREAM,
    MINT,
    MUTED,
    RADIUS,
    STRONG,
    TOUCH,
    M,
    S,
)
from game.views.levels.specimen import specimen, specimen_of
from learning.tables.table import Row, Table, show
from learning.trees.tree import Address, Node, Tree


class Why:
    """The dialog that follows one delivery down the tree."""

    def __init__(self, samples: Table, mend: Callable[[Address], object] | None) -> None:
        self._samples, self.mend = samples, mend
        self._case: tuple[Tree, Row] | None = None

    def open(self, tree: Tree, row: Row) -> None:
        self._case = tree, row

    def close(self) -> None:
        self._case = None

    def build(self, ui: Screen) -> None:
        if self._case:
            dialog(ui, "Why it went wrong", self.close, partial(self._story, ui, *self._case), 440)

    def _story(self, ui: Screen, tree: Tree, row: Row, stack: Stack) -> None:
        thing, address, path = specimen_of(self._samples, row), tree.address_of(row), tree.path(row)
        picture, words = stack.take(76).cut_left(72, M)
        specimen(ui, picture._replace(h=72), thing)
        about = Stack(words, gap=0)
        label(ui, about.take(26), f"It belongs to: {show(row[-1])}", STRONG, MINT)
        paragraph(ui, about, specimen_of(self._samples, row, marked=False).about, BODY, MUTED)
        stack.y = max(stack.y, about.y + S)
        answers(ui, stack, path, row)
        end, shelf = path[-1], show(path[-1].prediction)
        if end.question:
            reason = f"No sample had that answer, so I went by the majority: {shelf}."
        elif not end.counts:
            reason = f"No sample came this way, so I went by the card above: {shelf}."
        elif end.errors:
            reason = f"That tray is mixed, and its vote goes to {shelf}."
        else:
            reason = f"Every sample in that tray is {shelf}, but this one is not like them."
        paragraph(ui, stack, reason, STRONG, AMBER)
        if self.mend:
            press = partial(self._go, address)
            button(ui, stack.take(TOUCH), "Show me in the tree", press, "primary", icon="tree")

    def _go(self, address: Address) -> None:
        self.close()
        if self.mend:
            self.mend(address)


def answers(ui: Screen, stack: Stack, path: Sequence[Node], row: Row) -> None:
    for node in path:
        if question := node.question:
            line, branch = stack.take(34), question.branch(row)
            answer = "never seen" if branch is None else question.labels[branch]
            ui.rect(line, CREAM, RADIUS)
            label(ui, line.inset(M, 0), f"{question.text}  →  {answer}", STRONG)
