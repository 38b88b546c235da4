"""Keeping the garbage collector from freezing the page.

A full collection walks every object, which takes tenths of a second in a browser that holds a
large table or tree. So while the next one is likely to be slow, they are made rare; and while the
game holds something large, they all but stop. Large things do not need them: see `leftovers`.
"""

import gc
from time import perf_counter

from game.leftovers import holding

_SLOW = 0.03  # seconds
_OFTEN, _RARELY, _HARDLY = 10, 200, 10_000  # younger collections for each full one
_began = _forecast = 0.0


def pace_collections() -> None:
    if _watch not in gc.callbacks:
        gc.callbacks.append(_watch)


def _watch(phase: str, about: dict[str, int]) -> None:
    """A full collection goes through all that the last one did, and that those since have."""
    global _began, _forecast
    if phase == "start":
        _began = perf_counter()
    elif generation := about["generation"]:
        _forecast = perf_counter() - _began + (_forecast if generation == 1 else 0)
        pace = _OFTEN if _forecast <= _SLOW else _HARDLY if holding() else _RARELY
        gc.set_threshold(*gc.get_threshold()[:2], pace)
