"""What all agents have in common. None of them is given the map: only states and rewards."""

from abc import ABC, abstractmethod
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TypeAlias

from learning.errors import InputError
from learning.grids.estimate import Estimate
from learning.grids.working import Update
from learning.grids.world import Cell, check_range
from learning.mdp.model import Outcome
from learning.work import Work

AGENT_NAMES = {
    "lms": "LMS",
    "td": "TD",
    "adp": "ADP",
    "q": "Q-learning",
    "sarsa": "SARSA",
    "active-adp": "Active ADP",
}
PASSIVE = ("lms", "td", "adp")
EXPLORATIONS = ("greedy", "epsilon", "optimism")
MAX_STEPS = 1_000_000

Counts: TypeAlias = dict[tuple[int, float], int]  # how often each (next state, reward) followed


@dataclass(frozen=True)
class Settings:
    agent: str = "td"
    exploration: str = "epsilon"
    alpha: float | None = None  # None: a step size that shrinks with experience
    epsilon: float | None = None  # None: from 0.4 down to 0.1, as the episodes go by
    seed: int = 0
    max_steps: int | None = None  # of an episode; None: 50 for each state, and at least 1,000

    def __post_init__(self) -> None:
        if self.agent not in AGENT_NAMES:
            raise InputError(f"The agent must be one of {', '.join(AGENT_NAMES)}.")
        if self.exploration not in EXPLORATIONS:
            raise InputError(f"Exploration must be one of {', '.join(EXPLORATIONS)}.")
        check_range("α", self.alpha or 0, 0, 1)
        check_range("ε", self.epsilon or 0, 0, 1)
        check_range("The seed", self.seed, 0, 2**64)
        if self.max_steps is not None:
            check_range("The step limit", self.max_steps, 1, MAX_STEPS)

    @property
    def passive(self) -> bool:
        return self.agent in PASSIVE


class Agent(ABC):
    """An episode calls `begin`, then `choose` and `learn` at each step, and last `end`."""

    steps_per_slice = 2000  # about two milliseconds of learning

    def __init__(self, states: int, gamma: float, settings: Settings) -> None:
        self.gamma = gamma
        self.alpha = settings.alpha
        self.N = [0] * states  # visits
        self.exits: dict[int, float] = {}  # those seen so far, with their rewards
        self.log: MutableSequence[Update] | None = None  # if set, it gets each update's working

    def begin(self, state: int, episode: int) -> None:
        self.N[state] += 1

    @abstractmethod
    def choose(self, state: int) -> int:
        """The next action."""

    def see_exit(self, state: int, reward: float) -> None:
        """The step about to be learnt ends the episode. An exit is worth its own reward."""
        self.exits[state] = reward

    @abstractmethod
    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        """Take in one step."""

    @abstractmethod
    def end(self, state: int) -> None:
        """The episode is over: at an exit, or cut off by the step limit."""

    @abstractmethod
    def estimate(self, cells: Sequence[Cell]) -> Work[Estimate]:
        """What the agent believes now, with each state named by its cell."""

    def seen(self, state: int, action: int) -> list[Outcome]:
        """The agent's own M for a state and action, if it keeps one."""
        return []

    def _visits(self, cells: Sequence[Cell]) -> dict[Cell, int]:
        return dict(compress(zip(cells, self.N, strict=True), self.N))


def frequencies(counts: Counts) -> list[Outcome]:
    """A learnt model: each outcome is as likely as it has been frequent."""
    total = sum(counts.values())
    return [Outcome(n / total, state, reward) for (state, reward), n in counts.items()]
