"""Exercises on learning from experience: LMS, TD and Q-learning.

As in `splits`, what a function draws from given dice must never change.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import fsum
from typing import Any

from learning.errors import InputError
from learning.exercises.course import Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import Answer, Exercise
from learning.exercises.floors import (
    applying,
    draw_values,
    draw_world,
    floor_steps,
    map_given,
    opening,
    steps_from,
    unit_of,
)
from learning.exercises.world_working import reward_rules, world_picture
from learning.grids.model import Model
from learning.grids.text import world_text
from learning.handouts.blocks import Block, Formula, Rows, Text
from learning.marking import Slip
from learning.mdp.agents.q_learning import QLearning
from learning.mdp.agents.td import TD
from learning.mdp.estimate import Estimate
from learning.mdp.model import Outcome
from learning.mdp.numbers import number, signed, term
from learning.mdp.questions import update_question
from learning.mdp.run import Run, Step
from learning.mdp.settings import Settings
from learning.mdp.sweeps import Sweep
from learning.mdp.working import Update

_ALPHAS = (0.1, 0.2, 0.25, 0.4, 0.75)


def lms(dice: Dice, course: Course) -> Exercise:
    """Episodes of three and five steps, which visit the cell that is asked for three times."""
    world = draw_world(dice, course)
    world = world if course.own_world else replace(world, gamma=1.0)
    mdp = world.mdp
    paths, fitting = _episodes(dice, mdp)
    state = dice.pick(fitting or paths[0][:1])
    updates = _replayed(mdp, "lms", paths, state)
    true, to_go = updates[-1].after, [update.terms["to_go"] for update in updates]
    mean = "Take the mean of the rewards to go from every visit."
    slips = [
        Slip(
            "first-visit",
            _replayed(mdp, "mc", paths, state)[-1].after,
            f"That counts only an episode's first visit. {mean}",
        ),
        Slip("no-mean", fsum(to_go), f"That adds them up. {mean}"),
        Slip("by-episodes", fsum(to_go) / 2, f"That divides by the episodes. {mean}"),
    ]
    if mdp.gamma < 1:
        undiscounted = _replayed(mdp.with_gamma(1), "lms", paths, state)[-1].after
        slips.append(Slip("no-discount", undiscounted, "That leaves out the discount, γ."))
    other = replace(world, reward_rule="state" if world.reward_rule == "entry" else "entry").mdp
    advice = "That pays rewards by another book's rule. Read again which cell a step earns."
    slips.append(Slip("reward-rule", _replayed(other, "lms", paths, state)[-1].after, advice))
    if not (mdp.gamma < 1 or any(world.step_rewards())):  # all visits of an episode earn the same
        slips = slips[1:]
    episodes = [[mdp.names[visited] for visited in path] for path in paths]
    subject = updates[-1].subject(mdp, course.notation)

    total = f"{subject} = ({' + '.join(map(term, to_go))}) / {len(to_go)} = {number(true)}"
    return Exercise(
        {"world": world_text(world), "episodes": episodes, "state": mdp.names[state]},
        [
            Text(f"{opening(course)} {reward_rules(world)}"),
            *(Text(f"Episode {n}: {' → '.join(cells)}") for n, cells in enumerate(episodes, 1)),
            world_picture(world, Estimate()),
        ],
        f"What is {subject} by LMS (direct evaluation) after both episodes? Every visit counts.",
        Answer(true, applying(slips, true), mean),
        lambda: [*_samples(mdp, paths, state), Formula(total)],
        even=bool(fitting) and sorted(map(len, paths)) == [4, 6],
    )


def td_update(dice: Dice, course: Course) -> Exercise:
    world = draw_world(dice, course)
    mdp, values, alpha = world.mdp, draw_values(dice, world), dice.pick(_ALPHAS)
    state, action, outcome = _any_step(dice, mdp)
    agent = TD([len(moves) for moves in mdp.moves], mdp.gamma, Settings("td", alpha=alpha), {})
    agent.U, agent.log = Sweep(world, given=values).utilities, []
    agent.learn(state, action, outcome.reward, outcome.state)
    here, there, notation = mdp.names[state], mdp.names[outcome.state], course.notation
    step = {"state": here, "reward": outcome.reward, "next": there, "alpha": alpha}
    story = (
        f"{opening(course)} The map shows its values so far. It steps from {here} to {there}, and "
        f"earns {signed(outcome.reward)}. α = {number(alpha)} and γ = {number(mdp.gamma)}."
    )
    shown: list[Block] = [Text(story), world_picture(world, Estimate(values))]
    asked = f"What is {agent.log[0].subject(mdp, notation)} after this step's TD update?"
    return _update_exercise(
        agent.log[0], mdp, course, map_given(world, values, **step), shown, asked
    )


def q_update(dice: Dice, course: Course) -> Exercise:
    world = draw_world(dice, course)
    mdp, alpha, unit = world.mdp, dice.pick(_ALPHAS), unit_of(world)
    state, action, outcome = _any_step(dice, mdp)
    after, settings = outcome.state, Settings("q", exploration="epsilon", alpha=alpha)
    agent = QLearning([len(moves) for moves in mdp.moves], mdp.gamma, settings, 0.0)
    table: dict[str, dict[str, float]] = {}
    for each in (state, after):
        drawn = [n * unit for n in dice.some(range(-4, 10), len(mdp.actions[each]))]
        table[mdp.names[each]] = dict(zip(mdp.actions[each], drawn, strict=True))
        for n, value in enumerate(drawn):
            agent.set_q(each, n, value)
    agent.log, following = [], dice.pick(mdp.actions[after])
    agent.learn(state, action, outcome.reward, after)
    here, there, taken = mdp.names[state], mdp.names[after], mdp.actions[state][action]
    story = (
        f"{opening(course)} The table has its Q-values so far. In {here} it chooses {taken}, "
        f"earns {signed(outcome.reward)} and lands in {there}. There it will choose {following}. "
        f"α = {number(alpha)} and γ = {number(mdp.gamma)}."
    )
    ways = dict.fromkeys([*table[here], *table[there]])
    rows = [[way, *(number(q[way]) if way in q else "–" for q in table.values())] for way in ways]
    step = {"state": here, "action": taken, "reward": outcome.reward, "next": there}
    given = {"q": table, **step, "next_action": following, "alpha": alpha, "gamma": mdp.gamma}
    update = agent.log[0]
    target = outcome.reward + mdp.gamma * table[there][following]
    advice = "That uses the action taken next, as SARSA does. Q-learning uses the best one."
    sarsa = Slip("taken-for-max", update.before + alpha * (target - update.before), advice)
    shown: list[Block] = [Text(story), Rows(["Q", here, there], rows)]
    asked = f"What is Q({here}, {taken}) after this step's Q-learning update?"
    return _update_exercise(update, mdp, course, given, shown, asked, sarsa)


def _update_exercise(
    update: Update,
    mdp: Model,
    course: Course,
    given: dict[str, Any],
    story: Sequence[Block],
    asked: str,
    *more: Slip,
) -> Exercise:
    question, notation = update_question(update, mdp), course.notation
    return Exercise(
        given,
        story,
        asked,
        Answer(
            question.answer, [*question.slips, *more], "Move the old value by α times the error."
        ),
        lambda: [Formula(update.formula(notation)), Formula(update.sums(mdp, notation))],
        even=bool(update.before and update.terms["next"]),
    )


def _any_step(dice: Dice, mdp: Model) -> tuple[int, int, Outcome]:
    states = dice.shuffled(range(len(mdp.cells)))
    state = next((state for state in states if floor_steps(mdp, state)), None)
    if state is None:
        raise InputError("This world has no step from one floor cell to another.")
    return state, *dice.pick(floor_steps(mdp, state))


def _episodes(dice: Dice, mdp: Model) -> tuple[list[list[int]], list[int]]:
    """Two paths, drawn back from an exit, and the states that one visits once and one twice."""
    before: dict[int, list[int]] = {}
    for state in range(len(mdp.cells)):
        for _, outcome in steps_from(mdp, state):
            before.setdefault(outcome.state, []).append(state)
    exits = [state for state in sorted(before) if mdp.cells[state] in mdp.world.exits]
    if not exits:
        raise InputError("LMS needs a world with an exit that can be reached.")
    paying = [state for state in exits if mdp.world.exits[mdp.cells[state]]]
    for _ in range(20):
        paths = [[dice.pick(paying or exits)] for _ in range(2)]
        for path, steps in zip(paths, dice.shuffled((3, 5)), strict=True):
            while len(path) <= steps and path[0] in before:
                path.insert(0, dice.pick(before[path[0]]))
        first, second = (Counter(path[:-1]) for path in paths)
        if fitting := [s for s in first if sorted((first[s], second[s])) == [1, 2]]:
            break
    return paths, fitting


def _samples(mdp: Model, paths: Sequence[Sequence[int]], state: int) -> Iterator[Block]:
    yield Text(f"Each visit to {mdp.names[state]} gives one sample: the reward from there on.")
    for episode, path in enumerate(paths, 1):
        rewards = [step.outcome.reward for step in _steps(mdp, path)]
        if mdp.world.reward_rule == "state":
            rewards.append(mdp.exits[path[-1]])
        visits = [at for at, visited in enumerate(path) if visited == state]
        for at, sample in zip(visits, _replayed(mdp, "lms", [path], state)[::-1], strict=True):
            terms = [
                f"{number(mdp.gamma**n)} × {term(reward)}" if n and mdp.gamma < 1 else term(reward)
                for n, reward in enumerate(rewards[at:])
            ]
            sums = f"{' + '.join(terms)} = {number(sample.terms['to_go'])}"
            yield Formula(sums, f"Episode {episode}, step {at + 1}")


def _steps(mdp: Model, path: Sequence[int]) -> list[Step]:
    steps = []
    for state, after in pairwise(path):
        action, outcome = next(way for way in steps_from(mdp, state) if way[1].state == after)
        steps.append(Step(state, action, outcome, last=False))
    if leaving := mdp.moves[path[-1]]:  # the exit rule's last action
        steps.append(Step(path[-1], 0, leaving[0][0], last=True))
    return steps


def _replayed(mdp: Model, agent: str, paths: Iterable[Sequence[int]], state: int) -> list[Update]:
    """A passive agent's updates of one state."""
    run, log = Run(mdp, Settings(agent), "random"), list[Update]()
    run.agent.log = log
    for path in paths:
        for step in _steps(mdp, path):
            run.replay(step)
    return [update for update in log if update.state == state]
