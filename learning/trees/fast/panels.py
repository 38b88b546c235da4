"""The few-valued columns, turned on their side: every question is counted at once.

A row's *answers* are one integer with a lane for each question, which holds 1 if the row has that
value, or is at or below it. Adding up the answers of a class's rows gives its count for every
question. That beats a mask for each question when nodes are small, or classes are many.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from learning.trees.fast.frames import Encoding, Frame
from learning.trees.fast.masks import picker
from learning.trees.fast.scores import threshold_question
from learning.trees.fast.sieve import Sieve
from learning.trees.questions import NO, YES, Question

BYTE = 255  # the most rows that a lane of one byte can count

_MOST_QUESTIONS = 3_000
_MOST_ANSWERS = 40_000_000  # bytes
_ANSWERS_A_SLICE = 100_000


class Panel:
    """The questions, and each row's answers. These are made only when they are likely to pay."""

    def __init__(self, encoding: Encoding) -> None:
        self.table = table = encoding.table
        self.encoding = encoding
        self.few = encoding.few
        # Each question's column, its value's code, and for a threshold the side of missing cells.
        self.lanes: list[tuple[int, int, int | None]] = []
        self.ends: list[int] = []  # where the lanes end that may count the same rows as each one
        self.starts: dict[int, int] = {}  # each column's first lane
        self.answers: list[int] = []
        self._saved = 0
        self._made: dict[Any, Question] = {}
        for column, coded in self.few.items():
            self.starts[column], count = len(self.lanes), len(coded.values)
            if not table.columns[column].numeric:
                self.ends += range(len(self.lanes) + 1, len(self.lanes) + count + 1)
                self.lanes += [(column, code, None) for code in range(count)]
                continue
            for lowest, side in enumerate((NO, YES) if coded.values[0] is None else (NO,)):
                self.lanes += [(column, code, side) for code in range(lowest, count - 1)]
                self.ends += [len(self.lanes)] * (len(self.lanes) - len(self.ends))
        self.width = width = len(self.lanes)
        self.sieve = Sieve(self.ends)
        self.fits = width <= min(_MOST_QUESTIONS, _MOST_ANSWERS // len(table))
        # Rough nanoseconds to make the answers. They are made once they look like saving as much.
        self._price = 30_000 + 500 * width + len(table) * (150 + 25 * len(self.few) + width)

    def pays(self, saving: int, placed: float) -> bool:
        """Whether to use answers, which would save so many nanoseconds at one more node.

        `placed` is the share of the tree's rows that are in leaves. This never changes the tree.
        """
        self._saved += saving
        return self.fits and (bool(self.answers) or self._saved >= self._price * max(placed, 1 / 8))

    def fill(self) -> Iterator[None]:
        if self.answers or not self.width:
            return
        answers, step = [], _ANSWERS_A_SLICE // self.width + 1
        for start in range(0, len(self.table), step):
            answers += self._answers([c.codes[start : start + step] for c in self.few.values()])
            yield
        self.answers = answers

    def answers_of(self, rows: Sequence[int]) -> Sequence[int]:
        """Some rows' answers, whether or not all have been made."""
        if self.answers or not self.width:
            return self.answers and picker(rows)(self.answers)
        return self._answers(self.encoding.codes_of(rows).values())

    def _answers(self, columns: Iterable[bytes]) -> list[int]:
        pieces = [picker(codes)(of_code) for codes, of_code in zip(columns, self._lanes_of)]  # noqa: B905
        return list(map(int.from_bytes, map(b"".join, zip(*pieces[::-1], strict=True))))

    @cached_property
    def _lanes_of(self) -> list[list[bytes]]:
        return [self._patterns(column) for column in self.few]

    def _patterns(self, column: int) -> list[bytes]:
        """A column's lanes for each of its codes, the highest lane first."""
        values = self.few[column].values
        last = len(values) - 1
        if not self.table.columns[column].numeric:
            return [bytes(last - code) + b"\1" + bytes(code) for code in range(last + 1)]
        patterns = [b"\1" * (last - code) + bytes(code) for code in range(last + 1)]
        if values[0] is None and last:
            return [bytes(last - 1) + patterns[0], *[p[:-1] + p for p in patterns[1:]]]
        return patterns

    def ranks(self, orders: dict[int, list[int]]) -> list[int]:
        """Each lane's turn in a tie, for a tree that first saw category codes in these orders."""
        ranks = list(range(self.width))
        for column, order in orders.items():
            start = self.starts[column]
            for rank, code in enumerate(order, start):
                ranks[start + code] = rank
        return ranks

    def mask(self, frame: Frame, lane: int) -> int:
        """The rows of a frame that a lane counts."""
        column, code, side = self.lanes[lane]
        masks = frame.values(column).masks
        frame.lane_masks[lane] = masks[code] if side is None else sum(masks[side == YES : code + 1])
        return frame.lane_masks[lane]

    def question(self, lane: int, sizes: Sequence[int], n: int) -> Question:
        """A lane's question, at a node of `n` rows with `sizes` of them counted in each lane."""
        column, code, side = self.lanes[lane]
        if side is None:
            if lane not in self._made:
                value, name = self.few[column].values[code], self.table.names[column]
                self._made[lane] = Question(column, value, name, "equals")
            return self._made[lane]
        values, size = self.few[column].values, sizes[lane]
        step = bisect_right(sizes, size, lane, self.ends[lane]) - lane
        missing = side if values[0] is None and sizes[self.starts[column]] else None
        key = lane, step, missing, 2 * size < n
        if key not in self._made:
            low, high, name = values[code], values[code + step], self.table.names[column]
            self._made[key] = threshold_question(column, name, low, high, missing, size, n)
        return self._made[key]
