"""Explore or exploit: order crates from four suppliers, whose quality is unknown."""

from math import fsum
from random import Random
from typing import Any

from game.links import Fields
from game.rules.levels.goals import Goal, Scores
from game.rules.levels.level import Level
from game.rules.levels.play import Play, no_par, within
from learning.mdp.agents.active_adp import ActiveADP
from learning.mdp.settings import Settings
from learning.trees.sampling import shuffled
from learning.work import Work

CRATE = 5  # sweets
VANS = range(4)
_RIVAL_RUNS = 40
_EXPLORING = {"greedy": 0.0, "explorer": 0.25}  # the chance of a random order


class Ordering(Play):
    """Each supplier's crates are fixed in advance, so rivals meet the same luck as the player."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        keys = level.keys
        self._chances = keys.items("chances", object, "numbers", len(VANS), len(VANS))
        if not all(type(c) in (int, float) and 0 <= c <= 1 for c in self._chances):
            keys.fail("chances", "must each be from 0 to 1.")
        self.orders = keys.whole("orders", 4, 30)
        self._seed = keys.whole("seed", 0, 10**9, 0)
        random = Random(self._seed)
        self._crates = [
            [sum(random.random() < chance for _ in range(CRATE)) for _ in range(self.orders)]
            for chance in self._chances
        ]
        self._places, self._tries = list(VANS), 0
        self.placed: list[int] = []
        """The orders so far, each as its supplier's place on screen."""
        self.totals = {"good": CRATE * self.orders}

    @property
    def left(self) -> int:
        return self.orders - len(self.placed)

    def chance(self, place: int) -> float:
        return float(self._chances[self._places[place]])

    def received(self, place: int) -> list[int]:
        """The good sweets in each crate that a supplier has sent."""
        return self._crates[self._places[place]][: self.placed.count(place)]

    def order(self, place: int) -> int:
        self.placed.append(place)
        return self.received(place)[-1]

    def restart(self) -> None:
        """The suppliers swap vans, so that the last try gives nothing away."""
        self._deal(self._tries + 1)

    def moves(self) -> list[Any]:
        return [self._tries, *self.placed] if self._tries or self.placed else []

    def restore(self, moves: Any) -> None:
        tries, *placed = moves
        self._deal(int(within(tries, 0, 10**9)))
        self.placed = [int(within(place, 0, len(VANS) - 1)) for place in placed[: self.orders]]

    def outcome(self) -> Scores:
        return self.so_far()

    def so_far(self) -> Scores:
        return {"good": sum(sum(self.received(place)) for place in VANS)}

    def par(self, goal: Goal) -> Work[float]:
        """The best knows the suppliers. The robots are the Grid Lab's, in a world of one cell."""
        if goal.rival == "best":
            return max(map(sum, self._crates))
        if goal.rival not in _EXPLORING:
            raise no_par(goal)
        hauls = []
        for seed in range(_RIVAL_RUNS):
            hauls.append(
                self._haul(Settings("active-adp", epsilon=_EXPLORING[goal.rival], seed=seed))
            )
            yield seed / _RIVAL_RUNS
        return fsum(hauls) / len(hauls)

    def lab(self) -> tuple[str, Fields]:
        return "grid", {"race": "explore"}

    def _deal(self, tries: int) -> None:
        self._tries, self.placed = tries, []
        self._places = shuffled(VANS, Random(self._seed + tries)) if tries else list(VANS)

    def _haul(self, settings: Settings) -> int:
        agent, haul = ActiveADP([len(VANS)], 0, settings, hope=CRATE), 0
        agent.begin(0, 0)
        for _ in range(self.orders):
            supplier = agent.choose(0)
            good = self._crates[supplier][agent.tries[0][supplier]]
            agent.learn(0, supplier, good, 0)
            haul += good
        return haul
