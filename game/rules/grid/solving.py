"""Value iteration, policy evaluation and policy iteration, as the lab's buttons drive them."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from game.rules.grid.progress import EVALUATE, IMPROVE, MAX_SWEEPS, Move, Progress
from learning.errors import InputError
from learning.mdp.estimate import Estimate, error
from learning.mdp.sweeps import Sweep
from learning.work import Work, finish

SETTLED = 1e-6  # a smaller change moves none of the digits that the lab shows
SWEEPS_AT_FULL_SPEED = 2000
_SWEEPS_OF_AN_ENDLESS_POLICY = 20
_REWOUND_STATES = 50_000  # in all the sweeps that are kept for Rewind


class _Stage(NamedTuple):
    sweep: Sweep
    moves: tuple[Move, ...] = ()
    errors: tuple[float, ...] = ()  # the largest, after each sweep or exact evaluation


class Solving:
    """It starts from a first sweep object. Only policy iteration `improves` its policy."""

    def __init__(self, first: Sweep, truth: Estimate | None, improves: bool) -> None:
        self.truth, self.improves = truth, improves
        self._first = _Stage(first)
        self._earlier: deque[_Stage] = deque(maxlen=_REWOUND_STATES // (len(first.utilities) + 100))
        self._goal: Progress | None = None
        self._stopped = False
        self._stage = self._first
        self._estimate: Estimate | None = None

    @property
    def sweep(self) -> Sweep:
        return self._stage.sweep

    @property
    def estimate(self) -> Estimate:
        if self._estimate is None:
            self._estimate = finish(self._estimating(self._stage))
        return self._estimate

    @property
    def errors(self) -> tuple[float, ...]:
        return self._stage.errors

    @property
    def progress(self) -> Progress:
        return self._goal or Progress(moves=self._stage.moves)

    @property
    def last_move(self) -> Move:
        """0 at the start. A number counts the sweeps since the policy was last touched."""
        return self._stage.moves[-1] if self._stage.moves else 0

    @property
    def settled(self) -> bool:
        """More sweeps would change nothing."""
        return self.sweep.change < SETTLED

    @property
    def most_changed(self) -> int | None:
        """The state that the last sweep moved furthest."""
        sweep = self.sweep
        changes = {s: abs(sweep.utilities[s] - sweep.previous[s]) for s in sweep.swept}
        return max(changes, key=changes.__getitem__, default=None)

    @property
    def finished(self) -> bool:
        stable = self.settled and (not self.improves or self.last_move == IMPROVE)
        return stable or self.sweep.count >= MAX_SWEEPS

    @property
    def can_rewind(self) -> bool:
        return bool(self._earlier or self._stage.moves)

    def remember(self) -> None:
        if not self._earlier or self._earlier[-1] is not self._stage:
            self._earlier.append(self._stage)

    def step(self, move: Move | None = None) -> Work[None]:
        """By default a sweep or, in policy iteration once the sweeps settle, an improvement."""
        if not self.finished:
            stage = self._after(self._stage, move or (IMPROVE if self.settled else 1))
            yield 0.0
            estimate = yield from self._estimating(stage)
            yield 1.0
            self.remember()
            self._show(stage, estimate)
        yield 1.0

    def rush(self) -> Work[None]:
        """Full speed. Policy iteration evaluates each policy exactly, if it can."""
        if not self.finished:
            self.remember()
        self._stopped = False
        for _ in range(SWEEPS_AT_FULL_SPEED):
            if self.finished or self._stopped:
                return
            self._show(self._round() if self.improves else self._after(self._stage, 1))
            yield 0.0

    def stop(self) -> None:
        self._stopped = True

    def reach(self, goal: Progress) -> Work[None]:
        """Start again, and make the goal's moves."""
        stage, self._goal, self._stopped = self._first, goal, False
        try:
            for move in goal.moves:
                for _ in range(move if isinstance(move, int) else 1):
                    spent = stage.sweep.change < SETTLED or stage.sweep.count >= MAX_SWEEPS
                    if self._stopped or (spent and move != IMPROVE):
                        break
                    stage = self._after(stage, 1 if isinstance(move, int) else move)
                    yield 0.0
        finally:
            self._goal = None
            self._show(stage)

    def rewind(self) -> Work[None]:
        if self._earlier:
            self._show(self._earlier.pop())
        elif self._stage.moves:
            *moves, last = self._stage.moves
            fewer = [last - 1] if isinstance(last, int) and last > 1 else []
            yield from self.reach(Progress(moves=(*moves, *fewer)))
        yield 1.0

    def _round(self) -> _Stage:
        if self.settled:
            return self._after(self._stage, IMPROVE)
        try:
            return self._after(self._stage, EVALUATE)
        except InputError:  # With γ = 1, a policy that never ends has no utilities to jump to.
            swept = self.last_move if isinstance(self.last_move, int) else 0
            long_enough = swept >= _SWEEPS_OF_AN_ENDLESS_POLICY
            return self._after(self._stage, IMPROVE if long_enough else 1)

    def _after(self, stage: _Stage, move: Move) -> _Stage:
        sweep, moves, errors = stage
        if move != 1 and (sweep.policy is None or (move == IMPROVE and not self.improves)):
            return stage
        if move == IMPROVE:
            return _Stage(sweep.improved(), (*moves, move), errors)
        sweep = sweep.evaluated() if move == EVALUATE else sweep.next(self.truth)
        if move == 1 and moves and isinstance(swept := moves[-1], int):
            moves, move = moves[:-1], swept + 1
        if self.truth:
            found = Estimate(dict(zip(sweep.mdp.labels, sweep.utilities, strict=True)))
            errors += (error(found, self.truth, self.truth.utilities).largest,)
        return _Stage(sweep, (*moves, move), errors)

    def _estimating(self, stage: _Stage) -> Work[Estimate]:
        estimate = yield from stage.sweep.estimating()
        if stage.moves[-1:] != (IMPROVE,):
            return estimate
        # An improvement chooses by the Q-values of the newest utilities.
        ahead = yield from stage.sweep.next(self.truth).estimating()
        return replace(estimate, q_values=ahead.q_values)

    def _show(self, stage: _Stage, estimate: Estimate | None = None) -> None:
        self._stage, self._estimate = stage, estimate
