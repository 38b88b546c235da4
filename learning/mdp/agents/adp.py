"""Adaptive dynamic programming, also called model-based learning."""

from learning.mdp.agents.agent import Beliefs, frequencies
from learning.mdp.agents.passive import PassiveAgent
from learning.mdp.equations import Equation, solve_equations
from learning.mdp.working import COUNTING, Update, bellman_update
from learning.work import Work


class ADP(PassiveAgent):
    """Take the counted M for the truth, and solve it exactly.

    The solution depends only on the counts, so it is worked out when someone asks for it.
    """

    def solve(self) -> Work[list[float]]:
        """U(s) = Σ M(s→s′) × (r + γ U(s′)), in every state at once."""
        equations = {
            state: Equation.of(frequencies(counts), self.gamma)
            if counts
            else Equation(self.exits.get(state, 0.0))
            for state, counts in enumerate(self.M)
        }
        solution = yield from solve_equations(equations)
        return [solution[state] for state in equations]

    def update(self, state: int, reward: float, after: int) -> None:
        if self.log is not None:
            count, total = self.M[state][after, reward], sum(self.M[state].values())
            old = (count - 1) / max(total - 1, 1)
            terms = {"count": count, "total": total}
            self.log.append(Update(COUNTING, state, None, old, count / total, terms, after))

    def beliefs(self) -> Work[Beliefs]:
        counted = self.log[-1].state if self.log and self.log[-1].rule is COUNTING else None
        old, self.U = self.U, (yield from self.solve())
        if self.log and counted is not None:
            outcomes = frequencies(self.M[counted])
            update = bellman_update(counted, None, outcomes, self.U, self.gamma, old[counted])
            if abs(update.after - self.U[counted]) < 1e-6:  # not so in a loop with no way out
                self.log.append(update)
        return (yield from super().beliefs())
