"""A world: a map, and the rules for moving on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from learning.errors import InputError

Cell: TypeAlias = tuple[int, int]

# The four actions are numbered clockwise, so that an action's sides are its neighbours.
UP, RIGHT, DOWN, LEFT = ACTIONS = range(4)
ACTION_NAMES = ("up", "right", "down", "left")
ARROWS = "↑→↓←"
OFFSETS = ((0, 1), (1, 0), (0, -1), (-1, 0))

MAX_SIDE = 50
MAX_REWARD = 1_000_000


@dataclass(frozen=True)
class World:
    """Every step earns the reward of the cell that it leaves, and an exit earns its own."""

    columns: int
    rows: int
    start: Cell = (1, 1)
    walls: frozenset[Cell] = frozenset()
    cliffs: frozenset[Cell] = frozenset()  # a step onto one leads back to the start
    exits: Mapping[Cell, float] = field(default_factory=dict)
    rewards: Mapping[Cell, float] = field(default_factory=dict)  # instead of the step reward
    walk: bool = False  # no actions: each open neighbour is equally likely
    slip: float = 0.0  # the chance that an action goes sideways, half to each side
    step_reward: float = 0.0
    cliff_reward: float = -100.0  # for the step that falls, instead of its usual reward
    gamma: float = 1.0
    name: str = ""

    def __post_init__(self) -> None:
        if not (1 <= self.columns <= MAX_SIDE and 1 <= self.rows <= MAX_SIDE):
            raise InputError(f"A world has from 1 to {MAX_SIDE} columns and rows.")
        check_range("slip", self.slip, 0, 1)
        check_range("gamma", self.gamma, 0, 1)
        own_rewards = (*self.exits.values(), *self.rewards.values())
        for reward in (self.step_reward, self.cliff_reward, *own_rewards):
            check_range("A reward", reward, -MAX_REWARD, MAX_REWARD)
        taken = set()
        for cell in (self.start, *self.walls, *self.cliffs, *self.exits, *self.rewards):
            if not self.contains(cell):
                raise InputError(f"{cell_name(cell)} is outside the world.")
            if cell in taken:
                raise InputError(f"{cell_name(cell)} cannot be two things at once.")
            taken.add(cell)

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order: the top row first."""
        for row in range(self.rows, 0, -1):
            for column in range(1, self.columns + 1):
                yield column, row

    def contains(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.columns and 1 <= cell[1] <= self.rows

    def reward(self, cell: Cell) -> float:
        """R(s)."""
        return self.exits.get(cell, self.rewards.get(cell, self.step_reward))

    def route(self, policy: Mapping[Cell, int]) -> list[Cell]:
        """The cells along which a policy's arrows lead from the start, if the robot never slips."""
        route: dict[Cell, None] = {}
        cell = self.start
        while cell not in route and cell not in self.cliffs:
            route[cell] = None
            cell = self.neighbour(cell, policy[cell]) if cell in policy else cell
        return [*route]

    def other_exit(self, policy: Mapping[Cell, int], best: Mapping[Cell, int]) -> bool:
        """Whether a policy heads for one exit, and the best policy for one with another reward."""
        ends = {self.route(policy)[-1], self.route(best)[-1]}
        return ends <= self.exits.keys() and len({self.exits[end] for end in ends}) == 2

    def neighbour(self, cell: Cell, direction: int) -> Cell:
        """Where a move leads. A wall or the edge leaves the robot where it is."""
        right, up = OFFSETS[direction]
        there = (cell[0] + right, cell[1] + up)
        return there if self.contains(there) and there not in self.walls else cell


def cell_name(cell: Cell) -> str:
    """As the lecture writes it: (4,3)."""
    return f"({cell[0]},{cell[1]})"


def check_range(what: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value}.")
