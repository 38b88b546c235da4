"""Sliders for the world's rules and for the learning."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.scenes.grid.desk import Desk
from game.ui.buttons import segments
from game.ui.choosers import notched
from game.ui.fields import slider
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, TOUCH, L
from learning.grids.working import number

_EXPLORATIONS = {"greedy": "Greedy", "epsilon": "ε-greedy", "optimism": "Optimistic"}
# The policy changes most just below zero, so that is where the stops are closest.
_STEP_REWARDS = (
    *(-5, -3, -2, -1.7, -1.5, -1.2, -1, -0.8, -0.6, -0.5, -0.4, -0.3, -0.2, -0.15, -0.1),
    *(-0.08, -0.06, -0.05, -0.04, -0.03, -0.02, -0.01, 0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1),
)


def build(ui: Screen, stack: Stack, desk: Desk) -> None:
    build_learning(ui, stack, desk)
    label(ui, stack.take(SMALL.line + 4), "The world's rules", CAPTION, MUTED)
    build_rules(ui, stack, desk)


def build_learning(ui: Screen, stack: Stack, desk: Desk) -> None:
    settings, lab = desk.setup.settings, desk.lab
    if not (settings.passive or desk.setup.mode == "race"):
        now, choose = settings.exploration, lambda way: desk.set_settings(exploration=way)
        segments(ui, stack.take(TOUCH), "Exploration", _EXPLORATIONS, now, choose)
    left, right = stack.take(TOUCH).columns(2, L)
    _rate(ui, left, desk, "Step size α", "alpha", settings.alpha, 0.01)
    _rate(ui, right, desk, "Exploring ε", "epsilon", settings.epsilon, 0)
    left, right = stack.take(TOUCH).columns(2, L)
    seed = settings.seed
    slider(ui, left, "Seed", seed, (0, 99, 1), lambda s: desk.set_settings(seed=int(s)), str(seed))
    speed = partial(setattr, lab, "speed")
    slider(ui, right, "Play speed", lab.speed, (0.5, 8, 0.5), speed, f"{lab.speed:g}×")
    paragraph(ui, stack, _what_counts(desk), SMALL, MUTED)


def build_rules(ui: Screen, stack: Stack, desk: Desk) -> None:
    def change(name: str, value: Any) -> None:
        desk.set_world(replace(desk.world, **{name: value}), gesture=name)

    world = desk.world
    moves = {True: "Walks at random", False: "Chooses actions"}
    segments(ui, stack.take(TOUCH), "The robot", moves, world.walk, partial(change, "walk"))
    left, right = stack.take(TOUCH).columns(2, L)
    step, set_step = world.step_reward, partial(change, "step_reward")
    notched(ui, left, "Step reward", _STEP_REWARDS, step, set_step, number(step))
    slider(ui, right, "Discount γ", world.gamma, (0, 1, 0.01), partial(change, "gamma"))
    left, right = stack.take(TOUCH).columns(2, L)
    if not world.walk:
        slider(ui, left, "Slip", world.slip, (0, 1, 0.01), partial(change, "slip"))
    if world.cliffs:
        fall = world.cliff_reward
        slider(
            ui, right, "A fall", fall, (-100, 0, 1), partial(change, "cliff_reward"), number(fall)
        )


def _what_counts(desk: Desk) -> str:
    setup = desk.setup
    agents = [*setup.entrants().values()] if setup.mode == "race" else [setup.settings]
    unused = []
    if not any(one.agent in ("td", "q", "sarsa") for one in agents):
        unused.append("α")
    if not any(one.exploration == "epsilon" and not one.passive for one in agents):
        unused.append("ε")
    who = "This race" if setup.mode == "race" else "This agent"
    note = f"{who} does not use {' or '.join(unused)}. " if unused else ""
    return note + "A change restarts the learning."


def _rate(
    ui: Screen, box: Box, desk: Desk, title: str, name: str, value: float | None, least: float
) -> None:
    """One stop below the least fixed value, the rate shrinks with experience."""

    def change(wanted: float) -> None:
        desk.set_settings(**{name: None if wanted < least else wanted})

    low = least - 0.01
    shown = "shrinking" if value is None else number(value)
    slider(ui, box, title, low if value is None else value, (low, 1, 0.01), change, shown)
