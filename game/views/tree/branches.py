"""The lines between a tree's nodes, all as one mark, since a tree in motion has hundreds."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.ui.canvas import Canvas
from game.ui.painter import Pixels, Placed, quarters
from game.ui.theme import rgb

LEVEL = 2 / 7  # how far down to the next row a fork spreads


class _Lines(NamedTuple):
    bars: list[Pixels]
    inks: list[tuple[int, ...]]
    turns: list[Placed]

    def __hash__(self) -> int:
        """The painter hashes each mark several times, so this has to be quick."""
        return len(self.bars)


class Branches:
    """Add lines, in CSS pixels, and then `finish`."""

    def __init__(self, ui: Canvas) -> None:
        self._ui, self._scale, self._radius = ui, ui.scale, round(9 * ui.scale)
        self._west, self._east = ui.visible.x - 40, ui.visible.right + 40
        self._bars: list[Pixels] = []
        self._inks: list[tuple[int, ...]] = []
        self._turns: list[Placed] = []

    def stroke(self, x: float, top: float, length: float, colour: str, width: float) -> None:
        """An upright line."""
        scale = self._scale
        left, line = int((x - width / 2) * scale + 0.5), int(width * scale + 0.5)
        self._bars.append((left, int(top * scale + 0.5), line, int(length * scale)))
        self._inks.append(rgb(colour))

    def fork(
        self, x: float, top: float, ends: Sequence[float], bottom: float, colour: str, width: float
    ) -> None:
        """A stem down from (x, top), a level bar, and a drop to each end, from left to right."""
        scale, west, east, bars = self._scale, self._west, self._east, self._bars
        high, low = int(top * scale + 0.5), int(bottom * scale + 0.5)
        if low <= high:
            return
        line, count = round(width * scale) or 1, len(bars)
        stem, *drops = [
            int((west if at < west else east if at > east else at) * scale + (1 - line) / 2)
            for at in (x, *ends)
        ]
        level = high + int((low - high) * LEVEL)
        start = stem if stem < drops[0] else drops[0]
        end = (stem if stem > drops[-1] else drops[-1]) + line
        r = min(self._radius, (low - level) // 2, (end - start) // 3)
        if r > line + 1:
            _, left_turn, right_turn, _, _ = quarters(self._ui.sprites.disc(r, None, colour, line))
            if start < stem:
                self._turns.append((left_turn, (start, level)))
                bars.append((drops.pop(0), level + r, line, low - level - r))
                start += r
            if end > stem + line:
                end -= r
                self._turns.append((right_turn, (end, level)))
                bars.append((drops.pop(), level + r, line, low - level - r))
        for drop in drops:
            bars.append((drop, level, line, low - level))
        bars += (stem, high, line, level - high), (start, level, end - start, line)
        self._inks += [rgb(colour)] * (len(bars) - count)

    def finish(self) -> None:
        if bars := self._bars:
            x, y, w, h = pygame.Rect(bars[0]).unionall(bars)
            self._ui.mark(_paint, (x, y, w, h), _Lines(bars, self._inks, self._turns))


def _paint(surface: pygame.Surface, lines: _Lines) -> None:
    bars, inks, turns = lines
    fill = surface.fill
    for index in surface.get_clip().collidelistall(bars):
        fill(inks[index], bars[index])
    surface.fblits(turns)
