"""One agent's run as the lab shows it: its estimate, its last updates, its charts and its robot.

All that it shows depends on how far the run has come, and not on the pace at which it came.
"""

import pickle
from collections import deque
from collections.abc import Sequence
from copy import copy
from math import fsum
from typing import NamedTuple

from game.rules.grid.motion import Carry, Stride
from game.rules.grid.progress import Steered
from learning.mdp.agents.lms import LMS
from learning.mdp.estimate import Error, Estimate, error
from learning.mdp.exact import worth
from learning.mdp.model import END, Action, State
from learning.mdp.run import Run, Step
from learning.mdp.settings import MAX_STEPS
from learning.mdp.working import COUNTING, DYNA_PLANNING, Update
from learning.work import Work

UPDATES_KEPT = 300
TRAIL_KEPT = 24


class Sample(NamedTuple):
    """A point on the charts."""

    episode: int
    error: float | None
    mean_return: float  # over the last fifth of the episodes so far, and at least ten


class Learner:
    """It follows the `script` of given steps first, and then goes its own way."""

    def __init__(
        self, name: str, run: Run, truth: Estimate | None, script: Sequence[Step] = ()
    ) -> None:
        self.name, self.run, self.truth, self.script = name, run, truth, script
        self.given_episodes = sum(step.last for step in script)
        self.estimate = Estimate(policy=run.policy if isinstance(run.policy, dict) else {})
        self.error: Error | None = None
        self.judged = False  # whether an active agent has finished an episode, and so has a:
        self.worth: float | None = None  # of its policy then; None if that may never finish
        self.samples: tuple[Sample, ...] = ()  # ever fewer as episodes go by, and the latest
        self.updates: tuple[Update, ...] = ()  # of the last episode and this one, the newest last
        self.newest: tuple[Update, ...] = ()  # those of the last step
        self.trail: deque[State] = deque(maxlen=TRAIL_KEPT)
        self.stride = self._standing()
        self.carry: Carry | None = None
        self._within_reach = run.within_reach()
        self._lasting_samples: tuple[Sample, ...] = ()
        self._last_episode: tuple[Update, ...] = ()
        self._this_episode: deque[Update] = deque(maxlen=UPDATES_KEPT)

    @property
    def scripted(self) -> bool:
        return self.run.steps < len(self.script)

    @property
    def moving(self) -> bool:
        return self.stride.done < 1 or self.carry is not None

    @property
    def planned(self) -> list[Update]:
        """Dyna-Q's imagined steps after the last real one."""
        return [update for update in self.newest if update.rule is DYNA_PLANNING]

    def steps_in(self, episode: int) -> int:
        run = self.run
        return run.lengths[episode] if episode < run.episodes else run.episode_steps

    def offers(self, action: str) -> bool:
        """Whether the player can make the next step take this action, or go this way."""
        mdp, state, wish = self.run.mdp, self.run.next_state, self._action(action)
        return not self.scripted and (wish in mdp.actions[state] or bool(mdp.steered(state, wish)))

    def shown(self) -> Estimate:
        return self.carry.so_far(self.estimate) if self.carry else self.estimate

    def animate(self, seconds: float) -> None:
        if self.stride.done < 1:
            self.stride.advance(seconds)
        elif self.carry:
            self.carry.advance(seconds)
            if self.carry.finished:
                self.carry = None

    def step(self, count: int, steered: Steered) -> Work[None]:
        """Take steps with their working, up to the episode's end. `take_stock` must follow."""
        run, between_pauses = self.run, max(1, self.run.agent.steps_per_slice // 20)
        self.carry = None
        for taken in range(1, count + 1):
            if not run.episode_steps:
                self.trail.clear()
            self.newest = self._logged_step(steered)
            self._this_episode += self.newest
            if run.last:
                self._follow(Stride.of(run.mdp, *run.last))
            if not run.episode_steps:
                self._last_episode = (*self._this_episode,)
                self._this_episode.clear()
                return
            if taken % between_pauses == 0:
                yield taken / count

    def take_stock(self) -> Work[None]:
        """Show what the last steps have taught."""
        run, before = self.run, self.estimate
        # An agent that counts a model solves it only now, and logs how after the count.
        run.agent.log = log = [update for update in self.newest[-1:] if update.rule is COUNTING]
        try:
            yield from self._refresh()
        finally:
            run.agent.log = None
        self.updates = (*self._last_episode, *self._this_episode, *log[1:])[-UPDATES_KEPT:]
        if not (run.episode_steps or run.settings.passive):
            self.worth = yield from worth(run.mdp, self.estimate.policy)
            self.judged = True
        if self.newest and isinstance(run.agent, LMS):
            self.carry = Carry(self.newest, run.mdp.labels, frozenset(before.utilities))

    def hurry(self, episode: int, steered: Steered) -> Work[None]:
        """One slice of full speed, towards an episode. It stops where the charts want a point."""
        run = self.run
        self.carry, self.updates, self.newest, self._last_episode = None, (), (), ()
        self._this_episode.clear()
        self.trail.clear()
        steered_episodes = {number for number, _ in steered if number >= run.episodes}
        if self.scripted or run.episodes in steered_episodes:
            for _ in range(max(1, run.agent.steps_per_slice // 10)):
                self._take_step(steered)
                if not run.episode_steps:
                    break
        else:
            stop = min(episode, self._next_sample(), *steered_episodes)
            run.advance(run.agent.steps_per_slice, stop)
        self.stride = self._standing()
        if run.episodes >= self._next_sample():
            yield from self._refresh()
        yield 0.0

    def walk_to(self, episodes: int, steps: int, steered: Steered) -> Work[None]:
        """Finish so many episodes and then take so many steps, with working but no motion."""
        run = self.run
        while run.episodes < episodes:
            yield from self.step(MAX_STEPS, steered)
            yield from self.take_stock()
        if run.episodes == episodes and run.episode_steps < steps:
            yield from self.step(steps - run.episode_steps, steered)
            yield from self.take_stock()
        self.stride.done, self.carry = 1, None

    def copy(self) -> "Learner":
        """One that goes on as this one would. They share the MDP, which never changes."""
        other = copy(self)
        other.run = copy(self.run)
        changing = {name: value for name, value in vars(self.run).items() if name != "mdp"}
        vars(other.run).update(pickle.loads(pickle.dumps(changing)))
        other.trail, other._this_episode = self.trail.copy(), self._this_episode.copy()
        other.stride, other.carry = copy(self.stride), None
        return other

    def _logged_step(self, steered: Steered) -> tuple[Update, ...]:
        log: list[Update] = []
        self.run.agent.log = log
        self._take_step(steered)
        self.run.agent.log = None
        return tuple(update for update in log if self.run.mdp.labels[update.state] is not END)

    def _take_step(self, steered: Steered) -> None:
        run = self.run
        action = steered.get((run.episodes, run.episode_steps))
        if self.scripted:
            run.replay(self.script[run.steps])
        elif action is not None and self.offers(action):
            run.steer(self._action(action))
        else:
            run.advance()

    def _action(self, text: str) -> Action:
        """The action of this name or, where there is no choice, the next state."""
        mdp, state = self.run.mdp, self.run.next_state
        following = (mdp.labels[outcome.state] for outcome in mdp.moves[state][0])
        return next((wish for wish in (*mdp.actions[state], *following) if str(wish) == text), text)

    def _refresh(self) -> Work[None]:
        """Bring the estimate up to date and, between episodes, the charts."""
        run = self.run
        estimate = yield from run.estimate()
        yield 1.0
        self.estimate = estimate
        self.error = error(estimate, self.truth, self._within_reach) if self.truth else None
        if run.returns and not run.episode_steps:
            recent = run.returns[-max(10, run.episodes // 5) :]
            rms = self.error.rms if self.error else None
            latest = Sample(run.episodes, rms, fsum(recent) / len(recent))
            self.samples = (*self._lasting_samples, latest)
            if run.episodes >= self._next_sample():
                self._lasting_samples = self.samples

    def _follow(self, stride: Stride) -> None:
        if not self.trail or stride.jumps:
            self.trail.clear()
            self.trail.append(stride.end if stride.jumps else stride.start)
        if self.trail[-1] != stride.end:
            self.trail.append(stride.end)
        self.stride = stride

    def _standing(self) -> Stride:
        run = self.run
        label = run.mdp.labels[self.script[run.steps].state if self.scripted else run.next_state]
        return Stride(label, label)

    def _next_sample(self) -> int:
        """Points thin out as the episodes go by, so a million of them make a few hundred."""
        last = self._lasting_samples[-1].episode if self._lasting_samples else 0
        return last + 1 + last // 25
