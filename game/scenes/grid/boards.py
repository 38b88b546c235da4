"""The card that shows the world: its switches, its picture, its rules and what to do next."""

from functools import partial

from game.scenes.grid import maps, states, words
from game.scenes.grid.context import Context
from game.scenes.grid.switches import build as build_switches
from game.ui.control import Control
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    COCOA,
    MUTED,
    SMALL,
    STRONG,
    TINY,
    TITLE,
    TOUCH,
    XS,
    M,
    S,
)

_PROMPT = 40
_RULES = 18


def wanted_height(context: Context, width: float) -> float:
    """For a portrait screen: enough to show the world across the whole width."""
    picture = maps.wanted_height(context, context.map, width - 2 * S) if context.map else 290
    return picture + TOUCH + _PROMPT + _RULES + 3 * S


def build(ui: Screen, box: Box, context: Context, state: object, switches: bool = True) -> bool:
    """Says whether a map's cells are too small for their numbers."""
    ui.card(box)
    lab, begun = context.lab, context.begun
    rest = box.inset(S if ui.narrow else M, S)
    top, rest = rest.cut_top(TOUCH, XS if ui.narrow else S) if switches else (None, rest)
    rules, rest = rest.cut_bottom(_RULES)
    bottom, rest = rest.cut_bottom(_PROMPT if box.w < 640 else _PROMPT * 0.75)
    problem = lab.problem or ("" if lab.solving else lab.unsolvable)
    if problem:
        # It may cover a map's column numbers, but the map must not move under the brush.
        bottom = bottom.cut_bottom(62 if box.w < 480 else 46)[0]
        rest = rest if context.map else rest._replace(h=max(0, bottom.y - rest.y - XS))
    small = bool(context.map and maps.is_cramped(context, context.map, rest))
    if top and begun:
        ui.group("grid switches", (top, small), partial(build_switches, ui, top, context, small))
    elif top:
        style = STRONG if top.w < 700 else TITLE
        prompt(ui, top.inset(S, 0), words.prompt(context, not ui.narrow), style)
    if context.map:
        maps.build(ui, rest, context, context.map, state)
    else:
        ui.group("grid states", (rest, state), partial(states.build, ui, rest, context))
    if problem:
        ui.rect(bottom, AMBER_TINT, M)
        prompt(ui, bottom.inset(M, 1), problem, SMALL, AMBER, "centre")
    elif begun or not top:
        style = SMALL if ui.narrow else BODY
        prompt(ui, bottom, words.prompt(context, not ui.narrow), style, COCOA, "centre")
    ui.group("grid rules", rules, partial(_rules, ui, rules, context))
    return small


def _rules(ui: Screen, box: Box, context: Context) -> None:
    """The reward rule is always in view. The rest gives way to it on a narrow screen."""
    full, brief = words.rules(context.world, True), words.rules(context.world, False)
    text = full if ui.width(full, TINY) <= box.w else brief
    ui.text(text, box.cx, box.cy, TINY, MUTED, "centre", box.w)
    ui.add(Control("text", full, box, "The rules", tip=words.reward_rule(context.world)))
