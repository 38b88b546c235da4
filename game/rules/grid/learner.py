"""One agent's run as the lab shows it: its estimate, its last updates, its charts and its robot."""

import pickle
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import fsum
from typing import NamedTuple

from game.rules.grid.motion import Carry, Stride
from learning.grids.estimate import Error, Estimate, error
from learning.grids.exact import worth
from learning.grids.passive import RUNNING_AVERAGE
from learning.grids.run import Run
from learning.grids.sequences import Step
from learning.grids.working import Update
from learning.grids.world import Cell
from learning.work import Work

UPDATES_KEPT = 300
TRAIL_KEPT = 24


class Sample(NamedTuple):
    """A point on the charts."""

    episode: int
    error: float | None
    mean_return: float  # over the last fifth of the episodes so far, and at least ten


class Snapshot(NamedTuple):
    run: bytes
    episodes: int
    samples: int
    updates: tuple[Update, ...]
    trail: tuple[Cell, ...]


class Learner:
    """It follows the `script` of given steps first, and then goes its own way."""

    def __init__(
        self, name: str, run: Run, truth: Estimate | None, script: Sequence[Step] = ()
    ) -> None:
        self.name, self.run, self.truth, self.script = name, run, truth, script
        self.judged = run.within_reach()
        self.estimate = Estimate(policy=run.policy)
        self.error: Error | None = None
        self.worth: float | None = None  # of an active agent's policy, when it was last judged
        self.judged_at = 0  # the step at which that was
        self.samples: list[Sample] = []
        self.updates: tuple[Update, ...] = ()  # the newest last
        self.trail: deque[Cell] = deque(maxlen=TRAIL_KEPT)
        self.stride = self._standing()
        self.carry: Carry | None = None
        self._fresh: deque[Update] = deque(maxlen=UPDATES_KEPT)

    @property
    def scripted(self) -> bool:
        return self.run.steps < len(self.script)

    @property
    def moving(self) -> bool:
        return self.stride.done < 1 or self.carry is not None

    def shown(self) -> Estimate:
        return self.carry.so_far(self.estimate) if self.carry else self.estimate

    def animate(self, seconds: float) -> None:
        if self.stride.done < 1:
            self.stride.advance(seconds)
        elif self.carry:
            self.carry.advance(seconds)
            if self.carry.finished:
                self.carry = None

    def step(self, count: int = 1, direction: int | None = None) -> Work[None]:
        """Take steps with their working, up to the episode's end. A direction steers them.

        `take_stock` must follow.
        """
        run, episodes = self.run, self.run.episodes
        self.carry = None
        self._fresh.clear()
        for taken in range(count):
            before = run.steps
            with self._logging():
                self._take_step(direction)
            if run.last and run.steps > before:
                self._follow(Stride.of(run.model, *run.last))
            if run.episodes > episodes:
                break
            if taken % 100 == 99:
                yield taken / count

    def take_stock(self) -> Work[None]:
        """Show what the last steps have taught."""
        before = self.estimate
        with self._logging():
            yield from self.refresh()
        self.updates = (*self.updates, *self._fresh)[-UPDATES_KEPT:]
        if self._fresh and self._fresh[-1].rule is RUNNING_AVERAGE:
            self.carry = Carry([*self._fresh], self.run.model.cells, frozenset(before.utilities))

    def hurry(self, episode: int) -> Work[None]:
        """One slice of full speed, towards an episode. It stops where the charts want a point."""
        run = self.run
        self.carry, self.updates = None, ()
        self.trail.clear()
        if self.scripted:
            for state, outcome in self.script[run.steps : run.steps + 200]:
                run.replay(state, outcome)
                if not run.episode_steps:
                    break
        else:
            run.advance(run.agent.steps_per_slice, min(episode, self._next_sample()))
        self.stride = self._standing()
        if run.episodes >= self._next_sample():
            yield from self.refresh()
        yield 0.0

    def refresh(self) -> Work[None]:
        """Bring the estimate up to date, and the charts if a point is due."""
        run = self.run
        estimate = yield from run.estimate()
        yield 1.0
        self.estimate = estimate
        self.error = error(estimate, self.truth, self.judged) if self.truth else None
        if run.episodes >= self._next_sample():
            recent = run.returns[-max(10, run.episodes // 5) :]
            rms = self.error.rms if self.error else None
            self.samples.append(Sample(run.episodes, rms, fsum(recent) / len(recent)))

    def judge(self) -> Work[None]:
        """Find what an active agent's policy is really worth."""
        if not self.run.settings.passive:
            self.worth = yield from worth(self.run.model, self.estimate.policy)
            self.judged_at = self.run.steps

    def snapshot(self) -> Snapshot:
        """The agent knows nothing of the world, so it can be copied without it."""
        state = {k: v for k, v in vars(self.run).items() if k not in ("model", "returns", "policy")}
        counts = (self.run.episodes, len(self.samples))
        return Snapshot(pickle.dumps(state), *counts, self.updates, (*self.trail,))

    def restore(self, snapshot: Snapshot) -> Work[None]:
        vars(self.run).update(pickle.loads(snapshot.run))
        del self.run.returns[snapshot.episodes :], self.samples[snapshot.samples :]
        self.updates, self.trail = snapshot.updates, deque(snapshot.trail, TRAIL_KEPT)
        self.stride, self.carry, self.judged_at = self._standing(), None, 0
        yield from self.refresh()

    def _take_step(self, direction: int | None) -> None:
        if self.scripted:
            self.run.replay(*self.script[self.run.steps])
        elif direction is None:
            self.run.advance()
        else:
            self.run.steer(direction)

    def _follow(self, stride: Stride) -> None:
        if not self.trail or self.trail[-1] != stride.start or stride.cliff:
            self.trail.clear()
            self.trail.append(stride.end if stride.cliff else stride.start)
        if self.trail[-1] != stride.end:
            self.trail.append(stride.end)
        self.stride = stride

    def _standing(self) -> Stride:
        run = self.run
        state = self.script[run.steps].state if self.scripted else run.next_state
        return Stride(run.model.cells[state], run.model.cells[state])

    def _next_sample(self) -> int:
        """Points thin out as the episodes go by, so a million of them make a few hundred."""
        last = self.samples[-1].episode if self.samples else 0
        return last + 1 + last // 25

    @contextmanager
    def _logging(self) -> Iterator[None]:
        agent = self.run.agent
        agent.log = self._fresh
        try:
            yield
        finally:
            agent.log = None
