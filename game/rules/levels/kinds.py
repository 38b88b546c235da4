"""Starting a level of any kind."""

from collections.abc import Callable

from game.rules.levels.level import Level
from game.rules.levels.play import Play
from game.rules.levels.rewards import Finale, Rewarding
from game.rules.levels.sorting import Building, Guessing, Shopping
from game.rules.levels.suppliers import Ordering
from game.rules.levels.walks import Estimating
from learning.work import Work

_PLAYS: dict[str, Callable[[Level], Play]] = {
    "tree": Building,
    "guess": Guessing,
    "shop": Shopping,
    "walks": Estimating,
    "rewards": Rewarding,
    "suppliers": Ordering,
    "finale": Finale,
}


def starting(level: Level) -> Work[Play]:
    """Check the rest of the level's file, and work out its pars."""
    play = _PLAYS[level.kind](level)
    yield 0.0
    yield from play.preparing()
    return play
