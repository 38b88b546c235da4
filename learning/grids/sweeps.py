"""Value iteration: start from nothing, and let every state look one step further each sweep."""

from learning.errors import InputError
from learning.grids.estimate import Estimate
from learning.grids.exact import STATES_PER_SLICE, policy_iteration
from learning.grids.model import Model, q_value
from learning.grids.working import Update, bellman_update
from learning.work import Work, part

SETTLED = 1e-10
MAX_BACKUPS = 5_000_000


class Sweep:
    """The utilities after some sweeps. A sweep makes a new one, so the old can be kept."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.count = 0
        self.utilities = [model.exits.get(state, 0.0) for state in range(len(model.cells))]
        self.previous = self.utilities
        self.q_values: dict[int, list[float]] = {}
        self.change = float("inf")  # the most that the last sweep moved any utility

    @property
    def settled(self) -> bool:
        return self.change < SETTLED

    def next(self, known: Estimate | None = None) -> Work["Sweep"]:
        """U(s) ← the highest Q(s, a), for all states at once, or for those in `known`."""
        model, old = self.model, self.utilities
        new = Sweep(model)
        new.count, new.previous, new.change = self.count + 1, old, 0.0
        for state, moves in enumerate(model.moves):
            if moves and (known is None or model.cells[state] in known.utilities):
                row = new.q_values[state] = [q_value(move, old, model.gamma) for move in moves]
                new.utilities[state] = best = max(row)
                new.change = max(new.change, abs(best - old[state]))
            if state % STATES_PER_SLICE == STATES_PER_SLICE - 1:
                yield state / len(old)
        return new

    def working(self, state: int) -> Update | None:
        """How the last sweep found a state's utility."""
        if not (row := self.q_values.get(state)):
            return None
        action = row.index(max(row))
        outcomes = self.model.moves[state][action]
        best = None if self.model.world.walk else action
        old = self.previous
        return bellman_update(state, best, outcomes, old, self.model.gamma, old[state])

    def estimate(self) -> Estimate:
        model = self.model
        swept = [(s, c) for c, s in model.states.items() if s in self.q_values or s in model.exits]
        utilities = {cell: self.utilities[state] for state, cell in swept}
        rows = {model.cells[s]: row for s, row in self.q_values.items() if not model.world.walk}
        policy = {cell: row.index(max(row)) for cell, row in rows.items() if min(row) < max(row)}
        return Estimate(utilities, policy, rows)


def value_iteration(model: Model) -> Work[Estimate]:
    """Sweep until nothing moves."""
    # With γ = 1 the sweeps may never settle. Policy iteration can tell, and says why.
    known = (yield from part(policy_iteration(model), 0, 0.1)) if model.gamma == 1 else None
    sweep = Sweep(model)
    most = MAX_BACKUPS // len(model.cells)
    while not sweep.settled:
        if sweep.count == most:
            raise InputError(f"Value iteration has not settled after {most:,} sweeps. Lower γ.")
        done = 0.1 + 0.9 * sweep.count / most
        sweep = yield from part(sweep.next(known), done, done)
        yield done
    return sweep.estimate()
