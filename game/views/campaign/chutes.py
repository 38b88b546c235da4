"""A tree drawn as chutes, with a sign at each fork and a box or a jar under each end."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist

from game.rules.campaign.sweets import BOX, JAR, Sweet
from game.rules.campaign.task import counted
from game.rules.campaign.words import asking, paths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import clamp, lerp
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    CAPTION,
    CARD,
    COCOA,
    MINT,
    MUTED,
    RASPBERRY,
    SAND,
    STRONG,
    TINY,
    TOFFEE,
)
from game.views.campaign.sweets import (
    container,
    destination_icon,
    draw_sweet,
    verdict_mark,
    word_picture,
)
from learning.tables.table import Row
from learning.trees.tree import Node

Point = tuple[float, float]

ROLL_SECONDS = 1.2  # for one sweet, from the top to the bottom
_ALL_START_WITHIN = 1.4
_WOOD, _GROOVE = "#C9935A", "#F6DFB8"
_SIDES = (52, 44, 36, 30, 26, 22, 18, 14, 10)  # few, so that each sweet has few sprites
_FOOT = 24  # under each container, for its name


def rolling_seconds(sweets: int) -> float:
    return ROLL_SECONDS + _gap(sweets) * (sweets - 1)


class Chutes:
    """Where everything is. A leaf's container is wider if more sweets will land in it."""

    def __init__(self, root: Node, box: Box, cases: Sequence[Row] = (), counts: bool = False):
        self.root, self.box, self._counts = root, box, counts
        self._routes = [root.path(case) for case in cases]
        ends = [*paths(root)]
        self._loads = {leaf: [r[-1] for r in self._routes].count(leaf) for _, leaf in ends}
        depth = max(len(path) for path, _ in ends)
        high = clamp(box.h * (0.46 if depth < 2 else 0.38), 64, 170) if cases else 54
        floor = box.cut_bottom(high)[0]
        floor = floor.centred(min(floor.w - 6, 280 * len(ends)), floor.h)
        weights = [(1.5 + load) ** 0.6 for load in self._loads.values()]
        gap = 14 if floor.w > 90 * len(ends) else 5
        self.bins = dict(zip(self._loads, floor.columns(weights, gap), strict=True))
        self._top = box.y + min(44, box.h * 0.14)
        self._pitch = (floor.y - self._top) / max(1, depth)
        self._small = box.w < 110 * len(ends) or self._pitch < 52
        self.at: dict[Node, Point] = {}
        self._place(root, 0)
        insides = {leaf: self._inside(leaf) for leaf in self.bins}
        self.side = min(fitting_side(insides[leaf], n) for leaf, n in self._loads.items())
        spots = {leaf: iter(pile(insides[leaf], n, self.side)) for leaf, n in self._loads.items()}
        shape = repr([(node.question, node.prediction, node.size) for node in root.nodes()])
        self._key = "chutes", shape, tuple(self._loads.values()), counts
        self._tracks = [[*self._track(route), next(spots[route[-1]])] for route in self._routes]

    def draw(self, ui: Canvas) -> None:
        """The machine itself, which is one sprite."""
        ui.picture(self.box, self._key, self._draw_machine, CARD)

    def roll(self, ui: Screen, sweets: Sequence[Sweet], seconds: float, mistakes: int = 0) -> None:
        """The sweets, so long after the first set off. Those in `mistakes` get a mark."""
        shares = [(seconds - n * _gap(len(sweets))) / ROLL_SECONDS for n in range(len(sweets))]
        landed = sum(share >= 1 for share in shares)

        def at_rest() -> None:
            for n, track in enumerate(self._tracks[:landed]):
                resting(ui, *track[-1], self.side, sweets[n], bool(mistakes >> n & 1))

        ui.group(f"landed {self.box.x}", (self, landed, mistakes), at_rest, sealed=True)
        for n in range(landed, sum(share > 0 for share in shares)):
            draw_sweet(ui, *_along(self._tracks[n], shares[n] ** 1.3), self.side, sweets[n])

    def light(self, ui: Canvas, row: Row) -> None:
        """Outline the forks that a row passes, and where it ends."""
        *forks, leaf = self.root.path(row)
        for node in forks:
            ui.rect(self._sign_box(ui, node, self.at[node]), None, 9, RASPBERRY, 3)
        ui.rect(self.bins[leaf], None, 10, RASPBERRY, 3)

    def _place(self, node: Node, depth: int) -> float:
        if node.question is None:
            self.at[node] = self.bins[node].cx, self.bins[node].y
        else:
            x = sum(self._place(child, depth + 1) for child in node.children) / 2
            self.at[node] = x, self._top + depth * self._pitch
        return self.at[node][0]

    def _inside(self, leaf: Node) -> Box:
        return self.bins[leaf].cut_bottom(_FOOT)[1].inset(4, 5).moved(0, 2)

    def _bend(self, node: Node, child: Node) -> Point:
        return self.at[child][0], self.at[node][1] + self._pitch * 0.55

    def _track(self, route: Sequence[Node]) -> list[Point]:
        track = [(self.at[self.root][0], self.box.y + self.side / 2), self.at[self.root]]
        for node, child in pairwise(route):
            track += self._bend(node, child), self.at[child]
        return track

    def _draw_machine(self, ui: Canvas, inside: Box) -> None:
        def local(point: Point) -> Point:
            return point[0] - self.box.x, point[1] - self.box.y

        forks = [node for node in self.root.nodes() if node.question]
        x, y = local(self.at[self.root])
        runs = [[(x, 8.0), (x, y)]] + [
            [*map(local, (self.at[node], self._bend(node, child), self.at[child]))]
            for node in forks
            for child in node.children
        ]
        width = 13 if self._small else 22
        for colour, across in ((_WOOD, width), (_GROOVE, width - 6)):
            for run in runs:
                for start, end in pairwise(run):
                    _plank(ui, start, end, across, colour)
                ui.circle(*run[1], across / 2, colour)
        ui.polygon([(x - width * 1.6, 0), (x + width * 1.6, 0), (x, width * 1.3)], _WOOD)
        for leaf, box in self.bins.items():
            self._container(ui, box.moved(-self.box.x, -self.box.y), leaf)
        for node in forks:
            for answer, child in zip(("yes", "no"), node.children, strict=True):
                x, y = local(self._bend(node, child))
                ui.rect(Box.around(x, y, 28, 17), CARD, 8, _WOOD)
                ui.text(answer, x, y - 1, TINY, MINT if answer == "yes" else MUTED, "centre")
        for node in forks:
            self._sign(ui, node, self._sign_box(ui, node, local(self.at[node])))

    def _sign_box(self, ui: Canvas, node: Node, at: Point) -> Box:
        assert node.question
        width = ui.width(asking(node.question), CAPTION if self._small else STRONG)
        pictured = node.question.name in ("colour", "shape") and not self._small
        return Box.around(*at, width + (44 if pictured else 14), 22 if self._small else 34)

    def _sign(self, ui: Canvas, node: Node, box: Box) -> None:
        assert node.question
        ui.rect(box, CARD, 9, COCOA, 2)
        value, x = str(node.question.value), box.cx
        if node.question.name in ("colour", "shape") and not self._small:
            icon, x = Box.around(box.x + 19, box.cy, 24), x + 13
            word_picture(ui, icon, node.question.name, value)
        style = CAPTION if self._small else STRONG
        ui.text(asking(node.question), x, box.cy, style, COCOA, "centre")

    def _container(self, ui: Canvas, box: Box, leaf: Node) -> None:
        label = str(leaf.prediction)
        if label not in (BOX, JAR):
            ui.rect(box, SAND, 10, TOFFEE, 2)
            ui.icon("up" if label == "straight" else label, box.cx, box.cy - 9, COCOA, 24)
            ui.text(label, box.cx, box.cy + 13, TINY, COCOA, "centre", box.w)
            return
        source = counted(leaf.size, "sample") if box.w > 100 else str(leaf.size)
        named_container(ui, box, label, source if self._counts else label)


