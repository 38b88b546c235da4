"""Three robots learn from two examples each, and a sweet goes where most of them send it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product

from game.links import Fields
from game.rules.campaign.cart import Reading, Rows, size_of
from game.rules.campaign.sorting import Sorted, Sorting
from game.rules.campaign.sweets import Order, Sweet
from game.rules.campaign.task import Move, Outcome, Play, chosen, subsets, toggled, tree_lab
from game.rules.campaign.words import wanted
from learning.work import Work

ROBOTS = {"x": "Pip", "y": "Pop", "z": "Pat"}  # by the letter of the move that shows one a sweet
EACH = 2


class Voting(Sorting):
    def __init__(
        self,
        order: Order,
        sensors: Sequence[str],
        counter: Sequence[Sweet],
        later: Sequence[Sweet] = (),
    ) -> None:
        super().__init__(order, sensors, counter, EACH * len(ROBOTS), later=later)
        self._readings = cache(self._all_readings)

    def moves(self) -> Sequence[Move]:
        return [Move(robot, n) for robot in ROBOTS for n in range(len(self.counter))]

    def after(self, play: Play, move: Move) -> Play:
        full = f"{ROBOTS[move.kind]}'s head holds only {EACH} examples. Take one back first."
        return toggled(play, move, EACH, full)

    def plays(self) -> Iterator[Play]:
        """The robots are alike, so plays that only swap them count as one."""
        hands = [*subsets(range(len(self.counter)), 1, EACH)]
        for deal in combinations_with_replacement(hands, len(ROBOTS)):
            yield tuple(Move(k, n) for k, hand in zip(ROBOTS, deal, strict=True) for n in hand)

    def lacking(self, play: Play) -> str:
        idle = [name for robot, name in ROBOTS.items() if not chosen(play, robot)]
        return f"{idle[0]} has seen nothing yet, and all three must vote." if idle else ""

    def judging(self, play: Play) -> Work[Outcome]:
        """The readings are the three whose vote does worst."""
        options = [self._readings(chosen(play, robot)) for robot in ROBOTS]
        worst = max(product(*options), key=lambda three: _outvoted(three).bit_count())
        roots, mistakes = tuple(reading.root for reading in worst), _outvoted(worst)
        yield 1.0
        return Sorted(not mistakes, sum(map(size_of, roots)), roots, self.sensors, mistakes)

    def describe(self, move: Move) -> str:
        return f"show {ROBOTS[move.kind]} the {self.counter[move.number]}"

    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        assert isinstance(outcome, Sorted)
        views = zip(ROBOTS.values(), outcome.roots, strict=True)
        claim = " ".join(f"{name} votes for {wanted(root, self.delivery)}." for name, root in views)
        return claim, self._complaint(outcome)

    def lab(self, play: Play) -> tuple[str, Fields]:
        """All the examples that the three were shown, for one tree to learn from."""
        table = self.learner(self.sensors).table.take(move.number for move in play)
        return tree_lab(table, "the three robots' examples")

    def _all_readings(self, rows: Rows) -> list[Reading]:
        learner = self.learner(self.sensors)
        found: dict[int, Reading] = {}
        for root in learner.readings(rows):
            mistakes = learner.mistakes(root)
            found.setdefault(mistakes, Reading(root, mistakes))
        return [*found.values()]


def _outvoted(three: Sequence[Reading]) -> int:
    """The sweets about which at least two of three are wrong."""
    a, b, c = (reading.mistakes for reading in three)
    return a & b | a & c | b & c
