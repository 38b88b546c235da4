"""The world's rules: when rewards are paid, how the robot moves, and the discount."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.rules.grid.worlds import preset_of
from game.scenes.grid import words
from game.scenes.grid.context import Context
from game.ui.buttons import segments, switch, switch_width
from game.ui.choosers import notched
from game.ui.fields import slider
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH, L
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import overridden
from learning.grids.world import REWARD_RULES, World
from learning.mdp.numbers import number

# The policy changes most just below zero, so that is where the stops are closest.
_STEP_REWARDS = (
    *(-5, -3, -2, -1.7, -1.5, -1.2, -1, -0.8, -0.6, -0.5, -0.4, -0.3, -0.2, -0.15, -0.1),
    *(-0.08, -0.06, -0.05, -0.04, -0.03, -0.02, -0.01, 0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1),
)
_NOISES = sorted([1 / 3, 2 / 3, *(hundredths / 100 for hundredths in range(101))])
_AS_A_STEP = 1  # the stop past the last, at which a bump earns what any step does
_BUMP_REWARDS = (-100, -50, -20, -10, -5, -3, -2, -1, -0.5, -0.2, -0.1, 0, _AS_A_STEP)


def build(ui: Screen, stack: Stack, context: Context) -> None:
    if context.grid:
        _grid_rules(ui, stack, context, context.grid)
    else:
        _discount(ui, stack.take(TOUCH), context)
        paragraph(ui, stack, words.reward_rule(context.world), SMALL, MUTED)
    if name := preset_of(context.world):
        paragraph(ui, stack, f"From: {CATALOGUE[name].credit}.", SMALL, MUTED)


def _grid_rules(ui: Screen, stack: Stack, context: Context, world: World) -> None:
    def change(name: str, value: Any) -> None:
        context.set_world(replace(world, **{name: value}), gesture=name)

    def set_bump(reward: float) -> None:
        change("bump_reward", None if reward == _AS_A_STEP else reward)

    left, right = stack.take(TOUCH).columns(2, L)
    step, set_step = world.step_reward, partial(change, "step_reward")
    notched(ui, left, "Step reward", _STEP_REWARDS, step, set_step, number(step))
    _discount(ui, right, context)
    if not world.walk:
        left, right = stack.take(TOUCH).columns(2, L)
        noise, bump = world.slip, world.bump_reward
        notched(ui, left, "Noise", _NOISES, noise, partial(change, "slip"), words.exact(noise))
        now, shown = (_AS_A_STEP, "as a step") if bump is None else (min(0, bump), number(bump))
        notched(ui, right, "A bump", _BUMP_REWARDS, now, set_bump, shown)
    if world.cliffs:
        fall, set_fall = world.cliff_reward, partial(change, "cliff_reward")
        slider(ui, stack.take(TOUCH), "A fall", fall, (-100, 0, 1), set_fall, number(fall))
    rules, set_rule = {rule: rule.title() for rule in REWARD_RULES}, partial(change, "reward_rule")
    name, row = stack.take(TOUCH).cut_left(88)
    label(ui, name, "Reward rule", SMALL, MUTED)
    segments(ui, row, "Rewards", rules, world.reward_rule, set_rule)
    paragraph(ui, stack, words.reward_rule(world), SMALL, MUTED)
    moves = {True: "Walks at random", False: "Chooses actions"}
    segments(ui, stack.take(TOUCH), "The robot", moves, world.walk, partial(change, "walk"))
    switches = {"kings": "King's moves", "stay": "May stay", "can_bump": "May bump"}
    names = [*switches][: 2 if world.walk else 3]
    boxes = stack.flow([switch_width(ui, switches[name]) for name in names], TOUCH)
    for rule, box in zip(names, boxes, strict=True):
        switch(ui, box, switches[rule], getattr(world, rule), partial(change, rule))


def _discount(ui: Screen, box: Box, context: Context) -> None:
    def change(gamma: float) -> None:
        context.set_world(overridden(context.world, gamma=gamma), gesture="gamma")

    gamma = context.world.gamma
    slider(ui, box, "Discount γ", gamma, (0, 1, 0.01), change, words.exact(gamma))
