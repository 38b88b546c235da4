"""Chance that comes out the same on every Python, which `random`'s methods do not promise."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1


class Dice:
    """Steele, Lea and Flood's SplitMix64, started from some words and numbers."""

    def __init__(self, *seeds: str | int) -> None:
        self._state = 0
        for byte in "\0".join(map(str, seeds)).encode(errors="replace"):
            self._state = self._next() ^ byte

    def _next(self) -> int:
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self._next() % (high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self._next() % len(items)]

    def some(self, items: Iterable[T], count: int) -> list[T]:
        """So many different ones, or all that there are, in any order."""
        left = list(items)
        return [left.pop(self._next() % len(left)) for _ in range(min(count, len(left)))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.some(items, len(items))