def named_container(ui: Canvas, box: Box, label: str, name: str) -> None:
    foot, body = box.cut_bottom(_FOOT)
    container(ui, body, label)
    width = ui.width(name, CAPTION) + 23
    left = foot.cx - (width if width < foot.w + 6 else 20) / 2
    destination_icon(ui, left + 10, foot.cy, 19, label)
    if width < foot.w + 6:
        ui.text(name, left + 23, foot.cy + 1, CAPTION, MUTED)


def resting(ui: Canvas, x: float, y: float, side: float, sweet: Sweet, wrong: bool) -> None:
    if wrong:
        ui.circle(x, y, side * 0.56, AMBER_TINT, AMBER, 1.5)
    draw_sweet(ui, x, y, side, sweet)
    if wrong:
        verdict_mark(ui, x - side * 0.36, y - side * 0.36, False, clamp(side * 0.2, 5, 9))


def fitting_side(box: Box, count: int) -> int:
    """The largest sweets of which so many fit in a box."""
    fitting = (s for s in _SIDES if int(box.w / (s + 2)) * int(box.h / (s + 2)) >= max(1, count))
    return next(fitting, _SIDES[-1])


def pile(box: Box, count: int, side: float) -> list[Point]:
    """Where so many sweets lie in a box, from the bottom up."""
    pitch = side + 2
    rows = ceil(count / max(1, int(box.w / pitch)))
    across = ceil(count / max(1, rows))
    places = []
    for row, column in (divmod(n, across) for n in range(count)):
        in_row = min(across, count - row * across)
        places.append(
            (box.cx + (column - (in_row - 1) / 2) * pitch, box.bottom - (row + 0.5) * pitch)
        )
    return places


