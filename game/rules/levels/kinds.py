"""Starting a level of any kind."""

import json
from collections.abc import Callable

from game import links
from game.links import Fields
from game.rules.levels.level import Level
from game.rules.levels.play import MISFITS, Play
from game.rules.levels.rewards import Finale, Rewarding
from game.rules.levels.sorting import Building, Guessing, Shopping
from game.rules.levels.suppliers import Ordering
from game.rules.levels.walks import Estimating
from learning.errors import InputError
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


def moves_field(play: Play) -> Fields:
    """What a link needs, besides the level, to bring the player's moves back."""
    moves = play.moves()
    return {"moves": links.pack(json.dumps(moves, separators=(",", ":")))} if moves else {}


def take_up(play: Play, fields: Fields) -> None:
    """Make a link's moves in a new play. After an error, the play is of no use."""
    try:
        play.restore(json.loads(links.unpack(fields, "moves")))
    except MISFITS:
        raise InputError("This link's moves do not fit the level, so it starts afresh.") from None
