"""An MDP as a Gymnasium environment. This is the only module that needs Gymnasium."""

from typing import Any

from learning.errors import InputError
from learning.mdp.model import END, MDP, Outcome, draw

try:
    from gymnasium import Env
    from gymnasium.envs.registration import EnvSpec
    from gymnasium.spaces import Discrete
except ImportError:
    raise InputError("This needs Gymnasium: pip install gymnasium") from None


class MDPEnv(Env[Any, Any]):
    """Observations and actions are numbers, and `labels` and `actions` say what they stand for.

    An action that a state lacks does what its first action does. An exit's own worth is paid with
    the step that reaches it, discounted once, so that returns agree with utilities.
    """

    def __init__(self, mdp: MDP) -> None:
        self.mdp = mdp
        self._states = [state for state, label in enumerate(mdp.labels) if label is not END]
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self.labels = [mdp.labels[state] for state in self._states]
        # A state's only action needs no number, since any other stands in for it.
        choices = sorted((row for row in mdp.actions if len(row) > 1), key=len, reverse=True)
        self.actions = [
            *dict.fromkeys(a for row in choices or [mdp.actions[mdp.start]] for a in row)
        ]
        self.observation_space = Discrete(len(self.labels))
        self.action_space = Discrete(len(self.actions))
        self.spec = EnvSpec("SweetSorter-v0", f"{__name__}:MDPEnv", kwargs={"mdp": mdp})
        self.P = {
            number: {
                action: [(o.chance, *self._told(state, o)) for o in self._outcomes(state, action)]
                for action in range(len(self.actions))
            }
            for number, state in enumerate(self._states)
        }
        starts = {start.state: start.chance for start in mdp.starts}
        self.initial_state_distrib = [starts.get(state, 0.0) for state in self._states]
        self._state = mdp.start

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._state = draw(self.mdp.starts, self.np_random.random()).state
        return self._numbers[self._state], {}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise InputError(f"An action is a number from 0 to {len(self.actions) - 1}.")
        outcome = draw(self._outcomes(self._state, int(action)), self.np_random.random())
        observation, reward, ended = self._told(self._state, outcome)
        self._state = outcome.state if outcome.state in self._numbers else self._state
        return observation, reward, ended, False, {}

    def _outcomes(self, state: int, action: int) -> list[Outcome]:
        actions, wanted = self.mdp.actions[state], self.actions[action]
        if not actions:
            return [Outcome(1.0, state, 0.0)]
        return self.mdp.moves[state][actions.index(wanted) if wanted in actions else 0]

    def _told(self, state: int, outcome: Outcome) -> tuple[int, float, bool]:
        """The observation, the reward, and whether the episode is over."""
        exits = self.mdp.exits
        worth = 0.0 if state in exits else self.mdp.gamma * exits.get(outcome.state, 0.0)
        observation = self._numbers.get(outcome.state, self._numbers[state])
        return observation, outcome.reward + worth, outcome.state in exits
