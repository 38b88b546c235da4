"""What the lab's controls drive: learners side by side, or value iteration."""

from collections import deque
from collections.abc import Sequence

from game.rules.grid.learner import Learner, Snapshot
from learning.grids.estimate import Estimate
from learning.grids.model import Model
from learning.grids.sweeps import Sweep
from learning.work import Work

REWINDS = 500
REWIND_BYTES = 12_000_000
SWEEPS_AT_FULL_SPEED = 2000


class Learners:
    def __init__(self, learners: Sequence[Learner], burst: int) -> None:
        self.all = learners
        self.burst = burst  # episodes at full speed
        self._history: deque[list[Snapshot]] = deque(maxlen=REWINDS)
        self._goal: int | None = None

    @property
    def can_rewind(self) -> bool:
        return bool(self._history)

    @property
    def episodes(self) -> int:
        return min(learner.run.episodes for learner in self.all)

    def remember(self) -> Work[None]:
        snapshots = []
        for learner in self.all:
            snapshots.append(learner.snapshot())
            yield 0.0
        self._history.append(snapshots)
        size = sum(len(snapshot.run) for snapshot in snapshots)
        while len(self._history) > max(2, REWIND_BYTES // size):
            self._history.popleft()

    def rewind(self) -> Work[None]:
        if self._history:
            for learner, snapshot in zip(self.all, self._history.pop(), strict=True):
                yield from learner.restore(snapshot)

    def step(self, count: int = 1, direction: int | None = None) -> Work[None]:
        """Whoever ends an episode first waits for the others, so that the race stays fair."""
        episodes = self.episodes
        walking = [learner for learner in self.all if learner.run.episodes == episodes]
        for learner in walking:  # All set off in one frame.
            yield from learner.step(count, direction)
        for learner in walking:
            yield 1.0
            yield from learner.take_stock()
        if self.episodes > episodes:
            for learner in self.all:
                yield from learner.judge()

    def hurry(self) -> Work[bool]:
        """One slice of full speed. Says whether there is more to do."""
        first = self.all[0]
        if self._goal is None:
            self._goal = self.episodes + self.burst
        scripted = first.scripted
        yield from min(self.all, key=lambda learner: learner.run.episodes).hurry(self._goal)
        return first.scripted if scripted else self.episodes < self._goal

    def settle(self) -> Work[None]:
        """Full speed is over."""
        self._goal = None
        for learner in self.all:
            yield from learner.refresh()
            yield from learner.judge()


class Sweeps:
    def __init__(self, model: Model, truth: Estimate | None) -> None:
        self.truth = truth
        self.sweep = Sweep(model)
        self.estimate = self.sweep.estimate()
        self.errors: list[float] = []  # the largest, after each sweep
        self._history: deque[Sweep] = deque(maxlen=REWINDS * 100 // (len(model.cells) + 100))
        self._goal: int | None = None

    @property
    def can_rewind(self) -> bool:
        return bool(self._history)

    def remember(self) -> Work[None]:
        self._history.append(self.sweep)
        yield 0.0

    def rewind(self) -> Work[None]:
        if self._history:
            self.sweep = self._history.pop()
            self.estimate = self.sweep.estimate()
            del self.errors[self.sweep.count :]
        yield 1.0

    def step(self, count: int = 1, direction: int | None = None) -> Work[None]:
        sweep = yield from self.sweep.next(self.truth)
        yield 1.0
        self.sweep, self.estimate = sweep, sweep.estimate()
        if self.truth:
            true, found = self.truth.utilities, self.estimate.utilities
            self.errors.append(max(abs(found[cell] - utility) for cell, utility in true.items()))
        yield 1.0

    def hurry(self) -> Work[bool]:
        if self._goal is None:
            self._goal = self.sweep.count + SWEEPS_AT_FULL_SPEED
        yield from self.step()
        return not self.settled and self.sweep.count < self._goal

    def settle(self) -> Work[None]:
        self._goal = None
        yield 1.0

    @property
    def settled(self) -> bool:
        """Nothing moves any more in the digits that the lab shows."""
        return self.sweep.change < 1e-6
