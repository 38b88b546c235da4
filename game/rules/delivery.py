"""One sweet's journey, planned from its features alone: the robot never learns its true name."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from game.rules.board import Board, Cell
from game.rules.routes import route
from learning.tables.table import Row, Value
from learning.trees.tree import Address, Tree

Phase: TypeAlias = Literal["arrive", "fetch", "ask", "name", "carry", "shelve"]

_CELLS_A_SECOND = 9


class Step(NamedTuple):
    phase: Phase
    seconds: float
    route: list[Cell]  # the robot's; one cell if it stands still
    address: Address  # how far down the tree it is when the step begins


class Journey(NamedTuple):
    features: Row
    address: Address
    prediction: Value
    shelf: Cell
    steps: list[Step]


def plan_journey(
    board: Board, shelves: Mapping[Value, Cell], tree: Tree, start: Cell, features: Row
) -> Journey:
    address, prediction = tree.address_of(features), tree.predict(features)
    shelf, dock = shelves[prediction], [board.dock]
    there = route(board, start, dock)
    back = route(board, board.dock, list(board.neighbours(shelf)))
    steps = [
        Step("arrive", 0.35, [start], ()),
        Step("fetch", 0.15 + len(there) / _CELLS_A_SECOND, there, ()),
        *(Step("ask", 0.8, dock, address[:n]) for n in range(len(address))),
        Step("name", 0.6, dock, address),
        Step("carry", 0.15 + len(back) / _CELLS_A_SECOND, back, address),
        Step("shelve", 0.45, back[-1:], address),
    ]
    return Journey(features, address, prediction, shelf, steps)
