"""Value iteration, policy evaluation and policy iteration, a sweep or an improvement at a time."""

from collections.abc import Collection, Mapping
from copy import copy
from math import inf
from operator import sub

from learning.mdp.estimate import Estimate, labelled
from learning.mdp.exact import (
    break_ties,
    greedy,
    look_ahead,
    policy_utilities,
    solving,
    with_utilities,
)
from learning.mdp.model import RANDOM, Policy, Problem, State, as_mdp, q_value
from learning.mdp.working import Update, bellman_update, q_update
from learning.work import Work, finish

SETTLED = 1e-10


class Sweep:
    """The utilities after some sweeps. Each step makes a new one, so the old can be kept.

    With no policy, this is value iteration. With one, it is that policy's evaluation. Utilities
    start at 0, or at those `given`, and an exit at its own worth.
    """

    def __init__(
        self,
        problem: Problem,
        policy: Policy | None = None,
        given: Mapping[State, float] | None = None,
    ) -> None:
        self.mdp = mdp = as_mdp(problem)
        if policy == "best":
            policy = finish(solving(mdp)).policy
        self.policy = None if policy is None else mdp.numbered(policy)
        self.utilities = [
            (given or {}).get(label, mdp.exits.get(state, 0.0))
            for state, label in enumerate(mdp.labels)
        ]
        self.previous = self.utilities  # what the last sweep read
        self.swept: Collection[int] = ()  # the states that it updated
        self.count = 0
        self.from_scratch = given is None  # whether sweeps alone led here, from 0
        self.change = inf  # the most that the last sweep moved any utility
        self.improvements = 0
        self.changed: tuple[State, ...] = ()  # where the last improvement changed the action
        self._followed: Mapping[int, int] | None = None  # the policy of the last sweep

    def next(self, known: Estimate | None = None) -> "Sweep":
        """One sweep: of all states at once, or of those that have a utility in `known`."""
        mdp, policy, old = self.mdp, self.policy, self.utilities
        states = [state for state, moves in enumerate(mdp.moves) if moves]
        if known is not None:
            states = [state for state in states if mdp.labels[state] in known.utilities]
        new, gamma = old[:], mdp.gamma
        for state in states:
            if policy is None:  # U(s) ← max over a of Q(s, a)
                new[state] = max([q_value(outcomes, old, gamma) for outcomes in mdp.moves[state]])
            else:  # U(s) ← Q(s, π(s))
                new[state] = q_value(mdp.outcomes(state, policy[state]), old, gamma)
        return self._after(old, new, states, self.count + 1)

    def evaluated(self) -> "Sweep":
        """Where endless sweeps of the policy would lead, found by solving its equations."""
        policy = with_utilities(self.mdp, self.policy or self._greedy())
        exact = finish(policy_utilities(self.mdp, policy))
        new = [exact.get(state, old) for state, old in enumerate(self.utilities)]
        after = self._after(new, new, policy.keys(), self.count)
        after.from_scratch = False
        return after

    def improved(self) -> "Sweep":
        """The policy that is greedy for these utilities. It keeps an action that ties for best."""
        old, new = self.policy or {}, copy(self)
        new.policy = old | self._greedy()
        new.changed = tuple(self.mdp.labels[s] for s, a in new.policy.items() if old.get(s) != a)
        new.improvements, new.from_scratch = self.improvements + 1, False
        if new.changed:
            new.change = inf
        return new

    @property
    def settled(self) -> bool:
        """Whether the last sweep moved nothing, in the scale of the utilities and their digits."""
        largest = max(map(abs, self.utilities))
        return self.change <= max(SETTLED * min(1, largest), 1e-15 * largest)

    @property
    def stable(self) -> bool:
        """Whether the last improvement changed nothing."""
        return self.improvements > 0 and not self.changed

    def estimate(self, complete: bool = False) -> Estimate:
        """Unless `complete`, value iteration names no action in a state where they all tie."""
        return finish(self.estimating(complete))

    def estimating(self, complete: bool = False) -> Work[Estimate]:
        """The same, as work that can be paused."""
        mdp, policy = self.mdp, self.policy
        states = (*self.swept, *mdp.exits) if self.swept else range(len(mdp.labels))
        q_values = look_ahead(mdp, self.swept, self.previous)
        yield 0.25
        if policy is None:
            best = greedy(mdp, q_values, self.previous)
            yield 0.5
            all_tie = () if complete else {s for s in best if len(best[s]) == len(q_values[s]) > 1}
            policy = {s: action for s, action in break_ties(mdp, best).items() if s not in all_tie}
            yield 0.75
        return labelled(mdp, {state: self.utilities[state] for state in states}, policy, q_values)

    def working(self, state: int) -> Update | None:
        """How the last sweep found a state's utility."""
        if state not in self.swept:
            return None
        mdp, old = self.mdp, self.previous
        if self._followed is not None:
            outcomes = mdp.outcomes(state, self._followed[state])
            return bellman_update(state, None, outcomes, old, mdp.gamma, old[state])
        best = greedy(mdp, look_ahead(mdp, [state], old), old)[state]
        action = best[0] if len(mdp.moves[state]) > 1 else None
        outcomes = mdp.moves[state][best[0]]
        return bellman_update(state, action, outcomes, old, mdp.gamma, old[state], best)

    def q_working(self, state: int, action: int) -> Update:
        """How the last sweep found a Q-value."""
        outcomes = self.mdp.moves[state][action]
        return q_update(state, action, outcomes, self.previous, self.mdp.gamma)

    def followed(self, state: int) -> int | None:
        """The action that the last sweep evaluated in a state; None if it took the best."""
        return None if self._followed is None else self._followed[state]

    def _greedy(self) -> dict[int, int]:
        mdp, old = self.mdp, self.policy or {}
        states = self.swept or [state for state, moves in enumerate(mdp.moves) if moves]
        best = greedy(mdp, look_ahead(mdp, states, self.utilities), self.utilities)
        kept = {s: [old[s]] if old.get(s, RANDOM) in tied else tied for s, tied in best.items()}
        return break_ties(mdp, kept)

    def _after(
        self, old: list[float], new: list[float], states: Collection[int], count: int
    ) -> "Sweep":
        after = copy(self)
        after.previous, after.utilities, after.count = old, new, count
        after.swept, after._followed = dict.fromkeys(states), self.policy
        after.change = max(map(abs, map(sub, new, old)))
        return after
