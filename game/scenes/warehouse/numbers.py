"""The robot's tree in full, with each node's Gini and gain. It is imported when first asked for."""

from game.rules.warehouse import Warehouse
from game.shell import Shell
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import COCOA, MUTED, TINY
from game.views.sweet import feature_picture, is_pictured, sweet
from game.views.tree.view import TreeView
from learning.tables.table import show
from learning.trees.questions import Question


def full_tree(shell: Shell, warehouse: Warehouse) -> TreeView:
    view, catalogue = TreeView(shell, "The robot's tree"), warehouse.catalogue
    view.looks.art = lambda ui, box, name, faded: sweet(ui, box, catalogue[name], faded)
    view.looks.bars, view.looks.sign = False, _sign
    view.show(warehouse.tree)
    return view


def _sign(ui: Canvas, box: Box, question: Question, faded: bool) -> None:
    """A question in a tiny card: just its value, or if even that has no room, a picture of it."""
    name, value = question.name, show(question.value)
    text = f"≥ {value}?" if question.kind == "threshold" else f"{value}?"
    if is_pictured(name, value) and ui.width(text, TINY) > box.w - 2:
        feature_picture(ui, box.fitted(), name, value, faded)
    else:
        ui.text(text, box.cx, box.cy, TINY, MUTED if faded else COCOA, "centre", box.w)
