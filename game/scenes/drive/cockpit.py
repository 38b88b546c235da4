"""What the pilot goes by: the instruments, or the tree with the path of this moment lit."""

from functools import partial

from game.rules.drive import Sortie
from game.shell import Shell
from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.labels import label, prompt
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    CAPTION,
    CARD,
    COCOA,
    MUTED,
    RADIUS,
    RASPBERRY,
    SAND,
    SMALL,
    STRONG,
    TINY,
    TOUCH,
    XS,
    M,
    S,
    Style,
)
from game.views.classes import marker
from game.views.rule_card import parts
from game.views.tree.view import TreeView
from learning.applications.flight.simulator import INSTRUMENTS, Readings
from learning.trees.exports.rules import rule
from learning.trees.tree import Tree

_TICKS_A_GLANCE = 6  # Faster than this, nobody could read it.
_TAG, _TAG_STYLE = 18, Style(13, bold=True)
_AIM = "aim: how far the gap lies above where the drone is heading"


class Cockpit:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._views: dict[str, TreeView] = {}
        self._view: TreeView | None = None
        self._tree: Tree | None = None
        self._readings: Readings = ()
        self._moving = False
        self.decision: tuple[str, bool] | None = None
        """Where a tree flies: the action at the end of the lit path, and whether it is a slip."""
        self._glanced: tuple[Sortie, int] | None = None

    def show(self, who: str, tree: Tree | None) -> None:
        """Show a pilot's tree, or with none the instruments. A large tree takes a moment."""
        self._tree, self._view, self._glanced, self.decision = tree, None, None, None
        if tree:
            view = self._view = self._views.setdefault(
                who, TreeView(self._shell, "The pilot's tree")
            )
            view.looks.fades, view.looks.path = False, None
            if not view.plan or view.plan.tree is not tree:
                self._shell.start("Drawing the tree", view.showing(tree), lambda _: view.fit())

    def update(self, seconds: float, sortie: Sortie, flying: bool) -> bool:
        tick = sortie.flight.tick
        glance = sortie, tick - tick % _TICKS_A_GLANCE * flying
        changed, self._glanced = glance != self._glanced, glance
        if changed:
            self._readings = sortie.readings
            if self._view and self._tree:
                self._view.looks.path = self._tree.address_of(sortie.readings)
                self.decision = str(self._tree.predict(sortie.readings)), sortie.trail[-1].slip
        self._moving = bool(self._view and self._view.update(seconds))
        return changed or self._moving

    def build(self, ui: Screen, box: Box) -> None:
        if not self._view:
            ui.group("instruments", box, partial(self._panel, ui, box))
            values = partial(self._values, ui, box)
            ui.group("readings", (box, self._readings), values, patient=True)
            return
        reasons, picture = box.cut_left(216) if _is_wide(box) else box.cut_bottom(40)
        path, draw = self._view.looks.path, partial(self._pilots_tree, ui, box, picture)
        if self._moving:
            draw()
        else:
            state = box, self._view, self._view.plan, path, ui.input.pointer
            ui.group("pilot's tree", state, draw, patient=True)
        explain = partial(self._explanation, ui, box, reasons)
        ui.group("pilot's rule", (box, self._view, path, self._readings), explain, patient=True)

    def _pilots_tree(self, ui: Screen, box: Box, picture: Box) -> None:
        assert self._view
        if self._view.plan and self._view.plan.tree is self._tree:
            tools, picture = picture.cut_right((TOUCH + S) * _is_wide(box))
            self._view.build(ui, picture, buttons=False)
            _name_the_path(ui, picture, self._view)
            if _is_wide(box):
                self._view.build_buttons(ui, box._replace(h=tools.h))

    def _explanation(self, ui: Screen, box: Box, reasons: Box) -> None:
        assert self._view
        assert self._tree
        if _is_wide(box):
            key, reasons = reasons.cut_bottom(28)
            _legend(ui, key.inset(S, 0).moved(0, -XS).columns((1.1, 1, 1)), self._tree)
        elif box.h > 240:  # In less, the tree comes up to that corner.
            _legend(ui, Box(box.x + S, box.y + S, 60, 60).rows(3), self._tree)
        if (path := self._view.looks.path) is None:
            return
        text = rule(self._tree, path)
        if _is_wide(box):
            _reasons(ui, reasons.inset(S), text, self._readings)
        else:
            text = text.replace(" ∧ ", ", ").replace("→ ", "→\u00a0").replace("-", "−")
            prompt(ui, reasons.inset(S, 0), text, CAPTION, RASPBERRY, "centre")

    def _panel(self, ui: Screen, box: Box) -> None:
        title = "Each tick logs these 20 instruments, and the action"
        label(ui, box.inset(S, XS).cut_top(24)[0], title, CAPTION, MUTED)
        ui.describe(box, "The instruments", ", ".join(INSTRUMENTS))
        ui.picture(box, "instruments", _dials)

    def _values(self, ui: Screen, box: Box) -> None:
        for tile, value in zip(_tiles(box), self._readings, strict=False):
            text = str(value).replace("-", "−")
            if tile.h >= 36:
                ui.text(text, tile.cx, tile.cy + 8, STRONG, align="centre")
            else:
                ui.text(text, tile.right - S, tile.cy, CAPTION, align="right")


