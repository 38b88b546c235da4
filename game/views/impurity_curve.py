"""The curve of an impurity, with one set of rows marked on it."""

from math import log2

from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, RASPBERRY, TINY, TOFFEE
from game.views.chart import axes
from game.views.classes import marker
from learning.figures.chart import Axis, Chart, Series, plot
from learning.tables.table import Value, show
from learning.trees.formulas import ImpuritySum, rounded

_STEPS = 100
_MOST_POINTS = 40


def impurity_curve(ui: Screen, box: Box, working: ImpuritySum, classes: tuple[Value, ...]) -> None:
    """I(p) for two classes. With more, each class's own term of the sum, and a point for each."""
    two, gini = len(working.counts) <= 2, working.criterion == "gini"

    def term(p: float) -> float:
        return p * (1 - p) if gini else p * log2(1 / p) if p else 0

    def height(p: float) -> float:
        return term(p) + term(1 - p) if two else term(p)

    name = (
        f"{working.symbol}(p, 1 − p)"
        if two
        else "p (1 − p)"
        if gini
        else f"−p {working.notation.log} p"
    )
    across = f"p, the share of {show(working.classes[0])}" if two else "p, a class's share"
    shares = [n / _STEPS for n in range(_STEPS + 1)]
    line = Series(name, shares, [height(p) for p in shares])
    area = Box(box.x + 36, box.y + 30, max(10, box.w - 50), max(10, box.h - 68))
    drawn = plot(Chart([line], Axis(low=0, high=1), Axis(low=0)), *area)
    axes(ui, area, drawn, across)
    ui.text(name, box.x, box.y + 8, TINY, COCOA)
    ui.line(drawn.lines[0].points, TOFFEE, 2.5)
    marked = [count / working.total for count in working.counts[: 1 if two else _MOST_POINTS]]
    points = [f"({rounded(p, 3)}, {rounded(height(p), 3)})" for p in marked]
    ui.describe(box, f"The curve of {name}", f"These rows are at {', '.join(points)}.")
    if not two:
        for p, label in zip(marked, working.classes, strict=False):
            index = classes.index(label) if label in classes else 0
            marker(ui, drawn.x(p), drawn.y(height(p)), 16, index)
        return
    x, y = drawn.x(marked[0]), drawn.y(height(marked[0]))
    ui.rect(Box(x - 0.5, y, 1, area.bottom - y), RASPBERRY)
    ui.rect(Box(area.x, y - 0.5, x - area.x, 1), RASPBERRY)
    ui.circle(x, y, 7, RASPBERRY, CARD, 2)
    tag = Box.around(x, y - 20, ui.width(points[0], CAPTION) + 14, 22)
    tag = tag._replace(x=min(max(tag.x, area.x + 4), box.right - tag.w))
    ui.rect(tag, RASPBERRY, 11)
    ui.text(points[0], tag.cx, tag.cy, CAPTION, CARD, "centre")
