"""Set the rewards; the robot learns from them by Q-learning, and then works a shift of trips."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from game import links
from game.links import Fields
from game.rules.levels.floors import read_cells, read_floor, trip
from game.rules.levels.goals import Goal, Scores
from game.rules.levels.level import Keys, Level
from game.rules.levels.play import History, Play, no_par, within
from game.rules.levels.sorting import Building
from learning.grids.model import Model
from learning.grids.text import world_text
from learning.grids.world import Cell, World
from learning.mdp.estimate import Estimate
from learning.mdp.exact import solving
from learning.mdp.model import Action, State
from learning.mdp.run import Run
from learning.mdp.settings import Settings
from learning.work import Work, finish, part

SNAPSHOTS = 8
_PRACTICE_STEPS = 100
_SCANNING_COSTS = (0.001, 0.15, 0.3, 0.6)  # of a step in a scanner, where any other costs 1


class Dial(NamedTuple):
    name: str
    pays: str  # step, spills, scanners or dock
    span: tuple[float, float, float]


class Trip(NamedTuple):
    cells: list[Cell]
    fault: str  # empty if the trip was as ordered
    arrived: bool


class Practice(NamedTuple):
    """What came of one setting of the dials."""

    world: World
    beliefs: list[Estimate]  # as practice went on
    trips: list[Trip]


class Rewarding(Play):
    def __init__(self, level: Level, trips: int | None = None) -> None:
        super().__init__(level)
        keys = level.keys
        self._floor = floor = read_floor(keys, walk=False)
        self.dock = max(floor.exits, key=floor.exits.__getitem__)
        self.spills = read_cells(keys, "spills", floor)
        self.scanners = read_cells(keys, "scanners", floor)
        self._seed = keys.whole("seed", 0, 10**9, 0)
        self.episodes = keys.whole("episodes", SNAPSHOTS, 5000, 800)
        self._trips = trips or keys.whole("trips", 1, 20, 10)
        self._patience = 3 * (floor.columns + floor.rows)
        dials = [self._dial(section) for section in keys.sections("dials", 1, 4)]
        self.dials = [dial for dial, _ in dials]
        self.history = History(tuple(start for _, start in dials))
        self.totals = {"delivered": self._trips, "clean": self._trips, "steps": None}
        wishes = ["with clean wheels"] * bool(self.spills) + ["with a scan"] * bool(self.scanners)
        self.words["properly"] = ", ".join(wishes) or "at the dock"
        self.words["briefly"] = "scanned" if self.scanners else "clean"

    def turn(self, number: int, value: float) -> None:
        values = self.history.now
        self.history.change((*values[:number], value, *values[number + 1 :]), gesture=number)

    def moves(self) -> list[Any]:
        return [] if self.history.now == self.history.first else list(self.history.now)

    def restore(self, moves: Any) -> None:
        if moves:
            pairs = zip(moves, self.dials, strict=True)
            self.history.change(tuple(within(value, *dial.span[:2]) for value, dial in pairs))

    def world(self) -> World:
        """A spill's or a scanner's reward comes on top of the step's."""
        floor = self._floor
        pay = dict(zip((dial.pays for dial in self.dials), self.history.now, strict=True))
        step, rewards = pay.get("step", floor.step_reward), dict(floor.rewards)
        for name, cells in (("spills", self.spills), ("scanners", self.scanners)):
            if name in pay:
                rewards |= dict.fromkeys(cells, round(step + pay[name], 9))
        exits = {**floor.exits, self.dock: pay.get("dock", floor.exits[self.dock])}
        return replace(floor, step_reward=step, rewards=rewards, exits=exits)

    def training(self) -> Work[Practice]:
        model = Model(self.world())
        settings = Settings("q", "optimism", seed=self._seed, max_steps=_PRACTICE_STEPS)
        run, beliefs = Run(model, settings), []
        for n in range(1, SNAPSHOTS + 1):
            more = max(1, round(self.episodes * (n / SNAPSHOTS) ** 3) - run.episodes)
            yield from part(run.train(more), (n - 1) / SNAPSHOTS, n / SNAPSHOTS)
            estimate = yield from part(run.estimate(), n / SNAPSHOTS, n / SNAPSHOTS)
            beliefs.append(replace(estimate, visits={}))
        return Practice(model.world, beliefs, self._work(model, beliefs[-1].policy))

    def score(self, trips: Sequence[Trip]) -> Scores:
        return {
            "delivered": sum(t.arrived for t in trips),
            "clean": sum(not t.fault for t in trips),
            "steps": sum(len(t.cells) - 1 for t in trips) / len(trips),
        }

    def outcome(self) -> Scores:
        return self.score(finish(self.training()).trips)

    def par(self, goal: Goal) -> Work[float]:
        """The best is a robot that knows the map, and wants just what the order asks for."""
        if goal.rival != "best":
            raise no_par(goal)
        floor, tried = self._floor, []
        exits = dict.fromkeys(floor.exits, -1000.0) | {self.dock: 1000.0}
        # Only a discount draws it to the scanners, and too large a one draws it the long way round.
        for cost in _SCANNING_COSTS if self.scanners else (1,):
            rewards = dict.fromkeys(self.scanners, -cost) | dict.fromkeys(self.spills, -100.0)
            ideal = replace(floor, step_reward=-1, rewards=rewards, exits=exits, gamma=0.9999)
            model = Model(ideal)
            policy = (yield from solving(model)).policy
            tried.append(self.score(self._work(model, policy)))
        return max(tried, key=lambda scores: (scores["clean"], -scores["steps"]))[goal.measure]

    def lab(self) -> tuple[str, Fields]:
        return "grid", {"map": links.pack(world_text(self.world())), "agent": "q"}

    def _work(self, model: Model, policy: Mapping[State, Action]) -> list[Trip]:
        """Each trip has its own dice, so that two policies meet the same slips."""
        dice = [Random(1000 * self._seed + n) for n in range(self._trips)]
        routes = [trip(model, policy, die, self._patience) for die in dice]
        return [Trip(cells, self._fault(cells), cells[-1] == self.dock) for cells in routes]

    def _fault(self, cells: list[Cell]) -> str:
        if cells[-1] != self.dock:
            return "gave up" if cells[-1] in self._floor.exits else "no delivery"
        if any(cell in self.spills for cell in cells):
            return "sticky"
        return "not scanned" if self.scanners and not {*cells} & {*self.scanners} else ""

    def _dial(self, keys: Keys) -> tuple[Dial, float]:
        keys.allow(("name", "pays", "low", "high", "notch", "start"))
        pays = keys.choice("pays", ("step", "spills", "scanners", "dock"))
        if not {"spills": self.spills, "scanners": self.scanners}.get(pays, True):
            keys.fail("pays", f"is {pays}, but the level lists none.")
        low = keys.number("low", -1000, 999)
        high = keys.number("high", low + 0.001, 1000)
        span = low, high, keys.number("notch", 0.00001, high - low, (high - low) / 20)
        start = keys.number("start", low, high, min(max(0, low), high))
        return Dial(keys.text("name", longest=30), pays, span), start


