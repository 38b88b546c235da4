"""A world as an SVG picture, with an estimate's utilities and policy."""

from learning.figures.palette import CARD, FAINT_TEXT, GRID, TEXT
from learning.figures.svg import Svg, shorten
from learning.grids.estimate import Estimate
from learning.grids.picture import CLIFF, UNKNOWN, WALL, exit_colour, heat, pointer, scale_of, short
from learning.grids.working import number, signed
from learning.grids.world import ACTION_NAMES, Cell, World, cell_name

SIDE = 84
MARGIN = 40
TOP = 72


def world_svg(world: World, estimate: Estimate, caption: str = "") -> str:
    width = max(world.columns * SIDE + 2 * MARGIN, 400)
    title = world.name or "Grid world"
    svg = Svg(width, TOP + world.rows * SIDE + MARGIN, title)
    svg.text(MARGIN, 26, shorten(title, 20, width - 2 * MARGIN), 20, font_weight="600")
    svg.text(MARGIN, 50, shorten(caption, 14, width - MARGIN), fill=FAINT_TEXT)
    for column in range(1, world.columns + 1):
        x, y = MARGIN + (column - 0.5) * SIDE, TOP + world.rows * SIDE + 16
        svg.text(x, y, str(column), anchor="middle", fill=FAINT_TEXT)
    for row in range(1, world.rows + 1):
        middle = TOP + (world.rows - row + 0.5) * SIDE
        svg.text(MARGIN - 16, middle, str(row), anchor="middle", fill=FAINT_TEXT)
    scale = scale_of([*estimate.utilities.values(), *world.exits.values()])
    for cell in world.cells():
        _draw_cell(svg, world, estimate, cell, scale)
    return str(svg)


def _draw_cell(svg: Svg, world: World, estimate: Estimate, cell: Cell, scale: float) -> None:
    left, top = MARGIN + (cell[0] - 1) * SIDE, TOP + (world.rows - cell[1]) * SIDE
    x, y = left + SIDE / 2, top + SIDE / 2

    def tile(fill: str, about: str) -> None:
        box, tooltip = (left + 2, top + 2, SIDE - 4, SIDE - 4), f"{cell_name(cell)}: {about}"
        svg.rect(*box, rx=8, fill=fill, stroke=GRID, tooltip=tooltip)

    if cell in world.walls:
        tile(WALL, "wall")
    elif cell in world.cliffs:
        tile(CLIFF, "cliff")
        svg.text(x, y, signed(world.cliff_reward, 2), 16, "middle", fill=CARD)
    elif cell in world.exits:
        tile(exit_colour(world.exits[cell]), "exit")
        svg.rect(left + 9, top + 9, SIDE - 18, SIDE - 18, rx=5, fill="none", stroke=TEXT)
        svg.text(x, y, signed(world.exits[cell], 2), 20, "middle", font_weight="700")
    elif (utility := estimate.utilities.get(cell)) is None:
        tile(UNKNOWN, "unknown")
    else:
        action = estimate.policy.get(cell)
        way = "" if action is None else f", {ACTION_NAMES[action]}"
        tile(heat(utility, scale), number(utility, 6) + way)
        svg.text(x, y, short(utility, 3), 15, "middle")
        if action is not None:
            svg.polygon((left + dx * SIDE, top + dy * SIDE) for dx, dy in pointer(action))
    if cell == world.start or cell in world.rewards:
        note = "start" if cell == world.start else f"R {signed(world.rewards[cell], 2)}"
        svg.text(x, y + 18, note, 11, "middle")
