"""Solve the equations U(s) = r + γ Σ P(s′) U(s′), one for each state, exactly.

This is substitution, as at school: put one state's equation into all that mention the state, and
go on until none is left. Taking the least mentioned state first keeps the equations short.
"""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from math import fsum

from learning.mdp.model import Outcome
from learning.work import Work

TERMS_PER_SLICE = 4000


class Equation:
    """U(s) = constant + Σ weight × U(s′).

    `leak` is 1 − Σ weight: the chance of stopping, at an exit or by the discount. It is carried
    along so that no subtraction loses digits, even if the way out takes a billion steps.
    """

    __slots__ = ("constant", "leak", "weights")

    def __init__(self, constant: float = 0.0) -> None:
        self.constant = constant
        self.leak = 1.0
        self.weights: dict[int, float] = {}

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], gamma: float) -> "Equation":
        equation = cls()
        equation.leak = 1 - gamma
        for chance, state, reward, _ in outcomes:
            equation.constant += chance * reward
            equation.weights[state] = equation.weights.get(state, 0.0) + gamma * chance
        return equation

    def isolate(self, state: int) -> None:
        """Move the state's own term to the left. A closed loop has no value, and gets 0."""
        if self.weights.pop(state, None) is None:
            return
        rest = self.leak + fsum(self.weights.values())
        if rest < 1e-280:
            self.constant, self.leak = 0.0, 1.0
            return
        self.constant /= rest
        self.leak /= rest
        self.weights = {other: weight / rest for other, weight in self.weights.items()}

    def substitute(self, state: int, equation: "Equation") -> None:
        weights = self.weights
        share = weights.pop(state)
        self.constant += share * equation.constant
        self.leak += share * equation.leak
        for other, weight in equation.weights.items():
            weights[other] = weights.get(other, 0.0) + share * weight


def solve_equations(equations: Mapping[int, Equation]) -> Work[dict[int, float]]:
    """Each state's utility. The equations are used up."""
    mentions: dict[int, set[int]] = {state: set() for state in equations}
    for state, equation in equations.items():
        for other in equation.weights:
            mentions[other].add(state)

    def cost(state: int) -> int:
        return len(mentions[state]) * len(equations[state].weights)

    queue = [(cost(state), state) for state in equations]
    heapify(queue)
    order: list[int] = []
    terms = 0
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
        terms += actual + 20
        if terms > TERMS_PER_SLICE:
            terms = 0
            yield len(order) / len(equations)

    utilities: dict[int, float] = {}
    for state in reversed(order):
        equation = equations[state]
        future = fsum([weight * utilities[other] for other, weight in equation.weights.items()])
        utilities[state] = equation.constant + future
    return utilities
