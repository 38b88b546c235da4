"""What all agents have in common."""

from abc import ABC, abstractmethod
from collections.abc import MutableSequence, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from learning.mdp.model import Outcome
from learning.mdp.settings import Settings
from learning.mdp.working import Update
from learning.work import Work

Counts: TypeAlias = dict[tuple[int, float], int]  # how often each (next state, reward) followed


class Beliefs(NamedTuple):
    """An agent's tables, for the states of which it knows something. An untried Q is None."""

    utilities: dict[int, float]
    q_values: dict[int, Sequence[float | None]]


class Agent(ABC):
    """An episode calls `begin`, then `choose` and `learn` at each step, and last `end`.

    `choices` says how many actions each state has.
    """

    steps_per_slice = 2000  # how many steps to take between pauses

    def __init__(self, choices: Sequence[int], gamma: float, settings: Settings) -> None:
        self.choices = choices
        self.gamma = gamma
        self.alpha = settings.alpha
        self.random = Random(2 * settings.seed + 1).random
        self.N = [0] * len(choices)  # visits
        self.exits: dict[int, float] = {}  # those seen so far, with their worth
        self.log: MutableSequence[Update] | None = None  # if set, it gets each update's working

    def begin(self, state: int, episode: int) -> None:
        self.N[state] += 1

    @abstractmethod
    def choose(self, state: int) -> int:
        """The next action."""

    def see_exit(self, state: int, worth: float) -> None:
        """The step about to be learnt ends the episode, in a state of this worth."""
        self.exits[state] = worth

    def foresee(self, action: int | None) -> None:
        """In a given episode, this action comes after the step about to be learnt."""
        return

    @abstractmethod
    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        """Take in one step."""

    def end(self, state: int) -> None:
        """The episode is over: at an exit, or cut off."""
        return

    @abstractmethod
    def beliefs(self) -> Work[Beliefs]:
        """What the agent believes now. Asking does not change what it goes on to learn."""

    def seen(self, state: int, action: int) -> list[Outcome]:
        """The agent's own M for a state and action, if it keeps one."""
        return []


def frequencies(counts: Counts) -> list[Outcome]:
    """A learnt model: each outcome is as likely as it has been frequent."""
    total = sum(counts.values())
    return [Outcome(n / total, state, reward) for (state, reward), n in counts.items()]
