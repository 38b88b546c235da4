"""A table that scrolls both ways, of any length: only what is in view is drawn."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from game.events import Key
from game.ui.control import Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    MUTED,
    RASPBERRY,
    SAND,
    SMALL,
    TOFFEE,
    TOUCH,
    S,
    Style,
)
from game.views.classes import answer_text, marker
from learning.tables.table import Table, Value

_CELL = Style(15)
_LOWEST_ROW, _WIDEST_COLUMN = 30, 200
_MEASURED_ROWS, _MEASURED_COLUMNS, _SPOKEN = 16, 40, 20


@dataclass(frozen=True, eq=False)
class Cells:
    """What a table shows. Make one when the content changes, not for each frame."""

    names: Sequence[str]
    rows: Sequence[int]  # the numbers of the rows to show, from 0
    text: Callable[[int, int], str]  # of a row's number and a column
    class_of: Callable[[int], int | None] | None = None  # the index of a row's class marker
    strong: Collection[int] = ()  # columns to pick out, such as the class
    off: Collection[int] = ()  # columns to strike out


def table_cells(
    table: Table, rows: Sequence[int] | None = None, classes: Sequence[Value] = ()
) -> Cells:
    """Some rows of a table, or all, with the class last. `classes` sets the markers' order."""
    columns, kinds = (*table.cells, table.labels), (*table.columns, table.target_column)
    indexes = {
        label: index for index, label in enumerate(dict.fromkeys([*classes, *table.classes]))
    }
    return Cells(
        (*table.names, table.target),
        range(len(table)) if rows is None else rows,
        lambda row, column: kinds[column].show(columns[column][row]),
        None if table.regression else lambda row: indexes.get(table.labels[row]),
        strong={len(table.cells)},
    )


def answer_cells(
    table: Table,
    rows: Sequence[int],
    answers: Mapping[str, Mapping[int, Value] | Sequence[Value]],
    classes: Sequence[Value] = (),
) -> Cells:
    """Some rows, led by what one or more trees call each, and then by its class."""
    plain, given = table_cells(table, rows, classes), list(answers.values())

    def text(row: int, column: int) -> str:
        if column < len(given):
            return answer_text(given[column][row])
        return plain.text(row, (column - len(given) - 1) % len(plain.names))

    names = (*answers, table.target, *table.names)
    return replace(plain, names=names, text=text, strong=range(len(answers) + 1))


