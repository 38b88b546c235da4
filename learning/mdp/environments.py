"""Gymnasium's environments, as tables to solve and as live worlds to learn in.

Nothing here imports Gymnasium: an environment is known by its methods.
"""

from collections import Counter
from itertools import islice, product
from typing import Any

from learning.errors import InputError
from learning.mdp.estimate import Estimate
from learning.mdp.model import END, MDP, Outcome, Policy, State
from learning.mdp.run import Run
from learning.mdp.settings import Settings
from learning.work import Work

MAX_PAIRS = 2_000_000  # of a state and an action


def is_environment(thing: Any) -> bool:
    return all(hasattr(thing, name) for name in ("reset", "step", "observation_space"))


def read_environment(env: Any, gamma: float) -> MDP:
    """Nothing is counted after a move that ends the episode, wherever the table says it leads."""
    inner = getattr(env, "unwrapped", env)
    if not hasattr(inner, "P"):
        raise InputError(
            "This environment has no table of transitions, as the toy-text ones do in "
            "env.unwrapped.P. If its spaces are discrete, train can still learn it."
        )
    transitions = {
        int(state): {
            int(action): [(p, END if done else int(after), r) for p, after, r, done in outcomes]
            for action, outcomes in actions.items()
        }
        for state, actions in inner.P.items()
    }
    chances = getattr(inner, "initial_state_distrib", ())
    starts = {state: float(chance) for state, chance in enumerate(chances) if chance}
    return MDP(transitions, gamma, starts or None, _name(env))


class LiveRun(Run):
    """A run whose steps come from an environment. Its MDP only lists the states and actions."""

    def __init__(self, env: Any, settings: Settings, policy: Policy | None, gamma: float) -> None:
        states, actions = _values(env.observation_space), _values(env.action_space)
        if len(states) * len(actions) > MAX_PAIRS:
            raise InputError(f"A table holds {MAX_PAIRS:,} pairs of state and action at most.")
        if settings.passive and policy in (None, "best"):
            raise InputError("Give a passive agent a policy: 'random' or {state: action}.")
        if settings.exploration == "optimism":
            raise InputError("An optimist must know the best reward. Use MDP.from_gymnasium(env).")
        unknown = {action: [(1, END, 0)] for action in actions}
        mdp = MDP(dict.fromkeys(states, unknown), gamma, name=_name(env))
        super().__init__(mdp, settings, policy)
        self.env = env
        self.beginnings: Counter[int] = Counter()

    def advance(self, steps: int = 1, until_episode: int | None = None) -> None:
        mdp, goal = self.mdp, self.steps + steps
        while self.steps < goal and self.episodes != until_episode:
            if not self.episode_steps:
                observation, _ = self.env.reset(seed=None if self.steps else self.settings.seed)
                self._begin_episode(mdp.states[_label(observation)])
                self.beginnings[self.state] += 1
            action = self.agent.choose(self.state)
            observation, reward, ended, cut_off, _ = self.env.step(mdp.actions[self.state][action])
            after = mdp.states[END if ended else _label(observation)]
            self._walk(1, action, Outcome(1.0, after, float(reward)))
            if cut_off and self.episode_steps:
                self._end_episode()

    def estimate(self) -> Work[Estimate]:
        """The start is wherever the environment has begun its episodes."""
        if total := self.beginnings.total():
            self.mdp.starts = [Outcome(n / total, s, 0.0) for s, n in self.beginnings.items()]
        return super().estimate()


def _values(space: Any) -> list[State]:
    """Everything in a Discrete space, or in a Tuple of them."""
    kind = type(space).__name__
    if kind == "Discrete" and space.n <= MAX_PAIRS:
        return [*range(int(space.start), int(space.start + space.n))]
    if kind == "Tuple":
        return [*islice(product(*map(_values, space.spaces)), MAX_PAIRS + 1)]
    raise InputError(f"These agents keep tables, so they need small Discrete spaces, not {space}.")


def _label(observation: Any) -> State:
    return tuple(map(_label, observation)) if isinstance(observation, tuple) else int(observation)


def _name(env: Any) -> str:
    return str(getattr(getattr(env, "spec", None), "id", ""))
