"""Two ways to describe a position to a learner: by raw squares, and by what a player would notice.

A feature describes the board as it stands. None plays a move, and this file does not know the
solver. A *line* is a rank or a file. When Black's king and knight share one, the *crossing* is the
square where the rook's perpendicular meets it: from there a rook pins, skewers or forks.
"""

from learning.applications.endgame.board import (
    EDGE,
    FILES,
    KING,
    KNIGHT,
    ROOK,
    Position,
    canonical,
    distance,
    rook_reach,
)

PIECES = ("white king", "rook", "black king", "knight")
RAW = tuple(f"{piece}'s {axis}" for piece in PIECES for axis in ("file", "rank"))
DESIGNED = (
    "rook attacks knight",
    "white king attacks knight",
    "black king guards knight",
    "white in check",
    "knight attacks rook",
    "black king attacks rook",
    "white king guards rook",
    "king to king",
    "white king to knight",
    "black king to knight",
    "black king to rook",
    "black king stands",
    "knight stands",
    "kings in opposition",
    "black king's free squares",
    "knight's free squares",
    "white king screens rook",
    "black pieces in line",
    "crossing",
    "rook sees crossing",
    "black king covers crossing",
    "white king covers crossing",
)
NO_CROSSING = "none"
_COUNTS = ("0", "1", "2", "3", "4+")


def raw_squares(position: Position) -> list[str]:
    """Each piece's file and rank: all that there is to know, in the least helpful form.

    The board is first turned or mirrored to its `canonical` form. Otherwise a tree would have to
    learn everything eight times over, which the designed features never ask of it.
    """
    squares = canonical(position)
    return [text for square in squares for text in (FILES[square % 8], str(square // 8 + 1))]


def designed_features(position: Position) -> list[str]:
    """The values of the `DESIGNED` features, in their order."""
    king, rook, enemy, knight = position
    attacked = rook_reach(rook, king, enemy)
    watched = KING[king] | rook_reach(rook, king, knight)
    in_line = ROOK[enemy] >> knight & 1
    return [
        _yes(attacked >> knight & 1),
        _yes(KING[king] >> knight & 1),
        _yes(KING[enemy] >> knight & 1),
        _yes(KNIGHT[knight] >> king & 1),
        _yes(KNIGHT[knight] >> rook & 1),
        _yes(KING[enemy] >> rook & 1),
        _yes(KING[king] >> rook & 1),
        _steps(king, enemy),
        _steps(king, knight),
        _steps(enemy, knight),
        _steps(enemy, rook),
        _place(enemy),
        _place(knight),
        _opposition(king, enemy),
        _few(KING[enemy] & ~watched & ~(1 << knight)),
        _few(KNIGHT[knight] & ~watched & ~(1 << enemy)),
        _screened(position),
        _yes(in_line),
        *(_crossing_features(position) if in_line else [NO_CROSSING] * 4),
    ]


def crossing(position: Position) -> int | None:
    """The square where the rook's perpendicular meets the line through Black's pieces."""
    _, rook, enemy, knight = position
    if enemy // 8 == knight // 8:
        return enemy // 8 * 8 + rook % 8
    return rook // 8 * 8 + enemy % 8 if enemy % 8 == knight % 8 else None


def _crossing_features(position: Position) -> list[str]:
    king, rook, enemy, knight = position
    square = crossing(position)
    assert square is not None
    if square in (enemy, knight):
        where = "on a piece"
    elif min(enemy, knight) < square < max(enemy, knight):
        where = "between (fork)"
    elif distance(square, knight) < distance(square, enemy):
        where = "behind knight (pin)"
    else:
        where = "behind king (skewer)"
    return [
        where,
        _yes(square != king and rook_reach(rook, king, knight) >> square & 1),
        _yes(KING[enemy] >> square & 1),
        _yes(KING[king] >> square & 1),
    ]


def _screened(position: Position) -> str:
    """Which black piece the rook would attack, if White's king were not in the way."""
    king, rook, enemy, knight = position
    hidden = rook_reach(rook, enemy, knight) & ~rook_reach(rook, king, king)
    return "king" if hidden >> enemy & 1 else "knight" if hidden >> knight & 1 else "no"


def _yes(fact: int) -> str:
    return "yes" if fact else "no"


def _steps(a: int, b: int) -> str:
    return _COUNTS[min(distance(a, b), 4)]


def _few(squares: int) -> str:
    return _COUNTS[min(squares.bit_count(), 4)]


def _opposition(king: int, enemy: int) -> str:
    """Whether the kings face each other over one square, and Black's has its back to the edge."""
    if not (ROOK[king] >> enemy & 1 and distance(king, enemy) == 2):
        return "no"
    behind = enemy + (enemy - king) // 2
    return "yes" if behind >= 0 and KING[enemy] >> behind & 1 else "at the edge"


def _place(square: int) -> str:
    if not EDGE >> square & 1:
        return "inside"
    return "corner" if square in (0, 7, 56, 63) else "edge"
