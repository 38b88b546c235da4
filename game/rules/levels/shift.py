"""A shift: deliveries one after another. The first is slow enough to follow; then they speed up."""

from collections.abc import Sequence
from itertools import accumulate

from game.rules.board import Board, warehouse_board
from game.rules.delivery import Journey, Step, plan_journey
from learning.tables.table import Table
from learning.trees.tree import Tree

_SMALL_FLOOR = """
    #.S.S#
    ......
    .....S
    ..R...
    .....S
    D...##
"""


class Pace:
    """Which of several turns is under way, and how far it has come."""

    def __init__(self, lengths: Sequence[float]) -> None:
        self.lengths, self._ends = lengths, list(accumulate(lengths))
        self._elapsed = 0.0

    @classmethod
    def quickening(cls, count: int, first: float, rest: float) -> "Pace":
        """The first turn takes `first` seconds, and all the others together at most `rest`."""
        weights = [0.12 + 0.6**n for n in range(1, count)]
        unit = min(first, rest / (sum(weights) or 1))
        return cls([first, *(weight * unit for weight in weights)])

    @property
    def done(self) -> int:
        return sum(end <= self._elapsed for end in self._ends)

    @property
    def over(self) -> bool:
        return self._elapsed >= self._ends[-1]

    @property
    def share(self) -> float:
        if self.over:
            return 1
        turn = self.done
        return max(0, 1 - (self._ends[turn] - self._elapsed) / self.lengths[turn])

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds

    def skip(self) -> None:
        self._elapsed = self._ends[-1]


class Shift:
    """The robot shelves each delivery where the tree says."""

    def __init__(self, tree: Tree, deliveries: Table) -> None:
        self.tree, self.deliveries = tree, deliveries
        self.board = Board(_SMALL_FLOOR)
        if len(tree.classes) > len(self.board.shelves):
            self.board = warehouse_board()
        self.shelves = dict(zip(tree.classes, self.board.shelves, strict=False))
        self.predictions = tree.predict_table(deliveries)
        self._journeys: dict[int, Journey] = {}
        self.pace = Pace.quickening(len(deliveries), 2.4, 6.5)

    def journey(self, number: int) -> Journey:
        """Planned when it is first shown. After a skip, the robot sets off from its start."""
        if number not in self._journeys:
            last = self._journeys.get(number - 1)
            at, row = (
                last.steps[-1].route[-1] if last else self.board.start,
                self.deliveries.rows[number],
            )
            self._journeys[number] = plan_journey(self.board, self.shelves, self.tree, at, row[:-1])
        return self._journeys[number]

    def moment(self) -> tuple[int, Step, float]:
        """The delivery that is under way, its step, and the share of that step that is done."""
        number = min(self.pace.done, len(self.deliveries) - 1)
        steps = self.journey(number).steps
        seconds = self.pace.share * sum(step.seconds for step in steps)
        for step in steps:
            if seconds < step.seconds:
                return number, step, seconds / step.seconds
            seconds -= step.seconds
        return number, steps[-1], 1
