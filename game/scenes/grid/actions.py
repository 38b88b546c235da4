"""Which of a state's actions is open, and the control that opens another."""

from functools import partial

from game.scenes.grid.context import Context
from game.ui.buttons import segments
from game.ui.fields import slider
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, TOUCH
from game.views.grid import NOTHING
from learning.grids.directions import COMPASS


def open_action(context: Context, state: int) -> int:
    """The one that the player opened, or else the one that is shown, or the best."""
    actions, label = context.mdp.actions[state], context.mdp.labels[state]
    if context.action is not None and context.action < len(actions):
        return context.action
    best = (context.lab.truth or NOTHING).policy.get(label)
    action = context.shown(context.learner).policy.get(label, best)
    return actions.index(action) if action in actions else 0


def choose_action(
    ui: Screen, stack: Stack, context: Context, state: int, or_utility: bool = False
) -> None:
    """With `or_utility`, the choice is between the state's utility and each action's Q-value."""
    mdp, choose = context.mdp, partial(setattr, context, "action")
    actions = mdp.actions[state]
    names: dict[int | None, str] = {n: mdp.action_name(state, n) for n in range(len(actions))}
    now: int | None = open_action(context, state)
    if or_utility:
        names = {None: "Utility"} | {n: f"Q {name}" for n, name in names.items()}
        now = context.action if context.action in names else None
    elif context.grid and {*actions} <= {*COMPASS}:
        names = {n: f"{names[n]} {action}" for n, action in enumerate(actions)}
    title, row, stops = "Find" if or_utility else "Action", stack.take(TOUCH), [*names]
    if sum(max(TOUCH, ui.width(name, CAPTION) + 16) for name in names.values()) <= row.w:
        segments(ui, row, title, names, now, choose)
    else:
        span = (0, len(stops) - 1, 1)
        slider(ui, row, title, stops.index(now), span, lambda n: choose(stops[int(n)]), names[now])