def empty_machine(ui: Canvas, box: Box) -> None:
    """Before any lesson: a funnel that leads nowhere, over a box and a jar."""
    ui.picture(box, "no chutes", _draw_empty, CARD)


def in_words(root: Node, counts: bool = False) -> str:
    def step(question: str, answer: bool) -> str:
        return f"{question} {'yes' if answer else 'no'}"

    return " ".join(
        f"{', '.join(step(asking(q), a) for q, a in path) or 'Always'}: {leaf.prediction}"
        + (f", from {counted(leaf.size, 'sample')}." if counts else ".")
        for path, leaf in paths(root)
    )


def _draw_empty(ui: Canvas, box: Box) -> None:
    floor, air = box.cut_bottom(clamp(box.h * 0.4, 64, 150))
    bins = floor.centred(min(floor.w - 6, 460), floor.h).columns(2, 14)
    for label, place in zip((BOX, JAR), bins, strict=True):
        named_container(ui, place, label, label)
        for share in (0.3, 0.45, 0.6, 0.75, 0.9):
            ui.circle(lerp(air.cx, place.cx, share), lerp(air.cy, air.bottom, share), 3, TOFFEE)
    _plank(ui, (air.cx, 8), (air.cx, air.cy), 22, _WOOD)
    _plank(ui, (air.cx, 8), (air.cx, air.cy), 16, _GROOVE)
    ui.polygon([(air.cx - 35, 0), (air.cx + 35, 0), (air.cx, 28)], _WOOD)
    ui.rect(Box.around(air.cx, air.cy, 56, 34), CARD, 9, COCOA, 2)
    ui.text("?", air.cx, air.cy, STRONG, COCOA, "centre")


def _plank(ui: Canvas, start: Point, end: Point, width: float, colour: str) -> None:
    """As one polygon, which is far quicker to paint than so wide a line."""
    if length := dist(start, end):
        dx, dy = ((b - a) * width / 2 / length for a, b in zip(start, end, strict=True))
        corners = (start, 1), (end, 1), (end, -1), (start, -1)
        points = [(x - dy * side, y + dx * side) for (x, y), side in corners]
        ui.polygon(points, colour)
        if dx and dy:  # smooth the sloping edges
            ui.line(points[:2], colour, 2)
            ui.line(points[2:], colour, 2)


def _gap(sweets: int) -> float:
    return min(0.2, _ALL_START_WITHIN / max(1, sweets))


def _along(track: Sequence[Point], share: float) -> Point:
    if share < 1:
        lengths = [dist(a, b) for a, b in pairwise(track)]
        left = share * sum(lengths)
        for (a, b), length in zip(pairwise(track), lengths, strict=True):
            if left < length:
                return lerp(a[0], b[0], left / length), lerp(a[1], b[1], left / length)
            left -= length
    return track[-1]
