"""Sets of rows as integers: row `n` is bit `n`."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")

# Tables for `bytes.translate`: the digit of each bit of a byte.
_DIGITS = [(b"0" * 2**bit + b"1" * 2**bit) * (128 >> bit) for bit in range(8)]
_TRUTH = bytes.maketrans(b"01", b"\0\1")
_EARLY = (1 << 240) - 1


def mask_of(rows: Iterable[int], size: int) -> int:
    """The mask of some row numbers, all below `size`."""
    digits = bytearray(b"0") * size
    for row in rows:
        digits[row] = 49  # "1"
    return int(digits[::-1], 2)


def members(mask: int) -> list[int]:
    """The row numbers in a mask, in rising order."""
    gaps = f"{mask:b}"[::-1].split("1")
    return list(accumulate([len(gap) + 1 for gap in gaps[:-1]], initial=-1))[1:]


def chosen(items: Sequence[T], mask: int) -> Sequence[T]:
    """The items whose places are in a mask."""
    if 8 * mask.bit_count() < mask.bit_length():
        return picker(members(mask))(items)
    return list(compress(items, f"{mask:b}".encode()[::-1].translate(_TRUTH)))


def first(mask: int) -> int:
    """The lowest row number in a mask."""
    mask = mask & _EARLY or mask
    return (mask & -mask).bit_length() - 1


def plane(backwards: bytes, bit: int) -> int:
    """The rows whose byte has a bit set. The bytes are given from the last row to the first."""
    return int(backwards.translate(_DIGITS[bit]), 2)


def masks_by_code(codes: bytes, count: int) -> list[int]:
    """For each code below `count`, the rows that have it. Each bit halves the groups so far."""
    groups, backwards = [(1 << len(codes)) - 1], codes[::-1]
    for bit in range((count - 1).bit_length()):
        ones = plane(backwards, bit)
        for code in range(min(len(groups), count - len(groups))):
            groups.append(both := groups[code] & ones)
            groups[code] ^= both
    return groups


def picker(places: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """A function that looks up all of these places at once."""
    if len(places) > 1:
        return itemgetter(*places)
    return lambda cells: [cells[place] for place in places]
