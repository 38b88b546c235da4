"""Dyna-Q: Q-learning, which also learns from steps that it remembers."""

from collections.abc import Sequence

from learning.mdp.agents.agent import Counts, frequencies
from learning.mdp.agents.q_learning import QLearning
from learning.mdp.model import Outcome, draw
from learning.mdp.settings import Settings
from learning.mdp.working import DYNA_PLANNING


class DynaQ(QLearning):
    """After each real step come some planning steps, each from an action that was tried before.

    The book's model keeps the last outcome. This one draws from all that it has seen, which is the
    same where there is no noise, and fair where there is.
    """

    def __init__(
        self, choices: Sequence[int], gamma: float, settings: Settings, hope: float
    ) -> None:
        super().__init__(choices, gamma, settings, hope)
        self.planning = settings.planning
        self.steps_per_slice = max(1, 1000 // (1 + self.planning))
        self.M: dict[tuple[int, int], Counts] = {}
        self.tried: list[tuple[int, int]] = []

    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        super().learn(state, action, reward, after)
        self.remember(state, action, reward, after)
        for _ in range(self.planning):
            self.plan(*self.tried[int(self.random() * len(self.tried))])

    def plan(self, state: int, action: int) -> None:
        """Q-learning's update, on an imagined step."""
        after, reward = self.imagine(state, action)
        alpha = 20 / (19 + self.tries[state][action]) if self.alpha is None else self.alpha
        self.update(state, action, reward, after, alpha, DYNA_PLANNING)

    def remember(self, state: int, action: int, reward: float, after: int) -> None:
        if (state, action) not in self.M:
            self.tried.append((state, action))
        counts = self.M.setdefault((state, action), {})
        counts[after, reward] = counts.get((after, reward), 0) + 1

    def imagine(self, state: int, action: int) -> tuple[int, float]:
        """A next state and a reward, as the model expects them."""
        if len(counts := self.M[state, action]) == 1:
            return next(iter(counts))
        outcome = draw(frequencies(counts), self.random())
        return outcome.state, outcome.reward

    def seen(self, state: int, action: int) -> list[Outcome]:
        return frequencies(self.M.get((state, action), {}))
