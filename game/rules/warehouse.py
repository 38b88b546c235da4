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
        self.drawn = 0
        """How many sweets have been ordered at random."""
        self.made: list[tuple[int, Row]] = []
        """Those that the player made, each with how many had been drawn before it."""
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
        self.queue.append(self._next_sweet(features))
        if not self._steps:
            self._unload()

    def restore(self, drawn: int, made: list[tuple[int, Row]]) -> None:
        """Shelve all these orders at once, and in silence."""
        orders: list[tuple[float, Row | None]] = [(n + 0.5, None) for n in range(drawn)]
        orders = sorted([*orders, *made], key=lambda order: order[0])
        sweets = [self._next_sweet(features) for _, features in orders]
        for sweet, count in Counter(sweets).items():
            self._shelve(sweet, count)
        if sweets:
            self.sweet = sweets[-1]
            self.journey = self._plan(self.sweet)
            self.robot = self.journey.steps[-1].route[-1]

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
                self._shelve(self.sweet)
                if self.queue:
                    self._unload()
        if not self._steps:
            self._elapsed = 0

    def skip(self) -> None:
        """Finish the present delivery at once."""
        self.advance(sum(step.seconds for step in self._steps) - self._elapsed + 1e-9)

    def _next_sweet(self, features: Row | None) -> Sweet:
        if features is None:
            self.drawn += 1
            row = self._random.choice(self.sweets.rows)
            return Sweet(row[:-1], row[-1])
        self.made.append((self.drawn, features := tuple(features)))
        names = (name for name, known in self.catalogue.items() if known == features)
        return Sweet(features, next(names, None))

    def _shelve(self, sweet: Sweet, count: int = 1) -> None:
        shelf = self.tree.predict(sweet.features)
        self.stock[shelf] += count
        self.wrong += count * (sweet.name not in (None, shelf))

    def _plan(self, sweet: Sweet) -> Journey:
        return plan_journey(self.board, self.shelves, self.tree, self.robot, sweet.features)

    def _unload(self) -> None:
        self.sweet = sweet = self.queue.popleft()
        self._log(f"Delivered: {'Mystery sweet' if sweet.name is None else sweet.name}")
        self.journey = self._plan(sweet)
        self._steps = deque(self.journey.steps)
