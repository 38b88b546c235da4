"""The board, and where its four pieces reach.

A square is a number, from 0 (a1) through 7 (h1) to 63 (h8). A set of squares is an `int` with one
bit for each, so `KING[square] >> other & 1` asks whether a king on `square` touches `other`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

SQUARES = range(64)
FILES = "abcdefgh"
TAKEN = 64  # Where a captured piece goes: it reaches nothing and blocks nothing.


class Position(NamedTuple):
    """The squares of White's king and rook, and of Black's king and knight."""

    white_king: int
    rook: int
    black_king: int
    knight: int


def name(square: int) -> str:
    """The square as players write it, such as `e4`."""
    return f"{FILES[square % 8]}{square // 8 + 1}"


def members(squares: int) -> Iterator[int]:
    """The squares of a set, lowest first."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def _reach(is_move: Callable[[int, int], bool]) -> list[int]:
    """For each square, the squares at a (files, ranks) distance that `is_move` accepts."""
    steps = [(f, r) for f in range(-7, 8) for r in range(-7, 8) if is_move(abs(f), abs(r))]
    return [
        sum(1 << a + f + 8 * r for f, r in steps if 0 <= a % 8 + f < 8 and 0 <= a // 8 + r < 8)
        for a in SQUARES
    ] + [0]


KING = _reach(lambda files, ranks: max(files, ranks) == 1)
KNIGHT = _reach(lambda files, ranks: files * ranks == 2)
ROOK = _reach(lambda files, ranks: (files == 0) != (ranks == 0))  # on an empty board
EDGE = sum(1 << square for square in SQUARES if KING[square].bit_count() < 8)


def _shadows(rook: int) -> list[int]:
    """For a piece on each square, the squares behind it that it hides from the rook."""
    shadows = [0] * 65
    file, rank = rook % 8, rook // 8
    for step, length in ((1, 7 - file), (-1, file), (8, 7 - rank), (-8, rank)):
        behind = 0
        for square in range(rook + step * length, rook, -step):
            shadows[square] = behind
            behind |= 1 << square
    return shadows


SHADOW = [_shadows(rook) for rook in SQUARES] + [[0] * 65]


def rook_reach(rook: int, one: int, other: int) -> int:
    """The squares that the rook attacks, with pieces standing on `one` and `other`."""
    shadow = SHADOW[rook]
    return ROOK[rook] & ~(shadow[one] | shadow[other])


def distance(a: int, b: int) -> int:
    """The number of king's steps between two squares."""
    return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))


def fault(position: Position) -> str | None:
    """Why the position cannot arise with White to move, or None if it can."""
    white_king, rook, black_king, knight = position
    if len(set(position)) < 4:
        return "Two pieces stand on one square."
    if KING[white_king] >> black_king & 1:
        return "The kings may not touch."
    if rook_reach(rook, white_king, knight) >> black_king & 1:
        return "Black cannot be in check when it is White's move."
    return None


# With no pawns, turning or mirroring the board changes nothing: eight maps of the squares.
_MIRRORS = [[square ^ flip for square in SQUARES] for flip in (0, 7, 56, 63)]
_SYMMETRIES = _MIRRORS + [[s % 8 * 8 + s // 8 for s in mirror] for mirror in _MIRRORS]


def canonical(position: Position) -> Position:
    """The one position that stands for all eight turns and mirror images of this one."""
    a, b, c, d = position
    return Position(*min([(to[a], to[b], to[c], to[d]) for to in _SYMMETRIES]))


def all_positions() -> Iterator[Position]:
    """Every legal position with White to move, once for each set of mirror images."""
    for white_king in SQUARES:
        if white_king > min(to[white_king] for to in _SYMMETRIES):
            continue
        for rook in SQUARES:
            for black_king in SQUARES:
                for knight in SQUARES:
                    position = Position(white_king, rook, black_king, knight)
                    if not fault(position) and position == canonical(position):
                        yield position
