"""Long work that can be paused, since the browser has no threads.

Such work is a generator. At its natural joints, such as a node or a fold, it yields the share
that is done, from 0 to 1. At the end it returns its result. To cancel it, stop asking.
"""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Generator[float, None, T]


def finish(work: Work[T], progress: Callable[[float], None] | None = None) -> T:
    """Do all of the work now, and give its result."""
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if progress:
            progress(share)


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """The same work, as the stretch from `start` to `end` of a larger job."""
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield start + share * (end - start)
