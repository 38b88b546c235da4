"""Temporal-difference learning, TD(0)."""

from learning.mdp.agents.passive import PassiveAgent
from learning.mdp.working import TEMPORAL_DIFFERENCE, step_update


class TD(PassiveAgent):
    """Move each utility a little towards the reward plus the next state's utility."""

    def see_exit(self, state: int, worth: float) -> None:
        self.exits[state] = self.U[state] = worth

    def update(self, state: int, reward: float, after: int) -> None:
        U, alpha, gamma = self.U, self.alpha, self.gamma
        if alpha is None:
            # 1/n would never forget the first targets, which were made from guesses.
            alpha = 10 / (9 + self.N[state] - (after == state))
        old, future = U[state], U[after]
        U[state] = new = old + alpha * (reward + gamma * future - old)
        if self.log is not None:
            step = (state, None, reward, after)
            self.log.append(step_update(TEMPORAL_DIFFERENCE, step, alpha, gamma, old, future, new))
