"""First-visit Monte Carlo prediction."""

from learning.mdp.agents.lms import LMS
from learning.mdp.working import FIRST_VISIT


class MonteCarlo(LMS):
    """LMS's running mean, U(s) ← U(s) + (return − U(s)) / n, of one return an episode."""

    rule = FIRST_VISIT

    def rewards_to_go(self, finished: bool) -> list[tuple[int, float]]:
        """Only the return that follows each state's first visit."""
        first_visits: dict[int, float] = {}
        for state, to_go in reversed(super().rewards_to_go(finished)):
            first_visits.setdefault(state, to_go)
        return [*reversed(first_visits.items())]
