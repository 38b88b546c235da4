"""How far the learning or the solving has come. With the setup, this decides all that is shown."""

import json
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from game.links import Fields, LinkPartError, pack, unpack, whole
from learning.mdp.run import MAX_EPISODES
from learning.mdp.settings import MAX_STEPS

EVALUATE, IMPROVE = "evaluate", "improve"
MAX_SWEEPS = 10_000

Steered: TypeAlias = Mapping[tuple[int, int], str]  # the player's actions, by episode and step
Move: TypeAlias = int | str  # of a solver: so many sweeps, EVALUATE or IMPROVE


class Progress(NamedTuple):
    episodes: int = 0  # that are finished
    steps: int = 0  # into the next one
    steered: Steered = {}  # noqa: RUF012  (it is never changed)
    moves: tuple[Move, ...] = ()


START = Progress()


def progress_fields(progress: Progress) -> dict[str, str]:
    steered = [[*when, action] for when, action in progress.steered.items()]
    fields = {
        "episodes": str(progress.episodes or ""),
        "steps": str(progress.steps or ""),
        "steered": pack(json.dumps(steered)) if steered else "",
        "sweeps": ",".join(map(str, progress.moves)),
    }
    return {name: text for name, text in fields.items() if text}


def read_progress(fields: Fields) -> Progress:
    episodes = whole(fields, "episodes", 0, 0, MAX_EPISODES)
    steps = whole(fields, "steps", 0, 0, MAX_STEPS)
    return Progress(episodes, steps, _read_steered(fields), _read_moves(fields))


def _read_steered(fields: Fields) -> Steered:
    if "steered" not in fields:
        return {}
    text = unpack(fields, "steered")
    try:
        return {(int(episode), int(step)): str(way) for episode, step, way in json.loads(text)}
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise LinkPartError("This link's 'steered' is damaged.", "steered") from None


def _read_moves(fields: Fields) -> tuple[Move, ...]:
    words = fields["sweeps"].lower().split(",") if "sweeps" in fields else []
    moves = [
        word if word in (EVALUATE, IMPROVE) else whole({"sweeps": word}, "sweeps", 0, 0, MAX_SWEEPS)
        for word in words
    ]
    return tuple(filter(None, moves))
