"""What the robot levels share: the world in a level's file, its cells, and trips across it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from game.rules.levels.level import Keys
from learning.grids.model import Model
from learning.grids.text import read_world
from learning.grids.world import Cell, World
from learning.mdp.model import Action, State, draw

MOST_SIDE = 12


def read_floor(keys: Keys, walk: bool) -> World:
    with keys.reading("world") as text:
        world = read_world(text)
    if world.reward_rule != "state":
        keys.fail("world", "needs 'rewards: state'.")
    if max(world.columns, world.rows) > MOST_SIDE:
        keys.fail("world", f"may have {MOST_SIDE} columns and rows at most.")
    if world.walk != walk:
        keys.fail("world", f"needs 'moves: {'walk' if walk else 'actions'}'.")
    model = Model(world)
    if not any(state in model.exits for state in model.reachable()):
        keys.fail("world", "needs an exit that can be reached from the start.")
    return world


def read_cell(keys: Keys, key: str, value: Any, world: World) -> Cell:
    """A cell of plain floor, written as [column, row]."""
    if not (isinstance(value, list) and len(value) == 2 and all(type(n) is int for n in value)):
        keys.fail(key, "needs cells written as [column, row], from [1, 1] at the bottom left.")
    cell = (value[0], value[1])
    if not world.contains(cell) or cell in (world.start, *world.walls, *world.cliffs, *world.exits):
        keys.fail(key, f"has {value}, which is not a cell of plain floor.")
    return cell


def read_cells(keys: Keys, key: str, world: World) -> tuple[Cell, ...]:
    written = keys.items(key, list, "cells such as [3, 1]", 0, MOST_SIDE**2)
    return tuple(read_cell(keys, key, value, world) for value in written)


def trip(model: Model, policy: Mapping[State, Action], dice: Random, most: int) -> list[Cell]:
    """The cells that a policy visits, up to an exit or until its steps run out."""
    cells = [model.world.start]
    while cells[-1] not in model.world.exits and len(cells) <= most:
        state = model.states[cells[-1]]
        action = model.actions[state].index(policy[cells[-1]]) if cells[-1] in policy else 0
        outcomes = model.moves[state][action]
        cells.append(model.cells[draw(outcomes, dice.random()).state])
    return cells
