"""Rush hour: sweets keep coming, new kinds appear, and the tree must stay shallow.

Every question takes time, and a sweet that is asked too many melts.

What arrives, and when, follows from the seed alone, so a whole class can play the same run.
"""

from collections import deque
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from game.rules.levels.card_tree import CardTree
from game.rules.levels.play import within
from learning.tables.builtin import builtin_table
from learning.tables.table import Row
from learning.trees.sampling import shuffled
from learning.trees.settings import CART
from learning.trees.tree import Address

LIVES = 5
BELT = 8  # the most sweets that can wait
HANDLING, ASKING = 0.25, 0.22  # seconds for each sweet, and for each question
_BEST_BONUS = 5
_MOST_ARRIVALS = 2_000  # by then they come far faster than any tree could sort them
_FIRST_KINDS = 2
_ARRIVALS_A_KIND = 4
_NOTICE = 3  # arrivals between a new kind's sample and its first delivery


Outcome: TypeAlias = Literal["right", "wrong", "melted", "spilt"]


class Event(NamedTuple):
    what: Outcome | Literal["new"]
    sweet: Row


class Job(NamedTuple):
    sweet: Row
    address: Address
    outcome: Outcome
    seconds: float


class Rush:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        sweets = builtin_table("sweets")
        self.catalogue = sweets.take(shuffled(range(len(sweets)), self._random))
        self.cards = CardTree(self.catalogue.take(range(_FIRST_KINDS)), CART)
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
        return min(_BEST_BONUS, 1 + self.streak // 5)

    @property
    def gap(self) -> float:
        """The seconds between arrivals. It shrinks for ever, so every run ends."""
        return 2.4 / (1 + self.arrivals / 100)

    @property
    def limit(self) -> int:
        """The most questions that a sweet can stand: one more than perfect halving would need."""
        return (len(self.cards.table) - 1).bit_length() + 1

    @property
    def too_deep(self) -> int:
        """How many kinds would melt."""
        trays = ((a, node) for a, node in self.cards.tree.walk() if node.is_leaf)
        return sum(node.size for address, node in trays if len(address) > self.limit)

    def state(self) -> list[Any]:
        """The run as JSON. The sweet in hand goes back to the front of the belt."""
        waiting = [self.job.sweet] if self.job else []
        belt = [self.catalogue.rows.index(sweet) for sweet in (*waiting, *self.belt)]
        return [self.arrivals, self.lives, self.score, self.streak, belt, self.cards.moves()]

    def restore(self, state: Any) -> None:
        """Take up a `state` in a new run. An error means that it is no run's."""
        arrivals, lives, score, streak, belt, moves = state
        for _ in range(int(within(arrivals, 0, _MOST_ARRIVALS))):
            self._arrive()
        self.lives, self.streak = int(within(lives, 0, LIVES)), int(within(streak, 0, arrivals))
        self.score = int(within(score, 0, _BEST_BONUS * arrivals))
        rows = self.cards.table.rows
        self.belt = deque(rows[int(within(n, 0, len(rows) - 1))] for n in belt[: BELT + 1])
        self.cards.restore(moves)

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
                events.append(self._judge(self.job.outcome, self.job.sweet))
                self.job = None
            elif self._until_arrival <= 0:
                events += self._arrive()
            else:
                break
        return events

    def _take(self, sweet: Row) -> None:
        tree = self.cards.tree
        address = tree.address_of(sweet)
        outcome: Outcome = "right" if tree.predict(sweet) == sweet[-1] else "wrong"
        outcome = "melted" if len(address) > self.limit else outcome
        self.job, self.worked = Job(sweet, address, outcome, HANDLING + ASKING * len(address)), 0

    def _judge(self, what: Outcome, sweet: Row) -> Event:
        if what == "right":
            self.score, self.streak = self.score + self.bonus, self.streak + 1
        else:
            self.lives, self.streak = self.lives - 1, 0
        return Event(what, sweet)

    def _arrive(self) -> list[Event]:
        self.arrivals += 1
        self._until_arrival, events, rows = self.gap, [], self.catalogue.rows
        if (known := self._kinds(self.arrivals)) > len(self.cards.table):
            self.cards.restock(self.catalogue.take(range(known)))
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
