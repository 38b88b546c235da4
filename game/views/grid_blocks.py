"""Small cells' marks, gathered into blocks. The painter's work in a frame grows with its marks."""

from itertools import chain

import pygame

from game.ui.painter import Mark, replay
from learning.grids.world import Cell

_SIDE = 56  # of a block, at most


class Blocks:
    def __init__(self, cell_side: float) -> None:
        self._across = max(1, int(_SIDE / cell_side))
        self._cells: dict[Cell, dict[Cell, list[Mark]]] = {}  # by block
        self._marks: dict[Cell, list[Mark]] = {}
        self._changed: set[Cell] = set()

    def put(self, cell: Cell, marks: list[Mark]) -> None:
        block = cell[0] // self._across, cell[1] // self._across
        self._cells.setdefault(block, {})[cell] = marks
        self._changed.add(block)

    def marks(self) -> list[Mark]:
        for block in sorted(self._changed):
            marks = [*chain.from_iterable(self._cells[block].values())]
            self._marks[block] = [_Block(marks).mark] if marks and self._across > 2 else marks
        self._changed.clear()
        return [*chain.from_iterable(self._marks.values())]


class _Block:
    def __init__(self, marks: list[Mark]) -> None:
        self._marks, self._bounds = marks, [pygame.Rect(mark[1]) for mark in marks]

    @property
    def mark(self) -> Mark:
        return _paint, tuple(self._bounds[0].unionall(self._bounds)), self

    def touching(self, area: pygame.Rect) -> list[Mark]:
        return [self._marks[index] for index in area.collidelistall(self._bounds)]


def _paint(surface: pygame.Surface, block: _Block) -> None:
    area = surface.get_clip()
    replay(surface, area, block.touching(area))
