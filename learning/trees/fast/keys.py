"""Sort keys for columns with many numbers: floats, packed as bytes, in the cells' exact order."""

import struct
from array import array
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import ne
from typing import Any, TypeAlias

from learning.trees.fast.masks import picker
from learning.trees.questions import NO, YES

Order: TypeAlias = tuple[Any, bytes]  # rows in order, and a 1 for each that starts a value

MISSING = -float(2**60)  # the key of a missing cell: lower than any other

_LOW = bytes(range(256)) * 16  # the two bytes of each row's number
_HIGH = b"".join([bytes([high]) * 256 for high in range(16)])
_IS_MISSING = (b"0" * struct.pack("<d", MISSING)[7] + b"1").ljust(256, b"0")  # by top byte
_IS_SET = b"\0" + b"\1" * 255
# The top bytes of floats under 2⁴⁹, which are surely exact; but not that of −0, which equals 0.
_MINUS_ZERO = 0x80
_MODEST = bytes(top for top in range(256) if top % 128 < 0x43 and top != _MINUS_ZERO)


@dataclass(frozen=True)
class Keys:
    packed: bytes  # eight bytes a row, the least significant first
    gaps: bool  # whether the key MISSING stands for a missing cell

    @property
    def unknown(self) -> int:
        """The mask of the missing cells."""
        return int(self.packed[::-8].translate(_IS_MISSING), 2) if self.gaps else 0


def keys_of(cells: Sequence[Any]) -> Keys:
    """A number is its own key if floats hold all of them exactly. Otherwise the keys are ranks."""
    with suppress(OverflowError, struct.error):
        packed, missing = _packed(cells)
        if _MINUS_ZERO in packed[7::8]:  # as a rounded −0.0001 is written
            packed, missing = _packed([0 if cell == 0 else cell for cell in cells])
        if len(packed[7::8].translate(None, _MODEST)) <= missing:
            return Keys(packed, missing > 0)
    ranks = {value: rank for rank, value in enumerate(sorted(set(cells) - {None}))}
    return Keys(_packed(list(map(ranks.get, cells)))[0], gaps=None in cells)


def _packed(cells: Sequence[Any]) -> tuple[bytes, int]:
    """Some cells as floats, and how many are missing."""
    try:
        return struct.pack(f"{len(cells)}d", *cells), 0
    except struct.error:
        numbers = [MISSING if cell is None else cell for cell in cells]
        return struct.pack(f"{len(cells)}d", *numbers), cells.count(None)


def sorted_runs(keys: Keys) -> list[tuple[int, Sequence[int], bytes]]:
    """For each side of the missing cells: the rows in order, and where the value changes."""
    order, changes = _sorted_with_rows(keys.packed) or _sorted_plainly(keys.packed)
    if not keys.gaps or struct.unpack_from("d", keys.packed, 8 * order[0])[0] != MISSING:
        return [(NO, order, changes)]
    gaps = (changes + b"\1").index(1, 1)
    return [
        (NO, order, changes),
        (YES, order[gaps:] + order[:gaps], changes[gaps:] + changes[:gaps]),
    ]


def _sorted_plainly(packed: bytes) -> Order:
    numbers = _unpacked(packed)
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    rising = picker(order)(numbers)
    return order, b"\1" + bytearray(map(ne, rising, rising[1:]))


def _sorted_with_rows(packed: bytes) -> Order | None:
    """Write each row's number over its key's two lowest bytes: then bare floats can be sorted.

    That is about twice as quick. It gives None if those bytes were all that told two keys apart.
    """
    if (size := len(packed) // 8) > len(_LOW):
        return None
    marked = bytearray(packed)
    marked[::8], marked[1::8] = _LOW[:size], _HIGH[:size]
    (numbers := _unpacked(marked)).sort()
    rising = struct.pack(f"{size}d", *numbers)
    order, differences = array("H", rising)[::4], 1
    for byte in range(2, 8):
        digits = int.from_bytes(rising[byte::8], "little")
        differences |= digits ^ digits << 8
    changes = differences.to_bytes(size + 1, "little")[:size].translate(_IS_SET)
    ties, keys = changes.count(0), memoryview(packed).cast("d")
    if not ties or packed[::8] == packed[1::8] == bytes(size):
        return order, changes
    if 4 * ties > size:
        return (order, changes) if len(set(keys)) == size - ties else None
    place = 0
    while (place := changes.find(0, place + 1)) > 0:
        if keys[order[place]] != keys[order[place - 1]]:
            return None
    return order, changes


def _unpacked(packed: bytes | bytearray) -> list[float]:
    return memoryview(packed).cast("d").tolist()  # type: ignore[return-value]
