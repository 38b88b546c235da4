"""The best cut of sorted rows by Gini, at a node of two classes, without scoring most cuts.

A cut's *excess* is how far the rarer class is over its fair share of the rows below it. Its score
is in proportion to excess² / (rows below · rows above). Every cut gets a lane of one byte, and its
excess is scaled to fill that. Lanes cannot be multiplied by each other, but `bytes.translate` can
look up their logarithms, and those can be added. Rounded up, that gives each cut a *grade* that its
score cannot beat. Only the cuts with the highest grades are then scored, exactly.
"""

from array import array
from functools import lru_cache
from math import ceil, log2, sqrt

from learning.trees.fast.encoding import MOST_PRESORTED
from learning.trees.impurity import ROUNDING

_NO_EXCESS = 128
_STEPS = 10  # grades to a doubling of the score; with more, a grade would not fit a byte
_ERROR = 0.625  # the most by which rounding puts a scaled excess out
_EXCESS_GRADES = bytes(
    ceil(2 * _STEPS * log2(1 + abs(n - _NO_EXCESS) / _ERROR)) for n in range(256)
)
_FALLING = bytes(range(255, 0, -1))
_number = int.from_bytes

_WHOLE = 1 << 16  # fractions are counted in these parts
_PLACES = _number(array("I", range(MOST_PRESORTED + 1)), "little")
_HALVES = _number(array("I", [_WHOLE // 2]) * (MOST_PRESORTED + 1), "little")


def best_cuts(
    rarer: bytes, is_open: bytes, n: int, few: int, floor: float
) -> list[tuple[float, int, int]] | None:
    """The score, run and place of the best cuts that reach the floor. None if lanes overflow.

    Both strings have a byte for each of the `n` rows of each run, and a run has `few` rarer rows.
    """
    width, runs = len(rarer), len(rarer) // n
    scale, shares, falls, unit = _fair_shares(n, few)
    moves = _number(rarer, "little") * scale - _number(falls * runs, "little")
    lanes = ((_NO_EXCESS << 8 * width) - _NO_EXCESS - (moves << 8)) // 255  # running sums
    excesses = lanes.to_bytes(width + 1, "little", signed=True)[:-1]
    if few >= _NO_EXCESS and 0 in excesses:  # they move by ones, so an overflow passes through 0
        return None
    lanes = _number(excesses.translate(_EXCESS_GRADES)) + _number(_size_grades(n) * runs)
    grades = (lanes & 255 * _number(is_open) if 0 in is_open else lanes).to_bytes(width)
    cuts: dict[int, tuple[float, int, int]] = {}  # of those of one size, the first
    slack = ROUNDING * n
    for grade in _FALLING.translate(None, _FALLING.translate(None, grades)):
        if floor > 0 and grade < unit + _STEPS * log2(floor):
            break
        lane = -1
        while (lane := grades.find(grade, lane + 1)) >= 0:
            if not (size := lane % n):
                continue
            excess = (excesses[lane] - _NO_EXCESS + shares[size]) // scale * n - size * few
            if (score := 2 * excess * excess / (n * size * (n - size))) >= floor:
                if score - 2 * slack > floor:
                    floor, cuts = score - slack, {}
                if size not in cuts or lane // n < cuts[size][1]:
                    cuts[size] = score, lane // n, size
    return list(cuts.values())


@lru_cache(maxsize=2_000)
def _fair_shares(n: int, few: int) -> tuple[int, "array[int]", bytes, float]:
    """The scale; the scaled fair share at each place, and its steps; the grade of a score of 1."""
    scale = max(1, (_NO_EXCESS - 1) // few)
    kept = (1 << 32 * (n + 1)) - 1
    lanes = (_PLACES & kept) * (scale * few * _WHOLE // n) + (_HALVES & kept)
    shares = array("H", lanes.to_bytes(4 * (n + 1), "little"))[1::2]
    falls = (_number(shares[1:], "little") - _number(shares[:-1], "little")).to_bytes(
        2 * n, "little"
    )
    return scale, shares, falls[::2], 1 + _STEPS * log2((scale / (2 * _ERROR)) ** 2 * n / 2)


def _grades_by_share() -> bytes:
    """For each share of a node up to a half: 1, plus how far size · rest is below its highest."""
    starts = [ceil(_WHOLE * (1 - sqrt(1 - 2 ** (-grade / _STEPS))) / 2) for grade in range(94)]
    stretches = [bytes([1 + n]) * (starts[n - 1] - starts[n]) for n in range(93, 0, -1)]
    return bytes(starts[-1]) + b"".join(stretches) + b"\1"


_GRADES_BY_SHARE = _grades_by_share()


@lru_cache(maxsize=300)
def _size_grades(n: int) -> bytes:
    """What each place in a run adds to a cut's grade."""
    half = _GRADES_BY_SHARE[: n // 2 * (_WHOLE // n) + 1 : _WHOLE // n]
    return (half + half[(n - 1) // 2 :: -1])[:n]
