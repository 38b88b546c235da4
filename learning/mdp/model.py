"""A finite Markov decision process: the one model behind solvers and agents."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import fsum, isfinite
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

from learning.errors import InputError
from learning.mdp.numbers import check_range

if TYPE_CHECKING:
    from learning.mdp.estimate import Estimate

State: TypeAlias = Any  # a label: anything that can be a dictionary's key
Action: TypeAlias = Any
Transitions: TypeAlias = Mapping[State, Any]  # {state: {action: [(p, next state, r), …]}}
Utilities: TypeAlias = Sequence[float] | Mapping[int, float]  # by the state's number
Policy: TypeAlias = Mapping[State, Action] | str  # or "best" or "random"

END = None  # as a next state: the episode is over, wherever that leaves the agent
RANDOM = -1  # as an action's number: each of the state's actions is equally likely
ROUNDING = 1e-6  # how far from 1 an action's probabilities may add up


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but a frozen one is slow to make.
class Outcome:
    """One thing that may happen on a step."""

    chance: float
    state: int
    reward: float
    via: State = None  # a place passed on the way, such as the cliff that the robot fell off


class MDP:
    """`MDP({state: {action: [(probability, next_state, reward), …]}}, gamma=0.9)`.

    A state with no entry ends the episode. `start` is a state, or `{state: probability}`; by
    default it is the first that does not end the episode. Inside, states and actions are numbered,
    and `moves[state][action]` lists the outcomes.
    """

    state_pattern = ""  # how states are typed, if not as words: see `learning.mdp.episodes`

    def __init__(
        self, transitions: Transitions, gamma: float = 1.0, start: State = None, name: str = ""
    ) -> None:
        check_range("gamma", gamma, 0, 1)
        if not isinstance(transitions, Mapping) or not transitions:
            raise InputError(
                "An MDP is given as {state: {action: [(probability, next state, reward), …]}}."
            )
        self.name, self.gamma = name, gamma
        self.states: dict[State, int] = {label: n for n, label in enumerate(transitions)}
        self.moves = [self._read(label, actions) for label, actions in transitions.items()]
        self.moves += [[] for _ in range(len(self.states) - len(self.moves))]
        self.labels = [*self.states]
        self.names = ["end" if label is END else str(label) for label in self.labels]
        self.actions: list[Sequence[Action]] = [
            [*transitions[label]] if moves else []
            for label, moves in zip(self.labels, self.moves, strict=True)
        ]
        self.exits = {state: 0.0 for state, moves in enumerate(self.moves) if not moves}
        first = next((state for state, moves in enumerate(self.moves) if moves), 0)
        self.starts = self._read_starts(self.labels[first] if start is None else start)

    @staticmethod
    def from_gymnasium(env: Any, gamma: float = 1.0) -> "MDP":
        """The MDP in a toy-text environment's table, `env.unwrapped.P`."""
        from learning.mdp.environments import read_environment

        return read_environment(env, gamma)

    def to_gymnasium(self) -> Any:
        """This MDP as a `gymnasium.Env`."""
        from learning.mdp.gymnasium_env import MDPEnv

        return MDPEnv(self)

    @property
    def mdp(self) -> "MDP":
        return self

    @property
    def start(self) -> int:
        """The start; the first one, if there are several."""
        return self.starts[0].state

    @property
    def has_choices(self) -> bool:
        """Whether there are different actions. If not, this is a Markov chain with rewards."""
        first = self.actions[self.start][0]
        return any(action != first for actions in self.actions for action in actions)

    def with_gamma(self, gamma: float) -> Self:
        check_range("gamma", gamma, 0, 1)
        other = copy(self)
        other.gamma = gamma
        return other

    def outcomes(self, state: int, action: int) -> list[Outcome]:
        """What may follow an action, which can be RANDOM."""
        moves = self.moves[state]
        if action != RANDOM:
            return moves[action]
        return [Outcome(o.chance / len(moves), o.state, o.reward, o.via) for m in moves for o in m]

    def reachable(self, policy: Mapping[int, int] | None = None) -> list[int]:
        """The states that can follow from the start: under a policy, or by any actions."""
        found = [start.state for start in self.starts]
        seen = {*found}
        for state in found:
            moves = self.moves[state]
            action = policy.get(state, 0) if policy and moves else RANDOM
            for outcomes in moves if action == RANDOM else [moves[action]]:
                for outcome in outcomes:
                    if outcome.state not in seen:
                        seen.add(outcome.state)
                        found.append(outcome.state)
        return found

    def numbered(self, policy: Policy | None, otherwise: int = RANDOM) -> dict[int, int]:
        """A policy, or "random", by numbers. Where it is silent, the action is `otherwise`."""
        if not (policy is None or isinstance(policy, Mapping) or policy == "random"):
            given = repr(policy)[:40]
            raise InputError(f"A policy is 'best', 'random' or {{state: action}}, not {given}.")
        silent = RANDOM if policy == "random" else otherwise
        actions = {s: silent if len(m) > 1 else 0 for s, m in enumerate(self.moves) if m}
        for label, action in policy.items() if isinstance(policy, Mapping) else ():
            if (state := self.states.get(label)) is None:
                raise InputError(f"The policy names {label!r}, which is not a state.")
            if state not in self.exits:
                actions[state] = self.action_number(state, action)
        return actions

    def action_number(self, state: int, action: Action) -> int:
        if action not in self.actions[state]:
            known = ", ".join(map(str, self.actions[state][:12]))
            raise InputError(f"{self.names[state]} has no action {action!r}. It has {known}.")
        return self.actions[state].index(action)

    def action_name(self, state: int, action: int) -> str:
        """How a working shows an action."""
        return str(self.actions[state][action])

    def action_words(self, action: Action) -> Iterable[str]:
        """The ways to type an action, in small letters."""
        return [str(action).lower()]

    def hope(self) -> float:
        """R⁺, what an optimist expects of the unknown: the most that a state could be worth."""
        outcomes = [o for moves in self.moves for outcomes in moves for o in outcomes]
        last = max([0.0, *(o.reward for o in outcomes if o.state in self.exits)])
        each = max([0.0, *(o.reward for o in outcomes if o.state not in self.exits)])
        return last + each / max(1 - self.gamma, 0.01)

    def under_other_rules(self) -> Mapping[str, "MDP"]:
        """The same problem as other books would pay its rewards, by the name of their rule."""
        return {}

    def intended(self, state: int, action: int) -> list[Outcome]:
        """What would follow an action if there were no noise: its likeliest outcome."""
        likeliest = max(self.moves[state][action], key=lambda outcome: outcome.chance)
        return [replace(likeliest, chance=1.0)]

    def steered(self, state: int, wish: Any) -> Outcome | None:
        """Where there is no action to choose, the outcome that leads to a wished-for state."""
        moves = self.moves[state]
        ways = moves[0] if len(moves) == 1 else []
        return next((o for o in ways if self.labels[o.state] == wish), None)

    def svg(self, estimate: "Estimate", caption: str = "") -> str | None:
        """A picture of an estimate, if the states have a place on a map."""
        return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MDP) and self._definition() == other._definition()

    def __hash__(self) -> int:
        return hash((self.name, self.gamma, len(self.labels)))

    def __repr__(self) -> str:
        return f"<MDP of {len(self.labels):,} states, γ = {self.gamma:g}>"

    def _definition(self) -> tuple[object, ...]:
        problem = (self.labels, self.actions, self.moves, self.exits, self.starts, self.gamma)
        return (self.name, *problem)

    def _read(self, label: State, actions: Any) -> list[list[Outcome]]:
        if not isinstance(actions, Mapping):
            raise InputError(f"State {label!r} needs a dictionary of {{action: outcomes}}.")
        moves = [self._read_outcomes(label, action, rows) for action, rows in actions.items()]
        here = self.states[label]
        for outcomes in moves:
            for outcome in outcomes:
                if outcome.state != here or outcome.reward:
                    return moves
        return []  # Many books write a terminal state as a loop that pays nothing.

    def _read_outcomes(self, label: State, action: Action, rows: Any) -> list[Outcome]:
        states, outcomes, total, problem = self.states, [], 0.0, ""
        try:
            for chance, after, reward in rows:
                if chance > 0 and isfinite(reward):
                    if after not in states:
                        states[after] = len(states)
                    outcomes.append(Outcome(float(chance), states[after], float(reward)))
                    total += chance
                elif not isfinite(reward):
                    problem = f"{reward} is no reward"
                elif chance:
                    problem = f"{chance} is no probability"
        except (TypeError, ValueError):
            problem = "it needs a list of (probability, next state, reward)"
        if problem or abs(total - 1) > ROUNDING:
            problem = problem or f"the probabilities add up to {float(total):.7g}, not 1"
            raise InputError(f"State {label!r}, action {action!r}: {problem}.")
        return outcomes

    def _read_starts(self, start: State) -> list[Outcome]:
        chances = start if isinstance(start, Mapping) else {start: 1.0}
        for label in chances:
            if label not in self.states:
                raise InputError(f"The start, {label!r}, is not a state.")
            if self.states[label] in self.exits:
                raise InputError(f"The start, {label!r}, ends the episode. Start somewhere else.")
        if abs(fsum(chances.values()) - 1) > ROUNDING or min(chances.values()) < 0:
            raise InputError("The probabilities of the starts must add up to 1.")
        return [Outcome(float(p), self.states[label], 0.0) for label, p in chances.items() if p]


class Problem(Protocol):
    """An MDP, or something that makes one, as a grid world does."""

    @property
    def mdp(self) -> MDP: ...


def as_mdp(problem: Problem) -> MDP:
    if not isinstance(mdp := getattr(problem, "mdp", None), MDP):
        raise InputError(
            f"Expected an MDP or a world, not a {type(problem).__name__}. Make one with MDP(…), "
            "MDP.from_gymnasium(…) or load_world(…)."
        )
    return mdp


def q_value(outcomes: Iterable[Outcome], utilities: Utilities, gamma: float) -> float:
    """Σ P(s′) × (r + γ U(s′)): what an action is worth, given what its outcomes are worth."""
    total = 0.0
    for outcome in outcomes:
        total += outcome.chance * (outcome.reward + gamma * utilities[outcome.state])
    return total


def draw(outcomes: Sequence[Outcome], roll: float) -> Outcome:
    """The outcome that a number from 0 to 1 picks."""
    for outcome in outcomes:
        roll -= outcome.chance
        if roll < 0:
            break
    return outcome
