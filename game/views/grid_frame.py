"""Where a world's cells lie on the screen."""

from math import ceil, floor
from typing import NamedTuple

from game.ui.layout import Box
from game.ui.motion import clamp
from learning.grids.world import Cell, World

Position = tuple[float, float]  # a column and a row, perhaps between cells

AXIS = 18  # the room for the numbers of the rows and columns
LARGEST_SIDE = 150
NUMBERS_FROM = 27  # smaller cells show only their colour and arrow
DETAIL_FROM = 54  # larger ones have room for the robot beside their number


class Frame(NamedTuple):
    """`board` is the whole world, and `window` the part of it that shows."""

    board: Box
    window: Box
    side: float

    def box(self, position: Position) -> Box:
        side = self.side
        x, y = self.board.x + (position[0] - 1) * side, self.board.bottom - position[1] * side
        return Box(x, y, side, side)

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not self.window.contains(x, y):
            return None
        return floor((x - self.board.x) / self.side) + 1, ceil((self.board.bottom - y) / self.side)

    def position_at(self, x: float, y: float) -> Position:
        return (x - self.board.x) / self.side + 0.5, (self.board.bottom - y) / self.side + 0.5

    def perch(self, position: Position) -> tuple[float, float]:
        """Where the robot stands: in a corner, if that leaves the cell's number readable."""
        box = self.box(position)
        share = 0.23 if self.side >= DETAIL_FROM else 0.5
        return box.x + share * self.side, box.y + share * self.side

    def shown(self) -> tuple[range, range]:
        """The columns and the rows that the window shows."""
        board, window, side = self
        left, right = (window.x - board.x) / side, (window.right - board.x) / side
        low, high = (board.bottom - window.bottom) / side, (board.bottom - window.y) / side
        return (
            range(floor(left + 1e-6) + 1, ceil(right - 1e-6) + 1),
            range(floor(low + 1e-6) + 1, ceil(high - 1e-6) + 1),
        )


def fitting_side(box: Box, columns: int, rows: int) -> float:
    return max(1, min((box.w - AXIS) / columns, (box.h - AXIS) / rows, LARGEST_SIDE))


def fit_frame(
    box: Box, world: World, scale: float, zoom: float = 1, centre: Position = (0, 0)
) -> Frame:
    """The world in the middle of a box. Zoomed in, it comes as near to `centre` as it can."""
    room = Box(box.x + AXIS, box.y, max(1, box.w - AXIS), max(1, box.h - AXIS))
    # Cells of whole pixels all look alike.
    side = max(1, floor(fitting_side(box, world.columns, world.rows) * zoom * scale)) / scale
    w, h = side * world.columns, side * world.rows
    spare_x, spare_y = max(0, w - room.w) / 2, max(0, h - room.h) / 2
    dx = clamp(w / 2 - (centre[0] - 0.5) * side, -spare_x, spare_x)
    dy = clamp((centre[1] - 0.5) * side - h / 2, -spare_y, spare_y)
    x, y = room.cx - w / 2 + dx, room.cy - h / 2 + dy
    board = Box(round(x * scale) / scale, round(y * scale) / scale, w, h)
    return Frame(board, board.overlap(room), side)
