"""One cell or state, opened: its utility, its Q-values, its transition probabilities, its sums."""

from collections.abc import Iterable
from functools import partial

from game.scenes.grid import check, pointing, words
from game.scenes.grid.actions import choose_action, open_action
from game.scenes.grid.context import Context
from game.ui.buttons import button
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, STRONG, TOUCH
from game.views.figures import figures
from game.views.grid import NOTHING
from game.views.grid_working import working
from learning.grids.world import Cell, World, cell_name
from learning.mdp.estimate import Estimate
from learning.mdp.model import END, Outcome
from learning.mdp.numbers import number, signed
from learning.mdp.sweeps import Sweep

_MOST_OUTCOMES = 12


def build(ui: Screen, stack: Stack, context: Context) -> None:
    cell, state, learner = context.cell, context.state, context.learner
    whose = f" · {learner.name}" if learner else ""
    if context.grid and cell:
        _heading(ui, stack, context.grid, cell, whose)
    elif state is not None:
        label(ui, stack.take(STRONG.line), context.mdp.names[state] + whose, STRONG)
    else:
        text = f"Pick a {context.noun} to see its utility, and where it leads."
        paragraph(ui, stack, text + ("" if ui.narrow else " Shift and the arrows also pick one."))
    if state is not None and not context.lab.solving:
        _numbers(ui, stack, context, state)


def true_chances(context: Context) -> dict[Cell, float]:
    """Where the chosen cell's open action leads."""
    mdp, state = context.mdp, context.state
    if context.lab.solving or state is None or not mdp.moves[state]:
        return {}
    chances: dict[Cell, float] = {}
    for outcome in mdp.moves[state][open_action(context, state)]:
        if (there := outcome.via or mdp.labels[outcome.state]) is not END:
            chances[there] = chances.get(there, 0.0) + outcome.chance
    return chances


def _heading(ui: Screen, stack: Stack, world: World, cell: Cell, whose: str) -> None:
    kind = words.kind(world, cell)
    own = world.teleports[cell].reward if cell in world.teleports else world.reward(cell)
    reward = f", reward {signed(own)}" * world.is_state(cell)
    label(ui, stack.take(STRONG.line), f"{cell_name(cell)} {kind}{reward}{whose}", STRONG)
    if kind == "wall":
        paragraph(ui, stack, "The robot cannot stand here, so it has no utility.")
    elif kind == "cliff":
        fall = signed(world.cliff_reward)
        paragraph(ui, stack, f"A step onto it earns {fall}, and leads back to the start.")


def _numbers(ui: Screen, stack: Stack, context: Context, state: int) -> None:
    lab, mdp, learner = context.lab, context.mdp, context.learner
    learnt, truth, here = context.learnt(learner), lab.truth or NOTHING, mdp.labels[state]
    action, choosing = open_action(context, state), len(mdp.moves[state]) > 1
    if choosing:
        choose_action(ui, stack, context, state)
    visits = f", after {words.counted(learnt.visits.get(here, 0), 'visit')}" if learner else ""
    rows = [(f"Utility{visits}", learnt.utilities.get(here), truth.utilities.get(here))]
    if choosing:
        q, true = (
            e.q_values.get(here, {}).get(mdp.actions[state][action]) for e in (learnt, truth)
        )
        rows.append((f"Q-value of {mdp.action_name(state, action)}", q, true))
    outcomes = mdp.moves[state][action] if mdp.moves[state] else []
    seen = learner.run.agent.seen(state, action) if learner else outcomes  # a solver is told them
    counted, chances = _by_state(seen), [*_by_state(outcomes).items()]
    for there, chance in chances[:_MOST_OUTCOMES]:
        fell = any(outcome.via and outcome.state == there for outcome in outcomes)
        how = ", by a fall" * fell or ", staying" * (there == state)
        name = f"{context.notation.model} to {mdp.names[there]}{how}"
        rows.append((name, counted.get(there, 0.0) if seen else None, chance))
    own = ["Learnt" if learner else "Found"] if lab.activity else []
    texts = [[name, *[_text(a)] * len(own), _text(b)] for name, a, b in rows]
    figures(ui, stack, ["", *own, "True"], texts)
    if len(chances) > _MOST_OUTCOMES:
        paragraph(ui, stack, f"… and {len(chances) - _MOST_OUTCOMES:,} more.", SMALL, MUTED)
    if outcomes:
        _working(ui, stack, context, state, action)
    else:
        paid = context.grid and context.grid.reward_rule == "state"
        worth = "its own reward" if paid else "0: its reward is paid on the way in"
        paragraph(ui, stack, f"The episode ends here, so its utility is {worth}.", SMALL)
    if choosing and context.setup.policy_name == "painted":
        paint = partial(pointing.set_arrow, context, here, mdp.actions[state][action])
        button(ui, stack.take(TOUCH), f"Paint {mdp.action_name(state, action)} here", paint)
    check.offer(ui, stack, context)


def _working(ui: Screen, stack: Stack, context: Context, state: int, action: int) -> None:
    """The last sweep's sums. Without one, those of a sweep over the exact answer."""
    lab, mdp = context.lab, context.mdp
    if lab.solver and state in lab.solver.sweep.swept and context.setup.show != "true":
        sweep, title = lab.solver.sweep, words.last_sweep(lab.solver)
        update = sweep.working(state)
    elif lab.truth and mdp.labels[state] in lab.truth.utilities:
        policy = context.setup.judged_policy
        only = Estimate({mdp.labels[state]: 0.0})
        sweep = Sweep(mdp, None if policy == "best" else policy, lab.truth.utilities).next(only)
        title, update = "Why the true utility is what it is", sweep.working(state)
    else:
        return
    assert update
    label(ui, stack.take(SMALL.line), title, CAPTION, MUTED)
    working(ui, stack, update, mdp, context.notation)
    shown = sweep.followed(state) if update.action is None else update.action
    if len(mdp.moves[state]) > 1 and context.action not in (None, shown):
        working(ui, stack, sweep.q_working(state, action), mdp, context.notation)


def _by_state(outcomes: Iterable[Outcome]) -> dict[int, float]:
    chances: dict[int, float] = {}
    for outcome in outcomes:
        chances[outcome.state] = chances.get(outcome.state, 0.0) + outcome.chance
    return chances


def _text(value: float | None) -> str:
    return "–" if value is None else number(value)
