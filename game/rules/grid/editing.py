"""Changes to a world's map. Each gives a new world, so undo only has to keep the old."""

from dataclasses import replace
from typing import Literal, TypeAlias

from learning.grids.world import Cell, Teleport, World

Brush: TypeAlias = Literal["wall", "floor", "start", "exit", "reward", "cliff"]


def paint(world: World, cell: Cell, brush: Brush, reward: float = 1.0) -> World:
    """The world with one cell changed. The start can be moved, but not painted over."""
    if not world.contains(cell):
        return world
    if cell == world.start and brush != "floor":
        return world
    walls, cliffs = world.walls - {cell}, world.cliffs - {cell}
    exits = {other: value for other, value in world.exits.items() if other != cell}
    rewards = {other: value for other, value in world.rewards.items() if other != cell}
    blocked = cell if brush in ("wall", "cliff") else None
    return replace(
        world,
        start=cell if brush == "start" else world.start,
        walls=walls | {cell} if brush == "wall" else walls,
        cliffs=cliffs | {cell} if brush == "cliff" else cliffs,
        exits=exits | {cell: reward} if brush == "exit" else exits,
        rewards=rewards | {cell: reward} if brush == "reward" else rewards,
        teleports={
            source: teleport
            for source, teleport in world.teleports.items()
            if (source != cell or brush == "start") and teleport.to != blocked
        },
    )


def blow(world: World, column: int, strength: int) -> World:
    """The world with a wind in one column. Up is positive."""
    wind = [*(world.wind or [0] * world.columns)]
    wind[column - 1] = strength
    return replace(world, wind=tuple(wind) if any(wind) else ())


def connect(world: World, source: Cell, target: Cell, reward: float) -> World:
    """The world with a teleport. Walls and cliffs at its ends, and an exit at its source, go."""
    if source in world.exits or not world.is_state(source):
        world = paint(world, source, "floor")
    if not world.is_state(target):
        world = paint(world, target, "floor")
    return replace(world, teleports={**world.teleports, source: Teleport(target, reward)})


def resize(world: World, columns: int, rows: int) -> World:
    """Grow or crop at the top and the right. A start that would be lost moves inside."""

    def kept(cell: Cell) -> bool:
        return cell[0] <= columns and cell[1] <= rows

    world = paint(world, (min(world.start[0], columns), min(world.start[1], rows)), "start")
    wind = (*world.wind, *[0] * columns)[:columns]
    return replace(
        world,
        columns=columns,
        rows=rows,
        walls=frozenset(filter(kept, world.walls)),
        cliffs=frozenset(filter(kept, world.cliffs)),
        exits={cell: value for cell, value in world.exits.items() if kept(cell)},
        rewards={cell: value for cell, value in world.rewards.items() if kept(cell)},
        wind=wind if any(wind) else (),
        teleports={c: jump for c, jump in world.teleports.items() if kept(c) and kept(jump.to)},
    )


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells that a quick stroke passes over."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(up), 1)
    return [
        (start[0] + round(across * step / steps), start[1] + round(up * step / steps))
        for step in range(steps + 1)
    ]
