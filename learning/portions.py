"""Handling very many things in portions. Even to copy or to free them at once would stop a page."""

import gc
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from learning.work import Work

T = TypeVar("T")

_MANY = 20_000


def portions(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while some := list(islice(rest, size)):
        yield some


def gathering(items: Iterable[T], share: float = 0.0, size: int = 2_000) -> Work[list[T]]:
    """The list of some items that each take a moment to make. Progress stays at `share`."""
    gathered: list[T] = []
    for some in portions(items, size):
        gathered += some
        if len(some) == size:
            yield share
    return gathered


def emptying(*collections: list[Any] | dict[Any, Any], size: int = _MANY) -> Work[None]:
    """Free most of what these hold, as they are no longer needed."""
    for items in collections:
        while len(items) > size:
            if isinstance(items, list):
                del items[-size:]
            else:
                for _ in range(size):
                    items.popitem()
            yield 0.0


def sealing(items: list[T]) -> Work[tuple[T, ...]]:
    """The tuple of a list that is no longer needed."""
    sealed = tuple(items)
    if len(sealed) > _MANY:
        yield from emptying(items)
        # The collector goes through each new tuple once. Left alone, it would do all in one go.
        gc.collect(1)
        yield 0.0
    return sealed
