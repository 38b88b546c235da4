"""Active adaptive dynamic programming: count a model, and plan in it."""

from collections.abc import Sequence

from learning.mdp.agents.active import ActiveAgent
from learning.mdp.agents.agent import Counts, frequencies
from learning.mdp.model import Outcome, q_value
from learning.mdp.settings import Settings
from learning.mdp.working import PLANNING, q_update

BACKUPS_PER_STEP = 8
WORTH_PASSING_ON = 1e-4


class ActiveADP(ActiveAgent):
    """Solving the model afresh at every step would be slow. Instead, when a state's utility moves,
    the actions known to lead there join a queue, and a few are worked out again at each step.
    """

    steps_per_slice = 100

    def __init__(
        self, choices: Sequence[int], gamma: float, settings: Settings, hope: float
    ) -> None:
        super().__init__(choices, gamma, settings, hope)
        self.M: dict[tuple[int, int], Counts] = {}
        self.sources: list[dict[tuple[int, int], None]] = [{} for _ in choices]
        self.stale: dict[tuple[int, int], None] = {}  # a queue that holds nothing twice

    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        self.count(state, action, after)
        counts = self.M.setdefault((state, action), {})
        counts[after, reward] = counts.get((after, reward), 0) + 1
        self.sources[after][state, action] = None
        if self.log is not None:
            sums = q_update(state, action, frequencies(counts), self.best, self.gamma)
            self.log.append(
                sums._replace(rule=PLANNING, before=self.Q[state][action], source=after)
            )
        self.back_up(state, action)
        for _ in range(BACKUPS_PER_STEP):
            if not self.stale:
                break
            self.back_up(*next(iter(self.stale)))

    def back_up(self, state: int, action: int) -> None:
        """Q(s, a) ← Σ M(s, a→s′) × (r + γ U(s′))."""
        self.stale.pop((state, action), None)
        old = self.best[state]
        self.set_q(state, action, q_value(self.seen(state, action), self.best, self.gamma))
        if abs(self.best[state] - old) > WORTH_PASSING_ON * abs(old):
            self.stale |= self.sources[state]

    def seen(self, state: int, action: int) -> list[Outcome]:
        return frequencies(self.M.get((state, action), {}))
