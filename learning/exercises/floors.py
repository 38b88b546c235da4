"""What the exercises on a map share: a world, made-up values, and the steps on it.

As in `splits`, what a function draws from given dice must never change.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from learning.exercises.course import Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import APART
from learning.grids.model import Model
from learning.grids.text import world_text
from learning.grids.world import Cell, World, cell_name
from learning.marking import Slip
from learning.mdp.model import Outcome

SIDES, CORNERS = ((2, 3), (3, 2), (2, 1), (1, 2)), ((1, 3), (3, 3), (3, 1), (1, 1))


def draw_world(dice: Dice, course: Course, goal: Sequence[Cell] = SIDES) -> World:
    """The teacher's, or a 3×3 shop with a till, a spill beside the middle, and a shelf."""
    if world := course.own_world:
        return world
    spill = dice.pick(SIDES)
    till = dice.pick([cell for cell in goal if cell != spill])
    start, shelf = dice.some([cell for cell in CORNERS if cell != till], 2)
    return World(
        3,
        3,
        start,
        walls=frozenset([shelf]),
        exits={till: dice.pick((8, 10, 12)), spill: dice.pick((-10, -15, -20))},
        slip=0.2,
        step_reward=dice.pick((-1, -2)),
        gamma=dice.pick((0.5, 0.8, 0.9)),
        name="The shop floor",
        reward_rule=course.rewards,
    )


def unit_of(world: World) -> float:
    """Made-up values are small multiples of this, to suit the world's rewards."""
    largest = max(map(abs, [*world.exits.values(), *world.step_rewards()]))
    return next((unit for unit in (1, 10, 100, 1000) if largest < 50 * unit), 10_000)


def draw_values(dice: Dice, world: World) -> dict[Cell, float]:
    unit, exits = unit_of(world), world.exits
    values = {cell: dice.between(1, 9) * unit for cell in world.mdp.cells}
    return values | {cell: 0 if world.reward_rule == "entry" else exits[cell] for cell in exits}


def applying(slips: Iterable[Slip], true: float) -> list[Slip]:
    """Two books' reward rules often agree on a step. Then the other's is no slip."""
    return [s for s in slips if "rule" not in s.name or round(abs(s.value - true), 9) > APART]


def steps_from(mdp: Model, state: int) -> list[tuple[int, Outcome]]:
    """Each action of a floor cell, with its likeliest outcomes if they simply lead elsewhere."""
    if mdp.cells[state] in mdp.world.exits:
        return []
    ways = ((n, o) for n in range(len(mdp.moves[state])) for o in mdp.intended(state, n))
    return [(n, outcome) for n, outcome in ways if outcome.state != state and not outcome.via]


def floor_steps(mdp: Model, state: int) -> list[tuple[int, Outcome]]:
    return [way for way in steps_from(mdp, state) if mdp.cells[way[1].state] not in mdp.world.exits]


def opening(course: Course) -> str:
    floor = "a map" if course.own_world else "the shop floor"
    return f"The robot crosses {floor}, whose cells are (column, row)."


def map_given(world: World, values: dict[Cell, float], **more: object) -> dict[str, Any]:
    named = {cell_name(cell): value for cell, value in values.items()}
    return {"world": world_text(world), "gamma": world.gamma, "values": named, **more}
