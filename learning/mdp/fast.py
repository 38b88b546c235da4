"""Shortcuts for MDPs of many hundreds of states. They change how long it takes, not the answer."""

from collections.abc import Mapping
from operator import mul, sub
from typing import TYPE_CHECKING

from learning.work import Work

if TYPE_CHECKING:
    from learning.mdp.equations import Equation

_SOLVED = 1e-14  # the share of a utility by which a pass may still move it
_PASSES_BETWEEN_LEAPS = 6


def iterate_equations(
    equations: Mapping[int, "Equation"], utilities: dict[int, float], passes: int
) -> Work[bool]:
    """Apply each equation in turn, in place (Gauss–Seidel). Says whether the utilities settled.

    When each pass moves the utilities by the same share λ of what the last did, the moves still to
    come add up to λ / (1 − λ) of the last one, so they are made in one leap (Aitken's method).
    """
    for state, equation in equations.items():
        equation.isolate(state)
    rows = [(state, e.constant, [*e.weights.items()]) for state, e in equations.items()]
    U = [0.0] * (max(equations) + 1)
    for state in equations:
        U[state] = utilities[state]
    last: list[float] = []
    settled = False
    for count in range(1, passes + 1):
        before = U[:]
        for state, total, weights in rows:
            for other, weight in weights:
                total += weight * U[other]
            U[state] = total
        moves = [*map(sub, U, before)]
        if settled := max(map(abs, moves)) <= _SOLVED * max(map(abs, U)) and _still(rows, U, moves):
            break
        if count % _PASSES_BETWEEN_LEAPS == 0 and (share := _shrinking(last, moves)):
            U = [u + move * share / (1 - share) for u, move in zip(U, moves, strict=True)]
        last = moves
        yield 0.0
    utilities.update((state, U[state]) for state in equations)
    return settled


def _still(
    rows: list[tuple[int, float, list[tuple[int, float]]]], U: list[float], moves: list[float]
) -> bool:
    """Whether the smallest utilities have settled too: far from any reward, they still decide."""
    for state, constant, weights in rows:
        if abs(moves[state]) > 100 * _SOLVED * abs(U[state]):
            at_stake = abs(constant) + sum(weight * abs(U[other]) for other, weight in weights)
            if abs(moves[state]) > 100 * _SOLVED * at_stake:
                return False
    return True


def _shrinking(last: list[float], moves: list[float]) -> float:
    """λ, if the moves are λ times the last ones, and 0 if there is no such simple pattern."""
    both, old, new = (
        sum(map(mul, *pair)) for pair in ((last, moves), (last, last), (moves, moves))
    )
    if not 0 < both < old:
        return 0.0
    share, misfit = both / old, 1 - (both / old) * (both / new)
    return share if misfit < (1 - share) ** 2 else 0.0