class Finale(Play):
    """The player's tree names each sweet, and the robot that they trained carries it."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.sorting = Building(replace(level, goals=()))
        self.driving = Rewarding(level, len(self.sorting.deliveries))
        self.totals = self.sorting.totals | self.driving.totals
        self.totals["perfect"] = len(self.sorting.deliveries)
        self.words = self.sorting.words | self.driving.words

    def preparing(self) -> Work[None]:
        yield from self.sorting.preparing()
        yield from super().preparing()

    def par(self, goal: Goal) -> Work[float]:
        for half in (self.sorting, self.driving):
            if goal.measure in half.totals:
                return (yield from half.par(goal))
        raise no_par(goal)

    def moves(self) -> list[Any]:
        halves = [self.sorting.moves(), self.driving.moves()]
        return halves if any(halves) else []

    def restore(self, moves: Any) -> None:
        for half, own in zip((self.sorting, self.driving), moves, strict=True):
            half.restore(own)

    def outcome(self) -> Scores:
        return self.score(finish(self.driving.training()).trips)

    def so_far(self) -> Scores:
        return self.sorting.so_far()

    def score(self, trips: Sequence[Trip]) -> Scores:
        tree = self.sorting.cards.tree
        orders = zip(self.sorting.deliveries.rows, trips, strict=True)
        perfect = sum(tree.predict(row) == row[-1] and not trip.fault for row, trip in orders)
        return {**self.sorting.score(tree), **self.driving.score(trips), "perfect": perfect}

    def lab(self) -> tuple[str, Fields]:
        return self.sorting.lab()
