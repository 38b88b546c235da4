"""The Warehouse: sweets queue at the dock, and the robot shelves them one at a time."""

from collections import Counter, deque
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.rules.board import Board, Cell
from game.rules.delivery import Journey, Step, plan_journey
from game.rules.robot_tree import robot_tree
from learning.tables.builtin import builtin_table
from learning.tables.table import Row, Value


class Sweet(NamedTuple):
    features: Row
    name: Value  # None for one that the player made up


class Warehouse:
    def __init__(self, board: Board, seed: int, log: Callable[[str], None]) -> None:
        self.board, self.sweets, self.tree = board, builtin_table("sweets"), robot_tree()
        self.catalogue: dict[Value, Row] = {row[-1]: row[:-1] for row in self.sweets.rows}
        self.shelves: dict[Value, Cell] = dict(zip(self.catalogue, board.shelves, strict=True))
        self.stock: Counter[Value] = Counter()
        self.wrong = 0
        self.queue: deque[Sweet] = deque()
        self.robot = board.start
        self.sweet: Sweet | None = None
        """The one being delivered, or else the last."""
        self.journey: Journey | None = None
        self._steps: deque[Step] = deque()
        self._elapsed = 0.0
        self._random, self._log = Random(seed), log

    @property
    def step(self) -> Step | None:
        return self._steps[0] if self._steps else None

    @property
    def share(self) -> float:
        """How much of the present step is done."""
        return self._elapsed / self._steps[0].seconds if self._steps else 1

    @property
    def shelved(self) -> int:
        return self.stock.total()

    def order(self, features: Row | None = None) -> None:
        """Queue a sweet with these features, or a random one from the catalogue."""
        features = tuple(features or self._random.choice(self.sweets.rows)[:-1])
        names = (name for name, known in self.catalogue.items() if known == features)
        self.queue.append(Sweet(features, next(names, None)))
        if not self._steps:
            self._unload()

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while self._steps and self._elapsed >= self._steps[0].seconds:
            done = self._steps.popleft()
            self._elapsed -= done.seconds
            self.robot = done.route[-1]
            assert self.sweet
            assert self.journey
            if self._steps and self._steps[0].phase == "name":
                self._log(f"Recognised: {self.journey.prediction}")
            elif not self._steps:
                self.stock[self.journey.prediction] += 1
                self.wrong += self.sweet.name not in (None, self.journey.prediction)
                if self.queue:
                    self._unload()
        if not self._steps:
            self._elapsed = 0

    def skip(self) -> None:
        """Finish the present delivery at once."""
        self.advance(sum(step.seconds for step in self._steps) - self._elapsed + 1e-9)

    def _unload(self) -> None:
        self.sweet = sweet = self.queue.popleft()
        self._log(f"Delivered: {'Mystery sweet' if sweet.name is None else sweet.name}")
        self.journey = plan_journey(self.board, self.shelves, self.tree, self.robot, sweet.features)
        self._steps = deque(self.journey.steps)
