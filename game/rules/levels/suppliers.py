"""Explore or exploit: order crates from four suppliers, whose quality is unknown."""

from math import fsum
from random import Random

from game.links import Fields
from game.rules.levels.goals import Goal, Scores
from game.rules.levels.level import Level
from game.rules.levels.play import Play, no_par
from learning.grids.active import ActiveADP
from learning.grids.agent import Settings
from learning.grids.world import ACTIONS
from learning.trees.sampling import shuffled
from learning.work import Work

CRATE = 5  # sweets
_RIVAL_RUNS = 40
_EXPLORING = {"greedy": 0.0, "explorer": 0.25}  # the chance of a random order


class Ordering(Play):
    """Each supplier's crates are fixed in advance, so rivals meet the same luck as the player."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        keys = level.keys
        self._chances = keys.items("chances", object, "numbers", len(ACTIONS), len(ACTIONS))
        if not all(type(c) in (int, float) and 0 <= c <= 1 for c in self._chances):
            keys.fail("chances", "must each be from 0 to 1.")
        self.orders = keys.whole("orders", 4, 30)
        self._random = random = Random(keys.whole("seed", 0, 10**9, 0))
        self._crates = [
            [sum(random.random() < chance for _ in range(CRATE)) for _ in range(self.orders)]
            for chance in self._chances
        ]
        self._places = list(ACTIONS)
        self.received: list[list[int]] = [[] for _ in ACTIONS]
        """The good sweets in each crate so far, by the supplier's place on screen."""
        self.totals = {"good": CRATE * self.orders}

    @property
    def left(self) -> int:
        return self.orders - sum(map(len, self.received))

    def chance(self, place: int) -> float:
        return float(self._chances[self._places[place]])

    def order(self, place: int) -> int:
        crates = self.received[place]
        crates.append(self._crates[self._places[place]][len(crates)])
        return crates[-1]

    def restart(self) -> None:
        """The suppliers swap vans, so that the last try gives nothing away."""
        self._places = shuffled(self._places, self._random)
        self.received = [[] for _ in ACTIONS]

    def so_far(self) -> Scores:
        return {"good": sum(map(sum, self.received))}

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
        return "grid", {"world": "maze", "agent": "q"}

    def _haul(self, settings: Settings) -> int:
        agent, haul = ActiveADP(1, 0, settings, hope=CRATE), 0
        agent.begin(0, 0)
        for _ in range(self.orders):
            supplier = agent.choose(0)
            good = self._crates[supplier][agent.tries[0][supplier]]
            agent.learn(0, supplier, good, 0)
            haul += good
        return haul
