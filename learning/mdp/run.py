"""An agent at large in an MDP. One loop serves a single step and a million."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from learning.errors import InputError
from learning.mdp.agents.active import ActiveAgent
from learning.mdp.agents.active_adp import ActiveADP
from learning.mdp.agents.adp import ADP
from learning.mdp.agents.agent import Agent
from learning.mdp.agents.batch_td import BatchTD
from learning.mdp.agents.dyna_q import DynaQ
from learning.mdp.agents.lms import LMS
from learning.mdp.agents.monte_carlo import MonteCarlo
from learning.mdp.agents.passive import PassiveAgent
from learning.mdp.agents.q_learning import QLearning
from learning.mdp.agents.sarsa import Sarsa
from learning.mdp.agents.td import TD
from learning.mdp.estimate import Estimate, best_actions, labelled
from learning.mdp.exact import break_ties
from learning.mdp.model import END, RANDOM, Action, Outcome, Policy, Problem, State, as_mdp, draw
from learning.mdp.numbers import check_range
from learning.mdp.settings import AGENT_NAMES, Settings
from learning.work import Work

MAX_EPISODES = 1_000_000
PASSIVE_AGENTS: Mapping[str, type[PassiveAgent]] = {
    "lms": LMS,
    "mc": MonteCarlo,
    "td": TD,
    "batch-td": BatchTD,
    "adp": ADP,
}
ACTIVE_AGENTS: Mapping[str, type[ActiveAgent]] = {
    "q": QLearning,
    "sarsa": Sarsa,
    "dyna-q": DynaQ,
    "active-adp": ActiveADP,
}


class Step(NamedTuple):
    """One step of a given episode."""

    state: int
    action: int | None  # None: it was not typed, and several could have had this outcome
    outcome: Outcome
    last: bool  # the episode ends with it, at an exit or not
    next_action: int | None = None


class Run:
    """`policy` is for a passive agent to follow: `{state: action}`, or "random"."""

    def __init__(self, problem: Problem, settings: Settings, policy: Policy | None = None) -> None:
        self.mdp = mdp = as_mdp(problem)
        self.settings = settings
        self.policy: Policy = policy if policy and settings.passive and mdp.has_choices else {}
        self.max_steps = settings.max_steps or max(1000, 50 * len(mdp.labels))
        self.agent = self._new_agent()
        self.dice = Random(2 * settings.seed)
        self.state = self.next_start = self._draw_start()
        self.last: tuple[int, int, Outcome] | None = None  # the last state, action and outcome
        self.steps = 0
        self.returns: list[float] = []  # each finished episode's discounted reward
        self.lengths: list[int] = []  # and its steps
        self.cut_off = 0  # how many of them did not reach an exit
        self.episode_steps = 0  # 0 between episodes
        self.collected = 0.0
        self.discount = 1.0

    @property
    def episodes(self) -> int:
        return len(self.returns)

    @property
    def next_state(self) -> int:
        """Where the next step begins."""
        return self.state if self.episode_steps else self.next_start

    def train(self, episodes: int) -> Work[None]:
        """Finish so many more episodes."""
        check_range("The number of episodes", episodes, 0, MAX_EPISODES)
        goal = self.episodes + int(episodes)
        while self.episodes < goal:
            self.advance(self.agent.steps_per_slice, goal)
            yield 1 - (goal - self.episodes) / episodes

    def advance(self, steps: int = 1, until_episode: int | None = None) -> None:
        """Take so many steps, or fewer if that many episodes are finished first."""
        goal = self.steps + steps
        while self.steps < goal and len(self.returns) != until_episode:
            if not self.episode_steps:
                self._begin_episode(self.next_start)
            self._walk(goal - self.steps)

    def steer(self, action: Action) -> None:
        """Take an action that someone else chose, if the state has it. It can still slip.

        On a walk there are no actions, so name the step to take, and it happens if it can.
        """
        mdp, state = self.mdp, self.next_state
        actions = mdp.actions[state]
        outcome = None if action in actions else mdp.steered(state, action)
        if action in actions or outcome:
            if not self.episode_steps:
                self._begin_episode(state)
            self._walk(1, 0 if outcome else actions.index(action), outcome)

    def replay(self, step: Step) -> None:
        """Take a step of a given episode, which may begin and end anywhere."""
        if step.action is None and not self.settings.passive:
            names = self.mdp.names
            raise InputError(
                f"{AGENT_NAMES[self.settings.agent]} needs to know which action led from "
                f"{names[step.state]} to {names[step.outcome.state]}. Write it between the two."
            )
        if self.episode_steps and self.state != step.state:
            self._end_episode()
        if not self.episode_steps:
            self._begin_episode(step.state)
        self.agent.foresee(step.next_action)
        self._walk(1, step.action or 0, step.outcome, limited=False)
        if step.last and self.episode_steps:
            self._end_episode()

    def estimate(self) -> Work[Estimate]:
        """What the agent believes now."""
        mdp = self.mdp
        utilities, q_values = yield from self.agent.beliefs()
        yield 0.5
        if isinstance(self.agent, PassiveAgent):
            policy = {s: self.agent.policy[s] for s, moves in enumerate(mdp.moves) if moves}
        else:
            policy = {state: row.index(utilities[state]) for state, row in q_values.items()}
            if mdp.gamma == 1:
                # With no discount, going round in circles ties with fetching the reward.
                rows = {s: row for s, row in q_values.items() if utilities[s] > 0}
                ties = {s: tied for s, row in rows.items() if len(tied := best_actions(row)) > 1}
                if ties:
                    yield 0.75
                    policy |= break_ties(mdp, {s: [a] for s, a in policy.items()} | ties)
        yield 1.0
        return labelled(mdp, utilities, policy, q_values, self.agent.N)

    def within_reach(self) -> list[State]:
        """The states that this agent can come to, and so the ones to judge it by."""
        mdp = self.mdp
        states = mdp.reachable(mdp.numbered(self.policy) if self.policy else None)
        return [mdp.labels[state] for state in states if mdp.labels[state] is not END]

    def _walk(
        self,
        steps: int,
        steered: int | None = None,
        given: Outcome | None = None,
        limited: bool = True,
    ) -> None:
        """Take up to so many steps of an episode that has begun."""
        agent, roll = self.agent, self.dice.random
        choose, learn = agent.choose, agent.learn
        moves, exits, gamma = self.mdp.moves, self.mdp.exits, self.mdp.gamma
        state, collected, discount = self.state, self.collected, self.discount

        for taken in range(1, max(1, min(steps, self.max_steps - self.episode_steps)) + 1):  # noqa: B007
            action = choose(state) if steered is None else steered
            outcomes = moves[state][action]
            outcome = given or (outcomes[0] if len(outcomes) == 1 else draw(outcomes, roll()))
            before, state, reward = state, outcome.state, outcome.reward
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
        if state in exits or (limited and self.episode_steps >= self.max_steps):
            self._end_episode()

    def _begin_episode(self, state: int) -> None:
        self.state, self.collected, self.discount = state, 0.0, 1.0
        self.agent.begin(state, len(self.returns))

    def _end_episode(self) -> None:
        self.agent.end(self.state)
        self.returns.append(self.collected)
        self.lengths.append(self.episode_steps)
        self.cut_off += self.state not in self.mdp.exits
        self.episode_steps = 0
        self.next_start = self._draw_start()

    def _draw_start(self) -> int:
        starts = self.mdp.starts
        return (starts[0] if len(starts) == 1 else draw(starts, self.dice.random())).state

    def _new_agent(self) -> Agent:
        mdp, settings, name = self.mdp, self.settings, self.settings.agent
        choices = [len(moves) for moves in mdp.moves]
        if settings.passive:
            if mdp.has_choices and not self.policy:
                raise InputError("Where there are actions, a passive agent needs a policy.")
            policy = mdp.numbered(self.policy, RANDOM)
            return PASSIVE_AGENTS[name](choices, mdp.gamma, settings, policy)
        if not mdp.has_choices:
            raise InputError(
                f"{AGENT_NAMES[name]} chooses actions, but this world is a random walk and has "
                "none. Choose a passive agent, such as TD, or a world with actions."
            )
        hope = mdp.hope() if settings.exploration == "optimism" else 0.0
        return ACTIVE_AGENTS[name](choices, mdp.gamma, settings, hope)
