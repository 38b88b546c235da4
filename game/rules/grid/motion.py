"""What is seen to move: the robot's step, and a return's pass back along its episode.

Only on a grid do they have a `position`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from learning.grids.directions import OFFSETS
from learning.grids.model import Model
from learning.grids.world import Cell
from learning.mdp.estimate import Estimate
from learning.mdp.model import END, MDP, Outcome, State
from learning.mdp.working import Update

Position = tuple[float, float]  # a column and a row, perhaps between cells

STEP_SECONDS = 0.22
CARRY_SECONDS = 0.5  # for each cell, unless the whole pass would take longer than:
LONGEST_CARRY = 4.5


def _between(start: Position, end: Position, share: float) -> Position:
    eased = share * share * (3 - 2 * share)
    return start[0] + (end[0] - start[0]) * eased, start[1] + (end[1] - start[1]) * eased


@dataclass
class Stride:
    """One step of the robot. It bumps a wall and comes back; it shrinks as it falls off a cliff."""

    start: State
    end: State
    heading: str | None = None  # on a grid, the direction that it tried
    cliff: Cell | None = None
    jumps: bool = False  # it fell or was teleported, and so leaves no trail
    done: float = 1.0

    @classmethod
    def of(cls, mdp: MDP, state: int, action: int, outcome: Outcome) -> "Stride":
        start, end = mdp.labels[state], mdp.labels[outcome.state]
        stride = cls(start, start if end is END else end, done=0.0)
        if isinstance(mdp, Model):
            tried = mdp.actions[state][action]
            stride.heading, stride.cliff = tried if tried in OFFSETS else None, outcome.via
            stride.jumps = bool(outcome.via) or start in mdp.world.teleports
        return stride

    def advance(self, seconds: float) -> None:
        self.done = min(1.0, self.done + seconds / (STEP_SECONDS * (3 if self.cliff else 1)))

    @property
    def position(self) -> Position:
        if self.done == 1:
            return self.end[0], self.end[1]
        if self.cliff:
            return _between(self.start, self.cliff, min(1.0, 3 * self.done))
        if self.start == self.end and self.heading is not None:
            right, up = OFFSETS[self.heading]
            wall = (self.start[0] + right / 4, self.start[1] + up / 4)
            return _between(self.start, wall, 1 - abs(2 * self.done - 1))
        return _between(self.start, self.end, self.done)

    @property
    def size(self) -> float:
        return min(1.0, 1.5 * (1 - self.done)) if self.cliff and self.done < 1 else 1.0


@dataclass
class Carry:
    """The reward-to-go on its way back. A cell changes when the reward reaches it."""

    updates: Sequence[Update]
    cells: Sequence[State]  # the states' labels
    known: frozenset[State]  # those that had a utility before
    done: float = 0.0  # in updates
    _kept: tuple[int, Estimate, Estimate] | None = None  # `so_far`, with what it was made from

    def advance(self, seconds: float) -> None:
        each = min(CARRY_SECONDS, LONGEST_CARRY / len(self.updates))
        self.done = min(len(self.updates), self.done + seconds / each)

    @property
    def finished(self) -> bool:
        return self.done >= len(self.updates)

    @property
    def index(self) -> int:
        return min(int(self.done), len(self.updates) - 1)

    @property
    def ahead(self) -> list[State]:
        """The way that is still to go, from the cell that was updated last."""
        return [self.cells[update.state] for update in self.updates[self.index :]]

    @property
    def position(self) -> Position:
        """It rests on each cell for half of its time."""
        ahead = self.updates[self.index : self.index + 2]
        here, there = self.cells[ahead[0].state], self.cells[ahead[-1].state]
        return _between(here, there, max(0.0, 2 * (self.done - self.index) - 1))

    @property
    def reward_to_go(self) -> float:
        return float(self.updates[self.index].terms["to_go"])

    def so_far(self, estimate: Estimate) -> Estimate:
        """The estimate without the updates that the pass has yet to reach."""
        if self._kept is None or self._kept[:2] != (self.index, estimate):
            self._kept = self.index, estimate, self._undone(estimate)
        return self._kept[2]

    def _undone(self, estimate: Estimate) -> Estimate:
        utilities = dict(estimate.utilities)
        reached = self.known.union(self.cells[u.state] for u in self.updates[: self.index + 1])
        for update in reversed(self.updates[self.index + 1 :]):
            if (cell := self.cells[update.state]) in reached:
                utilities[cell] = update.before
            else:
                utilities.pop(cell, None)
        return replace(estimate, utilities=utilities)
