"""Exercises on a known model: a sweep of value iteration, and the best actions.

As in `splits`, what a function draws from given dice must never change.
"""

from collections.abc import Iterable, Iterator, Sequence

from learning.exercises.course import Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import APART, Answer, Exercise, WrongChoice
from learning.exercises.floors import (
    CORNERS,
    applying,
    draw_values,
    draw_world,
    floor_steps,
    map_given,
    opening,
    unit_of,
)
from learning.exercises.world_working import (
    move_rules,
    q_lines,
    reward_rules,
    state_lines,
    world_picture,
)
from learning.grids.world import Cell, World
from learning.handouts.blocks import Block, Formula, Text
from learning.mdp.estimate import Estimate
from learning.mdp.model import q_value
from learning.mdp.questions import utility_question
from learning.mdp.sweeps import Sweep

_MIDDLE = 2, 2  # of the shop floor


def value_sweep(dice: Dice, course: Course) -> Exercise:
    world = draw_world(dice, course)
    mdp, values = world.mdp, draw_values(dice, world)
    state = dice.pick(_alike(world)) if course.own_world else mdp.states[_MIDDLE]
    sweep = Sweep(world, given=values).next()
    question, notation = utility_question(sweep, state), course.notation
    worths = [q_value(outcomes, sweep.previous, mdp.gamma) for outcomes in mdp.moves[state]]
    return Exercise(
        map_given(world, values, state=mdp.names[state]),
        _story(course, world, values),
        f"What is {question.subject(notation)} after one sweep of value iteration? A sweep reads "
        "only the old values.",
        Answer(question.answer, applying(question.slips, question.answer), "Try every action."),
        lambda: [Formula(question.working.formula(notation)), *state_lines(sweep, state, notation)],
        even=_has_a_winner(worths),
    )


def best_action(dice: Dice, course: Course) -> Exercise:
    """Two cells, each beside one that is bad enough to be worth keeping away from.

    Ignoring the noise must give a wrong answer. If only one cell were asked for, its action would
    thus never lead to the best neighbour, and a student could learn that instead.
    """
    world = draw_world(dice, course, goal=CORNERS)
    mdp, values = world.mdp, draw_values(dice, world)
    states = _risky(dice, world, values) if course.own_world else _beside_the_spill(dice, world)
    sweep, names = Sweep(world, given=values).next(), [mdp.names[state] for state in states]
    worths, sure = [], []
    for state in states:
        numbers = range(len(mdp.actions[state]))
        worths.append([q_value(mdp.moves[state][n], sweep.previous, mdp.gamma) for n in numbers])
        sure.append([q_value(mdp.intended(state, n), sweep.previous, mdp.gamma) for n in numbers])

    def chosen(scores: Iterable[list[float]], sign: int = 1) -> list[str]:
        rounded = ([round(sign * score, 9) for score in row] for row in scores)
        return [mdp.actions[s][r.index(max(r))] for s, r in zip(states, rounded, strict=True)]

    best, lowest = chosen(worths), ", ".join(chosen(worths, -1))
    slips = [WrongChoice("lowest", lowest, "That goes by the lowest Q-value. Take the highest.")]
    if world.slip:
        advice = (
            "That heads for the best neighbour, as if no move went sideways. Weigh all outcomes."
        )
        slips.insert(0, WrongChoice("no-noise", ", ".join(chosen(sure)), advice))

    def working() -> Iterator[Block]:
        for state, action in zip(states, best, strict=True):
            yield from q_lines(sweep, state, course.notation)
            yield Text(f"In {mdp.names[state]}, the highest is that of {action}.")

    options = list(dict.fromkeys(action for state in states for action in mdp.actions[state]))
    parts = [f"In {name}" for name in names]
    return Exercise(
        map_given(world, values, states=names),
        _story(course, world, values),
        f"By these values, which action is best in {', and which in '.join(names)}?",
        Answer(", ".join(best), slips, "Work out each action's Q-value.", options, parts),
        lambda: list(working()),
        even=all(map(_has_a_winner, worths + sure)),
    )


def _beside_the_spill(dice: Dice, world: World) -> list[int]:
    """The shop's middle, and a corner."""
    x, y = min(world.exits, key=world.exits.__getitem__)
    floor = [cell for cell in CORNERS if cell not in world.walls and cell not in world.exits]
    beside = [cell for cell in floor if abs(cell[0] - x) + abs(cell[1] - y) == 1]
    return [world.mdp.states[cell] for cell in (_MIDDLE, dice.pick(beside or floor))]


def _risky(dice: Dice, world: World, values: dict[Cell, float]) -> list[int]:
    """Two cells of a teacher's world. If there is noise, a neighbour of each gets a low value."""
    mdp, states = world.mdp, sorted(dice.some(_alike(world), 2))
    for state in states:
        if world.slip and (near := floor_steps(mdp, state)):
            depth = round(4 / world.slip) + dice.between(0, 5)
            values[mdp.cells[dice.pick(near)[1].state]] = -depth * unit_of(world)
    return states


def _alike(world: World) -> list[int]:
    """The largest set of floor cells that have equally many outcomes, and so take equal work."""
    mdp, alike = world.mdp, dict[int, list[int]]()
    for state, cell in enumerate(mdp.cells):
        if cell not in world.exits and cell not in world.teleports:
            alike.setdefault(sum(map(len, mdp.moves[state])), []).append(state)
    return max(alike.values(), key=len, default=[mdp.start])


def _has_a_winner(worths: Sequence[float]) -> bool:
    top = sorted(worths)[-2:]
    return len(top) < 2 or round(top[1] - top[0], 9) > APART


def _story(course: Course, world: World, values: dict[Cell, float]) -> list[Block]:
    return [
        Text(f"{opening(course)} The map shows each cell's value so far. {move_rules(world)}"),
        Text(reward_rules(world)),
        world_picture(world, Estimate(values)),
    ]
