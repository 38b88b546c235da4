"""Sort keys for columns with many numbers: floats, packed as bytes, in the cells' exact order."""

import struct
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from learning.trees.fast.masks import picker

MISSING = float(2**36)  # ranks count up from here, so that they differ only in a few plain bits

_SAMPLE = 500
# The top bytes of floats under 2⁴⁹, which are surely exact; but not that of −0, which equals 0.
_MODEST = bytes(top for top in range(256) if top % 128 < 0x43 and top != 0x80)


@dataclass(frozen=True)
class Keys:
    packed: bytes  # eight bytes a row, the least significant first
    gaps: bool  # whether the key MISSING stands for a missing cell


def keying(cells: Sequence[Any], rank_ties: bool) -> Generator[None, None, Keys]:
    """A number is its own key if a float holds it exactly. Otherwise the keys are ranks.

    With `rank_ties`, so are they where ties are common: ranks run out of bits sooner.
    """
    size, packed = len(cells), b""
    sample = cells[:: size // _SAMPLE + 1] if rank_ties else ()
    if len(set(sample)) >= 0.9 * len(sample):
        with suppress(struct.error, OverflowError):
            packed = struct.pack(f"{size}d", *cells)
    if packed and not packed[7::8].translate(None, _MODEST):
        return Keys(packed, gaps=False)
    values = set(cells)
    yield
    rising = [None, *sorted(values - {None})]
    yield
    ranks = {value: MISSING + rank for rank, value in enumerate(rising)}
    yield
    return Keys(struct.pack(f"{size}d", *picker(cells)(ranks)), gaps=None in values)


def unpacked(packed: bytes) -> list[float]:
    return memoryview(packed).cast("d").tolist()  # type: ignore[return-value]
