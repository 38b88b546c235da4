"""The order in which exports go through a tree."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def depth_first(top: T, below: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """An item, and then all below it. Each is made only in its turn, as there may be very many."""
    stack = [iter([top])]
    while stack:
        for item in stack[-1]:
            yield item
            stack.append(iter(below(item)))
            break
        else:
            stack.pop()
