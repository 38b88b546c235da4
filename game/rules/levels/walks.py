"""Estimate a cell's worth from a few random walks."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from game import links
from game.links import Fields
from game.rules.levels.floors import read_cell, read_floor
from game.rules.levels.goals import Goal, Scores
from game.rules.levels.level import Level
from game.rules.levels.play import History, Play, no_par, within
from learning.errors import InputError
from learning.grids.model import Model
from learning.grids.text import world_text
from learning.grids.world import Cell, cell_name
from learning.mdp.estimate import Estimate
from learning.mdp.exact import solving
from learning.mdp.run import Run
from learning.mdp.settings import Settings
from learning.work import Work

NOTCHES = 40  # on the dial for the estimate


class Walk(NamedTuple):
    cells: list[Cell]
    reward: float
    estimate: Estimate  # LMS's, after this walk


class Estimating(Play):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        keys = level.keys
        self.world = world = read_floor(keys, walk=True)
        if world.step_reward or world.rewards or world.cliffs or world.gamma != 1:
            keys.fail("world", "must have rewards only at its exits, no cliffs, and gamma 1.")
        self.low, self.high = min(world.exits.values()), max(world.exits.values())
        if self.high - self.low < 1:
            keys.fail("world", "needs two exits whose rewards differ by at least 1.")
        self.cell = read_cell(keys, "cell", keys.get("cell"), world)
        self._count, self._seed = keys.whole("walks", 1, 12), keys.whole("seed", 0, 10**9, 0)
        self.walks: list[Walk] = []
        self.seen = 0
        self.history = History((self.low + self.high) / 2)
        self.truth = Estimate()
        self.totals = {"error": None}

    def preparing(self) -> Work[None]:
        model = Model(self.world)
        try:
            self.truth = yield from solving(model)
        except InputError as error:
            self.level.keys.fail("world", f"has a mistake. {error}")
        run = Run(model, Settings("lms", seed=self._seed, max_steps=100_000))
        while len(self.walks) < self._count:
            cells = [self.world.start]
            while run.episodes == len(self.walks):
                run.advance()
                cells.append(model.cells[run.state])
                if len(cells) % 500 == 0:
                    yield 0.0
            self.walks.append(Walk(cells, run.returns[-1], (yield from run.estimate())))
        if self.cell not in self.walks[-1].estimate.utilities:
            self.level.keys.fail("cell", f"{cell_name(self.cell)} is on no walk. Try another seed.")
        yield from super().preparing()

    @property
    def worth(self) -> float:
        return self.truth.utilities[self.cell]

    def known(self, seen: int) -> Estimate:
        """What LMS makes of the first few walks."""
        estimate = self.walks[seen - 1].estimate if seen else Estimate()
        return replace(estimate, visits={})

    def moves(self) -> list[Any]:
        return [self.seen, self.history.now] if self.seen else []

    def restore(self, moves: Any) -> None:
        seen, guess = moves
        self.seen = int(within(seen, 0, len(self.walks)))
        self.history.change(within(guess, self.low, self.high))

    def outcome(self) -> Scores:
        return {"error": abs(self.history.now - self.worth)}

    def par(self, goal: Goal) -> Work[float]:
        """The machine is LMS on the same walks, and it has to use the same dial."""
        if goal.rival != "machine":
            raise no_par(goal)
        yield 0.0
        notch = (self.high - self.low) / NOTCHES
        turns = round((self.walks[-1].estimate.utilities[self.cell] - self.low) / notch)
        return ceil(100 * abs(self.low + turns * notch - self.worth)) / 100

    def lab(self) -> tuple[str, Fields]:
        return "grid", {"map": links.pack(world_text(self.world)), "agent": "lms"}
