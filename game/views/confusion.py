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
from game.views.classes import in_reading_order, marker
from learning.tables.table import Value, show
from learning.trees.evaluation import Evaluation

MOST_CLASSES = 40


def shown_classes(result: Evaluation) -> dict[Value, int]:
    """The classes that the matrix has room for, in its order, with their markers' indexes."""
    return {name: index for index, name in in_reading_order(result.classes[:MOST_CLASSES])}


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
        classes = tuple(shown_classes(result))
        count = len(classes)
        names = min(box.w * 0.3, max(ui.width(show(name), SMALL) for name in classes) + 30)
        names = names if (box.h - 48) / count >= 12 and (box.w - names) / count >= 10 else 18
        high = max(1, min((box.w - names) / count, (box.h - 48) / count, 120))
        wide = max(high, min((box.w - names) / count, 48))
        whole = box.centred(names + wide * count, 48 + high * count)
        grid = Box(whole.x + names, whole.y + 48, wide * count, high * count)
        ui.picture(box, self._version, partial(_draw, result, grid.moved(-box.x, -box.y), names))

        def cell_at(x: float, y: float) -> tuple[int, int]:
            row, column = (y - grid.y) // high, (x - grid.x) // wide
            return int(clamp(row, 0, count - 1)), int(clamp(column, 0, count - 1))

        def cell_box(row: int, column: int) -> Box:
            return _cell(grid, count, row, column)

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
    classes = tuple(shown_classes(result))
    actual, predicted = classes[row], classes[column]
    count = len(result.confusion.get((actual, predicted), ()))
    return f"Really {show(actual)}, called {show(predicted)}: {count:,}"


def _cell(grid: Box, count: int, row: int, column: int) -> Box:
    wide, high = grid.w / count, grid.h / count
    return Box(grid.x + column * wide, grid.y + row * high, wide, high)


def _draw(result: Evaluation, grid: Box, names: float, ui: Canvas, box: Box) -> None:
    classes = shown_classes(result)
    count, most = len(classes), max(map(len, result.confusion.values()))
    wide, high = grid.w / count, grid.h / count
    ui.text("The tree called it", grid.cx, grid.y - 38, CAPTION, MUTED, "centre")
    if grid.x > 44:
        ui.text("Really", grid.x - 4, grid.y - 12, CAPTION, MUTED, "right")
    ui.rect(grid, CREAM, 4)
    chip, small = min(14, high - 1), SMALL if high > 18 else TINY
    for place, (name, index) in enumerate(classes.items()):
        text = show(name)
        x, y = grid.x + (place + 0.5) * wide, grid.y + (place + 0.5) * high
        marker(ui, grid.x - 10, y, chip, index)
        if names > 30:
            ui.text(text, grid.x - 22, y, small, COCOA, "right", names - 24)
        room = wide - chip - 5
        width = min(ui.width(text, small), room)
        named = width < room or room > 30
        marker(ui, x - (width / 2 + 1) * named, grid.y - 12, chip, index)
        if named:
            ui.text(text, x + (chip - width) / 2 + 1, grid.y - 12, small, most=room)
    style = TITLE if high > 70 else CAPTION if high > 24 else TINY
    for row, actual in enumerate(classes):
        for column, predicted in enumerate(classes):
            cell = _cell(grid, count, row, column)
            if rows := len(result.confusion.get((actual, predicted), ())):
                strength = round(0.25 + 0.75 * (rows / most) ** 0.5, 1)
                fill = mix(CARD, MINT if row == column else GOLD, strength)
                ui.rect(cell.inset(1 if high > 20 else 0.5), fill, 6 if high > 36 else 0)
                if high >= 12 and ui.width(text := f"{rows:,}", style) <= wide:
                    ui.text(text, cell.cx, cell.cy, style, ink_on(fill), "centre")
            elif high > 36:
                ui.text("0", cell.cx, cell.cy, style, MUTED, "centre")
