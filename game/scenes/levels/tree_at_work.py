"""The player's tree during a shift, with the delivery in hand on its way down."""

from game.scenes.levels.parts import by_class, parts_of
from game.ui.layout import Box
from game.ui.motion import ease, lerp
from game.ui.screen import Screen
from game.ui.theme import CARD, RASPBERRY
from game.views.levels.specimen import Specimen, specimen
from game.views.levels.tray_layout import lay_out
from game.views.levels.trays import TraysView
from game.views.levels.whole_tree import WholeTreeView
from learning.tables.table import Table
from learning.trees.tree import Address, Tree

_SIDE = 40


class TreeAtWork:
    """It looks as it did while it was built if that fits, and is drawn more tightly if not."""

    def __init__(self, tree: Tree, samples: Table, rows: tuple[int, ...]) -> None:
        self._root = parts_of(tree, samples, rows, by_class(tree))
        self._box: Box | None = None
        self._view: TraysView | WholeTreeView = WholeTreeView(None)

    def update(self, seconds: float) -> bool:
        return self._view.update(seconds)

    def build(
        self, ui: Screen, box: Box, thing: Specimen | None, address: Address = (), passed: float = 0
    ) -> None:
        """`thing` is bound for an address, and has `passed` so many of the cards on its way."""
        if box != self._box:
            layout = lay_out(ui, self._root, box.w - 24, box.h - 24)
            fits = layout.w <= box.w - 24 and layout.h <= box.h - 24
            self._box, self._view = box, TraysView(None) if fits else WholeTreeView(None)
            self._view.show(self._root, None, calm=True)
        depth = int(passed)
        self._view.build(ui, box, address[:depth] if thing else None)
        start, end = self._view.box_of(address[:depth]), self._view.box_of(address[: depth + 1])
        if thing and start and end:
            share = ease(passed - depth)
            x, y = lerp(start.cx, end.cx, share), lerp(start.y, end.y, share) - _SIDE / 4
            y = max(y, box.y + _SIDE / 2 + 3)
            ui.circle(x, y, _SIDE / 2 + 3, CARD, RASPBERRY, 2)
            specimen(ui, Box.around(x, y, _SIDE), thing)
