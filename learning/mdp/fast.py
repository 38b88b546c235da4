"""Shortcuts for MDPs of many hundreds of states. They change how long it takes, not the answer."""

from collections.abc import Iterator, Mapping
from itertools import count
from operator import mul, sub
from typing import TypeAlias

from learning.mdp.estimate import TIE
from learning.mdp.loops import sources_of
from learning.mdp.model import MDP
from learning.work import Work

LARGE = 150  # states
PASSES_BETWEEN_LEAPS = 5

Row: TypeAlias = tuple[int, float, list[tuple[int, float]]]  # U(s) = constant + Σ weight × U(s′)

_SOLVED = 1e-14  # the share of the largest utility by which a pass may still move any
_PASSES_BETWEEN_IMPROVEMENTS = 5
_MOST_IMPROVEMENTS = 200
_FEW = 0.02  # of the states


def iterate(rows: list[Row], U: list[float]) -> Iterator[float]:
    """Apply each equation in turn, in place (Gauss–Seidel), until the utilities have settled.

    After each pass it yields how much they moved.
    """
    before = U[:]
    for passes in count(1):
        earlier, before = before, U[:]
        _apply(rows, U)
        moves = [*map(sub, U, before)]
        moved = max(map(abs, moves))
        if moved <= _SOLVED * max(map(abs, U)) and _small_ones_settled(rows, U, moves):
            return
        if passes % PASSES_BETWEEN_LEAPS == 0 and (limit := leap(earlier, before, U)):
            U[:] = limit
        yield moved


def leap(first: list[float], second: list[float], third: list[float]) -> list[float] | None:
    """Where the utilities of three passes in a row are heading, if that is plain (Aitken's method).

    When each pass moves them by the same share λ of what the last did, the moves still to come add
    up to λ / (1 − λ) of the last one.
    """
    last, moves = [*map(sub, second, first)], [*map(sub, third, second)]
    both, old, new = (sum(map(mul, *two)) for two in ((last, moves), (last, last), (moves, moves)))
    if not (0 < both < old and new):
        return None
    share, misfit = both / old, 1 - (both / old) * (both / new)
    if misfit >= (1 - share) ** 2:
        return None
    return [u + move * share / (1 - share) for u, move in zip(third, moves, strict=True)]


def guess_ahead(
    mdp: MDP, policy: Mapping[int, int], utilities: Mapping[int, float]
) -> Work[tuple[dict[int, int], dict[int, float]]]:
    """A better policy and its rough utilities, to save policy iteration most of its rounds.

    This is modified policy iteration: a few passes stand in for each exact evaluation. They work
    in place, so that news can travel across the whole MDP in a single pass.
    """
    U, gamma, policy = [0.0] * len(mdp.labels), mdp.gamma, dict(policy)
    for state, utility in utilities.items():
        U[state] = utility
    choices: dict[int, list[Row]] = {
        state: [
            (
                state,
                sum([o.chance * o.reward for o in outcomes]),
                [(o.state, gamma * o.chance) for o in outcomes],
            )
            for outcomes in mdp.moves[state]
        ]
        for state in policy
    }
    sources = sources_of(mdp, {state: range(len(rows)) for state, rows in choices.items()})
    for _ in range(_MOST_IMPROVEMENTS):
        yield 0.0
        followed = [choices[state][action] for state, action in policy.items()]
        for _ in range(_PASSES_BETWEEN_IMPROVEMENTS):
            _apply(followed, U)
        changed = [state for state in policy if _improve(choices[state], policy, U)]
        if not changed:
            break
        if len(changed) < _FEW * len(policy):
            # News that runs against the order of the states has moved one step. Follow it.
            seen = {*changed}
            for state in changed:
                for source in sources[state]:
                    if source not in seen:
                        old = U[source]
                        if _improve(choices[source], policy, U) or U[source] > old + TIE * abs(old):
                            seen.add(source)
                            changed.append(source)
    return policy, {state: U[state] for state in utilities}


def _improve(rows: list[Row], policy: dict[int, int], U: list[float]) -> bool:
    """Give a state its best action and that action's worth. Says whether the action changed."""
    q_values = []
    for _, total, weights in rows:
        for other, weight in weights:
            total += weight * U[other]
        q_values.append(total)
    state = rows[0][0]
    U[state] = top = max(q_values)
    if better := q_values[policy[state]] < top - TIE * abs(top) / 10:
        policy[state] = q_values.index(top)
    return better


def _apply(rows: list[Row], U: list[float]) -> None:
    for state, total, weights in rows:
        for other, weight in weights:
            total += weight * U[other]
        U[state] = total


def _small_ones_settled(rows: list[Row], U: list[float], moves: list[float]) -> bool:
    """Far from any reward, utilities are tiny, but they still decide the policy."""
    for state, constant, weights in rows:
        if abs(moves[state]) > 100 * _SOLVED * abs(U[state]):
            at_stake = abs(constant) + sum(weight * abs(U[other]) for other, weight in weights)
            if abs(moves[state]) > 100 * _SOLVED * at_stake:
                return False
    return True
