"""The warehouse floor. A cell is (row, column) from the top left, so the dock is `board[9][0]`."""

from collections.abc import Iterator
from typing import TypeAlias

from learning.resources import DATA

Cell: TypeAlias = tuple[int, int]

FLOOR, WALL, SHELF, DOCK, START = ".#SDR"


class Board:
    def __init__(self, text: str) -> None:
        self._rows = text.split()
        self.size = len(self._rows)
        self.shelves = self.cells(SHELF)
        (self.dock,), (self.start,) = self.cells(DOCK), self.cells(START)
        self._open = {*self.cells(FLOOR), self.dock, self.start}

    def __getitem__(self, row: int) -> str:
        return self._rows[row]

    def cells(self, kind: str) -> list[Cell]:
        rows = enumerate(self._rows)
        return [(r, c) for r, row in rows for c, tile in enumerate(row) if tile == kind]

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        """The cells beside this one that the robot can stand on."""
        r, c = cell
        return (n for n in ((r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)) if n in self._open)


def warehouse_board() -> Board:
    return Board((DATA / "warehouse.txt").read_text("utf-8"))
