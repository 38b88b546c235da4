"""The best of many questions by Gini, at a node of two classes.

A question is a lane of one byte: its *size* is how many rows it counts, and its *excess* is how far
the rarer class is over its fair share of them. It scores excess² / spread, where the *spread* is
the product of the two sides' sizes. A row of the rarer class adds a *rise* to the excess, which is
chosen so that excesses fill the byte.

Lanes cannot be multiplied by each other, but tables can take their logarithms, and those can be
added. Rounded up, that gives each lane a *grade* that its score cannot beat. Only the lanes with
the highest grades are then scored, exactly.
"""

from array import array
from collections.abc import Sequence
from math import ceil, log2, sqrt
from typing import TypeAlias

from learning.trees.fast.sweeps import Cut
from learning.trees.impurity import ROUNDING

_EVEN = 128  # the byte for no excess
_STEPS = 10  # grades to a doubling of the score; with more, a grade would not fit a byte
_FINE = 1024  # parts of a unit, in `_SHORTFALLS`
_ERROR = 0.5 + 0.5 * 255 / _FINE  # the most by which rounding puts an excess out
_WHOLE = 1 << 16  # parts of a node, in `_SPREAD_GRADES`; and of a unit, in a run's fair shares
_LONGEST = 2048  # rows in a run
_FALLING = bytes(range(255, 0, -1))
_number = int.from_bytes
_PLACES = _number(array("I", range(_LONGEST)), "little")
_HALVES = _number(array("I", [_WHOLE // 2]) * _LONGEST, "little")
_WHOLES = _number(b"\0\0\xff\xff" * _LONGEST, "little")


def _spread_grades() -> bytes:
    """For each share of a node up to a half: 1, and how far its spread is below the widest."""
    starts = [ceil(_WHOLE * (1 - sqrt(1 - 2 ** (-grade / _STEPS))) / 2) for grade in range(94)]
    stretches = [bytes([1 + n]) * (starts[n - 1] - starts[n]) for n in range(93, 0, -1)]
    return bytes(starts[-1]) + b"".join(stretches) + b"\1"


_SPREAD_GRADES = _spread_grades()
_EXCESS_GRADES = bytes([ceil(2 * _STEPS * log2(1 + abs(n - _EVEN) / _ERROR)) for n in range(256)])
# For each fine step of a fair share: `_EVEN` less that share, rounded.
_SHORTFALLS = b"".join([bytes([n]) * _FINE for n in range(_EVEN, -1, -1)])[_FINE // 2 :]

# The rise; by size, the excess with no rarer rows and the spread's grade; `_unit`; and the
# excesses that only a perfect split can have.
Scale: TypeAlias = tuple[int, bytes, bytes, float, tuple[int, ...]]


def _spreads(n: int) -> bytes:
    """The spread's grade for each size from 0 to `n`. An empty side has none."""
    half = _SPREAD_GRADES[: n // 2 * (_WHOLE // n) + 1 : _WHOLE // n]
    return half + half[(n - 1) // 2 :: -1]


def _unit(rise: int) -> float:
    """A grade that any lane reaches if (n · excess in rows)² / spread is 1."""
    return 1 + 2 * _STEPS * log2(rise / (2 * _ERROR))


def _present(grades: bytes) -> bytes:
    """The grades that some lane has, the highest first."""
    return _FALLING.translate(None, _FALLING.translate(None, grades))


class Sieve:
    """Sifts nodes of at most 255 rows. Their first lanes are a panel's, which has these `ends`."""

    def __init__(self, ends: Sequence[int]) -> None:
        self.ends = ends
        self._scales: dict[int, Scale] = {}

    def _scale(self, n: int, few: int) -> Scale:
        rise = _EVEN // few
        shortfalls = _SHORTFALLS[:: round(rise * few * _FINE / n)].ljust(256)[:256]
        distinct = 6 * n < 5 * rise * few  # then one more row always changes the excess
        perfect = (rise * few + shortfalls[few], shortfalls[n - few]) if distinct else ()
        scale = rise, shortfalls, _spreads(n).ljust(256), _unit(rise), perfect
        self._scales[256 * n + few] = scale
        return scale

    def sift(self, rarer: int, sizes: bytes, few: int, n: int) -> tuple[float, list[int]]:
        """The best gain, and lanes that have it and split most evenly. The first is among them.

        `rarer` counts, in each lane, some of the `few` rows of the rarer class.
        """
        scale = self._scales.get(256 * n + few) or self._scale(n, few)
        rise, shortfalls, spreads, unit, perfect = scale
        ends, listed, width, tied = self.ends, len(self.ends), len(sizes), []
        lanes = rarer * rise + _number(sizes.translate(shortfalls), "little")
        excesses = lanes.to_bytes(width, "little")
        for excess in perfect:  # small nodes often have many perfect splits
            if excess in excesses:
                tied.append(lane := excesses.find(excess))
                if lane < listed < width and (lane := excesses.find(excess, listed)) > 0:
                    tied.append(lane)
        if tied:
            return 2 * few * (n - few) / (n * n), tied

        lanes = _number(excesses.translate(_EXCESS_GRADES)) + _number(sizes.translate(spreads))
        grades = lanes.to_bytes(width)
        slack, floor, least, best, evenest = ROUNDING * n * n / 2, 0.0, 0.0, 0.0, 0
        for grade in _present(grades):
            if grade < least:
                break
            lane, last = -1, grades.rfind(grade)
            while lane < last:
                size = sizes[lane := grades.find(grade, lane + 1)]
                excess = (excesses[lane] - shortfalls[size]) // rise * n - size * few
                spread = size * (n - size)
                if (score := excess * excess / spread) >= floor:
                    if score - slack > best:
                        best, floor, evenest = score, score - slack, 0
                        least = unit + _STEPS * log2(score)
                    if spread > evenest:
                        evenest, tied = spread, [lane]
                    elif spread == evenest:
                        tied.append(lane)
                if lane < last and lane < listed:  # skip thresholds that count the same rows
                    lane = sizes.rfind(size, lane, ends[lane])
        return 2 * best / (n * n), tied


def sift_runs(rarer: bytes, is_open: bytes, n: int, few: int, floor: float) -> list[Cut] | None:
    """The best cuts of a strip's runs, if they reach the floor. Both strings have a byte a row.

    None means that some excess does not fit a byte.
    """
    runs, width, rise = len(rarer) // n, len(rarer), max(1, (_EVEN - 1) // few)
    share, kept = rise * few * _WHOLE // n, (1 << 32 * (n + 1)) - 1
    shares = (_PLACES & kept) * share + (_HALVES & kept) & _WHOLES
    falls = ((shares >> 32) - (shares & kept >> 32)).to_bytes(4 * n, "little")[2::4]
    moves = _number(rarer, "little") * rise - _number(falls * runs, "little")
    lanes = ((_EVEN << 8 * width) - _EVEN - (moves << 8)) // 255  # as `Lanes.sums_before` does
    excesses = lanes.to_bytes(width + 1, "little", signed=True)[:-1]
    if few >= _EVEN and 0 in excesses:  # they move by ones, so any that overflows passes through 0
        return None
    lanes = _number(excesses.translate(_EXCESS_GRADES)) + _number(_spreads(n)[:n] * runs)
    grades = (lanes & 255 * _number(is_open) if 0 in is_open else lanes).to_bytes(width)
    cuts: list[Cut] = []
    unit, slack = _unit(rise) + _STEPS * log2(n / 2), ROUNDING * n
    for grade in _present(grades):
        if floor > 0 and grade < unit + _STEPS * log2(floor):
            break
        lane = -1
        while (lane := grades.find(grade, lane + 1)) >= 0:
            run, size = divmod(lane, n)
            count = (excesses[lane] - _EVEN + (size * share + _WHOLE // 2) // _WHOLE) // rise
            excess = count * n - size * few
            if (score := 2 * excess * excess / (n * size * (n - size))) >= floor:
                if score - 2 * slack > floor:
                    floor, cuts = score - slack, []
                cuts.append((score, run, size))
    return cuts
