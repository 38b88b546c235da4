"""A tree on a card, with its legend, its size and a button that folds a branch."""

from __future__ import annotations  # or those of inner functions are worked out in every frame

from functools import partial

from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.tab import near_view
from game.ui.buttons import button
from game.ui.control import Control
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, STRONG, TOUCH, XS, M, S
from game.views.chips import MOST_CHIPS, draw_chips
from game.views.classes import in_reading_order, marker, shade
from game.views.tree.view import TreeView
from learning.tables.table import Value, show
from learning.trees.exports.words import counted
from learning.trees.tree import Address, Tree
from learning.work import Work

_FLOW = 1.1  # seconds
_STRIP = 26
_FEW_NODES = 12  # which need no folding
_MANY_NODES = 80  # too many to read at once
_TOP_LEAVES, _TOP_LEVELS = 8, 3


class TreePane:
    def __init__(
        self,
        lab: Lab,
        name: str,
        chips: bool = False,
        picks: bool = True,
    ) -> None:
        """If it `picks`, the node that is pressed becomes the setup's."""
        choose = (lambda address: lab.change(node=address)) if picks else None
        self.view = TreeView(lab.shell, name, choose)
        self.looks = self.view.looks
        self._lab, self._name, self._chips = lab, name, chips
        self.looks.bars = not chips or len(lab.data) > MOST_CHIPS or lab.data.regression
        self._source: Address = ()
        self._flowed = 1.0

    @property
    def tree(self) -> Tree | None:
        """The tree on screen."""
        return self.view.plan.tree if self.view.plan else None

    @property
    def large(self) -> bool:
        return bool(self.tree and self.tree.node_count > _MANY_NODES)

    def show(self, tree: Tree | None) -> bool:
        """Lay a tree out, for a tab's `update`. True once it is the one on screen."""

        def showing(tree: Tree) -> Work[bool]:
            yield from self.view.showing(tree)
            return True

        if tree is None:
            return False
        self.view.covered = self._lab.setup.covered
        inputs = self, tree, self.view.folded, self.view.covered
        work = partial(showing, tree)
        return bool(self._lab.tasks.get(self._name, inputs, "Laying out the tree", work))

    def flow_from(self, address: Address) -> None:
        """Let the chips of a node run down into its branches."""
        self._source, self._flowed = address, 1 if self._lab.shell.calm else 0

    def update(self, seconds: float) -> bool:
        flowing = self._flowed < 1
        self._flowed = min(1, self._flowed + seconds / _FLOW)
        return self.view.update(seconds) or flowing

    def build(self, ui: Screen, box: Box, title: str = "") -> None:
        ui.card(box)
        plan, inside = self.view.plan, box.inset(XS)
        strip, inside = inside.cut_bottom(_STRIP if title or box.h > 230 else 0)
        headed = bool(title) and box.h > 260
        if headed:
            head = inside.cut_top(TOUCH + S)[0].inset(M, 0).cut_right(2 * TOUCH)[1]
            label(ui, head, title, STRONG, is_heading=True)
        elif title:  # a low card has no room above its tree
            head, strip = strip.cut_left(min(strip.w / 2, ui.width(title, STRONG) + M + 2))
            label(ui, head.cut_left(M)[1], title, STRONG, is_heading=True)
        if plan is None:
            return
        room = inside.inset(S if box.w > 240 else 0, 0).cut_bottom(S if self._chips else 0)[1]
        roomy = inside.w > 480 and box.h > 200
        if headed:
            room = room.cut_top(TOUCH)[1]
        self.view.build(ui, room.cut_right(TOUCH if roomy else 0)[1], buttons=False)
        if self._chips:
            flow = inside, plan, self.view.shown, self._source, self._flowed
            ui.group(f"{self._name} chips", flow, partial(self._flow, ui, inside), sealed=True)
        state = box, plan, self.looks.selected
        build = partial(self._buttons_and_legend, ui, inside, strip, roomy, headed)
        ui.group(self._name, state, build, patient=True)

    def _flow(self, ui: Screen, box: Box) -> None:
        plan = self.view.plan
        assert plan
        with ui.clipped(box):
            source = plan.along(self._source)[-1]
            view, bars = self.view, self.looks.bars
            draw_chips(ui, view.shown, plan.indexes, bars, view.headroom, source, self._flowed)

    def _buttons_and_legend(
        self, ui: Screen, box: Box, strip: Box, roomy: bool, headed: bool
    ) -> None:
        plan, selected = self.view.plan, self.looks.selected
        assert plan
        corner = Box(box.x + XS, box.y + XS, TOUCH, TOUCH)
        if roomy:
            self.view.build_buttons(ui, box)
        else:
            fit = corner._replace(x=box.right - TOUCH - XS)
            button(ui, fit, "Fit the whole tree", self.view.fit, icon="fit")
        # Beside a heading it covers none of the tree.
        place = corner._replace(x=box.right - 2 * (TOUCH + XS)) if headed else corner
        place = place._replace(w=124) if roomy and not headed else place
        card = None if selected is None else plan.along(selected)[-1]
        if card and (card.folded or (card.children and plan.count > _FEW_NODES)):
            name, icon = ("Unfold", "down") if card.folded else ("Fold", "up")
            button(ui, place, name, partial(self._fold, card.address), icon=icon, id="Fold")
        elif self.large:
            name, icon = ("Unfold all", "down") if self.view.folded else ("Top only", "up")
            button(ui, place, name, self._outline, icon=icon, id="Fold")
        if strip.h:
            tree, rest = plan.tree, legend(ui, self._lab, strip.inset(M, 0), plan.tree)
            leaves = counted(tree.leaf_count, "leaf", "leaves")
            size = f"{counted(tree.question_count, 'question')}, {leaves}"
            if ui.width(size, SMALL) <= rest.w:
                label(ui, rest, size, SMALL, MUTED, "right")

    def _outline(self) -> None:
        """Fold all but the top of the tree, which is then large enough to read; or unfold it."""
        assert self.tree
        self.view.folded = frozenset() if self.view.folded else _below_the_top(self.tree)
        self.view.fit()

    def _fold(self, address: Address) -> None:
        self.view.folded ^= {address}


