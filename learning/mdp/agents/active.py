"""Active agents choose their actions, and so must weigh exploring against exploiting."""

from collections.abc import Sequence
from itertools import compress

from learning.mdp.agents.agent import Agent, Beliefs
from learning.mdp.settings import Settings
from learning.work import Work

ENOUGH_TRIES = 10  # an optimist hopes for the best from an action until it has tried it so often


class ActiveAgent(Agent):
    """Keeps Q-values, and picks actions by them.

    `appeal` is what each action seems worth: its Q-value or, to an optimist that has seldom tried
    it, `hope`. `best` is each state's highest appeal: the book's max Q(s, a).
    """

    def __init__(
        self, choices: Sequence[int], gamma: float, settings: Settings, hope: float
    ) -> None:
        super().__init__(choices, gamma, settings)
        self.fixed_epsilon = settings.epsilon if settings.exploration == "epsilon" else 0.0
        self.epsilon = 0.0
        self.Q = [[0.0] * n for n in choices]
        self.tries = [[0] * n for n in choices]
        self.optimist = settings.exploration == "optimism"
        self.appeal = [[hope] * n for n in choices] if self.optimist else self.Q
        self.best = [max(row, default=0.0) for row in self.appeal]

    def begin(self, state: int, episode: int) -> None:
        self.N[state] += 1
        fixed = self.fixed_epsilon
        self.epsilon = max(0.1, 40 / (100 + episode)) if fixed is None else fixed

    def choose(self, state: int) -> int:
        """ε-greedy: any action with the chance ε, and otherwise one of the best."""
        random, row = self.random, self.appeal[state]
        if random() < self.epsilon:
            return int(random() * len(row))
        best = self.best[state]
        if row.count(best) == 1:
            return row.index(best)
        ties = [action for action, appeal in enumerate(row) if appeal == best]
        return ties[int(random() * len(ties))]

    def see_exit(self, state: int, worth: float) -> None:
        self.exits[state] = self.best[state] = worth

    def count(self, state: int, action: int, after: int) -> float:
        """Count a step, and give the α to learn it with."""
        self.N[after] += 1
        tries = self.tries[state]
        tries[action] = n = tries[action] + 1
        return 20 / (19 + n) if self.alpha is None else self.alpha

    def set_q(self, state: int, action: int, q: float) -> None:
        """Store a Q-value, and keep `appeal` and `best` in line with it."""
        row = self.Q[state]
        if self.optimist:
            row[action] = q
            if self.tries[state][action] >= ENOUGH_TRIES:
                self.appeal[state][action] = q
                self.best[state] = max(self.appeal[state])
        elif row[action] != q:
            row[action] = q
            self.best[state] = max(row)

    def beliefs(self) -> Work[Beliefs]:
        yield 0.0
        utilities, q_values = beliefs = Beliefs(dict(self.exits), {})
        for state in compress(range(len(self.N)), self.N):
            row, tries = self.Q[state], self.tries[state]
            if tries and all(tries):
                utilities[state], q_values[state] = max(row), row[:]
            elif any(tries):
                utilities[state] = max(compress(row, tries))
                q_values[state] = [q if n else None for q, n in zip(row, tries, strict=True)]
        return beliefs
