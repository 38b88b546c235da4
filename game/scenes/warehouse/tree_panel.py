"""The card that shows the robot's tree: in outline, or in full with Gini and gain."""

from functools import partial
from typing import TYPE_CHECKING

from game.rules.warehouse import Warehouse
from game.scenes.warehouse.outline import Outline
from game.scenes.warehouse.story import Moment
from game.shell import Shell
from game.ui.buttons import button, switch, switch_width
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import COCOA, SMALL, TOUCH, XS, M, S

if TYPE_CHECKING:
    from game.views.tree.view import TreeView

_SWITCH = "Gini and gain"


class TreePanel:
    def __init__(self, shell: Shell, warehouse: Warehouse) -> None:
        self.numbers = False
        self._shell, self._warehouse = shell, warehouse
        self._outline = Outline(warehouse.tree, warehouse.catalogue)
        self._full: TreeView | None = None
        self._now = Moment("")

    def toggle(self) -> None:
        self.show_numbers(not self.numbers)

    def show_numbers(self, on: bool) -> None:
        self.numbers = on
        if on and not self._full:
            code = self._shell.fetch("game.scenes.warehouse.numbers")
            self._shell.start("Fetching the tree", code, self._open_full)

    def update(self, seconds: float, now: Moment) -> bool:
        before, self._now = self._now, now
        if (now.path, now.sorting) != (before.path, before.sorting):
            self._light_path()
        return bool(self.numbers and self._full and self._full.update(seconds))

    def build(self, ui: Screen, card: Box) -> None:
        full = self._full if self.numbers else None
        corner = Box(card.x + XS, card.y + XS, switch_width(ui, _SWITCH), TOUCH)
        if full and card.w > 620:
            full.build(ui, card.inset(XS))
        elif full:  # Its nodes are too small for their numbers, so those stand above it.
            top, rest = card.inset(XS).cut_top(TOUCH)
            full.build(ui, rest)
            beside = top.cut_left(corner.w, S)[1].inset(S, 0)
            prompt(ui, beside, self._numbers_line(), SMALL, COCOA, "right")
        else:
            inside = card.inset(S if ui.narrow else M)
            outline = partial(self._outline.build, ui, inside, self._now)
            ui.group("outline", (inside, self._now), outline)
        if full or card.w > 480:
            switch(ui, corner, _SWITCH, self.numbers, self.show_numbers)
        else:
            small = button(
                ui, corner._replace(w=52), "Gini", self.toggle, id=_SWITCH, role="switch"
            )
            small.label = _SWITCH

    def _numbers_line(self) -> str:
        """For the question that is being asked, or else for the first."""
        now = self._now
        node = self._warehouse.tree.at((now.path or ())[: len(now.known)] if now.asked else ())
        question = node.question.text if node.question else ""
        return f"{question}\nGini {node.impurity:.2f} · gain {node.gain:.2f}"

    def _open_full(self, _: None) -> None:
        from game.scenes.warehouse.numbers import full_tree

        self._full = self._full or full_tree(self._shell, self._warehouse)
        self._light_path()

    def _light_path(self) -> None:
        now, view = self._now, self._full
        if view:
            view.looks.path, view.looks.fades = now.path, now.sorting
            if now.sorting:
                view.look_at(now.path or ())
            else:
                view.fit()
