"""The flight school: who can fly, how well each does, and the flight that is on screen."""

from collections import deque
from typing import Any, NamedTuple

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
from learning.applications.flight.simulator import ACTIONS, HOLD, Flight, Pilot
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
    """One flight in real time. With no pilot, the player's `stick` flies it, and `log` is told."""

    def __init__(self, course: int, pilot: Pilot | None, log: "Log", can_slip: bool) -> None:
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
        self._due += seconds * TICKS_A_SECOND
        ticks, self._due = divmod(self._due, 1)
        self._step([stick] * int(ticks))

    def skip_to(self, tick: int) -> None:
        """Fly the start of the course at once. The player's own moves come from the log."""
        moves = [HOLD] * tick if self._pilot else self._log.resume(self.flight.seed)
        self._step(moves)
        self._due = 0.999  # so that the drone is drawn where it is

    def _step(self, sticks: list[str]) -> None:
        flight = self.flight
        for stick in sticks:
            if flight.is_over:
                break
            self.readings = flight.readings()
            self.action = self._pilot(self.readings) if self._pilot else stick
            if not self._pilot:
                self._log.add(flight, stick)
            slip = self._can_slip and self.action != manual(self.readings)
            self.trail.append(Puff(flight.x, flight.y, slip))
            flight.step(self.action)


class Log:
    """The player's latest flights. A flight follows from its course and moves, so only those are
    stored, with a letter for each move."""

    def __init__(self) -> None:
        self._flights: list[tuple[Flight, list[Row]]] = []

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self._flights)

    @property
    def rows(self) -> list[Row]:
        """The instruments at each tick, and the move that was made."""
        return [row for _, rows in self._flights for row in rows]

    @property
    def clean_share(self) -> float | None:
        """Of the gates that have been passed, if any have."""
        passed = sum(flight.passed for flight, _ in self._flights)
        return sum(flight.clean for flight, _ in self._flights) / passed if passed else None

    def add(self, flight: Flight, move: str) -> None:
        """Note the move that is about to be made."""
        if not self._flights or self._flights[-1][0] is not flight:
            while len(self) > LONGEST_LOG:
                del self._flights[0]
            self._flights.append((flight, []))
        self._flights[-1][1].append((*flight.readings(), move))

    def resume(self, course: int) -> list[str]:
        """Take out the last flight if it was on this course, and give its moves to fly again."""
        if self._flights and self._flights[-1][0].seed == course:
            return [str(row[-1]) for row in self._flights.pop()[1]]
        return []

    def record(self) -> dict[str, Any]:
        flights = [(f.seed, "".join(str(row[-1])[0] for row in rows)) for f, rows in self._flights]
        return {"flights": flights}

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Log":
        log, moves = Log(), {action[0]: action for action in ACTIONS}
        for course, letters in record["flights"]:
            flight = Flight(int(course))
            for letter in letters:
                log.add(flight, moves[letter])
                flight.step(moves[letter])
        return log


class School:
    def __init__(self) -> None:
        self.marks: dict[str, Marks] = {}
        self.trees: dict[str, Tree] = {}
        self.clone: Clone | None = None  # of the teachers
        self.log = Log()  # the player's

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
        clone = yield from part(cloning(Table.from_rows(self.log.rows, NAMES)), 0, 0.4)
        self.marks[CLONE] = yield from part(examining_tree(clone.pruned), 0.4, 1)
        self.trees[CLONE] = clone.pruned
