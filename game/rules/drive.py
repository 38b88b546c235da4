"""The flight school: who can fly, how well each does, and the flight that is on screen."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from learning.applications.flight.log import NAMES, recording
from learning.applications.flight.pilots import TEACHERS, manual
from learning.applications.flight.school import (
    Clone,
    Marks,
    autopilot,
    cloning,
    examining,
    examining_tree,
)
from learning.applications.flight.simulator import HOLD, Flight, Pilot
from learning.tables.table import Row, Table
from learning.trees.tree import Tree
from learning.work import Work, part

TICKS_A_SECOND = 15  # Slower than the simulator's own clock, to give people time to react.
LEAST_TO_CLONE = 10 * TICKS_A_SECOND
LONGEST_LOG = 600 * TICKS_A_SECOND
FIRST_COURSE, LAST_COURSE = 1_000, 999_999  # after the log's courses, and before the exam's

YOU, CLONE, WHOLE, PRUNED = "you", "clone", "unpruned", "pruned"
SCRIPTED = {teacher.name.lower(): teacher for teacher in TEACHERS}
TITLES = {
    **{key: teacher.name for key, teacher in SCRIPTED.items()},
    WHOLE: "Unpruned tree",
    PRUNED: "Pruned tree",
    YOU: "You",
    CLONE: "Your clone",
}


class Puff(NamedTuple):
    """Where the drone was at a recent tick, and whether its pilot slipped there."""

    x: float
    y: float
    slip: bool


class Sortie:
    """One flight in real time. With no pilot, the player's `stick` flies it, into a log."""

    def __init__(self, course: int, pilot: Pilot | None, log: deque[Row], can_slip: bool) -> None:
        self.flight = Flight(course)
        self.readings = self.flight.readings()
        self.action = HOLD
        self.trail = deque([Puff(self.flight.x, self.flight.y, False)], maxlen=24)
        self._pilot, self._log, self._can_slip = pilot, log, can_slip
        self._due = 0.0  # of the next tick

    @property
    def place(self) -> tuple[float, float]:
        """Where to draw the drone: between its last two ticks."""
        flight, (x, y, _) = self.flight, self.trail[-1]
        share = 1 if flight.is_over else self._due
        return x + (flight.x - x) * share, y + (flight.y - y) * share

    def advance(self, seconds: float, stick: str = HOLD) -> None:
        flight = self.flight
        self._due += seconds * TICKS_A_SECOND
        while self._due >= 1 and not flight.is_over:
            self._due -= 1
            self.readings = flight.readings()
            self.action = self._pilot(self.readings) if self._pilot else stick
            if not self._pilot:
                self._log.append((*self.readings, stick))
            slip = self._can_slip and self.action != manual(self.readings)
            self.trail.append(Puff(flight.x, flight.y, slip))
            flight.step(self.action)


@dataclass
class Record:
    """The player's own gates."""

    clean: int = 0
    passed: int = 0


class School:
    def __init__(self) -> None:
        self.marks: dict[str, Marks] = {}
        self.trees: dict[str, Tree] = {}
        self.clone: Clone | None = None  # of the teachers
        self.log: deque[Row] = deque(maxlen=LONGEST_LOG)  # the player's
        self.record = Record()

    @property
    def seconds_logged(self) -> int:
        return len(self.log) // TICKS_A_SECOND

    def can_fly(self, who: str) -> bool:
        return who == YOU or who in SCRIPTED or who in self.trees

    def sortie(self, who: str, course: int) -> Sortie:
        if who in SCRIPTED:
            return Sortie(course, SCRIPTED[who].pilot(course), self.log, can_slip=True)
        pilot = None if who == YOU else autopilot(self.trees[who])
        # The player never read the teachers' manual, and so cannot go against it.
        return Sortie(course, pilot, self.log, can_slip=who not in (YOU, CLONE))

    def forget_player(self) -> None:
        self.log.clear()
        self.record = Record()

    def examining_teachers(self) -> Work[None]:
        for done, (who, teacher) in enumerate(SCRIPTED.items()):
            if who not in self.marks:
                span = done / len(SCRIPTED), (done + 1) / len(SCRIPTED)
                self.marks[who] = yield from part(examining(teacher.pilot), *span)

    def cloning_teachers(self) -> Work[None]:
        """Log the teachers, grow and prune a tree, and give everyone the same exam."""
        yield from part(self.examining_teachers(), 0, 0.05)
        log = yield from part(recording(), 0.05, 0.15)
        clone = yield from part(cloning(log), 0.15, 0.88)
        whole = yield from part(examining_tree(clone.whole), 0.88, 0.95)
        pruned = yield from part(examining_tree(clone.pruned), 0.95, 1)
        self.clone = clone
        self.trees |= {WHOLE: clone.whole, PRUNED: clone.pruned}
        self.marks |= {WHOLE: whole, PRUNED: pruned}

    def cloning_player(self) -> Work[None]:
        clone = yield from part(cloning(Table.from_rows(self.log, NAMES)), 0, 0.4)
        self.marks[CLONE] = yield from part(examining_tree(clone.pruned), 0.4, 1)
        self.trees[CLONE] = clone.pruned
