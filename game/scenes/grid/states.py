"""A problem that is not drawn as a map: a graph if it is small, and otherwise a table."""

from functools import partial

from game.scenes.grid import pointing
from game.scenes.grid.actions import open_action
from game.scenes.grid.context import Context
from game.ui.buttons import segments
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import RASPBERRY, TOUCH, XS
from game.views import mdp_graph
from game.views.grid_marks import PLANNED
from game.views.mdp_values import StateValues, shown_states
from game.views.robot import robot
from learning.mdp.model import END

_LOWEST_GRAPH = 170


def build(ui: Screen, box: Box, context: Context) -> None:
    """A race shows one learner at a time."""
    mdp, learner = context.mdp, context.learner
    if context.setup.mode == "race":
        row, box = box.cut_top(TOUCH, XS)
        names = dict(enumerate(context.setup.entrants()))
        choose = partial(setattr, context, "racer")
        segments(ui, row, "Racer", names, context.racer % len(names), choose)
    shown = context.shown(learner)
    values = StateValues(mdp, shown, context.layer, context.scale(shown), context.shows_ties)
    standing = mdp.states.get(learner.stride.end) if learner else None
    control = ui.add(Control("application", "The world", box, "World 0"))
    control.value = "" if context.lab.pace else values.all_spoken
    control.key = partial(pointing.arrow_key, context)
    press = partial(pointing.press_state, context)
    if context.setup.table or box.h < _LOWEST_GRAPH or not mdp_graph.fits(mdp, box.w):
        symbol, solver = context.notation.utility, context.lab.solver
        busiest = solver.most_changed if solver and not context.lab.pace else None
        context.table.build(
            ui,
            box._replace(h=max(0, box.h - XS)),
            values,
            symbol,
            press,
            context.state,
            standing,
            busiest,
        )
        return
    graph = mdp_graph.lay_out(mdp, box)
    update = context.update if context.setup.mode == "learn" else None
    if context.state is None and update and update.action is not None:
        current = update.state, update.action
    else:
        state = (update.state if update else mdp.start) if context.state is None else context.state
        current = state, open_action(context, state)
    mdp_graph.draw_graph(ui, graph, values, context.state, current)
    for state in shown_states(mdp):
        ui.add(Control(None, f"State {state}", graph.state_box(state), press=partial(press, state)))
    for state, action in {(u.state, u.action or 0) for u in learner.planned} if learner else ():
        ui.rect(graph.action_box(state, action).inset(-4, -10), None, 14, PLANNED, 2)
    if update:
        ui.circle(*graph.centre(update.state), graph.radius + 4, None, RASPBERRY, 3)
    if standing is not None and mdp.labels[standing] is not END:
        (x, y), radius = graph.centre(standing), graph.radius
        robot(ui, Box.around(x - radius * 1.08, y - 16 * (radius < 30), max(24, radius * 0.7)))
