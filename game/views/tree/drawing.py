"""Drawing the part of a tree that is in view, in as much detail as there is room for."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import zip_longest
from math import inf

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
from game.views.tree.branches import Branches
from game.views.tree.cards import TAG_ROOM, CardPainter, Looks
from game.views.tree.faces import READABLE
from game.views.tree.plan import CARD_HEIGHT, ROW_HEIGHT, Card, Plan

_SLIVER = 30  # a subtree that is narrower on screen is drawn as one stroke
_FEW_CHILDREN = 40
_LOWEST_CARD, _USUAL_PITCH = 15, 76


def fitting_zoom(plan: Plan, box: Box) -> float:
    """The zoom at which the whole tree shows. In a low box, rows close up to keep cards wide."""
    pitch = (box.h - 8) / len(plan.rows)
    by_height = pitch / ROW_HEIGHT
    if _LOWEST_CARD + TAG_ROOM <= pitch < _USUAL_PITCH:
        by_height = min(_USUAL_PITCH, 1.7 * pitch) / ROW_HEIGHT
    return min(by_height, (box.w - 20) / plan.root.right)


def row_pitch(plan: Plan, box: Box, zoom: float) -> float:
    """A row's height on screen. Rows stop shrinking once they all fit, to keep their shape."""
    fitting, closer = (box.h - 8) / len(plan.rows), max(0, zoom - fitting_zoom(plan, box))
    return max(4, min(max(ROW_HEIGHT * zoom, _USUAL_PITCH), fitting + 260 * closer))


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
        if self._pitch - TAG_ROOM >= _LOWEST_CARD:  # a low view keeps its branches' names
            self._height = min(self._height, self._pitch - TAG_ROOM)
        self.headroom = self._pitch - self._height
        self._widest = 400 * shot.zoom**0.5
        self._x = box.cx - shot.x * shot.zoom
        self._y = box.cy - shot.y * self._pitch - self._height / 2
        self._west, self._east = box.x, box.right
        self._lit = plan.along(looks.path) if looks.path is not None else []
        self._chosen = plan.along(looks.selected)[-1] if looks.selected is not None else None
        self.shown: dict[Card, Box] = {}

    def draw(self, cards: CardPainter) -> None:
        seen, lit, chosen = self._branch_out(), {*self._lit}, self._chosen
        zoom, h = self._shot.zoom, self._height
        cards.begin(h, self.headroom)
        for card, x, y, faded in seen:
            w = card.width * zoom
            if zoom < READABLE:  # from afar, a card with room beside it stays large enough to read
                widest = self._widest if card.depth > 2 else card.width
                w = max(4, w, min(card.width * READABLE, card.room * zoom - 4, widest))
            if x + w / 2 > self._west and x - w / 2 < self._east:
                self.shown[card] = Box(x - w / 2, y, w, h)
                cards.draw(card, x, y, w, card in lit, faded, card is chosen)

    def _place(self, card: Card) -> tuple[Card, float, float]:
        """A card, its middle and its top."""
        x, depth = card.x, float(card.depth)
        if self._origins and (origin := self._origins.get(card)):
            x, depth = lerp(origin[0], x, self._settled), lerp(origin[1], depth, self._settled)
        return card, self._x + x * self._shot.zoom, self._y + depth * self._pitch

    def _branch_out(self) -> list[tuple[Card, float, float, bool]]:
        """Draw the lines. Gives the cards that may be in view, placed, and if each is faded."""
        box, zoom, h, pitch = self._box, self._shot.zoom, self._height, self._pitch
        branches, line = Branches(self._ui), 1.5 if zoom > 0.2 else 1
        reach = (box.w / 2 + 80) / zoom if not self._origins else inf
        left, right, north, south = self._shot.x - reach, self._shot.x + reach, box.y, box.bottom
        sliver = _SLIVER / zoom if self._plan.count > 80 else 0
        path = dict(zip_longest(self._lit, self._lit[1:]))  # each card on it, and the next
        seen, waiting = [], [(*self._place(self._plan.root), False)]
        while waiting:
            placed = card, x, y, faded = waiting.pop()
            if y + h + 12 > north:
                seen.append(placed)
            children = card.children
            if not children or y > south:
                continue
            if card.right - card.left < sliver and card not in path:
                colour = card.colour(self._plan.indexes)
                length = (card.deepest - card.depth) * pitch
                branches.stroke(x, y + h / 2, length, mix(colour, CARD, 0.85 if faded else 0.5), 3)
                continue
            taken = path.get(card)
            dim = faded or (taken is not None and self._looks.fades)
            if len(children) > _FEW_CHILDREN:
                children = _thinned(children, left, right, taken)
            ends = []
            for child, end, bottom in map(self._place, children):
                ends.append(end)
                if child.right >= left and child.left <= right:
                    waiting.append((child, end, bottom, faded if child is taken else dim))
            if y + pitch > north:
                ends.sort()
                branches.fork(x, y + h, ends, bottom, LINE if dim else TOFFEE, line)
                if taken:
                    branches.fork(x, y + h, [self._place(taken)[1]], bottom, RASPBERRY, 3)
        branches.finish()
        return seen


def _thinned(children: list[Card], left: float, right: float, taken: Card | None) -> list[Card]:
    """The children worth drawing, of a node that may have thousands."""
    first = max(0, bisect_left(children, left, key=lambda c: c.x) - 1)
    near = children[first : bisect_left(children, right, key=lambda c: c.x) + 1]
    kept = {children[0], *near[:: len(near) // 80 + 1], taken or children[0], children[-1]}
    return sorted(kept, key=lambda c: c.branch)
