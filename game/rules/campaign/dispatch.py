"""Both kinds of learning at once: the tree chooses a sweet's dock, and the policy drives there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from game.links import Fields
from game.rules.campaign.floor import NAMES, Driven, Floor
from game.rules.campaign.sorting import Sorted, Sorting
from game.rules.campaign.task import Move, Outcome, Play, Refusal, Task
from learning.work import Work


@dataclass(frozen=True)
class Dispatched(Outcome):
    sorted: Sorted
    driven: Driven  # its first trip is to the box's dock, and its second to the jar's


class Dispatch(Task):
    unit = "move"

    def __init__(self, sorting: Sorting, floor: Floor, limit: int) -> None:
        """The two halves share a `limit` of moves, so thrift in one makes room in the other."""
        self.sorting, self.floor, self.limit = sorting, floor, limit

    def moves(self) -> Sequence[Move]:
        return [*self.sorting.moves(), *self.floor.moves()]

    def after(self, play: Play, move: Move) -> Play:
        play = self._part(move).after(play, move)
        if len(play) > self.limit:
            raise Refusal(f"The budget is {self.limit} moves in all. Save one somewhere else.")
        return play

    def plays(self) -> Iterator[Play]:
        both = product(self.sorting.plays(), self.floor.plays())
        return (a + b for a, b in both if len(a + b) <= self.limit)

    def lacking(self, play: Play) -> str:
        return self.sorting.lacking(play)

    def judging(self, play: Play) -> Work[Outcome]:
        sorted = yield from self.sorting.judging(play)
        driven = yield from self.floor.judging(play)
        assert isinstance(sorted, Sorted)
        assert isinstance(driven, Driven)
        return Dispatched(sorted.won and driven.won, sorted.size, sorted, driven)

    def describe(self, move: Move) -> str:
        return self._part(move).describe(move)

    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        assert isinstance(outcome, Dispatched)
        claim, complaint = self.sorting.remarks(play, outcome.sorted)
        way, mishap = self.floor.remarks(play, outcome.driven)
        if mishap:
            load = "box" if outcome.driven.trips[0].fault else "jar"
            mishap = f"As for the {load}'s trip: {mishap[0].lower()}{mishap[1:]}"
        if outcome.sorted.won:
            return f"{claim} {way}", mishap
        return claim, f"{complaint} {mishap}".strip()

    def lab(self, play: Play) -> tuple[str, Fields]:
        return self.sorting.lab(play)

    def _part(self, move: Move) -> Task:
        return self.floor if move.kind in NAMES else self.sorting
