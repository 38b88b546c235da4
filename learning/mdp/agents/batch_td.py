"""Batch TD(0): go over all the steps seen so far, again and again, until nothing moves."""

from learning.mdp.agents.adp import ADP
from learning.mdp.agents.agent import frequencies
from learning.mdp.model import q_value
from learning.mdp.working import BATCH, COUNTING, q_update
from learning.work import Work

MOST_UPDATES = 20_000
PASSES_SHOWN = 3


class BatchTD(ADP):
    """In each pass, a utility moves by α times the mean TD error of the steps that left its state.

    The passes settle on the utilities of the counted model (Sutton and Barto, section 6.3). Where
    they would take too long, that model is solved instead.
    """

    def solve(self) -> Work[list[float]]:
        alpha, gamma = self.alpha or 0.5, self.gamma
        batch = {state: frequencies(counts) for state, counts in enumerate(self.M) if counts}
        U = [self.exits.get(state, 0.0) for state in range(len(self.M))]
        log = self.log if self.log and self.log[-1].rule is COUNTING else None
        for n in range(1, MOST_UPDATES // max(1, len(batch)) + 1):
            old, U = U, U[:]
            for state, steps in batch.items():
                U[state] += alpha * (q_value(steps, old, gamma) - old[state])
                if log and n <= PASSES_SHOWN and U[state] != old[state]:
                    terms = {"alpha": alpha, "gamma": gamma, "n": n}
                    update = q_update(state, None, steps, old, gamma)._replace(rule=BATCH)
                    log.append(update._replace(before=old[state], after=U[state], terms=terms))
            if all(abs(U[state] - old[state]) <= 1e-12 * alpha for state in batch):
                return U
        return (yield from super().solve())
