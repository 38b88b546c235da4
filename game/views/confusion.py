"""A confusion matrix whose cells can be chosen."""

from collections.abc import Callable
from functools import partial

from game.events import Key
from game.ui.canvas import Canvas
from game.ui.control import Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import (
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    GOLD,
    MINT,
    MUTED,
    SMALL,
    TINY,
    TITLE,
    ink_on,
    mix,
)
from game.views.classes import marker
from learning.tables.table import Value, show
from learning.trees.evaluation import Evaluation

MOST_CLASSES = 40


class ConfusionView:
    """`choose` gets the true and the predicted class of a cell."""

    def __init__(self, choose: Callable[[Value, Value], object]) -> None:
        self._choose = choose
        self._cursor = 0, 0
        self._result: Evaluation | None = None
        self._version = object()

    def build(self, ui: Screen, box: Box, result: Evaluation) -> None:
        if result is not self._result:
            self._result, self._version, self._cursor = result, object(), (0, 0)
        classes = result.classes[:MOST_CLASSES]
        count = len(classes)
        names = min(box.w * 0.3, max(ui.width(show(name), SMALL) for name in classes) + 30)
        side = max(1, min((box.w - names) / count, (box.h - 48) / count, 120))
        names = names if side >= 13 else 16
        side = max(1, min((box.w - names) / count, (box.h - 48) / count, 120))
        whole = box.centred(names + side * count, 48 + side * count)
        grid = Box(whole.x + names, whole.y + 48, side * count, side * count)
        ui.picture(box, self._version, partial(_draw, result, grid.moved(-box.x, -box.y), names))

        def cell_at(x: float, y: float) -> tuple[int, int]:
            row, column = (y - grid.y) // side, (x - grid.x) // side
            return int(clamp(row, 0, count - 1)), int(clamp(column, 0, count - 1))

        def cell_box(row: int, column: int) -> Box:
            return Box(grid.x + column * side, grid.y + row * side, side, side)

        def drag(drag: Drag) -> None:
            if drag.tap:
                self._cursor = row, column = cell_at(drag.x, drag.y)
                self._choose(classes[row], classes[column])

        said = _spoken(result, *self._cursor)
        control = ui.add(Control("application", "Confusion matrix", grid, value=said, drag=drag))
        control.key = partial(self._key, classes)
        if ui.input.focus == control.id and ui.input.by_keyboard:
            ui.rect(cell_box(*self._cursor), None, 4, COCOA, 2)
            ui.tip = cell_box(*self._cursor), said
        elif ui.input.pointer and grid.contains(*ui.input.pointer):
            cell = cell_at(*ui.input.pointer)
            ui.tip = cell_box(*cell), _spoken(result, *cell)

    def _key(self, classes: tuple[Value, ...], key: Key) -> bool:
        row, column = self._cursor
        moves = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        if key.name in moves:
            down, across = moves[key.name]
            self._cursor = (row + down) % len(classes), (column + across) % len(classes)
        elif key.name == "enter":
            self._choose(classes[row], classes[column])
        return key.name in moves or key.name == "enter"


def _spoken(result: Evaluation, row: int, column: int) -> str:
    actual, predicted = result.classes[row], result.classes[column]
    count = len(result.confusion.get((actual, predicted), ()))
    return f"Really {show(actual)}, called {show(predicted)}: {count:,}"


def _draw(result: Evaluation, grid: Box, names: float, ui: Canvas, box: Box) -> None:
    classes = result.classes[:MOST_CLASSES]
    side, most = grid.w / len(classes), max(map(len, result.confusion.values()))
    places = {name: place for place, name in enumerate(classes)}
    ui.text("Really ↓   Called →", grid.x - names, grid.y - 38, TINY, MUTED)
    ui.rect(grid, CREAM, 4)
    chip = min(14, side - 1)
    for name, place in places.items():
        x, y, text = grid.x + (place + 0.5) * side, grid.y + (place + 0.5) * side, show(name)
        marker(ui, grid.x - 10, y, chip, place)
        if names > 30:
            ui.text(text, grid.x - 22, y, SMALL if side > 18 else TINY, COCOA, "right", names - 24)
        if side >= 56:
            width = min(ui.width(text, SMALL), side - 24)
            marker(ui, x - width / 2 - 3, grid.y - 14, chip, place)
            ui.text(text, x - width / 2 + 8, grid.y - 14, SMALL, most=side - 24)
        else:
            marker(ui, x, grid.y - 12, chip, place)
    style = TITLE if side > 70 else CAPTION if side > 36 else TINY
    for (actual, predicted), rows in result.confusion.items():
        if actual in places and predicted in places:
            cell = Box(
                grid.x + places[predicted] * side, grid.y + places[actual] * side, side, side
            )
            strength = round(0.25 + 0.75 * (len(rows) / most) ** 0.5, 1)
            fill = mix(CARD, MINT if actual == predicted else GOLD, strength)
            ui.rect(cell.inset(1 if side > 20 else 0.5), fill, 6 if side > 36 else 0)
            if side >= 12 and ui.width(text := str(len(rows)), style) <= side:
                ui.text(text, cell.cx, cell.cy, style, ink_on(fill), "centre")
    if side > 36:
        for actual, row in places.items():
            for predicted, column in places.items():
                if (actual, predicted) not in result.confusion:
                    x, y = grid.x + (column + 0.5) * side, grid.y + (row + 0.5) * side
                    ui.text("0", x, y, style, MUTED, "centre")
