"""What a solver or an agent believes, and how far that is from the truth."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, sqrt
from typing import NamedTuple

from learning.mdp.model import END, MDP, RANDOM, Action, State

TIE = 1e-10  # values closer than this share of their size differ only by rounding


@dataclass(frozen=True)
class Estimate:
    """Tables by state. A state of which nothing is known is left out; an untried Q is None."""

    utilities: Mapping[State, float] = field(default_factory=dict)
    policy: Mapping[State, Action] = field(default_factory=dict)
    q_values: Mapping[State, Mapping[Action, float | None]] = field(default_factory=dict)
    visits: Mapping[State, int] = field(default_factory=dict)
    mdp: MDP | None = field(default=None, compare=False, repr=False)

    @cached_property
    def extent(self) -> float:
        """How far from 0 its utilities reach."""
        return max(map(abs, self.utilities.values()), default=0.0)

    @property
    def start_utility(self) -> float:
        """The utility of the start; the mean, if there are several. Unknown counts as 0."""
        if self.mdp is None:
            return 0.0
        labels, starts = self.mdp.labels, self.mdp.starts
        return fsum(s.chance * self.utilities.get(labels[s.state], 0.0) for s in starts)

    def best(self, state: State) -> list[Action]:
        """Every action that ties for a state's highest Q-value."""
        row = self.q_values.get(state, {})
        actions = [*row]
        return [actions[action] for action in best_actions([*row.values()])]

    def _repr_svg_(self) -> str | None:
        return self.mdp.svg(self) if self.mdp else None

    def _repr_html_(self) -> str | None:
        from learning.mdp.html import estimate_html

        return None if self._repr_svg_() else estimate_html(self)


def best_actions(q_values: Sequence[float | None]) -> list[int]:
    """The actions that tie for the highest Q-value, but for rounding."""
    known = [q for q in q_values if q is not None]
    if not known:
        return []
    enough = max(known) - TIE * abs(max(known))
    return [action for action, q in enumerate(q_values) if q is not None and q >= enough]


def labelled(
    mdp: MDP,
    utilities: Mapping[int, float],
    policy: Mapping[int, int] | None = None,
    q_values: Mapping[int, Sequence[float | None]] | None = None,
    visits: Sequence[int] = (),
) -> Estimate:
    """Tables by numbers, as an estimate by labels."""
    labels, actions = mdp.labels, mdp.actions
    policy, q_values = (policy or {}, q_values or {}) if mdp.has_choices else ({}, {})
    return Estimate(
        {labels[s]: utilities[s] for s in sorted(utilities) if labels[s] is not END},
        {labels[s]: actions[s][policy[s]] for s in sorted(policy) if policy[s] != RANDOM},
        {labels[s]: dict(zip(actions[s], q_values[s], strict=True)) for s in sorted(q_values)},
        {labels[s]: n for s, n in enumerate(visits) if n and labels[s] is not END},
        mdp,
    )


class Error(NamedTuple):
    rms: float  # the root of the mean squared difference
    largest: float


def error(learnt: Estimate, truth: Estimate, states: Collection[State]) -> Error:
    """The error over some states. One that is not yet visited counts as an estimate of 0."""
    believed, true = learnt.utilities, truth.utilities
    gaps = [abs(believed.get(state, 0.0) - true[state]) for state in states if state in true]
    return Error(sqrt(fsum(gap * gap for gap in gaps) / len(gaps)), max(gaps))


def difference(learnt: Estimate, truth: Estimate) -> Estimate:
    """Learnt minus true, where both are known. Its policy has only the actions that are wrong."""
    true, true_q = truth.utilities, truth.q_values
    utilities = {s: u - true[s] for s, u in learnt.utilities.items() if s in true}
    q_values = {
        state: {a: None if q is None else q - (true_q[state][a] or 0.0) for a, q in row.items()}
        for state, row in learnt.q_values.items()
        if state in true_q
    }
    wrong = {
        state: action
        for state, action in learnt.policy.items()
        if state in true_q and (true_q[state][action] or 0.0) < true[state] - 1e-6
    }
    return Estimate(utilities, wrong, q_values, learnt.visits, learnt.mdp)
