"""The dialog in which the student words a question: any threshold, or any one category."""

from collections.abc import Callable
from functools import partial

from game.rules.trees.moves import Move
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.node import NodeWorking
from game.scenes.trees.tab import caption
from game.ui.buttons import button, choices
from game.ui.fields import field
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH, S
from game.views.wording import shortened
from learning.errors import InputError
from learning.tables.table import Value, show
from learning.trees.questions import Kind

_MOST_CHOICES = 40


class OwnQuestion:
    def __init__(self, lab: Lab, node: NodeWorking, take: Callable[[Move], object]) -> None:
        self._node, self._take = node, take
        columns = sorted(split.question.column for split in node.working.ranking[:_MOST_CHOICES])
        self._names = {column: shortened(node.table.names[column], 40) for column in columns}
        self._choose(columns[0])
        lab.show(Dialog("Another question", self._build, 680))

    def _choose(self, column: int) -> None:
        cells = self._node.table.cells[column]
        self._column, self._typed = column, ""
        self._values = list(dict.fromkeys([cells[n] for n in self._node.working.rows]))
        numbers = [value for value in self._values if isinstance(value, int | float)]
        shown = self._node.table.columns[column].show
        self._range = f"{shown(min(numbers))} to {shown(max(numbers))}" if numbers else ""

    def _build(self, ui: Screen, stack: Stack) -> None:
        choices(ui, stack, "Column", self._names, self._column, self._choose)
        name = self._names[self._column]
        if self._node.table.columns[self._column].numeric:
            caption(ui, stack, f"Is {name} at least…")
            go, box = stack.take(TOUCH).cut_right(96, S)
            write = partial(setattr, self, "_typed")
            field(
                ui,
                box,
                "Threshold",
                self._typed,
                write,
                self._ask_threshold,
                hint=self._range,
                id=f"Threshold {self._column}",
                autofocus=True,
            )
            button(ui, go, "Ask", self._ask_threshold, "primary")
            return
        caption(ui, stack, f"Is {name}…")
        values = {
            v: "missing" if v is None else shortened(show(v), 40)
            for v in self._values[:_MOST_CHOICES]
        }
        options = dict(enumerate(values.values()))
        choices(ui, stack, "Value", options, None, lambda n: self._ask("equals", self._values[n]))
        if len(self._values) > _MOST_CHOICES:
            words = f"These are the first {_MOST_CHOICES} of {len(self._values):,} values."
            paragraph(ui, stack, words, SMALL, MUTED)
        every = partial(self._ask, "multiway", None)
        button(ui, stack.take(TOUCH), "A branch for each value", every, icon="tree")

    def _ask_threshold(self) -> None:
        column = self._node.table.columns[self._column]
        threshold = column.read(self._typed)
        if threshold is None:
            raise InputError(f"Type a {column.kind}. Here the column runs from {self._range}.")
        self._ask("threshold", threshold)

    def _ask(self, kind: Kind, value: Value) -> None:
        self._take(Move(kind, self._node.address, self._node.table.names[self._column], value))
