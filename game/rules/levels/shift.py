"""A shift: deliveries one after another. The first is slow enough to follow; then they speed up."""

from collections.abc import Sequence
from itertools import accumulate

from learning.tables.table import Table
from learning.trees.tree import Address, Tree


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
    """Each delivery goes down the tree, and then to the shelf that the tree names."""

    def __init__(self, tree: Tree, deliveries: Table) -> None:
        self.tree, self.deliveries = tree, deliveries
        self.predictions = tree.predict_table(deliveries)
        self.pace = Pace.quickening(len(deliveries), 2.4, 6.5)

    def moment(self) -> tuple[int, Address, float]:
        """The delivery that is under way, where it will end, and how many cards it has passed."""
        number = min(self.pace.done, len(self.deliveries) - 1)
        address = self.tree.address_of(self.deliveries.rows[number])
        return (
            number,
            address,
            min(len(address), max(0, self.pace.share * (len(address) + 1) - 0.5)),
        )
