"""Rush hour: sweets keep coming, new kinds appear, and every question takes time.

What arrives, and when, follows from the seed alone, so a whole class can play the same run.
"""

from collections import deque
from random import Random
from typing import Literal, NamedTuple

from game.rules.levels.bench import Bench
from learning.tables.builtin import builtin_table
from learning.tables.table import Row
from learning.trees.sampling import shuffled
from learning.trees.settings import CART
from learning.trees.tree import Address

LIVES = 5
BELT = 8  # the most sweets that can wait
HANDLING, ASKING = 0.25, 0.22  # seconds for each sweet, and for each question
_FIRST_KINDS = 2
_ARRIVALS_A_KIND = 4
_NOTICE = 3  # arrivals between a new kind's sample and its first delivery


class Event(NamedTuple):
    what: Literal["right", "wrong", "spilt", "new"]
    sweet: Row


class Job(NamedTuple):
    sweet: Row
    address: Address
    right: bool
    seconds: float


class Rush:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        sweets = builtin_table("sweets")
        self.catalogue = sweets.take(shuffled(range(len(sweets)), self._random))
        self.bench = Bench(self.catalogue.take(range(_FIRST_KINDS)), CART)
        self.belt: deque[Row] = deque()
        self.job: Job | None = None
        self.worked = 0.0  # seconds on the present job
        self.lives, self.score, self.streak, self.arrivals = LIVES, 0, 0, 0
        self._until_arrival = 1.0

    @property
    def over(self) -> bool:
        return self.lives <= 0

    @property
    def bonus(self) -> int:
        """The points for a sweet, which a run without mistakes raises."""
        return min(5, 1 + self.streak // 5)

    @property
    def gap(self) -> float:
        """The seconds between arrivals. It shrinks for ever, so every run ends."""
        return 2.4 / (1 + self.arrivals / 100)

    def advance(self, seconds: float) -> list[Event]:
        """Go from one happening to the next, so that the size of a frame makes no difference."""
        events: list[Event] = []
        while not self.over:
            if not self.job and self.belt:
                self._take(self.belt.popleft())
            until_done = self.job.seconds - self.worked if self.job else float("inf")
            passed = min(seconds, until_done, self._until_arrival)
            seconds, self.worked = seconds - passed, self.worked + passed
            self._until_arrival -= passed
            if self.job and passed == until_done:
                events.append(self._judge("right" if self.job.right else "wrong", self.job.sweet))
                self.job = None
            elif self._until_arrival <= 0:
                events += self._arrive()
            else:
                break
        return events

    def _take(self, sweet: Row) -> None:
        tree = self.bench.tree
        address = tree.address_of(sweet)
        right = tree.predict(sweet) == sweet[-1]
        self.job, self.worked = Job(sweet, address, right, HANDLING + ASKING * len(address)), 0

    def _judge(self, what: Literal["right", "wrong", "spilt"], sweet: Row) -> Event:
        if what == "right":
            self.score, self.streak = self.score + self.bonus, self.streak + 1
        else:
            self.lives, self.streak = self.lives - 1, 0
        return Event(what, sweet)

    def _arrive(self) -> list[Event]:
        self.arrivals += 1
        self._until_arrival, events, rows = self.gap, [], self.catalogue.rows
        if (known := self._kinds(self.arrivals)) > len(self.bench.table):
            self.bench.restock(self.catalogue.take(range(known)))
            events.append(Event("new", rows[known - 1]))
        due = self._kinds(self.arrivals - _NOTICE)
        debut = due > self._kinds(self.arrivals - _NOTICE - 1)
        sweet = rows[due - 1 if debut else int(self._random.random() * due)]
        if len(self.belt) < BELT:
            self.belt.append(sweet)
        else:
            events.append(self._judge("spilt", sweet))
        return events

    def _kinds(self, arrivals: int) -> int:
        return min(len(self.catalogue), _FIRST_KINDS + max(0, arrivals) // _ARRIVALS_A_KIND)
