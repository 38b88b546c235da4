"""What the lab works on: a grid world, or any Markov decision process given as a table."""

from copy import copy
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import built_in_world
from learning.grids.world import World
from learning.mdp.model import MDP

Problem: TypeAlias = World | MDP

MAX_SIDE = 30
MAX_OUTCOMES = 50_000  # the rows of an MDP's table
# What can be set without changing the map.
RULES = (
    *("reward_rule", "walk", "kings", "stay", "can_bump"),
    *("slip", "step_reward", "bump_reward", "cliff_reward", "gamma"),
)

preset = cache(built_in_world)

_BY_TITLE = {entry.title: name for name, entry in CATALOGUE.items()}


def preset_of(world: Problem) -> str | None:
    """The name of the built-in world that this is, perhaps with other rules."""
    if (name := _BY_TITLE.get(world.name)) is None:
        return None
    base = preset(name)
    if isinstance(base, World) and isinstance(world, World):
        base = replace(base, **{rule: getattr(world, rule) for rule in RULES})
    elif isinstance(base, MDP):
        base = base.with_gamma(world.gamma)
    return name if base == world else None


def has_choices(world: Problem) -> bool:
    """A map is not turned into an MDP for this, as that would slow the brush."""
    return not world.walk if isinstance(world, World) else world.has_choices


def has_borrowed_name(world: Problem) -> bool:
    """Whether it is called as a built-in world is, though it has been changed."""
    return world.name in _BY_TITLE and not preset_of(world)


def renamed(world: Problem, name: str) -> Problem:
    if isinstance(world, World):
        return replace(world, name=name)
    other = copy(world)
    other.name = name
    return other


def check_size(world: Problem) -> Problem:
    elsewhere = "The command-line tool takes larger ones."
    if isinstance(world, MDP):
        if (rows := sum(len(move) for moves in world.moves for move in moves)) > MAX_OUTCOMES:
            raise InputError(
                f"This table has {rows:,} rows, and the lab shows up to {MAX_OUTCOMES:,}. "
                + elsewhere
            )
    elif max(world.columns, world.rows) > MAX_SIDE:
        raise InputError(
            f"This world is {world.columns}×{world.rows}, and the lab shows up to "
            f"{MAX_SIDE}×{MAX_SIDE}. {elsewhere}"
        )
    return world