class TableView:
    """`choose` gets the number of a row that is clicked, and `choose_column` that of a column."""

    def __init__(
        self,
        label: str,
        choose: Callable[[int], object] | None = None,
        choose_column: Callable[[int], object] | None = None,
    ) -> None:
        self.selected: int | None = None
        """A place in `Cells.rows`."""
        self._label, self._choose, self._choose_column = label, choose, choose_column
        self._cells: Cells | None = None
        self._widths: list[float] = []
        self._edges: list[float] = [0]
        self._body = Box(0, 0, 1, 1)
        self._pitch: float = TOUCH
        self._x = self._y = 0.0
        self._revealing = False

    def select(self, place: int | None) -> None:
        """Light a row, and scroll to it."""
        self.selected, self._revealing = place, place is not None

    def build(self, ui: Screen, box: Box, cells: Cells) -> None:
        """Draw on a card's ground."""
        self._lay_out(ui, box, cells)
        body, pitch = self._body, self._pitch
        control = Control("application", self._label, box, aloof=True)
        control.value = partial(self._spoken, cells)
        control.drag, control.scroll, control.key = self._drag, self._scroll, self._key
        ui.add(control)
        first = int(self._y // pitch)
        places = range(first, min(len(cells.rows), int((self._y + body.h) // pitch) + 1))
        ui.rect(box._replace(h=pitch), SAND, S)
        with ui.clipped(Box(box.x, body.y, box.w, body.h)):
            for place in places:
                self._row(ui, Box(box.x, body.y + place * pitch - self._y, box.w, pitch), place)
        last = min(len(cells.names), bisect_right(self._edges, self._x + body.w))
        for column in range(self._column_at(body.x), last):
            self._column(ui, cells, column, places)
        self._bars(ui, cells)
        pointer = ui.input.pointer
        if pointer and not ui.input.held and control.seen.contains(*pointer):
            self._tip(ui, cells, *pointer)

    def _lay_out(self, ui: Screen, box: Box, cells: Cells) -> None:
        if cells is not self._cells:
            self._cells = cells
            self._widths = [_width(ui, cells, n) for n in range(len(cells.names))]
        count = len(cells.rows)
        if self.selected is not None and self.selected >= count:
            self.selected = None
        self._pitch = TOUCH if ui.narrow else int(clamp(box.h / (count + 1), _LOWEST_ROW, TOUCH))
        digits = len(str(max(cells.rows[-1] + 1, count))) if count else 1
        gutter = 8 * digits + (38 if cells.class_of else 20)
        self._body = body = box.cut_top(self._pitch)[1].cut_left(gutter)[1]
        spare = max(0, body.w - sum(self._widths)) / max(1, len(self._widths))
        self._edges = [0, *accumulate(width + min(spare, 120) for width in self._widths)]
        if self._revealing and self.selected is not None:
            top = self.selected * self._pitch
            self._y, self._revealing = clamp(self._y, top + self._pitch - body.h, top), False
        self._scroll(0, 0)

    def _row(self, ui: Screen, box: Box, place: int) -> None:
        assert self._cells
        row = self._cells.rows[place]
        if place == self.selected:
            ui.rect(box, BLUSH, S, RASPBERRY)
        elif place % 2:
            ui.rect(box, CREAM, S)
        index = self._cells.class_of(row) if self._cells.class_of else None
        if index is not None:
            marker(ui, box.x + 16, box.cy, 15, index)
        ui.text(str(row + 1), self._body.x - S, box.cy, SMALL, MUTED, "right")

    def _column(self, ui: Screen, cells: Cells, column: int, places: range) -> None:
        body, pitch = self._body, self._pitch
        x = body.x + self._edges[column] - self._x + S
        most = self._edges[column + 1] - self._edges[column] - S - 2
        off, strong = column in cells.off, column in cells.strong
        with ui.clipped(Box(body.x, body.y - pitch, body.w, pitch)):
            ink, y = MUTED if off else RASPBERRY if strong else COCOA, body.y - pitch / 2
            width = ui.text(cells.names[column], x, y, CAPTION, ink, most=most)
            if off:
                ui.rect(Box(x, y, width, 1.5), MUTED)
        style, ink = _CELL._replace(bold=strong), MUTED if off else COCOA
        with ui.clipped(body):
            for place in places:
                y = body.y + (place + 0.5) * pitch - self._y
                ui.text(cells.text(cells.rows[place], column), x, y, style, ink, most=most)

    def _bars(self, ui: Screen, cells: Cells) -> None:
        body, high, wide = self._body, len(cells.rows) * self._pitch, self._edges[-1]
        if high > body.h + 1:
            size = max(32, body.h * body.h / high)
            down = (high - body.h) / max(1, body.h - size)
            handle = Box(body.right - 5, body.y + self._y / down, 5, size)
            self._bar(ui, handle, lambda drag: self._scroll(0, drag.dy * down))
        if wide > body.w + 1:
            size = max(32, body.w * body.w / wide)
            across = (wide - body.w) / max(1, body.w - size)
            handle = Box(body.x + self._x / across, body.bottom - 5, size, 5)
            self._bar(ui, handle, lambda drag: self._scroll(drag.dx * across, 0))

    def _bar(self, ui: Screen, handle: Box, drag: Callable[[Drag], object]) -> None:
        ui.rect(handle.inset(-1), TOFFEE, 3.5, CARD)
        ui.add(Control(None, f"{self._label} bar", handle.inset(-8), drag=drag))

    def _tip(self, ui: Screen, cells: Cells, x: float, y: float) -> None:
        column, place = self._column_at(x), self._place_at(y)
        if x < self._body.x or column >= len(cells.names) or place >= len(cells.rows):
            return
        text = cells.names[column] if place < 0 else cells.text(cells.rows[place], column)
        width = self._edges[column + 1] - self._edges[column]
        if ui.width(text, _CELL._replace(bold=True)) > width - S:
            ui.tip = Box.around(x, y, 2, self._pitch), text

    def _spoken(self, cells: Cells) -> str:
        def line(row: int) -> str:
            named = enumerate(cells.names[:_SPOKEN])
            return f"Row {row + 1}: " + ", ".join(f"{n} {cells.text(row, c)}" for c, n in named)

        rows = cells.rows[:12] if self.selected is None else [cells.rows[self.selected]]
        return "\n".join([f"{len(cells.rows):,} rows.", *map(line, rows)])

    def _column_at(self, x: float) -> int:
        return max(0, bisect_right(self._edges, x - self._body.x + self._x) - 1)

    def _place_at(self, y: float) -> int:
        return -1 if y < self._body.y else int((y - self._body.y + self._y) // self._pitch)

    def _scroll(self, dx: float, dy: float) -> None:
        high = len(self._cells.rows if self._cells else ()) * self._pitch
        if high <= self._body.h and not dx:  # a plain wheel moves a table that is only wide
            dx = dy
        self._x = clamp(self._x + dx, 0, max(0, self._edges[-1] - self._body.w))
        self._y = clamp(self._y + dy, 0, max(0, high - self._body.h))

    def _drag(self, drag: Drag) -> None:
        assert self._cells
        place, column = self._place_at(drag.y), self._column_at(drag.x)
        if not drag.tap:
            self._scroll(-drag.dx or 1e-9, -drag.dy)
        elif place < 0 and self._choose_column and column < len(self._cells.names):
            self._choose_column(column)
        elif 0 <= place < len(self._cells.rows):
            self.selected = place
            if self._choose:
                self._choose(self._cells.rows[place])

    def _key(self, key: Key) -> bool:
        assert self._cells
        count, page = len(self._cells.rows), max(1, int(self._body.h // self._pitch))
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        moves |= {"home": -count, "end": count}
        if key.name in ("left", "right"):
            self._scroll(100 if key.name == "right" else -100, 0)
        elif key.name in moves and count:
            now = -1 if self.selected is None else self.selected
            self.select(int(clamp(now + moves[key.name], 0, count - 1)))
        elif key.name == "enter" and self._choose and count:
            self._choose(self._cells.rows[self.selected or 0])
        else:
            return False
        return True


def _width(ui: Screen, cells: Cells, column: int) -> float:
    """Wide enough for the name and the first few cells. Far columns go by their names' length."""
    name = cells.names[column]
    if column >= _MEASURED_COLUMNS:
        return clamp(8 * len(name) + 20, 90, _WIDEST_COLUMN)
    longest = max((cells.text(r, column) for r in cells.rows[:_MEASURED_ROWS]), key=len, default="")
    widest = max(ui.width(name, CAPTION), ui.width(longest, _CELL._replace(bold=True)) + S)
    return clamp(widest + 2 * S + 2, 52, _WIDEST_COLUMN)
