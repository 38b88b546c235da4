"""Freeing large things a little at a time. At once, 90,000 nodes take a tenth of a second."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter
from weakref import finalize

LARGE = 5_000  # parts; anything smaller may as well go at once

_clearances: deque[Iterator[object]] = deque()


def leave(owner: object, clearance: Iterator[object]) -> None:
    """Once `owner` is gone, run a generator that holds its parts, and lets go of them in slices."""
    finalize(owner, _clearances.append, clearance).atexit = False


def clear_some(until: float) -> bool:
    """Work until `perf_counter` passes this time. True if there is more to do."""
    while _clearances:
        if next(_clearances[0], None) is None:
            _clearances.popleft()
        if perf_counter() >= until:
            break
    return bool(_clearances)
