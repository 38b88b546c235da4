"""Solve the equations U(s) = r + γ Σ P(s′) U(s′), one for each state.

This is substitution, as at school: put one state's equation into all that mention the state, and
go on until none is left. Taking the least mentioned state first keeps the equations short.

Where hundreds of states lead all over the place, they grow long even so. There it is quicker to
apply the equations again and again until nothing moves. On a long walk it is the other way round,
so when that is slow going, the two methods take turns until one of them is done.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from math import fsum

from learning.mdp.fast import LARGE, iterate
from learning.mdp.model import Outcome
from learning.work import Work

PATIENCE = 20  # passes, in which repeating the equations should gain a digit


@dataclass(slots=True)
class Equation:
    """U(s) = constant + Σ weight × U(s′).

    `leak` is 1 − Σ weight: the chance of stopping, at an exit or by the discount. It is carried
    along so that no subtraction loses digits, even if the way out takes a billion steps.
    """

    constant: float = 0.0
    weights: dict[int, float] = field(default_factory=dict)
    leak: float = 1.0

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], gamma: float) -> "Equation":
        constant = 0.0
        weights: dict[int, float] = {}
        for outcome in outcomes:
            constant += outcome.chance * outcome.reward
            weights[outcome.state] = weights.get(outcome.state, 0.0) + gamma * outcome.chance
        return cls(constant, weights, 1 - gamma)

    def isolate(self, state: int) -> None:
        """Move the state's own term to the left. A closed loop has no value, and gets 0."""
        weights = self.weights
        if weights.pop(state, None) is None:
            return
        rest = self.leak + fsum(weights.values())
        if rest < 1e-280:
            self.constant, self.leak = 0.0, 1.0
            return
        self.constant /= rest
        self.leak /= rest
        for other in weights:
            weights[other] /= rest

    def substitute(self, state: int, equation: "Equation") -> None:
        weights = self.weights
        share = weights.pop(state)
        self.constant += share * equation.constant
        self.leak += share * equation.leak
        for other, weight in equation.weights.items():
            weights[other] = weights.get(other, 0.0) + share * weight


def solve_equations(
    equations: Mapping[int, Equation], guess: Mapping[int, float] | None = None
) -> Work[dict[int, float]]:
    """Each state's utility. The equations are used up. A good guess saves time."""
    substituting = _substituting(equations)
    if len(equations) < LARGE:
        return (yield from substituting)
    U, rows = [0.0] * (max(equations) + 1), []
    for state, equation in equations.items():
        equation.isolate(state)
        U[state] = guess.get(state, 0.0) if guess else 0.0
        rows.append((state, equation.constant, [*equation.weights.items()]))
    moves, done = [], 0.0
    for moved in iterate(rows, U):
        moves.append(moved)
        stalled = len(moves) > PATIENCE and moved > moves[-PATIENCE] / 10
        if stalled or len(moves) > 8 * PATIENCE:
            try:
                done = next(substituting)
            except StopIteration as stop:
                solution: dict[int, float] = stop.value
                return solution
        yield done
    return {state: U[state] for state in equations}


def _substituting(equations: Mapping[int, Equation]) -> Work[dict[int, float]]:
    mentions: dict[int, set[int]] = {state: set() for state in equations}
    for state, equation in equations.items():
        for other in equation.weights:
            mentions[other].add(state)

    def cost(state: int) -> int:
        return len(mentions[state]) * len(equations[state].weights)

    queue = [(cost(state), state) for state in equations]
    heapify(queue)
    order: list[int] = []
    terms, turn = 0, 8 * max(LARGE, len(equations))
    while queue:
        expected, state = heappop(queue)
        if (actual := cost(state)) > expected:
            heappush(queue, (actual, state))
            continue
        equation, users = equations[state], mentions[state]
        equation.isolate(state)
        users.discard(state)
        for user in users:
            equations[user].substitute(state, equation)
        for other in equation.weights:
            mentions[other].discard(state)
            mentions[other] |= users
        order.append(state)
        if (terms := terms + actual + 20) > turn:
            terms = 0
            yield len(order) / len(equations)

    utilities: dict[int, float] = {}
    for state in reversed(order):
        equation, future = equations[state], 0.0
        for other, weight in equation.weights.items():
            future += weight * utilities[other]
        utilities[state] = equation.constant + future
    return utilities
