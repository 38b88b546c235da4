"""Keeping the garbage collector from freezing the page.

A full collection walks every object, which takes tenths of a second in a browser that holds a
large tree. So once one has been slow, they are made rare, until one is quick again.
"""

import gc
from time import perf_counter

_SLOW = 0.02  # seconds
_OFTEN, _RARELY = 10, 200  # younger collections for each full one
_began = 0.0


def pace_collections() -> None:
    if _watch not in gc.callbacks:
        gc.callbacks.append(_watch)


def _watch(phase: str, about: dict[str, int]) -> None:
    global _began
    if phase == "start":
        _began = perf_counter()
    elif about["generation"] == 2:
        slow = perf_counter() - _began > _SLOW
        gc.set_threshold(*gc.get_threshold()[:2], _RARELY if slow else _OFTEN)
