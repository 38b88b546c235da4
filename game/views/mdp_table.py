"""Any Markov decision process as a table: a row for each state, with a bar for its utility."""

from collections.abc import Callable
from functools import partial
from math import ceil

from game.ui.control import Control
from game.ui.layout import Box
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import BLUSH, CAPTION, COCOA, CREAM, MUTED, RASPBERRY, SMALL, TOUCH, S
from game.views.mdp_values import StateValues, shown_states
from game.views.robot import robot
from learning.grids.picture import BAD, GOOD
from learning.mdp.numbers import number

_AREA = "The states"
_HEAD = 26


class StateTable:
    """Keep one, so that it can scroll to a state when that becomes the one to look at."""

    def __init__(self) -> None:
        self._followed: int | None = None

    def build(
        self,
        ui: Screen,
        box: Box,
        values: StateValues,
        symbol: str,
        choose: Callable[[int], object],
        chosen: int | None = None,
        robot_at: int | None = None,
        busiest: int | None = None,
    ) -> None:
        """`symbol` heads the utilities. Only the rows in view are drawn.

        It keeps the `chosen` state in view, or else the robot's, or else the `busiest`.
        """
        states, height = shown_states(values.mdp), TOUCH if ui.narrow else 30
        head, body = box.cut_top(_HEAD)
        followed = next((s for s in (chosen, robot_at, busiest) if s is not None), None)
        if followed != self._followed and followed in states:
            top, now = states.index(followed) * height, ui.toolkit.scrolls.get(_AREA, (0, 0))[0]
            if not now <= top <= now + body.h - height:
                offset = max(0, top - (body.h - height) / 2)
                ui.toolkit.scrolls[_AREA] = offset, len(states) * height
        self._followed = followed
        utilities = values.estimate.utilities.values()
        ends = min([0.0, *utilities]), max([0.0, *utilities])
        with scrolling(ui, body, _AREA) as stack:
            rows = stack.take(len(states) * height)
            first = max(0, int((body.y - rows.y) / height))
            for place in range(first, min(len(states), first + ceil(body.h / height) + 1)):
                state, row = states[place], Box(rows.x, rows.y + place * height, rows.w, height)
                ui.rect(row, BLUSH if state == chosen else None if place % 2 else CREAM, 6)
                _draw_row(ui, row, values, state, ends)
                if state == robot_at:
                    robot(ui, Box.around(row.x + 15, row.cy, 24))
                ui.add(Control(None, f"Row {state}", row, press=partial(choose, state)))
        last = {"q": "Q-values", "visits": "Visits"}.get(values.layer, f"{symbol} as a bar")
        name, utility, action, rest = _columns(head._replace(w=rows.w), values)
        ui.text("State", name.x, head.cy, CAPTION, MUTED)
        ui.text(symbol, utility.right, head.cy, CAPTION, MUTED, "right")
        ui.text("Action" * bool(action.w), action.x, head.cy, CAPTION, MUTED)
        ui.text(last, rest.x, head.cy, CAPTION, MUTED, most=rest.w + S)


def _columns(row: Box, values: StateValues) -> list[Box]:
    """For the state, its utility, its action, and a bar or the Q-values or visits."""
    actions = values.mdp.has_choices and (values.layer != "q" or row.w > 500)
    rest = 3 if values.layer == "q" or row.w > 500 else 1.1
    weights = [1.1, 1, 1.3 * actions, rest]
    return Box(row.x + 32, row.y, row.w - 32 - S, row.h).columns(weights, 2 * S)


def _draw_row(
    ui: Screen, row: Box, values: StateValues, state: int, ends: tuple[float, float]
) -> None:
    """The bar's scale runs between the `ends`."""
    name, number_box, action, rest = _columns(row, values)
    mdp, utility = values.mdp, values.utility(state)
    ui.text(mdp.names[state], name.x, row.cy, SMALL, most=name.w + S)
    text = "?" if utility is None else f"{utility:z,.4f}".replace("-", "−")
    ui.text(text, number_box.right, row.cy, CAPTION, COCOA, "right", number_box.w + 2 * S)
    if action.w:
        choices = len(mdp.moves[state])
        only = mdp.action_name(state, 0) if choices else "the end"
        best = values.best_names(state) if choices > 1 else only
        ui.text(best, action.x, row.cy, SMALL, most=action.w + S)
    if values.layer == "visits":
        ui.text(f"{values.visits(state):,}", rest.x, row.cy, SMALL, most=rest.w)
    elif values.layer == "q":
        _draw_q_values(ui, rest, values, state)
    elif utility:
        lowest, span = ends[0], ends[1] - ends[0]
        left = rest.x + rest.w * (min(0.0, utility) - lowest) / span
        bar = Box(left, row.cy - 6, max(1, rest.w * abs(utility) / span), 12)
        ui.rect(bar, GOOD if utility > 0 else BAD)


def _draw_q_values(ui: Screen, box: Box, values: StateValues, state: int) -> None:
    """The highest first, and as many as there is room for."""
    known = [(q, a) for a, q in enumerate(values.q_values(state)) if q is not None]
    x, best = box.x, values.best(state)
    for q, action in sorted(known, key=lambda pair: -pair[0]):
        text = f"{values.mdp.action_name(state, action)}: {number(q)}"
        if x > box.x and x + ui.width(text, CAPTION) > box.right - 12:
            ui.text("…", x, box.cy, SMALL, MUTED)
            return
        style, ink = (CAPTION, RASPBERRY) if action in best else (SMALL, COCOA)
        x += ui.text(text, x, box.cy, style, ink, most=box.w) + 12
