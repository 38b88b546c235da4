"""Solve's first panel: what the last sweep or improvement did."""

from game.rules.grid.progress import EVALUATE, IMPROVE
from game.rules.grid.solving import Solving
from game.scenes.grid import check, settings, words
from game.scenes.grid.context import Context
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, STRONG
from game.views.grid_working import working

_NAMED = 8  # changed actions


def build(ui: Screen, stack: Stack, context: Context) -> None:
    settings.build_policy(ui, stack, context)
    if not (solver := context.lab.solver):
        return
    sweep, last = solver.sweep, solver.last_move
    paragraph(ui, stack, words.stage(solver, context.setup.method), STRONG)
    if last == IMPROVE:
        paragraph(ui, stack, _improvement(solver))
    elif last == EVALUATE:
        text = "These are the policy's exact utilities: where endless sweeps would lead."
        paragraph(
            ui, stack, text + " Improve gives each state its best action by them." * solver.improves
        )
    elif not last:
        paragraph(ui, stack, _beginning(context))
        if context.setup.show == "true":
            paragraph(ui, stack, "True shows where that ends. Sweep to watch it get there.")
    elif (state := solver.most_changed) is not None:
        lead = "The largest change was "
        if context.state is not None and context.state in sweep.swept:
            state, lead = context.state, ""
        update = sweep.working(state)
        assert update
        paragraph(ui, stack, lead + update.summary(sweep.mdp, context.notation))
        working(ui, stack, update, sweep.mdp, context.notation)
    if not (solver.settled or context.lab.pace):
        check.offer(ui, stack, context)
    if last:
        paragraph(ui, stack, f"Pick any {context.noun} to see its working.", SMALL, MUTED)


def _beginning(context: Context) -> str:
    start = "Every utility starts at 0."
    if any(context.mdp.exits.values()):
        start = "An exit starts at its reward, and every other utility at 0."
    how = "by its best action" if context.setup.method == "values" else "by the policy"
    how = f", {how}" * context.mdp.has_choices
    return f"{start} A sweep works each one out again{how}, from those of the sweep before."


def _improvement(solver: Solving) -> str:
    mdp, changed, policy = solver.sweep.mdp, solver.sweep.changed, solver.sweep.policy or {}
    if not changed:
        return words.result_of(solver)
    states = [mdp.states[label] for label in changed[:_NAMED]]
    new = "; ".join(f"{mdp.names[s]}: {mdp.action_name(s, policy[s])}" for s in states)
    more = f"; and {len(changed) - _NAMED:,} more" * (len(changed) > _NAMED)
    return f"Each state now takes the action with the highest Q-value. That changes {new}{more}."
