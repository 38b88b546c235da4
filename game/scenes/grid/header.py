"""The row above the world: the mode, the pickers, and the buttons that share and keep."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.rules.grid.setup import METHODS, MODES, RACES
from game.scenes.grid.context import Context
from game.ui.buttons import button, button_width, segments
from game.ui.choosers import picker
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH, XS, S
from learning.mdp.settings import AGENT_NAMES

_ONE_ROW_FROM = 660


def height(width: float) -> float:
    return TOUCH if width >= _ONE_ROW_FROM else 2 * TOUCH + S


def build(ui: Screen, box: Box, context: Context, copy_link: Callable[[], object]) -> None:
    setup, named = context.setup, box.w > 1000
    pickers = {"World": context.world.name or "Your own"}
    if setup.mode == "learn":
        pickers["Agent"] = AGENT_NAMES[setup.settings.agent]
    elif setup.mode == "race":
        pickers["Race"] = RACES[setup.race].title
    elif setup.mode == "solve":
        pickers["Method"] = METHODS[setup.method]
    keep: Callable[[], object] = partial(setattr, context, "dialog", "Keep")
    tools = [("Copy link", "link", copy_link), ("Keep", "download", keep)]
    widths = [button_width(ui, name, icon) if named else TOUCH for name, icon, _ in tools]
    if box.w >= _ONE_ROW_FROM:
        modes, rest = box.cut_left(min(344, box.w * 0.36), S)
        right, rest = rest.cut_right(min(rest.w - sum(widths) - 2 * S, 200 * len(pickers)), S)
        buttons = rest.cut_right(sum(widths) + XS)[0]
    else:
        top, right = box.cut_top(TOUCH, S)
        buttons, modes = top.cut_right(sum(widths) + XS, XS)
    options = {mode: mode.title() for mode in MODES}
    segments(ui, modes, "Mode", options, setup.mode, partial(_set_mode, context))
    for (name, icon, press), place in zip(tools, buttons.columns(widths, XS), strict=True):
        button(ui, place, name, press, icon=icon)
    for (name, value), place in zip(pickers.items(), right.columns(len(pickers), S), strict=True):
        picker(ui, place, name, value, partial(setattr, context, "dialog", name))


def _set_mode(context: Context, mode: str) -> None:
    context.take(replace(context.setup.with_mode(mode), show="learnt"))
