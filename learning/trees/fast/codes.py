"""A column's cells as one byte each, if it has few values."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from learning.tables.table import Value
from learning.trees.fast.masks import picker

MOST_CODES = 255

_ASCII = bytes(range(128))
_CELLS_A_STEP = 2_000  # few enough to stay in the processor's cache
_CELLS_A_SLICE = 20 * _CELLS_A_STEP


class Coded(NamedTuple):
    """Categories are coded as first seen; numbers in rising order, with missing first."""

    values: list[Any]
    codes: bytes


def coding(
    cells: Sequence[Any], most: int, numeric: bool = False
) -> Generator[None, None, Coded | None]:
    """Code some cells, unless they have more than `most` values."""
    if len(set(cells[: most + 8])) > most:
        return None
    if letters := _letters(cells):
        return letters if len(letters.values) <= most else None
    code_of: dict[Value, int] = defaultdict(count().__next__)
    codes = bytearray()
    for start in range(0, len(cells), _CELLS_A_STEP):
        some = picker(cells[start : start + _CELLS_A_STEP])(code_of)
        if len(code_of) > most:
            return None
        codes += bytearray(some)
        if start % _CELLS_A_SLICE == _CELLS_A_SLICE // 2:
            yield
    if not numeric:
        return Coded(list(code_of), bytes(codes))
    values: list[Any] = [None] if None in code_of else []
    values += sorted(code_of.keys() - {None})
    recode = bytes.maketrans(bytes(picker(values)(code_of)), bytes(range(len(values))))
    return Coded(values, bytes(codes).translate(recode))


def _letters(cells: Sequence[Any]) -> Coded | None:
    """If every cell is one letter, then the letters side by side are nearly the codes already."""
    if isinstance(cells[0], str) and len(cells[0]) == 1:
        with suppress(TypeError, UnicodeEncodeError):
            letters = "".join(cells).encode("ascii")
            if len(letters) == len(cells) and all(cells):
                absent = _ASCII.translate(None, letters)
                seen = bytes(sorted(_ASCII.translate(None, absent), key=letters.find))
                recode = bytes.maketrans(seen, _ASCII[: len(seen)])
                return Coded(list(seen.decode()), letters.translate(recode))
    return None
