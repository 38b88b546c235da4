"""Is Black lost within three plies? The answer, found by trying the moves.

A *ply* is one move by one side. Black has *lost* when it is mated, or when its knight is gone and
it is neither stalemated nor able to take the rook. White moves first.

The search makes millions of calls, so it passes the four squares one by one, in `Position`'s order.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from learning.applications.endgame.board import (
    EDGE,
    KING,
    KNIGHT,
    ROOK,
    TAKEN,
    Position,
    members,
    name,
    rook_reach,
)

Squares = tuple[int, int, int, int]


def white_moves(king: int, rook: int, enemy: int, knight: int) -> Iterator[Squares]:
    """The position after each of White's legal moves."""
    if KNIGHT[knight] >> king & 1:  # In check, the rook may move only to take the knight.
        targets = rook_reach(rook, king, enemy) & 1 << knight
    else:
        targets = rook_reach(rook, king, knight) & ~(1 << king)
    for to in members(targets):
        yield king, to, enemy, TAKEN if to == knight else knight
    for to in members(KING[king] & ~(KING[enemy] | KNIGHT[knight] | 1 << rook)):
        yield to, rook, enemy, TAKEN if to == knight else knight


def black_moves(king: int, rook: int, enemy: int, knight: int) -> Iterator[Squares]:
    """The position after each of Black's legal moves."""
    for to in members(KNIGHT[knight] & ~(1 << enemy | 1 << king)):
        if to == rook:
            yield king, TAKEN, enemy, to
        elif not rook_reach(rook, king, to) >> enemy & 1:
            yield king, rook, enemy, to
    for to in members(KING[enemy] & ~(KING[king] | rook_reach(rook, king, knight) | 1 << knight)):
        yield king, TAKEN if to == rook else rook, to, knight


def has_lost(king: int, rook: int, enemy: int, knight: int) -> bool:
    """With Black to move: is it mate, or is the knight gone for nothing?"""
    attacked = rook_reach(rook, king, knight)
    in_check = bool(attacked >> enemy & 1)
    flights = KING[enemy] & ~(KING[king] | attacked | 1 << knight)
    if knight == TAKEN:
        return rook != TAKEN and not flights >> rook & 1 and (in_check or flights != 0)
    return in_check and not flights and not any(black_moves(king, rook, enemy, knight))


def finishing_move(king: int, rook: int, enemy: int, knight: int) -> Squares | None:
    """A move of White's after which Black has lost.

    Such a move takes the knight or mates, and a rook mates only a king on the edge with White's
    king two steps away. Most positions allow neither, and are dismissed without trying a move.
    """
    may_take = (ROOK[rook] | KING[king]) >> knight & 1
    may_mate = EDGE >> enemy & 1 and KING[king] & KING[enemy]
    if may_take or may_mate:
        for after in white_moves(king, rook, enemy, knight):
            if (may_mate or after[3] == TAKEN) and has_lost(*after):
                return after
    return None


def winning_move(position: Position) -> Squares | None:
    """White's first move on the quickest way to win within three plies, if there is one."""
    if at_once := finishing_move(*position):
        return at_once
    for after in white_moves(*position):
        cornered = False  # With no reply at all it is stalemate, since mate was ruled out.
        for reply in black_moves(*after):
            cornered = finishing_move(*reply) is not None
            if not cornered:
                break
        if cornered:
            return after
    return None


def is_lost(position: Position) -> bool:
    """Is Black lost within three plies, whatever it does?"""
    return winning_move(position) is not None


class Move(NamedTuple):
    """One ply: how it is written, such as `Rxe4+`, and the position that it leaves."""

    text: str
    after: Position


def winning_line(position: Position) -> list[Move]:
    """One or three plies by which White wins, or none. It ends in mate, if any line does."""
    first = winning_move(position)
    if first is None:
        return []
    line: list[Squares] = [position, first]
    if not has_lost(*first):
        endings = [
            [reply, last] for reply in black_moves(*first) if (last := finishing_move(*reply))
        ]
        line += max(endings, key=lambda ending: ending[1][3] != TAKEN)
    return [Move(_written(before, after), Position(*after)) for before, after in pairwise(line)]


def _written(before: Squares, after: Squares) -> str:
    """The move between two positions, in algebraic notation."""
    piece = next(n for n in range(4) if before[n] != after[n] != TAKEN)
    king, rook, enemy, knight = after
    text = "KRKN"[piece] + ("x" if after[piece] in before else "") + name(after[piece])
    if rook_reach(rook, king, knight) >> enemy & 1:
        return text + ("+" if any(black_moves(*after)) else "#")
    return text + ("+" if KNIGHT[knight] >> king & 1 else "")
