"""Sets of rows as integers: row `n` is bit `n`."""

from collections.abc import Callable, Sequence
from itertools import accumulate, compress
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")

# Tables for `bytes.translate`: the digit of each bit of a byte.
_DIGITS = [(b"0" * 2**bit + b"1" * 2**bit) * (128 >> bit) for bit in range(8)]
_TRUTH = bytes.maketrans(b"01", b"\0\1")
_SUMS = bytes.maketrans(b"ab", b"01")  # "0" + "0" is "`", "0" + "1" is "a", and "1" + "1" is "b"
_FEW = 32  # rows, which are quicker to handle one by one
_DEALT = 600  # rows
_EARLY = (1 << 240) - 1


def mask_of(rows: Sequence[int], size: int) -> int:
    """The mask of some different row numbers, all below `size`."""
    if len(rows) < _FEW:
        return sum([1 << row for row in rows])
    digits = bytearray(b"0") * size
    for row in rows:
        digits[row] = 49  # "1"
    return int(digits[::-1], 2)


def members(mask: int) -> list[int]:
    """The row numbers in a mask, in rising order."""
    if mask.bit_count() < _FEW:
        rows = []
        while mask:
            rows.append(row := mask.bit_length() - 1)
            mask ^= 1 << row
        return rows[::-1]
    gaps = f"{mask:b}"[::-1].split("1")
    return list(accumulate([len(gap) + 1 for gap in gaps[:-1]], initial=-1))[1:]


def chosen(items: Sequence[T], mask: int) -> Sequence[T]:
    """The items whose places are in a mask."""
    if 8 * mask.bit_count() < mask.bit_length():
        return picker(members(mask))(items)
    return list(compress(items, f"{mask:b}".encode()[::-1].translate(_TRUTH)))


def renumbered(mask: int, among: int) -> int:
    """A mask's rows, numbered by their places among the rows of a larger mask."""
    if mask == among:
        return (1 << mask.bit_count()) - 1
    digits = f"{among:b}".encode()
    both = int.from_bytes(digits) + int.from_bytes(f"{mask:0{len(digits)}b}".encode())
    return int(both.to_bytes(len(digits)).translate(_SUMS, b"`"), 2)


def first(mask: int) -> int:
    """The lowest row number in a mask."""
    mask = mask & _EARLY or mask
    return (mask & -mask).bit_length() - 1


def planes(codes: bytes, bits: int = 8) -> list[int]:
    """For each bit of some codes, all below 2 to the `bits`, the rows that have it set.

    Long strings are dealt into eight hands, so that each byte of a mask takes a bit from each hand.
    """
    if len(codes) < _DEALT:
        return [int(codes[::-1].translate(_DIGITS[bit]), 2) for bit in range(bits)]
    hands = [int.from_bytes(codes[hand::8], "little") for hand in range(8)]
    ones = int.from_bytes(b"\1" * (len(codes) // 8 + 1), "little")
    for step, pattern in (4, 0x0F), (2, 0x33), (1, 0x55):  # transpose each square of 8 × 8 bits
        lower = pattern * ones
        for a in range(len(hands)):
            if not a & step:
                if bits <= step:  # only zeros would come back
                    hands[a] |= hands[a + step] << step
                else:
                    swapped = (hands[a] >> step ^ hands[a + step]) & lower
                    hands[a] ^= swapped << step
                    hands[a + step] ^= swapped
        if bits <= step:
            del hands[step:]
    return hands[:bits]


def masks_by_code(codes: bytes, count: int) -> list[int]:
    """For each code below `count`, the rows that have it. Each bit halves the groups so far."""
    groups = [(1 << len(codes)) - 1]
    for ones in planes(codes, (count - 1).bit_length()):
        for code in range(min(len(groups), count - len(groups))):
            groups.append(both := groups[code] & ones)
            groups[code] ^= both
    return groups


def picker(places: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """A function that looks up all of these places at once."""
    if len(places) > 1:
        return itemgetter(*places)
    return lambda cells: [cells[place] for place in places]
