"""Passive agents follow a fixed policy, and learn what each state is worth."""

from collections.abc import Mapping, Sequence

from learning.mdp.agents.agent import Agent, Beliefs, Counts, frequencies
from learning.mdp.model import RANDOM, Outcome
from learning.mdp.settings import Settings
from learning.work import Work


class PassiveAgent(Agent):
    """The agent of Kerber's lecture, with its tables U, N and M, and its percepts."""

    def __init__(
        self, choices: Sequence[int], gamma: float, settings: Settings, policy: Mapping[int, int]
    ) -> None:
        super().__init__(choices, gamma, settings)
        self.policy = [policy.get(state, 0) for state in range(len(choices))]
        self.U = [0.0] * len(choices)
        self.M: list[Counts] = [{} for _ in choices]
        self.percepts: list[tuple[int, float]] = []  # this episode's states, with their rewards

    def begin(self, state: int, episode: int) -> None:
        super().begin(state, episode)
        self.percepts = []

    def choose(self, state: int) -> int:
        action = self.policy[state]
        return int(self.random() * self.choices[state]) if action == RANDOM else action

    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        self.percepts.append((state, reward))
        self.N[after] += 1
        counts, outcome = self.M[state], (after, reward)
        counts[outcome] = counts.get(outcome, 0) + 1
        self.update(state, reward, after)

    def update(self, state: int, reward: float, after: int) -> None:
        """What an agent does after each step, besides remembering it."""

    def end(self, state: int) -> None:
        if state in self.exits:
            self.percepts.append((state, self.exits[state]))

    def seen(self, state: int, action: int) -> list[Outcome]:
        return frequencies(self.M[state]) if self.policy[state] in (action, RANDOM) else []

    def knows(self, state: int) -> bool:
        return bool(self.M[state]) or state in self.exits

    def beliefs(self) -> Work[Beliefs]:
        yield 0.0
        return Beliefs({state: u for state, u in enumerate(self.U) if self.knows(state)}, {})
