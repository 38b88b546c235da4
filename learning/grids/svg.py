"""A world as an SVG picture, with an estimate's utilities and policy."""

from learning.figures.palette import CARD, FAINT_TEXT, GRID, TEXT
from learning.figures.svg import Svg, shorten
from learning.grids.directions import EXIT
from learning.grids.picture import CLIFF, UNKNOWN, WALL, exit_colour, heat, pointer, scale_of, short
from learning.grids.world import Cell, World, cell_name
from learning.mdp.estimate import Estimate
from learning.mdp.numbers import number, signed

SIDE = 84
MARGIN = 40


def world_svg(world: World, estimate: Estimate, caption: str = "") -> str:
    return str(world_figure(world, estimate, caption))


def world_figure(world: World, estimate: Estimate, caption: str = "", titled: bool = True) -> Svg:
    width = max(world.columns * SIDE + 2 * MARGIN, 400 * titled)
    title, top = world.name or "Grid world", 72 if titled else 12
    bottom = top + world.rows * SIDE
    svg = Svg(width, bottom + MARGIN + 20 * any(world.wind), title)
    if titled:
        svg.text(MARGIN, 26, shorten(title, 20, width - 2 * MARGIN), 20, font_weight="600")
        svg.text(MARGIN, 50, shorten(caption, 14, width - MARGIN), fill=FAINT_TEXT)
    for column in range(1, world.columns + 1):
        x = MARGIN + (column - 0.5) * SIDE
        svg.text(x, bottom + 16, str(column), 18, "middle", fill=FAINT_TEXT)
        if world.wind and (wind := world.wind[column - 1]):
            svg.text(x, bottom + 38, f"wind {'↑' if wind > 0 else '↓'}{abs(wind)}", 12, "middle")
    for row in range(1, world.rows + 1):
        svg.text(MARGIN - 16, bottom - (row - 0.5) * SIDE, str(row), 18, "middle", fill=FAINT_TEXT)
    whole = all(utility == round(utility) for utility in estimate.utilities.values())
    scale = scale_of([*estimate.utilities.values(), *world.exits.values()])
    for cell in world.cells():
        corner = MARGIN + (cell[0] - 1) * SIDE, bottom - cell[1] * SIDE
        _draw_cell(svg, world, estimate, cell, corner, scale, whole)
    return svg


def _draw_cell(
    svg: Svg,
    world: World,
    estimate: Estimate,
    cell: Cell,
    corner: tuple[int, int],
    scale: float,
    whole: bool,
) -> None:
    """If all values are `whole`, there is room to write them large enough for small print."""
    left, top = corner
    x, y = left + SIDE / 2, top + SIDE / 2
    utility = estimate.utilities.get(cell)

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
        svg.text(x, y, signed(world.exits[cell], 2), 22, "middle", font_weight="700")
        if utility is not None and utility != world.exits[cell]:
            svg.text(x, y + 20, f"worth {number(utility, 2)}", 12, "middle")
    elif utility is None:
        tile(UNKNOWN, "unknown")
    else:
        chosen = [estimate.policy[cell]] if cell in estimate.policy else []
        best = estimate.best(cell)
        ways = best if chosen and chosen[0] in best else chosen  # A tie shows every arrow.
        tile(heat(utility, scale), ", ".join([number(utility, 6), *ways]))
        large = whole and abs(utility) < 1000
        svg.text(
            x, y, number(utility) if large else short(utility, 3), 24 if large else 17, "middle"
        )
        for way in ways:
            if way != EXIT:
                svg.polygon((left + dx * SIDE, top + dy * SIDE) for dx, dy in pointer(way))
    if note := _note(world, cell):
        svg.text(x, y + 22, note, 13, "middle")


def _note(world: World, cell: Cell) -> str:
    if teleport := world.teleports.get(cell):
        return f"{signed(teleport.reward, 2)} to {cell_name(teleport.to)}"
    if cell in world.rewards:
        return f"R {signed(world.rewards[cell], 2)}"
    return "start" if cell == world.start else ""
