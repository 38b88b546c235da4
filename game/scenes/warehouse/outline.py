"""The robot's tree at a glance: its branches, its sweets, and the questions asked so far."""

from collections.abc import Mapping

from game.scenes.warehouse.story import Moment
from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.motion import clamp, ease, lerp
from game.ui.screen import Screen
from game.ui.theme import BLUSH, CAPTION, CARD, COCOA, LINE, RASPBERRY, SAND, TOFFEE, S
from game.views.sweet import sweet
from learning.tables.table import Row, Value
from learning.trees.tree import Address, Tree

_LARGEST = 40  # a sweet's side
_TAG = 24  # a question's height


class Outline:
    def __init__(self, tree: Tree, catalogue: Mapping[Value, Row]) -> None:
        self._tree, self._catalogue = tree, catalogue
        self._leaves: list[Address] = []
        self._across: dict[Address, float] = {}  # in leaves from the left
        self._place(())
        self._depth = max(map(len, self._leaves))

    def _place(self, address: Address) -> float:
        children = [self._place((*address, n)) for n in range(len(self._tree.at(address).children))]
        if not children:
            self._leaves.append(address)
        self._across[address] = sum(children) / len(children) if children else len(self._leaves) - 1
        return self._across[address]

    def build(self, ui: Screen, box: Box, now: Moment) -> None:
        if min(box.w, box.h) < 60:
            return
        path = now.path or ()
        ui.add(Control("img", "The robot's tree", box, value=self._spoken(path)))
        ui.picture(box, "the robot's tree", self._branches, CARD)
        for depth in range(len(path)):
            ui.line(self._branch(box, path[: depth + 1]), RASPBERRY, 3.5)
        side = self._side(box)
        for leaf in self._leaves:
            (x, y), name = self._point(box, leaf), self._tree.at(leaf).prediction
            spot = Box.around(x, y, side)
            if leaf == path:
                ui.circle(x, y, side * 0.62, BLUSH, RASPBERRY, 2)
            sweet(ui, spot, self._catalogue[name], now.sorting and leaf[: len(path)] != path)
            ui.add(Control(None, f"Leaf {name}", spot, tip=str(name)))
        # Where the rows are too close for every question, only the latest is shown.
        asking = now.asked is not None and len(now.known) == len(path)
        asked = [path[:n] for n in range(max(1, len(path) + asking))]
        for address in asked if self._pitch(box) > _TAG + 2 else asked[-1:]:
            self._tag(ui, box, address, path, asking and address == path)

    def _spoken(self, path: Address) -> str:
        asked = " ".join(self._words(path[:n], path) for n in range(len(path) + 1))
        return f"It tells {len(self._leaves)} sweets apart. {asked}"

    def _words(self, address: Address, path: Address) -> str:
        node = self._tree.at(address)
        if not node.question:
            return f"It is {node.prediction}."
        answer = f" {node.question.labels[path[len(address)]]}" if address != path else ""
        return node.question.text + answer

    def _tag(self, ui: Screen, box: Box, address: Address, path: Address, asking: bool) -> None:
        text, (x, y) = self._words(address, path), self._point(box, address)
        width = ui.width(text, CAPTION) + 18
        tag = Box.around(clamp(x, box.x + width / 2, box.right - width / 2), y, width, _TAG)
        lit = asking or address != path
        fill = RASPBERRY if asking else BLUSH if lit else SAND
        ui.rect(tag, fill, _TAG / 2, RASPBERRY if lit else TOFFEE)
        ui.text(text, tag.cx, tag.cy, CAPTION, CARD if asking else COCOA, "centre")

    def _branches(self, ui: Canvas, box: Box) -> None:
        lines = (
            " ".join(f"{x:.1f},{y:.1f}" for x, y in self._branch(box, a)) for a in self._across
        )
        shapes = "".join(f'<polyline points="{line}"/>' for line in lines if line)
        style = f'fill="none" stroke="{LINE}" stroke-width="3" stroke-linecap="round"'
        ui.svg(box, f"<g {style}>{shapes}</g>", (box.w, box.h))
        for address in self._across.keys() - self._leaves:
            ui.circle(*self._point(box, address), 4, TOFFEE)

    def _branch(self, box: Box, address: Address) -> list[tuple[float, float]]:
        """The curve that leads down to a node. That to a leaf then drops straight to its sweet."""
        if not address:
            return []
        (left, top), end = self._point(box, address[:-1]), self._point(box, address)
        pitch, shares = self._pitch(box), [n / 12 for n in range(13)]
        return [*((lerp(left, end[0], ease(s)), top + pitch * s) for s in shares), end]

    def _side(self, box: Box) -> float:
        """The sweets stand on two staggered rows, so each may be almost two places wide."""
        return min(_LARGEST, 1.8 * box.w / (len(self._leaves) + 1), box.h / 6)

    def _pitch(self, box: Box) -> float:
        return (box.h - _TAG / 2 - 1.6 * self._side(box) - S) / self._depth

    def _point(self, box: Box, address: Address) -> tuple[float, float]:
        side, across = self._side(box), self._across[address]
        x = lerp(box.x + side * 0.65, box.right - side * 0.65, across / (len(self._leaves) - 1))
        top = box.y + _TAG / 2 + 2
        if self._tree.at(address).children:
            return x, top + len(address) * self._pitch(box)
        return x, top + self._depth * self._pitch(box) + across % 2 * side
