"""Shortest routes across the floor, by A*."""

from collections.abc import Collection
from heapq import heappop, heappush

from game.rules.board import Board, Cell


def route(board: Board, start: Cell, goals: Collection[Cell]) -> list[Cell]:
    """The cells from the start to the nearest goal, both included."""

    def estimate(cell: Cell) -> int:
        """The steps if nothing were in the way. It is never too high, so the route is shortest."""
        return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in goals)

    routes = {start: [start]}
    frontier = [(estimate(start), start)]
    while frontier:
        _, cell = heappop(frontier)
        if cell in goals:
            return routes[cell]
        for neighbour in board.neighbours(cell):
            if neighbour not in routes or len(routes[cell]) + 1 < len(routes[neighbour]):
                routes[neighbour] = [*routes[cell], neighbour]
                heappush(frontier, (len(routes[cell]) + estimate(neighbour), neighbour))
    raise ValueError(f"No route leads from {start} to any of {sorted(goals)}.")


def point_on(cells: list[Cell], share: float) -> tuple[float, float]:
    """The row and column that lie a share of the way along a route."""
    steps = share * (len(cells) - 1)
    here, part = int(steps), steps % 1
    (r1, c1), (r2, c2) = cells[here], cells[min(here + 1, len(cells) - 1)]
    return r1 + (r2 - r1) * part, c1 + (c2 - c1) * part
