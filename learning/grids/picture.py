"""The colours and shapes of a drawn world, for SVG and screen alike.

Shapes are given in a cell's own square, from 0 to 1, with y pointing down.
"""

from collections.abc import Iterable

from learning.figures.palette import Point, tint
from learning.grids.directions import KINGS
from learning.mdp.numbers import number

GOOD = "#3DB896"  # mint
BAD = "#F29A38"  # amber
NEUTRAL = "#FFFCF6"
UNKNOWN = "#F1E7D5"
WALL = "#6B4A38"
CLIFF = "#2E2433"
SHADES = 24
STRONGEST = 0.72  # the full colours are kept for exits

_GOOD_SHADES = [tint(GOOD, STRONGEST * shade / SHADES, NEUTRAL) for shade in range(SHADES + 1)]
_BAD_SHADES = [tint(BAD, STRONGEST * shade / SHADES, NEUTRAL) for shade in range(SHADES + 1)]


def heat(value: float, scale: float) -> str:
    """Mint above zero and amber below, strongest from ±scale. Dark text reads on all."""
    return (_GOOD_SHADES if value > 0 else _BAD_SHADES)[round(min(1, abs(value) / scale) * SHADES)]


def exit_colour(reward: float) -> str:
    return GOOD if reward > 0 else BAD if reward < 0 else NEUTRAL


def scale_of(utilities: Iterable[float]) -> float:
    return max(map(abs, utilities), default=0.0) or 1.0


def short(value: float, places: int = 2) -> str:
    """A number in about as much room as −0.12 takes."""
    size = abs(value)
    if size >= 9999.5:
        return number(value / 1e6, 1) + "M" if size >= 999_500 else number(value / 1000, 0) + "k"
    places = max(0, places - (size >= 9.995) - (size >= 99.95))
    return f"{value:z.{places}f}".replace("-", "−")


def turned(points: Iterable[Point], action: str) -> list[Point]:
    """A shape that points up, turned about the cell's centre to point along an action."""
    turning, eighths = [*points], KINGS.index(action)
    if eighths % 2:
        half = 0.5**0.5
        turning = [(0.5 + (x - y) * half, 0.5 + (x + y - 1) * half) for x, y in turning]
    for _ in range(eighths // 2):
        turning = [(1 - y, x) for x, y in turning]
    return turning


def wedge(action: str, kings: bool = False) -> list[Point]:
    """The part of a cell that shows an action's Q-value: a quarter, or a king's eighth."""
    if action not in KINGS:
        return _square(0.16)
    if not kings:
        return turned([(0, 0), (1, 0), (0.5, 0.5)], action)
    if (eighths := KINGS.index(action)) % 2:
        return turned([(0.71, 0), (1, 0), (1, 0.29), (0.5, 0.5)], KINGS[eighths - 1])
    return turned([(0.29, 0), (0.71, 0), (0.5, 0.5)], action)


def pointer(action: str) -> list[Point]:
    """A small arrowhead at the cell's edge, which leaves room for a number."""
    if action not in KINGS:
        return [(x, y - 0.39) for x, y in _square(0.05)]
    return turned([(0.5, 0.04), (0.6, 0.155), (0.4, 0.155)], action)


def arrow(action: str) -> list[Point]:
    """An arrow in the middle of a cell. An action that goes nowhere is a square."""
    if action not in KINGS:
        return _square(0.12)
    right = [(0.74, 0.5), (0.57, 0.5), (0.57, 0.78)]
    return turned([(0.5, 0.2), *right, *((1 - x, y) for x, y in reversed(right))], action)


def _square(reach: float) -> list[Point]:
    low, high = 0.5 - reach, 0.5 + reach
    return [(low, low), (high, low), (high, high), (low, high)]
