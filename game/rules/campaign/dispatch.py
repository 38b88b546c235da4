"""Both kinds of learning at once: the tree chooses a sweet's dock, and the policy drives there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from game.links import Fields
from game.rules.campaign.floor import NAMES, Driven, Floor
from game.rules.campaign.sorting import Sorted, Sorting
from game.rules.campaign.task import Move, Outcome, Play, Task
from learning.work import Work


@dataclass(frozen=True)
class Dispatched(Outcome):
    sorted: Sorted
    driven: Driven  # its first trip is to the box's dock, and its second to the jar's


class Dispatch(Task):
    unit = "move"

    def __init__(self, sorting: Sorting, floor: Floor) -> None:
        self.sorting, self.floor = sorting, floor

    def moves(self) -> Sequence[Move]:
        return [*self.sorting.moves(), *self.floor.moves()]

    def after(self, play: Play, move: Move) -> Play:
        return self._part(move).after(play, move)

    def plays(self) -> Iterator[Play]:
        return (a + b for a, b in product(self.sorting.plays(), self.floor.plays()))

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
        if outcome.sorted.won:
            return f"{claim} {way}", mishap and f"Sorted right, I admit. {mishap}"
        return claim, f"{complaint} {mishap or 'The driving was fine, worse luck.'}"

    def lab(self, play: Play) -> tuple[str, Fields]:
        return self.sorting.lab(play)

    def _part(self, move: Move) -> Task:
        return self.floor if move.kind in NAMES else self.sorting
