"""What the robot levels draw over a world: syrup, scanners, names for exits, a large robot."""

from collections.abc import Sequence
from itertools import pairwise

from game.rules.routes import point_on
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import COCOA, RASPBERRY
from game.views.grid_frame import Frame
from game.views.grid_marks import draw_tag
from game.views.robot import Mood, robot
from learning.grids.world import Cell

_SYRUP = (
    '<g opacity="0.62"><path d="M16 50C8 34 26 22 42 28S70 18 82 32 80 54 87 66 72 90 56 83'
    ' 30 92 20 78 22 62 16 50z" fill="#E08A1E" stroke="#8A4F00" stroke-width="2.5"/>'
    '<path d="M27 41q4-6 12-4" fill="none" stroke="#FFF3CF" stroke-width="4"/>'
    '<circle cx="13" cy="21" r="4" fill="#E08A1E"/></g>'
)
_SCANNER = (
    '<rect x="4" y="4" width="92" height="92" rx="9" fill="#4AA3E0" opacity="0.25"/>'
    '<path d="M11 28V11h17M89 72v17H72" fill="none" stroke="#0072B2" stroke-width="4"/>'
    '<path d="M12 73v16M22 73v16M33 73v16" stroke="#0072B2" stroke-width="4"/>'
    '<path d="M17 73v16M27 73v16" stroke="#0072B2" stroke-width="1.5"/>'
    '<path d="M7 81h31" stroke="#DE3A3F" stroke-width="2.5"/>'
)


def props(ui: Canvas, frame: Frame, spills: Sequence[Cell], scanners: Sequence[Cell]) -> None:
    for cells, shapes in ((spills, _SYRUP), (scanners, _SCANNER)):
        for cell in cells:
            ui.svg(frame.box(cell), shapes)


def name_cell(ui: Canvas, frame: Frame, cell: Cell, name: str) -> None:
    box = frame.box(cell)
    draw_tag(ui, box.cx, box.bottom - (box.h * 0.2 if box.h > 64 else -2), name, COCOA)


def trail(ui: Canvas, frame: Frame, cells: Sequence[Cell]) -> None:
    """Wheel marks between the middles of cells."""
    radius = max(2, frame.side * 0.035)
    for start, end in dict.fromkeys(tuple(sorted(pair)) for pair in pairwise(cells)):
        a, b = frame.box(start), frame.box(end)
        for share in (0.3, 0.5, 0.7):
            ui.circle(a.cx + (b.cx - a.cx) * share, a.cy + (b.cy - a.cy) * share, radius, RASPBERRY)


def traveller(ui: Canvas, frame: Frame, cells: list[Cell], share: float, mood: Mood) -> Box:
    """The robot, a share of the way along a route. Gives its box."""
    x, y = point_on(cells, share)
    ahead_x, ahead_y = point_on(cells, min(1, share + 0.001))
    facing = (ahead_x > x) - (ahead_x < x), (ahead_y < y) - (ahead_y > y)
    box = frame.box((x, y)).inset(frame.side * 0.14)
    robot(ui, box, mood, facing)
    return box
