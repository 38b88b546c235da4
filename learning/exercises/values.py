"""Exercises on a known model: a sweep of value iteration, and the best action.

As in `splits`, what a function draws from given dice must never change.
"""

from collections.abc import Iterable, Sequence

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


def value_sweep(dice: Dice, course: Course) -> Exercise:
    world = draw_world(dice, course)
    mdp, state, values = world.mdp, _asked(dice, course, world), draw_values(dice, world)
    sweep = Sweep(world, given=values).next()
    question, notation = utility_question(sweep, state), course.notation
    worths = sorted(q_value(outcomes, sweep.previous, mdp.gamma) for outcomes in mdp.moves[state])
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
    """Where there is noise, one neighbour is bad enough to be worth keeping away from."""
    world = draw_world(dice, course, goal=CORNERS)
    mdp, state, values = world.mdp, _asked(dice, course, world), draw_values(dice, world)
    if course.own_world and world.slip and (near := floor_steps(mdp, state)):
        depth = round(4 / world.slip) + dice.between(0, 5)
        values[mdp.cells[dice.pick(near)[1].state]] = -depth * unit_of(world)
    sweep, actions = Sweep(world, given=values).next(), mdp.actions[state]
    worths = [sweep.q_working(state, action).after for action in range(len(actions))]
    sure = [q_value(mdp.intended(state, n), sweep.previous, mdp.gamma) for n in range(len(actions))]

    def highest(scores: Iterable[float]) -> str:
        rounded = [round(score, 9) for score in scores]
        return str(actions[rounded.index(max(rounded))])

    best, lowest = highest(worths), highest(-worth for worth in worths)
    slips = [WrongChoice("lowest", lowest, "That action is worth the least. Take the most.")]
    if world.slip:
        advice = (
            "That heads for the best neighbour, as if no move went sideways. Weigh all outcomes."
        )
        slips.insert(0, WrongChoice("no-noise", highest(sure), advice))
    return Exercise(
        map_given(world, values, state=mdp.names[state]),
        _story(course, world, values),
        f"By these values, which action is best in {mdp.names[state]}?",
        Answer(best, slips, "Work out each action's Q-value.", actions),
        lambda: [*q_lines(sweep, state, course.notation), Text(f"The highest is that of {best}.")],
        even=_has_a_winner(sorted(worths)) and _has_a_winner(sorted(sure)),
    )


def _asked(dice: Dice, course: Course, world: World) -> int:
    """The shop's middle. In another world, one of the most cells that take equal work."""
    mdp = world.mdp
    if not course.own_world:
        return mdp.states[2, 2]
    alike: dict[int, list[int]] = {}
    for state, cell in enumerate(mdp.cells):
        if cell not in world.exits and cell not in world.teleports:
            alike.setdefault(sum(map(len, mdp.moves[state])), []).append(state)
    return dice.pick(max(alike.values(), key=len, default=[mdp.start]))


def _has_a_winner(worths: Sequence[float]) -> bool:
    return len(worths) < 2 or round(worths[-1] - worths[-2], 9) > APART


def _story(course: Course, world: World, values: dict[Cell, float]) -> list[Block]:
    return [
        Text(f"{opening(course)} The map shows each cell's value so far. {move_rules(world)}"),
        Text(reward_rules(world)),
        world_picture(world, Estimate(values)),
    ]
