"""What the graph and the table of a Markov decision process say about each state."""

from typing import NamedTuple

from learning.grids.picture import UNKNOWN, heat, short
from learning.mdp.estimate import Estimate
from learning.mdp.model import MDP
from learning.mdp.numbers import number

_MOST_SPOKEN = 120  # states


def shown_states(mdp: MDP) -> list[int]:
    """All but the nameless state that follows an exit action."""
    return [state for state, label in enumerate(mdp.labels) if label is not None]


class StateValues(NamedTuple):
    """An estimate, by the numbers of states and actions. `layer` is utilities, q or visits."""

    mdp: MDP
    estimate: Estimate
    layer: str
    scale: float  # colours are at their strongest from ± this
    ties: bool  # whether actions as good as the policy's are marked too

    def utility(self, state: int) -> float | None:
        return self.estimate.utilities.get(self.mdp.labels[state])

    def visits(self, state: int) -> int:
        return self.estimate.visits.get(self.mdp.labels[state], 0)

    def fill(self, state: int) -> str:
        utility = self.utility(state)
        return UNKNOWN if utility is None else heat(utility, self.scale)

    def text(self, state: int, places: int) -> str:
        if self.layer == "visits":
            return f"N {self.visits(state):,}"
        utility = self.utility(state)
        return "?" if utility is None else short(utility, places)

    def q_values(self, state: int) -> list[float | None]:
        row = self.estimate.q_values.get(self.mdp.labels[state], {})
        return [row.get(action) for action in self.mdp.actions[state]]

    def q_text(self, state: int, action: int) -> str:
        if self.layer != "q":
            return ""
        q = self.q_values(state)[action]
        return "?" if q is None else short(q, 3)

    def best(self, state: int) -> list[int]:
        label, actions = self.mdp.labels[state], self.mdp.actions[state]
        if label not in self.estimate.policy or len(actions) < 2:
            return []
        taken, tied = self.estimate.policy[label], self.estimate.best(label) if self.ties else []
        return [actions.index(action) for action in (tied if taken in tied else [taken])]

    def best_names(self, state: int) -> str:
        return " or ".join(self.mdp.action_name(state, action) for action in self.best(state))

    def spoken(self, state: int) -> str:
        utility = self.utility(state)
        value = "unknown" if utility is None else number(utility)
        return f"{self.mdp.names[state]}: {value} {self.best_names(state)}".strip()

    def all_spoken(self) -> str:
        states = shown_states(self.mdp)
        rest = len(states) - _MOST_SPOKEN
        more = f" And {rest:,} more: the arrow keys choose one." if rest > 0 else ""
        return " ".join(f"{self.spoken(state)}." for state in states[:_MOST_SPOKEN]) + more
