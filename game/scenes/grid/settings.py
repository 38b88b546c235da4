"""The settings of the learning, the policy to follow, and the notation."""

from functools import partial

from game.rules.grid.setup import POLICIES
from game.scenes.grid import rules
from game.scenes.grid.context import Context
from game.ui.buttons import button, segments, switch
from game.ui.choosers import notched
from game.ui.fields import slider
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, TOUCH, L, S
from learning.mdp.numbers import number
from learning.notation import NOTATIONS

_EXPLORATIONS = {"greedy": "Greedy", "epsilon": "ε-greedy", "optimism": "Optimistic"}
_PLANNING = (0, 1, 2, 3, 5, 10, 20, 50, 100)


def build(ui: Screen, stack: Stack, context: Context) -> None:
    if context.setup.mode != "solve":
        _learning(ui, stack, context)
        label(ui, stack.take(SMALL.line + 4), "The world's rules", CAPTION, MUTED)
    rules.build(ui, stack, context)
    label(ui, stack.take(SMALL.line + 4), "Notation, in both labs", CAPTION, MUTED)
    names = {name: notation.symbols for name, notation in NOTATIONS.items()}
    now, prefer = context.notation.name, context.shell.prefer
    segments(ui, stack.take(TOUCH), "Notation", names, now, lambda name: prefer(notation=name))


def build_policy(ui: Screen, stack: Stack, context: Context) -> None:
    """Which policy is followed or evaluated, if one is."""

    def choose(name: str) -> None:
        context.set(policy=name, show="learnt")
        context.painting_arrows = name == "painted"

    if now := context.setup.policy_name:
        names = {name: f"{name.title()} policy" for name in POLICIES}
        segments(ui, stack.take(TOUCH), "Policy", names, now, choose)
    if now == "painted":
        clear, paint = stack.take(TOUCH).cut_right(130, S)
        change = partial(setattr, context, "painting_arrows")
        switch(ui, paint, "Paint arrows", context.painting_arrows, change)
        button(
            ui, clear, "Clear arrows", partial(_clear, context), enabled=bool(context.setup.arrows)
        )


def _clear(context: Context) -> None:
    undo = partial(context.take, context.setup)
    context.set(arrows={})
    cleared = context.setup
    context.shell.offer_undo("The arrows are cleared.", undo, lambda: context.setup is cleared)


def _learning(ui: Screen, stack: Stack, context: Context) -> None:
    settings, lab, change = context.setup.current_settings, context.lab, context.set_settings
    build_policy(ui, stack, context)
    if not (settings.passive or context.setup.mode == "race"):
        now = settings.exploration
        row = stack.take(TOUCH)
        segments(ui, row, "Exploration", _EXPLORATIONS, now, lambda way: change(exploration=way))
    if settings.agent == "dyna-q" and context.setup.mode == "learn":
        steps, row = settings.planning, stack.take(TOUCH)
        notched(
            ui, row, "Planning steps", _PLANNING, steps, lambda n: change(planning=n), str(steps)
        )
    left, right = stack.take(TOUCH).columns(2, L)
    _rate(ui, left, context, "Step size α", "alpha", settings.alpha, 0.01)
    _rate(ui, right, context, "Exploring ε", "epsilon", settings.epsilon, 0)
    left, right = stack.take(TOUCH).columns(2, L)
    seed = settings.seed
    slider(ui, left, "Seed", seed, (0, 99, 1), lambda s: change(seed=int(s)), str(seed))
    speed = partial(setattr, lab, "speed")
    slider(ui, right, "Play speed", lab.speed, (0.5, 8, 0.5), speed, f"{lab.speed:g}×")
    paragraph(ui, stack, _what_counts(context), SMALL, MUTED)


def _what_counts(context: Context) -> str:
    agents = context.setup.entrants().values()
    unused = []
    if not any(one.agent in ("td", "batch-td", "q", "sarsa", "dyna-q") for one in agents):
        unused.append("α")
    if not any(one.exploration == "epsilon" and not one.passive for one in agents):
        unused.append("ε")
    who = "This race" if context.setup.mode == "race" else "This agent"
    note = f"{who} does not use {' or '.join(unused)}. " if unused else ""
    return note + "A change restarts the learning."


def _rate(
    ui: Screen, box: Box, context: Context, title: str, name: str, value: float | None, least: float
) -> None:
    """One stop below the least fixed value, the rate shrinks with experience."""

    def change(wanted: float) -> None:
        context.set_settings(**{name: None if wanted < least else wanted})

    low = least - 0.01
    shown = "shrinking" if value is None else number(value)
    slider(ui, box, title, low if value is None else value, (low, 1, 0.01), change, shown)
