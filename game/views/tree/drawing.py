"""Drawing the part of a tree that is in view, in as much detail as there is room for."""

from bisect import bisect_left
from collections.abc import Mapping

from game.ui.camera import Shot
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import lerp
from game.ui.theme import (
    CARD,
    LINE,
    RASPBERRY,
    TOFFEE,
    mix,
)
from game.views.classes import class_colour
from game.views.tree.cards import READABLE, CardPainter, Looks, State
from game.views.tree.forks import fork
from game.views.tree.plan import CARD_HEIGHT, ROW_HEIGHT, Card, Plan

_SLIVER = 30  # a subtree that is narrower on screen is drawn as one stroke


def row_pitch(plan: Plan, box: Box, zoom: float) -> float:
    """A row's height on screen. Rows stop shrinking once they all fit, to keep their shape."""
    fitting = (box.h - 8) / len(plan.rows)
    closer = zoom - min(fitting / ROW_HEIGHT, (box.w - 20) / plan.root.right)  # than the whole tree
    return max(ROW_HEIGHT * zoom, min(76, fitting + 260 * max(0, closer)), 4)


class Drawing:
    """One frame of a tree. `origins` says where cards stood before, and `settled` how far since."""

    def __init__(
        self,
        ui: Canvas,
        box: Box,
        plan: Plan,
        shot: Shot,
        looks: Looks,
        origins: Mapping[Card, tuple[float, float]],
        settled: float,
    ) -> None:
        self._ui, self._box, self._plan, self._shot, self._looks = ui, box, plan, shot, looks
        self._origins, self._settled = origins, settled
        self._pitch = row_pitch(plan, box, shot.zoom)
        self._height = max(
            CARD_HEIGHT * shot.zoom, min(40, self._pitch * 0.58), min(16, self._pitch - 4)
        )
        self._widest = 400 * shot.zoom**0.5
        self._x = box.cx - shot.x * shot.zoom
        self._y = box.cy - shot.y * self._pitch - self._height / 2
        self._lit = plan.along(looks.path) if looks.path is not None else []
        self._chosen = plan.along(looks.selected)[-1] if looks.selected is not None else None
        self.shown: dict[Card, Box] = {}

    def box_of(self, card: Card) -> Box:
        x, depth, zoom = card.x, float(card.depth), self._shot.zoom
        if origin := self._origins.get(card):
            x, depth = lerp(origin[0], x, self._settled), lerp(origin[1], depth, self._settled)
        w = card.width * zoom
        if zoom < READABLE:  # from afar, a card with room beside it stays large enough to read
            widest = self._widest if depth > 2 else card.width
            w = max(4, w, min(card.width * READABLE, card.room * zoom - 4, widest))
        return Box(self._x + x * zoom - w / 2, self._y + depth * self._pitch, w, self._height)

    def draw(self, cards: CardPainter) -> None:
        ui, box, zoom, lit = self._ui, self._box, self._shot.zoom, self._lit
        line = 1.5 if zoom > 0.2 else 1
        reach = (box.w / 2 + 80) / zoom if not self._origins else float("inf")
        left, right = self._shot.x - reach, self._shot.x + reach
        west, north, east, south = box.x, box.y, box.right, box.bottom
        sliver = _SLIVER if self._plan.count > 80 else 0
        seen: list[tuple[Card, Box, bool]] = []
        waiting = [(self._plan.root, self.box_of(self._plan.root), False)]
        while waiting:
            card, at, faded = waiting.pop()
            x, y, w, h = at
            if x + w > west and x < east and y + h + 12 > north:
                seen.append((card, at, faded))
            if not card.children or y > south:
                continue
            on_path = card.depth < len(lit) and lit[card.depth] is card
            if (card.right - card.left) * zoom < sliver and not on_path:
                self._sliver(card, at, faded)
                continue
            taken = lit[card.depth + 1] if on_path and card.depth + 1 < len(lit) else None
            rules_out = taken is not None and self._looks.fades
            children = [(c, self.box_of(c)) for c in self._thinned(card, left, right, taken)]
            if y + self._pitch > north:
                x, top, bottom = x + w / 2, y + h, children[0][1].y
                ends = sorted([below.cx for _, below in children])
                fork(ui, x, top, ends, bottom, LINE if faded or rules_out else TOFFEE, line)
                if taken:
                    fork(ui, x, top, [self.box_of(taken).cx], bottom, RASPBERRY, 3)
            for child, below in children:
                if child.right >= left and child.left <= right:
                    waiting.append((child, below, faded or (rules_out and child is not taken)))
        for card, at, faded in seen:
            self.shown[card] = at
            is_lit = card.depth < len(lit) and lit[card.depth] is card
            state = State(is_lit, faded, card is self._chosen, self._pitch - at.h)
            cards.draw(at, card, state)

    def _thinned(self, card: Card, left: float, right: float, taken: Card | None) -> list[Card]:
        """The children worth drawing, of a node that may have thousands."""
        children = card.children
        if len(children) <= 40:
            return children
        first = max(0, bisect_left(children, left, key=lambda c: c.x) - 1)
        near = children[first : bisect_left(children, right, key=lambda c: c.x) + 1]
        kept = {children[0], *near[:: len(near) // 80 + 1], taken or children[0], children[-1]}
        return sorted(kept, key=lambda c: c.branch)

    def _sliver(self, card: Card, at: Box, faded: bool) -> None:
        colour = class_colour(self._plan.indexes.get(card.node.prediction, 0))
        depth = (card.deepest - card.depth) * self._pitch
        stroke = Box(at.cx - 1.5, at.cy, 3, depth)
        self._ui.rect(stroke, mix(colour, CARD, 0.85 if faded else 0.5))
