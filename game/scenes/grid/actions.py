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


def choose_action(ui: Screen, stack: Stack, context: Context, state: int) -> None:
    mdp, choose = context.mdp, partial(setattr, context, "action")
    actions, now = mdp.actions[state], open_action(context, state)
    names = {number: mdp.action_name(state, number) for number in range(len(actions))}
    if context.grid and {*actions} <= {*COMPASS}:
        names = {number: f"{name} {actions[number]}" for number, name in names.items()}
    if sum(max(TOUCH, ui.width(name, CAPTION) + 16) for name in names.values()) <= stack.box.w:
        segments(ui, stack.take(TOUCH), "Action", names, now, choose)
    else:
        span = (0, len(actions) - 1, 1)
        slider(ui, stack.take(TOUCH), "Action", now, span, lambda n: choose(int(n)), names[now])
