"""A world as a Markov decision process: the one model behind solvers and learners."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from learning.grids.world import ACTIONS, Cell, World, cell_name
from learning.work import Work, finish


class Outcome(NamedTuple):
    """One thing that may happen on a step."""

    chance: float
    state: int
    reward: float
    cliff: Cell | None = None  # where the robot fell, on its way back to the start


class Model:
    """`moves[state][action]` lists the outcomes. A walk has one action, and an exit has none."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.gamma = world.gamma
        blocked = world.walls | world.cliffs
        self.cells = [cell for cell in world.cells() if cell not in blocked]
        self.names = [cell_name(cell) for cell in self.cells]
        self.states = {cell: state for state, cell in enumerate(self.cells)}
        self.start = self.states[world.start]
        self.exits = {
            s: world.exits[cell] for cell, s in self.states.items() if cell in world.exits
        }
        self._listed: list[list[list[Outcome]]] = []

    @cached_property
    def moves(self) -> list[list[list[Outcome]]]:
        finish(self.list_moves())
        return self._listed

    def list_moves(self) -> Work[None]:
        """Work out `moves` ahead of its first use, a slice at a time."""
        while (done := len(self._listed)) < len(self.cells):
            self._listed += map(self._moves, self.cells[done : done + 20])
            yield done / len(self.cells)

    def outcome(self, cell: Cell, there: Cell, chance: float = 1.0) -> Outcome:
        """What comes of moving from a cell to the next."""
        if there in self.world.cliffs:
            return Outcome(chance, self.start, self.world.cliff_reward, there)
        return Outcome(chance, self.states[there], self.world.reward(cell))

    def reachable(self, policy: Mapping[int, int] | None = None) -> list[int]:
        """The states that can follow from the start: under a policy, or by any actions."""
        found, seen = [self.start], {self.start}
        for state in found:
            moves = self.moves[state]
            for outcomes in [moves[policy.get(state, 0)]] if policy and moves else moves:
                for outcome in outcomes:
                    if outcome.state not in seen:
                        seen.add(outcome.state)
                        found.append(outcome.state)
        return found

    def _moves(self, cell: Cell) -> list[list[Outcome]]:
        world = self.world
        if cell in world.exits:
            return []
        around = [world.neighbour(cell, direction) for direction in ACTIONS]
        if world.walk:
            ways = [there for there in around if there != cell] or [cell]
            return [[self.outcome(cell, there, 1 / len(ways)) for there in ways]]
        moves = []
        for action in ACTIONS:
            chances = {around[action]: 1 - world.slip}
            for side in (around[action - 1], around[action - 3]):
                chances[side] = chances.get(side, 0.0) + world.slip / 2
            moves.append([self.outcome(cell, there, p) for there, p in chances.items() if p])
        return moves


def q_value(
    outcomes: Iterable[Outcome], utilities: Sequence[float] | Mapping[int, float], gamma: float
) -> float:
    """Σ P(s′) × (r + γ U(s′)): what an action is worth, given what its outcomes are worth."""
    total = 0.0
    for chance, state, reward, _ in outcomes:
        total += chance * (reward + gamma * utilities[state])
    return total