def _below_the_top(tree: Tree) -> frozenset[Address]:
    edge: list[Address] = [()]
    for depth in range(_TOP_LEVELS):
        below = [(*at, n) for at in edge for n in range(len(tree.at(at).children))]
        if depth and len(below) > _TOP_LEAVES:
            break
        edge = below
    return frozenset(edge)


def legend(ui: Screen, lab: Lab, strip: Box, tree: Tree) -> Box:
    """Each class's marker, or a button that lists them if they do not fit. Gives the rest."""
    if tree.regression:
        return _shades(ui, strip, tree)
    classes = tree.classes
    names = {index: show(name) for index, name in in_reading_order(classes[:12])}
    widths = [min(ui.width(name, SMALL), 120) + 32 for name in names.values()]
    if len(classes) > 12 or sum(widths) > strip.w:
        text = f"{len(classes):,} classes"
        place = Box(strip.x - S, strip.bottom - TOUCH, ui.width(text, STRONG) + 28, TOUCH)
        button(ui, place, text, partial(_list_classes, lab, classes))
        return strip.cut_left(place.w)[1]
    table = lab.data.table
    title = f"{table.target}:" if table and table.classes == classes else ""
    if title and ui.width(title, SMALL) + sum(widths) + 170 < strip.w:
        place, strip = strip.cut_left(ui.width(title, SMALL) + 1, S)
        label(ui, place, title, SMALL, MUTED)
    for (index, name), width in zip(names.items(), widths, strict=True):
        place, strip = strip.cut_left(width)
        _key(ui, place, name, index)
    return strip


def _shades(ui: Screen, strip: Box, tree: Tree) -> Box:
    """The scale from light to dark, with the target's name if there is room."""
    title = f"{tree.target[:24]}: low"
    title = title if ui.width(title, SMALL) + 112 <= strip.w else "low"
    if ui.width(title, SMALL) + 108 > strip.w:
        return strip
    place, strip = strip.cut_left(ui.width(title, SMALL) + 1, S)
    label(ui, place, title, SMALL, MUTED)
    scale, strip = strip.cut_left(63, S)
    for number, piece in enumerate(scale.centred(scale.w, 10).columns(7)):
        ui.rect(piece, shade(number / 6))
    place, strip = strip.cut_left(32, S)
    ui.text("high", place.x, place.cy, SMALL, MUTED)
    return strip


def _list_classes(lab: Lab, classes: tuple[Value, ...]) -> None:
    listed = in_reading_order(classes[:3_000])

    def build(ui: Screen, stack: Stack) -> None:
        across = max(1, int(stack.box.w // 150))
        for start in range(0, len(listed), across):
            if near_view(ui, line := stack.take(22)):
                for place, (index, name) in zip(line.columns(across), listed[start:], strict=False):
                    _key(ui, place, show(name), index)

    lab.show(Dialog("The classes", build))


def _key(ui: Screen, box: Box, name: str, index: int) -> None:
    marker(ui, box.x + 8, box.cy, 15, index)
    ui.text(name, box.x + 20, box.cy, SMALL, most=box.w - 28)
    tip = name if ui.width(name, SMALL) > box.w - 27 else ""
    ui.add(Control(None, f"Class {index}", box, tip=tip))
