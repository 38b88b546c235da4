"""A table of few-valued columns, turned on its side: every question is counted at once.

A row's *answers* are one integer with a lane for each question, which holds 1 if the row has that
value, or is at or below it. Adding up the answers of a class's rows gives its count for every
question. That beats a mask for each question when nodes are small, or classes are many.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from learning.trees.fast.frames import Encoding
from learning.trees.fast.masks import picker
from learning.trees.fast.scores import Spot
from learning.trees.questions import NO, YES, Question, midpoint

BYTE = 255  # the most rows that a lane of one byte can count

_MOST_ROWS = 20_000  # in a node, so that no step takes long
LEAST_CLASSES = 4
LEAST_COUNTS = 300  # questions times classes
_MOST_QUESTIONS = 3_000
_MOST_ANSWERS = 40_000_000  # bytes
_ANSWERS_A_SLICE = 100_000


class Panel:
    """The questions, and each row's answers. These are made only when they are likely to pay."""

    def __init__(self, encoding: Encoding) -> None:
        self.table = table = encoding.table
        self.few = encoding.few
        self.lanes: list[tuple[int, int]] = []  # each question's column, and its value's code
        self.answers: list[int] = []
        self._starts: dict[int, int] = {}  # each column's first lane
        self._made: dict[Any, Question] = {}
        self._numeric = [column.numeric for column in table.columns]
        self.suits = len(self.few) == len(table.columns)
        for column, coded in self.few.items() if self.suits else ():
            self._starts[column] = len(self.lanes)
            self.lanes += [(column, code) for code in range(len(coded.values))]
            self.suits &= not (self._numeric[column] and coded.values[0] is None)
        width = len(self.lanes)
        self.suits &= 0 < width <= min(_MOST_QUESTIONS, _MOST_ANSWERS // len(table))
        # Rough nanoseconds to make the answers. They are made once masks have cost as much.
        self.price = 30_000 + 1_000 * width + len(table) * (200 + 30 * len(self.few) + 2 * width)

    def pays(self, spot: Spot, frame_size: int) -> bool:
        """Whether to grow from a node by answers rather than masks. This never changes the tree."""
        counts = len(self.lanes) * len(spot.totals)
        if len(spot.totals) < LEAST_CLASSES or counts < LEAST_COUNTS:
            return False
        self.price -= 3 * counts * (80 + frame_size // 15)
        return self.price <= 0 and spot.size <= _MOST_ROWS

    def fill(self) -> Iterator[None]:
        if self.answers:
            return
        patterns = []
        for column, coded in self.few.items():
            count, above = len(coded.values), b"\1" if self._numeric[column] else b"\0"
            patterns.append([bytes(c) + b"\1" + above * (count - c - 1) for c in range(count)])
        answers, step = [], _ANSWERS_A_SLICE // len(self.lanes) + 1
        for start in range(0, len(self.table), step):
            pieces = [
                picker(coded.codes[start : start + step])(of_code)
                for coded, of_code in zip(self.few.values(), patterns, strict=True)
            ]
            rows = map(b"".join, zip(*pieces, strict=True))
            answers += [int.from_bytes(row, "little") for row in rows]
            yield
        self.answers = answers

    def first(self, tied: Sequence[int], orders: dict[int, list[int]]) -> int:
        """Of tied lanes, the one in the first column with the first-seen or lowest value."""
        column, _ = self.lanes[lane := min(tied)]
        if column in orders:
            start = self._starts[column]
            return next(start + code for code in orders[column] if start + code in tied)
        return lane

    def question(self, lane: int, sizes: Sequence[int], n: int) -> Question:
        """A lane's question, at a node of `n` rows with `sizes` of them counted in each lane."""
        column, code = self.lanes[lane]
        if not self._numeric[column]:
            if lane not in self._made:
                value, name = self.few[column].values[code], self.table.names[column]
                self._made[lane] = Question(column, value, name, "equals")
            return self._made[lane]
        size, step = sizes[lane], 1
        while sizes[lane + step] == size:
            step += 1
        key = lane, step, (missing := YES if 2 * size < n else NO)
        if key not in self._made:
            values, name = self.few[column].values, self.table.names[column]
            threshold = midpoint(values[code], values[code + step])
            self._made[key] = Question(column, threshold, name, "threshold", (), missing)
        return self._made[key]