def _is_wide(box: Box) -> bool:
    return box.w > 600


def _name_the_path(ui: Screen, box: Box, view: TreeView) -> None:
    """Write each answer over its card on the lit path, where the cards are too small for words."""
    assert view.plan
    path = view.looks.path or ()
    cards = view.plan.along(path)
    places = [view.shown[card] for card in cards if card in view.shown]
    if len(places) < 2 or places[0].h > 30 or places[1].cy - places[0].cy < _TAG - 2:
        return
    with ui.clipped(box):
        for card, branch in zip(cards, (*path, 0), strict=False):
            if place := view.shown.get(card):
                question = card.node.question
                text = question.condition(branch) if question else str(card.node.prediction)
                width = max(place.w, ui.width(text, _TAG_STYLE) + M)
                x = clamp(place.cx - width / 2, box.x, box.right - width)
                tag = Box(x, place.cy - _TAG / 2, width, _TAG)
                ui.rect(tag, RASPBERRY if question else COCOA, 6)
                ui.text(text.replace("-", "−"), tag.cx, tag.cy, _TAG_STYLE, CARD, "centre")


def _reasons(ui: Screen, box: Box, text: str, readings: Readings) -> None:
    """The lit path as a rule: a condition to a line, beside what its instrument reads now."""
    conditions, action = parts(text)
    ui.rect(box, BLUSH, RADIUS)
    ui.add(Control("text", text, box, id="The rule in use"))
    stack = Stack(box.inset(M, S), gap=0)
    ui.text(f"{action.title()}, because", stack.box.x, stack.take(28).cy, STRONG, RASPBERRY)
    if stack.rest.h >= 22 * (len(conditions) + 2):
        prompt(ui, stack.box.cut_bottom(36)[0], _AIM, TINY, MUTED)
    room = max(1, int(stack.rest.h // 22))
    if len(conditions) > room:
        conditions[room - 1 :] = [f"and {len(conditions) - room + 1} more"]
    for condition in conditions:
        line, name = stack.take(22), condition.rsplit(" ", 2)[0]
        now = f"now {readings[INSTRUMENTS.index(name)]}" if name in INSTRUMENTS else ""
        used = ui.text(now.replace("-", "−"), line.right, line.cy, SMALL, MUTED, "right")
        ui.text(condition.replace("-", "−"), line.x, line.cy, SMALL, most=line.w - used - XS)


def _legend(ui: Canvas, places: list[Box], tree: Tree) -> None:
    for index, (action, row) in enumerate(zip(tree.classes, places, strict=False)):
        marker(ui, row.x + 7, row.cy, 13, index)
        ui.text(str(action), row.x + 18, row.cy, SMALL, MUTED)


def _tiles(box: Box) -> list[Box]:
    area = box.inset(S).cut_top(24)[1]
    across = 5 if area.w > 560 else 4
    rows = area.rows(len(INSTRUMENTS) // across, XS)
    return [tile for row in rows for tile in row.columns(across, XS)]


def _dials(ui: Canvas, box: Box) -> None:
    for tile, name in zip(_tiles(box), INSTRUMENTS, strict=True):
        ui.rect(tile, SAND, S)
        if tile.h >= 36:
            ui.text(name, tile.cx, tile.cy - 9, TINY, MUTED, "centre", tile.w - XS)
        else:
            style = SMALL if tile.h > 24 and tile.w > 150 else TINY
            ui.text(name, tile.x + S, tile.cy, style, MUTED, most=tile.w - 3 * M)
