"""Changes to a world's map. Each gives a new world, so undo only has to keep the old."""

from dataclasses import replace
from typing import Literal, TypeAlias

from learning.errors import InputError
from learning.grids.world import Cell, World

Brush: TypeAlias = Literal["wall", "floor", "start", "exit", "reward", "cliff"]

MAX_SIDE = 30


def paint(world: World, cell: Cell, brush: Brush, reward: float = 1.0) -> World:
    """The world with one cell changed. The start can be moved, but not painted over."""
    if cell == world.start or not world.contains(cell):
        return world
    walls, cliffs = world.walls - {cell}, world.cliffs - {cell}
    exits = {other: value for other, value in world.exits.items() if other != cell}
    rewards = {other: value for other, value in world.rewards.items() if other != cell}
    return replace(
        world,
        start=cell if brush == "start" else world.start,
        walls=walls | {cell} if brush == "wall" else walls,
        cliffs=cliffs | {cell} if brush == "cliff" else cliffs,
        exits=exits | {cell: reward} if brush == "exit" else exits,
        rewards=rewards | {cell: reward} if brush == "reward" else rewards,
    )


def resize(world: World, columns: int, rows: int) -> World:
    """Grow or crop at the top and the right. A start that would be lost moves inside."""

    def kept(cell: Cell) -> bool:
        return cell[0] <= columns and cell[1] <= rows

    world = paint(world, (min(world.start[0], columns), min(world.start[1], rows)), "start")
    return replace(
        world,
        columns=columns,
        rows=rows,
        walls=frozenset(filter(kept, world.walls)),
        cliffs=frozenset(filter(kept, world.cliffs)),
        exits={cell: value for cell, value in world.exits.items() if kept(cell)},
        rewards={cell: value for cell, value in world.rewards.items() if kept(cell)},
    )


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells that a quick stroke passes over."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(up), 1)
    return [
        (start[0] + round(across * step / steps), start[1] + round(up * step / steps))
        for step in range(steps + 1)
    ]


def check_size(world: World) -> World:
    if max(world.columns, world.rows) > MAX_SIDE:
        raise InputError(
            f"This world is {world.columns}×{world.rows}, and the lab shows up to "
            f"{MAX_SIDE}×{MAX_SIDE}. The command 'sweet-sorter grid' takes larger ones."
        )
    return world
