"""An agent at large in a world. One loop serves a single step and a million."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from learning.errors import InputError
from learning.grids.active import ActiveADP, QLearning, Sarsa
from learning.grids.agent import AGENT_NAMES, Agent, Settings
from learning.grids.estimate import Estimate
from learning.grids.model import Model, Outcome
from learning.grids.passive import ADP, LMS, TD
from learning.grids.world import Cell, World, check_range
from learning.work import Work

MAX_EPISODES = 1_000_000
_PASSIVE = {"lms": LMS, "td": TD, "adp": ADP}
_ACTIVE = {"q": QLearning, "sarsa": Sarsa, "active-adp": ActiveADP}


class Run:
    """`policy` is for a passive agent to follow, in a world that has actions."""

    def __init__(
        self, model: Model, settings: Settings, policy: Mapping[Cell, int] | None = None
    ) -> None:
        self.model = model
        self.settings = settings
        self.policy = policy if policy and settings.passive and not model.world.walk else {}
        self.max_steps = settings.max_steps or max(1000, 50 * len(model.cells))
        self.agent = self._new_agent()
        self.dice = Random(2 * settings.seed)
        self.state = model.start
        self.last: tuple[int, int, Outcome] | None = None  # the last state, action and outcome
        self.steps = 0
        self.returns: list[float] = []  # each finished episode's discounted reward
        self.cut_off = 0  # how many of them met the step limit
        self.episode_steps = 0  # 0 between episodes
        self.collected = 0.0
        self.discount = 1.0

    @property
    def episodes(self) -> int:
        return len(self.returns)

    @property
    def next_state(self) -> int:
        """Where the next step begins."""
        return self.state if self.episode_steps else self.model.start

    def train(self, episodes: int) -> Work[None]:
        """Finish so many more episodes."""
        check_range("The number of episodes", episodes, 0, MAX_EPISODES)
        goal = self.episodes + episodes
        while self.episodes < goal:
            self.advance(self.agent.steps_per_slice, goal)
            yield 1 - (goal - self.episodes) / episodes

    def advance(self, steps: int = 1, until_episode: int | None = None) -> None:
        """Take so many steps, or fewer if that many episodes are finished first."""
        goal = self.steps + steps
        while self.steps < goal and len(self.returns) != until_episode:
            self._walk(goal - self.steps)

    def steer(self, direction: int) -> None:
        """Take a step that someone else chose. It can still slip; a walk never bumps a wall."""
        model, cell = self.model, self.model.cells[self.next_state]
        if not model.world.walk:
            self._walk(1, direction)
        elif (there := model.world.neighbour(cell, direction)) != cell:
            self._walk(1, 0, model.outcome(cell, there))

    def replay(self, state: int, outcome: Outcome) -> None:
        """Take a step of a given sequence. A sequence may begin anywhere."""
        if not self.settings.passive:
            raise InputError("Only a passive agent (lms, td or adp) can learn from sequences.")
        self._walk(1, 0, outcome, state)

    def estimate(self) -> Work[Estimate]:
        estimate = yield from self.agent.estimate(self.model.cells)
        return replace(estimate, policy=self.policy) if self.policy else estimate

    def within_reach(self) -> list[Cell]:
        """The cells that this agent can come to, and so the ones to judge it by."""
        model = self.model
        policy = {model.states[cell]: action for cell, action in self.policy.items()}
        return [model.cells[state] for state in model.reachable(policy)]

    def _walk(
        self,
        steps: int,
        steered: int | None = None,
        given: Outcome | None = None,
        start: int | None = None,
    ) -> None:
        """Take up to so many steps of one episode."""
        agent, model, roll = self.agent, self.model, self.dice.random
        choose, learn = agent.choose, agent.learn
        moves, exits, gamma = model.moves, model.exits, model.gamma
        if self.episode_steps:
            state, collected, discount = self.state, self.collected, self.discount
        else:
            state, collected, discount = model.start if start is None else start, 0.0, 1.0
            agent.begin(state, len(self.returns))
        limit = self.max_steps if start is None else self.episode_steps + 2

        for taken in range(1, max(1, min(steps, limit - self.episode_steps)) + 1):  # noqa: B007
            action = choose(state) if steered is None else steered
            outcomes = moves[state][action]
            outcome = given or (outcomes[0] if len(outcomes) == 1 else draw(outcomes, roll()))
            before, state, reward = state, outcome[1], outcome[2]
            collected += discount * reward
            discount *= gamma
            if state in exits:
                collected += discount * exits[state]
                agent.see_exit(state, exits[state])
                learn(before, action, reward, state)
                break
            learn(before, action, reward, state)

        self.state, self.collected, self.discount = state, collected, discount
        self.last = (before, action, outcome)
        self.steps += taken
        self.episode_steps += taken
        if state in exits or self.episode_steps >= limit:
            agent.end(state)
            self.returns.append(collected)
            self.cut_off += state not in exits
            self.episode_steps = 0

    def _new_agent(self) -> Agent:
        model, settings, name = self.model, self.settings, self.settings.agent
        if settings.passive:
            if not model.world.walk and not self.policy:
                raise InputError("In a world with actions, a passive agent needs a policy.")
            policy = [self.policy.get(cell, 0) for cell in model.cells]
            return _PASSIVE[name](policy, model.gamma, settings)
        if model.world.walk:
            raise InputError(
                f"{AGENT_NAMES[name]} chooses actions, but this world is a random walk and has "
                "none. Use lms, td or adp, or a world with 'moves: actions', such as slippery."
            )
        return _ACTIVE[name](len(model.cells), model.gamma, settings, hope(model.world))


def draw(outcomes: Sequence[Outcome], roll: float) -> Outcome:
    """The outcome that a number from 0 to 1 picks."""
    for outcome in outcomes:
        roll -= outcome[0]
        if roll < 0:
            break
    return outcome


def hope(world: World) -> float:
    """R⁺, what an optimist expects of the unknown: the most that a state could be worth."""
    best_step = max(0.0, world.step_reward, *world.rewards.values())
    return max([0.0, *world.exits.values()]) + best_step / max(1 - world.gamma, 0.01)
