"""What is drawn over a world: the robot, its trail, a chosen cell, and numbers on the move."""

from collections.abc import Iterable, Mapping

from game.rules.grid.motion import Carry, Stride
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CAPTION, CARD, COCOA, RASPBERRY, TINY, Style, mix
from game.views.grid_frame import DETAIL_FROM, Frame, Position
from game.views.robot import Mood, robot
from learning.figures.palette import SERIES_COLOURS
from learning.grids.directions import OFFSETS
from learning.grids.world import Cell, World
from learning.mdp.numbers import signed

PLANNED = SERIES_COLOURS[1]

_FEW_STEPS = 12
_TRAIL = mix(RASPBERRY, CARD, 0.45)


def draw_robot(
    ui: Canvas,
    frame: Frame,
    position: Position,
    mood: Mood = "calm",
    facing: tuple[int, int] = (0, 0),
    size: float = 1,
) -> None:
    side = frame.side * 0.42 if frame.side >= DETAIL_FROM else max(16, frame.side * 0.95)
    robot(ui, Box.around(*frame.perch(position), side * round(size * 8) / 8), mood, facing)


def draw_walker(
    ui: Canvas, frame: Frame, world: World, stride: Stride, small: bool = False
) -> None:
    """The robot in mid-step. It looks where it meant to go, and shows how the step went.

    A `small` one keeps to its corner, clear of the Q-values.
    """
    right, up = stride.end[0] - stride.start[0], stride.end[1] - stride.start[1]
    meant = (right, up) if stride.heading is None else OFFSETS[stride.heading]
    mood: Mood = "calm"
    if stride.cliff or (stride.done < 1 and meant != (right, up)):
        mood = "puzzled"
    elif stride.end in world.exits and stride.done > 0.6:
        mood = "happy" if world.exits[stride.end] >= 0 else "puzzled"
    facing = (_sign(meant[0]), _sign(-meant[1])) if stride.done < 1 and not stride.cliff else (0, 0)
    (column, row), size = stride.position, stride.size
    if small and frame.side >= DETAIL_FROM:
        column, row, size = column - 0.07, row + 0.06, size * 0.7
    draw_robot(ui, frame, (column, row), mood, facing, size)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def draw_planned(ui: Canvas, frame: Frame, steps: Iterable[tuple[Cell, str]]) -> None:
    """Steps that the agent only imagined: a blue dot on the side that each left by.

    If they are few, their cells are framed too.
    """
    distinct = dict.fromkeys(steps)
    for cell, action in distinct:
        box, (right, up) = frame.box(cell), OFFSETS[action]
        if len(distinct) <= _FEW_STEPS:
            ui.rect(box.inset(frame.side * 0.05), None, frame.side * 0.08, PLANNED, 1.5)
        reach = frame.side * 0.45
        ui.circle(box.cx + right * reach, box.cy - up * reach, max(2, frame.side * 0.06), PLANNED)


def draw_trail(ui: Canvas, frame: Frame, cells: Iterable[Position], colour: str = _TRAIL) -> None:
    """A dotted line through neighbouring cells."""
    radius, dots = max(1.2, frame.side * 0.02), 6 if frame.side >= DETAIL_FROM else 3
    points = [frame.perch(cell) for cell in cells]
    disc = ui.sprites.disc(max(1, round(radius * ui.scale)), colour, None, 0)
    for (x0, y0), (x1, y1) in dict.fromkeys(map(_in_order, points, points[1:])):
        for dot in range(dots + 1):
            ui.sprite(disc, x0 + (x1 - x0) * dot / dots, y0 + (y1 - y0) * dot / dots)


def _in_order(first: Position, second: Position) -> tuple[Position, Position]:
    return min(first, second), max(first, second)


def draw_carry(ui: Canvas, frame: Frame, carry: Carry) -> None:
    """LMS's reward-to-go, with the way that it has yet to travel."""
    draw_trail(ui, frame, carry.ahead[:24], RASPBERRY)
    draw_tag(ui, *frame.perch(carry.position), signed(carry.reward_to_go, 2), RASPBERRY, CAPTION)


def draw_outline(ui: Canvas, frame: Frame, cell: Cell, colour: str = RASPBERRY) -> None:
    width = 3 if frame.side >= DETAIL_FROM else 2
    ui.rect(frame.box(cell), None, frame.side * 0.11, colour, width)


def draw_route(ui: Canvas, frame: Frame, world: World, policy: Mapping[Cell, str]) -> None:
    """Outline the cells along which a policy's arrows lead from the start."""
    for cell in world.route(policy):
        draw_outline(ui, frame, cell)


def draw_chances(ui: Canvas, frame: Frame, cell: Cell, chances: Mapping[Cell, float]) -> None:
    """On each edge of a cell, the chance of crossing it. At the sides, it is above the numbers."""
    if frame.side < DETAIL_FROM:
        return
    for there, chance in chances.items():
        if max(abs(there[0] - cell[0]), abs(there[1] - cell[1])) > 1:  # blown or teleported
            draw_tag(ui, *frame.perch(there), f"{chance:.0%}", COCOA)
        elif there != cell:
            edge = frame.box(((cell[0] + there[0]) / 2, (cell[1] + there[1]) / 2))
            y, text = edge.cy - max(16, frame.side * 0.23) * (there[1] == cell[1]), f"{chance:.0%}"
            tag = Box.around(edge.cx, y, ui.width(text, TINY) + 10, 18)
            ui.rect(tag, COCOA, tag.h / 2, CARD)
            ui.text(text, tag.cx, tag.cy, TINY, CARD, "centre")


def draw_tag(ui: Canvas, x: float, y: float, text: str, fill: str, style: Style = TINY) -> None:
    box = Box.around(x, y, ui.width(text, style) + style.size + 2, style.size * 2 - 2)
    ui.rect(box, fill, box.h / 2, CARD, 1.5)
    ui.text(text, x, y, style, CARD, "centre")
