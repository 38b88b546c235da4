"""SARSA: on-policy temporal-difference control."""

from learning.mdp.agents.active import ActiveAgent
from learning.mdp.working import SARSA, step_update


class Sarsa(ActiveAgent):
    """Move Q(s, a) towards the reward plus the Q-value of the action that really comes next."""

    intended: int | None = None  # a′, chosen while learning the last step
    given: int | None = None  # a′, where a given episode says what it is

    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        alpha, best = self.count(state, action, after), self.best[after]
        old, future = self.Q[state][action], self.intend(after)
        new = old + alpha * (reward + self.gamma * future - old)
        self.set_q(state, action, new)
        if self.log is not None:
            step = (state, action, reward, after)
            self.log.append(step_update(SARSA, step, alpha, self.gamma, old, future, new, max=best))

    def intend(self, state: int) -> float:
        """Choose the next action, and say what it seems worth."""
        if state in self.exits:
            return self.exits[state]
        self.intended = super().choose(state) if self.given is None else self.given
        self.given = None
        return self.appeal[state][self.intended]

    def begin(self, state: int, episode: int) -> None:
        super().begin(state, episode)
        self.intended = None

    def choose(self, state: int) -> int:
        return super().choose(state) if self.intended is None else self.intended

    def foresee(self, action: int | None) -> None:
        self.given = action
