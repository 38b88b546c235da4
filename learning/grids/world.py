"""A world: a map, and the rules for moving on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from learning.errors import InputError
from learning.grids.directions import COMPASS, KINGS, OFFSETS, STAY
from learning.mdp.numbers import check_range

if TYPE_CHECKING:
    from learning.grids.model import Model

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 50
MAX_REWARD = 1_000_000

REWARD_RULES = {
    "state": "A step earns the reward of the cell that it leaves. An exit is worth its own.",
    "exit": "A step earns the reward of the cell that it leaves. An exit pays for its one action.",
    "entry": "A step earns the reward of the cell that it enters. An exit is then worth 0.",
}


class Teleport(NamedTuple):
    """Whatever the robot does in a teleport's cell, it lands somewhere else."""

    to: Cell
    reward: float = 0.0


@dataclass(frozen=True)
class World:
    """A grid world. Its `mdp` is the Markov decision process that it stands for."""

    columns: int
    rows: int
    start: Cell = (1, 1)
    walls: frozenset[Cell] = frozenset()
    cliffs: frozenset[Cell] = frozenset()  # a step onto one leads back to the start
    exits: Mapping[Cell, float] = field(default_factory=dict)
    rewards: Mapping[Cell, float] = field(default_factory=dict)  # instead of the step reward
    walk: bool = False  # no actions: each open neighbour is equally likely
    slip: float = 0.0  # the noise: the chance that an action goes sideways, half to each side
    step_reward: float = 0.0
    cliff_reward: float = -100.0  # for the step that falls, instead of its usual reward
    gamma: float = 1.0
    name: str = ""
    reward_rule: str = "state"  # when rewards are paid: one of REWARD_RULES
    wind: tuple[int, ...] = ()  # how far up each column pushes a robot that leaves it
    teleports: Mapping[Cell, Teleport] = field(default_factory=dict)
    bump_reward: float | None = None  # for hitting a wall or the edge, instead of the usual one
    can_bump: bool = True  # if not, a cell offers only the moves that lead somewhere
    kings: bool = False  # diagonal moves too
    stay: bool = False  # and an action that makes no move

    def __post_init__(self) -> None:
        if not (1 <= self.columns <= MAX_SIDE and 1 <= self.rows <= MAX_SIDE):
            raise InputError(f"A world has from 1 to {MAX_SIDE} columns and rows.")
        if self.reward_rule not in REWARD_RULES:
            raise InputError(f"The reward rule must be one of {', '.join(REWARD_RULES)}.")
        check_range("The noise", self.slip, 0, 1)
        check_range("gamma", self.gamma, 0, 1)
        for reward in (self.cliff_reward, *self.exits.values(), *self.step_rewards()):
            check_range("A reward", reward, -MAX_REWARD, MAX_REWARD)
        if self.wind and len(self.wind) != self.columns:
            raise InputError(f"The wind needs a number for each of the {self.columns} columns.")
        for strength in self.wind:
            check_range("The wind", strength, -MAX_SIDE, MAX_SIDE)
        taken = set()
        for cell in (self.start, *self.walls, *self.cliffs, *self.exits, *self.rewards):
            if not self.contains(cell):
                raise InputError(f"{cell_name(cell)} is outside the world.")
            if cell in taken:
                raise InputError(f"{cell_name(cell)} cannot be two things at once.")
            taken.add(cell)
        for cell, (to, _) in self.teleports.items():
            if not self.is_state(cell) or cell in self.exits:
                raise InputError(
                    f"A teleport must begin on the floor, and {cell_name(cell)} is not."
                )
            if not self.is_state(to):
                raise InputError(
                    f"A teleport cannot end at {cell_name(to)}: nobody can stand there."
                )

    @cached_property
    def mdp(self) -> "Model":
        from learning.grids.model import Model

        return Model(self)

    def to_gymnasium(self) -> Any:
        """This world as a `gymnasium.Env`."""
        return self.mdp.to_gymnasium()

    @property
    def actions(self) -> tuple[str, ...]:
        """The moves that the robot can make."""
        return (KINGS if self.kings else COMPASS) + (STAY,) * self.stay

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order: the top row first."""
        for row in range(self.rows, 0, -1):
            for column in range(1, self.columns + 1):
                yield column, row

    def contains(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.columns and 1 <= cell[1] <= self.rows

    def is_state(self, cell: Cell) -> bool:
        """Whether the robot can stand on a cell."""
        return self.contains(cell) and cell not in self.walls and cell not in self.cliffs

    def reward(self, cell: Cell) -> float:
        """R(s)."""
        return self.exits.get(cell, self.rewards.get(cell, self.step_reward))

    def step_rewards(self) -> list[float]:
        """The rewards that can be earned again and again, but for a cliff's."""
        jumps = [teleport.reward for teleport in self.teleports.values()]
        return [self.step_reward, self.bump_reward or 0.0, *self.rewards.values(), *jumps]

    def route(self, policy: Mapping[Cell, str]) -> list[Cell]:
        """The cells along which a policy's arrows lead from the start, if the robot never slips."""
        route: dict[Cell, None] = {}
        cell = self.start
        while cell not in route and cell not in self.cliffs:
            route[cell] = None
            cell = self.landing(cell, policy[cell]) if cell in policy else cell
        return [*route]

    def other_exit(self, policy: Mapping[Cell, str], best: Mapping[Cell, str]) -> bool:
        """Whether a policy heads for one exit, and the best policy for one with another reward."""
        ends = {self.route(policy)[-1], self.route(best)[-1]}
        return ends <= self.exits.keys() and len({self.exits[end] for end in ends}) == 2

    def neighbour(self, cell: Cell, direction: str) -> Cell:
        """The next cell in a direction. A wall or the edge leaves the robot where it is."""
        right, up = OFFSETS[direction]
        there = (cell[0] + right, cell[1] + up)
        return there if self.contains(there) and there not in self.walls else cell

    def landing(self, cell: Cell, direction: str) -> Cell:
        """Where a move ends, with teleports and wind.

        The wind is added to the move before the edge stops either, and blows up to a wall at most.
        """
        if cell in self.teleports:
            return self.teleports[cell].to
        if not any(self.wind) or cell in self.exits:
            return self.neighbour(cell, direction)
        right, up = OFFSETS[direction]
        column, row = min(max(cell[0] + right, 1), self.columns), cell[1] + up
        if (column, min(max(row, 1), self.rows)) in self.walls:
            column, row = cell
        wind = self.wind[cell[0] - 1]
        for _ in range(abs(wind)):
            if (blown := (column, row + (1 if wind > 0 else -1))) not in self.walls:
                row = blown[1]
        return column, min(max(row, 1), self.rows)

    def _repr_svg_(self) -> str | None:
        from learning.mdp.estimate import Estimate

        return self.mdp.svg(Estimate())


def cell_name(cell: Cell) -> str:
    """As Kerber, and Russell and Norvig, write it: (4,3)."""
    return f"({cell[0]},{cell[1]})"
