"""Which agent learns, and how."""

from dataclasses import dataclass

from learning.errors import InputError
from learning.mdp.numbers import check_range

AGENT_NAMES = {
    "lms": "LMS",
    "mc": "Monte Carlo",
    "td": "TD",
    "batch-td": "Batch TD",
    "adp": "ADP",
    "q": "Q-learning",
    "sarsa": "SARSA",
    "dyna-q": "Dyna-Q",
    "active-adp": "Active ADP",
}
PASSIVE = ("lms", "mc", "td", "batch-td", "adp")
EXPLORATIONS = ("greedy", "epsilon", "optimism")
MAX_STEPS = 1_000_000
MAX_PLANNING = 1000


@dataclass(frozen=True)
class Settings:
    agent: str = "td"
    exploration: str = "epsilon"
    alpha: float | None = None  # None: a step size that shrinks with experience
    epsilon: float | None = None  # None: from 0.4 down to 0.1, as the episodes go by
    seed: int = 0
    max_steps: int | None = None  # of an episode; None: 50 for each state, and at least 1,000
    planning: int = 10  # Dyna-Q's imagined steps after each real one

    def __post_init__(self) -> None:
        if self.agent not in AGENT_NAMES:
            raise InputError(f"The agent must be one of {', '.join(AGENT_NAMES)}.")
        if self.exploration not in EXPLORATIONS:
            raise InputError(f"Exploration must be one of {', '.join(EXPLORATIONS)}.")
        check_range("α", self.alpha or 0, 0, 1)
        check_range("ε", self.epsilon or 0, 0, 1)
        check_range("The seed", self.seed, 0, 2**64)
        check_range("The number of planning steps", self.planning, 0, MAX_PLANNING)
        if self.max_steps is not None:
            check_range("The step limit", self.max_steps, 1, MAX_STEPS)

    @property
    def passive(self) -> bool:
        return self.agent in PASSIVE
