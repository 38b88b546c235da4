"""Freeing large things a little at a time. At once, 90,000 nodes take a tenth of a second."""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import ParamSpec
from weakref import WeakMethod, finalize

from learning.work import Work, finish

P = ParamSpec("P")

LARGE = 5_000  # parts; anything smaller goes at once

_held: set[Work[None]] = set()
_due: deque[Work[None]] = deque()


def leave(owner: object, parts: int, clearance: Work[None]) -> None:
    """Once `owner` is gone, do some work that holds its parts, and lets go of them in slices."""
    if parts > LARGE:
        _held.add(clearance)
    finalize(owner, _due.append if parts > LARGE else finish, clearance).atexit = False


def holding() -> bool:
    """Whether anything large is in memory."""
    return bool(_held)


def clear_some(until: float) -> bool:
    """Work until `perf_counter` passes this time. True if there is more to do."""
    while _due:
        if next(_due[0], None) is None:
            _held.discard(_due.popleft())
        if perf_counter() >= until:
            break
    return bool(_due)


def weakly(method: Callable[P, object]) -> Callable[P, None]:
    """A callback that does not keep its object: a circle of references waits for a collection."""
    reference = WeakMethod(method)

    def call(*arguments: P.args, **options: P.kwargs) -> None:
        if alive := reference():
            alive(*arguments, **options)

    return call
