"""One cell, opened: its utility, its Q-values, and its transition probabilities, M."""

from collections.abc import Iterable
from functools import partial

from game.rules.grid.bench import Sweeps
from game.scenes.grid.desk import Desk
from game.ui.buttons import segments
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, STRONG, TOUCH
from game.views.figures import figures
from game.views.grid import NOTHING
from game.views.grid_working import working
from learning.grids.model import Outcome
from learning.grids.working import bellman_update, number, signed
from learning.grids.world import ACTION_NAMES, ACTIONS, ARROWS, Cell, cell_name


def build(ui: Screen, stack: Stack, desk: Desk) -> None:
    cell, world, learner = desk.cell, desk.world, desk.learner
    if not cell:
        text = "Pick a cell on the map to see its utility, and where it leads."
        paragraph(ui, stack, text + ("" if ui.narrow else " Shift and the arrows also pick one."))
        return
    kind, whose = desk.kind(cell), f" · {learner.name}" if learner else ""
    reward = "" if kind in ("wall", "cliff") else f", reward {signed(world.reward(cell))}"
    label(ui, stack.take(STRONG.line), f"{cell_name(cell)} {kind}{reward}{whose}", STRONG)
    if kind == "wall":
        paragraph(ui, stack, "The robot cannot stand here, so it has no utility.")
    elif kind == "cliff":
        fall = signed(world.cliff_reward)
        paragraph(ui, stack, f"A step onto it earns {fall}, and leads back to the start.")
    elif not desk.lab.solving:
        _numbers(ui, stack, desk, cell)


def true_chances(desk: Desk, cell: Cell) -> dict[Cell, float]:
    """M for the action that is open."""
    model = desk.lab.model
    if desk.lab.solving or cell not in model.states or cell in desk.world.exits:
        return {}
    outcomes = model.moves[model.states[cell]][_action(desk, cell)]
    return {outcome.cliff or model.cells[outcome.state]: outcome.chance for outcome in outcomes}


def _action(desk: Desk, cell: Cell) -> int:
    if desk.world.walk:
        return 0
    best = (desk.lab.truth or NOTHING).policy.get(cell, 0)
    return desk.shown(desk.learner).policy.get(cell, best) if desk.action is None else desk.action


def _numbers(ui: Screen, stack: Stack, desk: Desk, cell: Cell) -> None:
    lab, learner = desk.lab, desk.learner
    model, learnt, truth = lab.model, desk.learnt(learner), lab.truth or NOTHING
    state, action, walk = model.states[cell], _action(desk, cell), desk.world.walk
    outcomes = model.moves[state][action] if model.moves[state] else []
    if outcomes and not walk:
        names = {a: f"{ARROWS[a]} {ACTION_NAMES[a]}" for a in ACTIONS}
        segments(ui, stack.take(TOUCH), "Action", names, action, partial(setattr, desk, "action"))
    visits = f", after {learnt.visits.get(cell, 0):,} visits" if learner else ""
    rows = [(f"Utility{visits}", learnt.utilities.get(cell), truth.utilities.get(cell))]
    if outcomes and not walk:
        q, true_q = (e.q_values.get(cell, [None] * 4)[action] for e in (learnt, truth))
        rows.append((f"Q-value of {ARROWS[action]}", q, true_q))
    seen = learner.run.agent.seen(state, action) if learner else []
    seen = outcomes if isinstance(lab.bench, Sweeps) else seen  # value iteration is told M
    counted = _by_state(seen)
    for there, chance in _by_state(outcomes).items():
        fell = any(outcome.cliff and outcome.state == there for outcome in outcomes)
        name = f"M to {model.names[there]}" + (
            ", by a fall" * fell or ", staying" * (there == state)
        )
        rows.append((name, counted.get(there, 0.0) if seen else None, chance))
    own = ["Learnt" if learner else "Found"] if lab.bench else []
    texts = [[name, *[_text(a)] * len(own), _text(b)] for name, a, b in rows]
    figures(ui, stack, ["", *own, "True"], texts)
    if not outcomes:
        paragraph(ui, stack, "The episode ends here, so its utility is its own reward.", SMALL)
    elif isinstance(lab.bench, Sweeps) and (update := lab.bench.sweep.working(state)):
        label(ui, stack.take(SMALL.line), f"In sweep {lab.bench.sweep.count:,}", CAPTION, MUTED)
        working(ui, stack, update, model.names)
    elif cell in truth.utilities:
        best = truth.policy.get(cell)
        following = model.moves[state][best or 0]
        utilities = {o.state: truth.utilities[model.cells[o.state]] for o in following}
        update = bellman_update(state, best, following, utilities, model.gamma, 0)
        label(ui, stack.take(SMALL.line), "Why the true utility is what it is", CAPTION, MUTED)
        working(ui, stack, update, model.names)


def _by_state(outcomes: Iterable[Outcome]) -> dict[int, float]:
    chances: dict[int, float] = {}
    for outcome in outcomes:
        chances[outcome.state] = chances.get(outcome.state, 0.0) + outcome.chance
    return chances


def _text(value: float | None) -> str:
    return "–" if value is None else number(value)
