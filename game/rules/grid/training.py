"""One learner, or several side by side, as the lab's buttons drive them.

A run follows from its seed and the player's steering. So a link and Rewind both work by running
it again, up to a `Progress`.
"""

from collections import deque
from collections.abc import Callable, Sequence

from game.rules.grid.learner import Learner
from game.rules.grid.progress import START, Progress, Steered
from learning.mdp.run import MAX_EPISODES
from learning.work import Work

_REWINDS = 500
_SAVE_AFTER = 2000  # steps; a shorter run is as quickly done again


class Training:
    """`enter` makes the learners. Full speed adds a `burst` of episodes."""

    def __init__(self, enter: Callable[[], Sequence[Learner]], burst: int) -> None:
        self.learners = enter()
        self.burst = burst
        self._enter = enter
        self._steered: Steered = {}
        self._earlier: deque[Progress] = deque(maxlen=_REWINDS)
        self._goal: Progress | None = None
        self._saved: tuple[Progress, list[Learner]] | None = None  # to run again from

    @property
    def episodes(self) -> int:
        return min(learner.run.episodes for learner in self.learners)

    @property
    def progress(self) -> Progress:
        """Where it is, or where it is hurrying to."""
        episodes = self.episodes
        steps = max(learner.steps_in(episodes) for learner in self.learners)
        return self._goal or Progress(episodes, steps, self._steered)

    @property
    def can_rewind(self) -> bool:
        return bool(self._earlier) or self.progress != START

    def remember(self) -> None:
        if not self._earlier or self._earlier[-1] != self.progress:
            self._earlier.append(self.progress)

    def step(self, count: int = 1) -> Work[None]:
        """Whoever ends an episode first waits for the others, so that the race stays fair."""
        episodes = self.episodes
        walking = [learner for learner in self.learners if learner.run.episodes == episodes]
        for learner in walking:  # All set off in one frame.
            yield from learner.step(count, self._steered)
        for learner in walking:
            yield 1.0
            yield from learner.take_stock()

    def steer(self, action: str) -> Work[None]:
        """One step, with the player's action. One that is not on offer does nothing."""
        episodes, steps, *_ = self.progress
        walking = [learner for learner in self.learners if learner.run.episodes == episodes]
        if all(learner.offers(action) for learner in walking):
            self.remember()
            self._steered = {**self._steered, (episodes, steps): action}
            yield from self.step()

    def rush(self) -> Work[None]:
        """Full speed: to the end of the given episodes, or else for a burst."""
        self.remember()
        first = self.learners[0]
        episodes = first.given_episodes if first.scripted else self.episodes + self.burst
        yield from self.reach(Progress(min(episodes, MAX_EPISODES), 0, self._steered))

    def stop(self) -> None:
        """Stop hurrying, once every learner has finished the same number of episodes."""
        soonest = max(learner.run.episodes for learner in self.learners) + 1
        if self._goal and soonest < self._goal.episodes:
            self._goal = Progress(soonest, 0, _before(self._goal.steered, soonest, 0))

    def rewind(self) -> Work[None]:
        """Undo the last command. With none to undo, as after a reload, go back one step."""
        episodes, steps, steered, _ = self.progress
        if self._earlier:
            yield from self.reach(self._earlier.pop())
        elif episodes or steps:
            if not steps:
                episodes -= 1
                steps = max(learner.steps_in(episodes) for learner in self.learners)
            yield from self.reach(Progress(episodes, steps - 1, steered))

    def reach(self, goal: Progress) -> Work[None]:
        """Only the last whole episode, and the steps after it, are taken with their working."""
        now, steered = self.progress, _before(goal.steered, goal.episodes, goal.steps)
        onwards = goal[:2] >= now[:2] and _before(steered, *now[:2]) == now.steered
        learners = self.learners if onwards else self._learners_before(goal)
        self._goal = goal = Progress(goal.episodes, goal.steps, steered)
        began = learners[0].run.steps
        while (last := min(learners, key=_episodes)).run.episodes < self._goal.episodes - 1:
            yield from last.hurry(self._goal.episodes - 1, steered)
        goal = self._goal
        if learners[0].run.steps - began > _SAVE_AFTER:
            episodes = goal.episodes - 1
            place = Progress(episodes, 0, _before(steered, episodes, 0))
            self._saved = place, [learner.copy() for learner in learners]
        for learner in learners:
            yield from learner.walk_to(goal.episodes, goal.steps, steered)
        self.learners, self._steered, self._goal = learners, goal.steered, None

    def _learners_before(self, goal: Progress) -> Sequence[Learner]:
        if self._saved:
            (episodes, _, steered, _), learners = self._saved
            if episodes < goal.episodes and _before(goal.steered, episodes, 0) == steered:
                return [learner.copy() for learner in learners]
        return self._enter()


def _episodes(learner: Learner) -> int:
    return learner.run.episodes


def _before(steered: Steered, episode: int, step: int) -> Steered:
    return {when: action for when, action in steered.items() if when < (episode, step)}
