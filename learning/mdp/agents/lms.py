"""Least mean squares, also called direct evaluation and every-visit Monte Carlo."""

from collections.abc import Mapping, Sequence

from learning.mdp.agents.passive import PassiveAgent
from learning.mdp.settings import Settings
from learning.mdp.working import RUNNING_AVERAGE, Update

NEGLIGIBLE = 1e-6


class LMS(PassiveAgent):
    """A state's utility is the mean of the rewards-to-go that were seen from it."""

    rule = RUNNING_AVERAGE

    def __init__(
        self, choices: Sequence[int], gamma: float, settings: Settings, policy: Mapping[int, int]
    ) -> None:
        super().__init__(choices, gamma, settings, policy)
        self.samples = [0] * len(choices)

    def end(self, state: int) -> None:
        super().end(state)
        U, divisors, source = self.U, self.divisors(), None
        for visited, to_go in self.rewards_to_go(finished=state in self.exits):
            self.samples[visited] += 1
            old, n = U[visited], divisors[visited]
            U[visited] = old + (to_go - old) / n
            if self.log is not None:
                terms = {"to_go": to_go, "n": n}
                self.log.append(Update(self.rule, visited, None, old, U[visited], terms, source))
                source = visited

    def rewards_to_go(self, finished: bool) -> list[tuple[int, float]]:
        """Each visit of this episode, last first, with the reward that came from there on.

        An episode that was cut off lacks its end. That spoils all but the visits for which the
        discount makes the end negligible.
        """
        visits, to_go, missing = [], 0.0, 0.0 if finished else 1.0
        for visited, reward in reversed(self.percepts):
            to_go = reward + self.gamma * to_go
            missing *= self.gamma
            if missing <= NEGLIGIBLE:
                visits.append((visited, to_go))
        return visits

    def divisors(self) -> list[int]:
        """The visits averaged so far. N runs ahead of them, since it is counted on the way."""
        return self.samples

    def knows(self, state: int) -> bool:
        return self.samples[state] > 0


class LiteralLMS(LMS):
    """Kerber's pseudocode, to the letter. It gives no mean when a sequence repeats a state."""

    def divisors(self) -> list[int]:
        return self.N
