"""One node's working in a panel: where it is, how mixed it is, and its ranked questions."""

from __future__ import annotations  # or those of inner functions are worked out in every frame

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import cast

from game.scenes.trees.checking import CheckDialog
from game.scenes.trees.formulas import (
    impurity_name,
    open_gain,
    open_impurity,
    open_rows,
    own_impurity,
)
from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import near_view
from game.ui.buttons import button, button_face
from game.ui.control import Action, Control
from game.ui.fields import bar
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BLUSH, BODY, COCOA, RASPBERRY, STRONG, TOFFEE, TOUCH, XS, S
from game.views.scatter import Points, some_pairs
from game.views.table import table_cells
from game.views.wording import shortened
from game.views.working import subject
from learning.tables.table import Table
from learning.trees.exports.words import counted
from learning.trees.questions import NO, YES
from learning.trees.splits import Split
from learning.trees.tree import Address, Tree
from learning.trees.working import Working, explaining
from learning.work import Work

_MOST_CONDITIONS = 4


@dataclass(frozen=True, eq=False)
class NodeWorking:
    tree: Tree
    table: Table
    address: Address
    working: Working

    @property
    def is_mixed(self) -> bool:
        return self.tree.at(self.address).is_mixed

    @cached_property
    def steps(self) -> Points | None:
        """For a number that a threshold is asked about: the rows, under the two branches' means."""
        split, table = self.working.asked, self.table
        if not (split and self.working.spread and split.question.kind == "threshold"):
            return None
        column, cut = split.question.column, cast(float, split.question.value)
        pairs = some_pairs(table.cells[column], table.labels, self.working.rows)
        steps = [(-inf, cut, split.spreads[NO].mean), (cut, inf, split.spreads[YES].mean)]
        return Points(table.columns[column], table.target_column, pairs, steps)


def node_working(
    lab: Lab, name: str, tree: Tree, table: Table, address: Address
) -> NodeWorking | None:
    """A node's working, for a tab's `update`."""

    def work() -> Work[NodeWorking]:
        return NodeWorking(tree, table, address, (yield from explaining(tree, table, address)))

    return lab.tasks.get(
        f"node {name}", (tree, address), "Weighing the questions", work, aside=True
    )


def within(tree: Tree, address: Address) -> Address:
    """An address, or as much of it as the tree has."""
    node = tree.root
    for depth, branch in enumerate(address):
        if branch >= len(node.children):
            return address[:depth]
        node = node.children[branch]
    return address


def whereabouts(tree: Tree, address: Address) -> str:
    conditions = tree.conditions(address)
    if len(conditions) > _MOST_CONDITIONS:
        conditions = ["…", *conditions[1 - _MOST_CONDITIONS :]]
    return " ∧ ".join(shortened(text, 80) for text in conditions) or "The root"


def node_facts(ui: Screen, stack: Stack, lab: Lab, node: NodeWorking) -> None:
    """Buttons that open the node's rows and its impurity."""
    working = node.working
    if not working.rows:
        return
    left, right = stack.take(TOUCH).columns([2, 3], S)
    rows = counted(len(working.rows), "row")

    def list_rows() -> None:
        cells = table_cells(node.table, working.rows, lab.classes)
        open_rows(lab, f"The {rows} here", cells, whereabouts(node.tree, node.address))

    button(ui, left, rows, list_rows, icon="table" if left.w > 130 or len(rows) < 8 else "")
    sums = own_impurity(lab, working)
    name = sums.symbol if working.spread else impurity_name(sums).removesuffix(" impurity")
    if lab.setup.covered:
        button(ui, right, f"{name} = ?", partial(CheckDialog, lab, working), icon="edit")
    else:
        text, icon = (
            f"{name} = {sums.shown(sums.value, 4 if sums.value > 10 else 6)}",
            "chart" if right.w > 180 and not working.spread else "",
        )
        button(ui, right, text, partial(open_impurity, lab, sums), icon=icon)


def ranking(
    ui: Screen,
    stack: Stack,
    lab: Lab,
    working: Working,
    lit: Split | None,
    ask: Callable[[Split], object] | None = None,
) -> None:
    """Each column's best question. Pressing one opens its gain, or with `ask`, asks it."""
    splits = working.ranking
    if lab.setup.covered:
        splits = tuple(sorted(splits, key=lambda split: split.question.column))
    if not splits:
        paragraph(ui, stack, "No question separates these rows.", BODY)
        return
    best = max(map(working.score, splits)) or 1
    box = stack.take(TOUCH * len(splits))
    for number, split in enumerate(splits):
        row = Box(box.x, box.y + TOUCH * number, box.w, TOUCH)
        if not near_view(ui, row):
            continue
        name, score = subject(split.question), working.score(split)
        value = "?" if lab.setup.covered else _score_text(working, score, best)
        look: Action = partial(open_gain, lab, working, split)
        if lab.setup.covered:
            look = partial(CheckDialog, lab, working, split)
        side, row = row.cut_right(TOUCH if ask else 0)
        press = partial(ask, split) if ask else look
        said = f"Ask {name}: {value}" if ask else f"Gain of {name}: {value}"
        control = ui.add(Control("button", said, row, press=press))
        chosen = lit is not None and lit.question == split.question
        ui.rect(row, BLUSH if chosen else None, 12)
        button_face(ui, control, "quiet")
        inside, ink = row.inset(S + 2, 0), RASPBERRY if chosen else COCOA
        used = ui.text(value, inside.right, row.cy - 6, STRONG, ink, "right")
        style = STRONG if chosen else BODY
        ui.text(name, inside.x, row.cy - 6, style, ink, most=inside.w - used - S)
        control.tip = name if ui.width(name, style) > inside.w - used - S else ""
        share = 0 if lab.setup.covered else score / best
        bar(ui, Box(inside.x, row.cy + 9, inside.w, XS + 1), share, RASPBERRY if chosen else TOFFEE)
        if ask:
            button(ui, side, f"Open the gain of {name}", look, "quiet", icon="search")


def _score_text(working: Working, score: float, best: float) -> str:
    """A variance may be of any size, so a list of large gains gets fewer places."""
    if working.spread and score < 0.01:
        return working.impurity.shown(score)
    return f"{score:.{2 if best >= 100 else 6}f}"
