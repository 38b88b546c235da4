"""The grow loop. ID3, CART, regression trees and the trees of a forest all come from here."""

from bisect import insort_left
from collections.abc import Iterable, Iterator, Sequence
from math import floor, inf
from random import Random
from typing import Any, Protocol, TypeAlias

from learning.tables.table import Table
from learning.trees.choosing import Scored, winner
from learning.trees.questions import Question
from learning.trees.settings import Settings
from learning.trees.tree import Node
from learning.work import Work

Rows: TypeAlias = Any  # a node's rows, in the search's own form: plainly, a list of their numbers


class Search(Protocol):
    """Finds and scores questions. `splits.Splitter` is the plain one."""

    table: Table
    settings: Settings

    def start(self, rows: Sequence[int]) -> Work[tuple[Node, Rows]]:
        """A leaf for the rows that growth starts from."""

    def search(
        self, node: Node, rows: Rows, columns: Sequence[int] | None
    ) -> Iterable[Sequence[Scored]]:
        """Batches of candidates on these columns, or on all. Any that cannot win may be missing."""

    def divide(self, node: Node, rows: Rows, best: Any) -> tuple[Question, list[tuple[Node, Rows]]]:
        """A candidate's question, and a leaf and the rows for each of its branches."""


def induce(search: Search, new: list[tuple[Node, Rows, int]], room: float, seed: int) -> Work[None]:
    """Grow from some new leaves, each with its rows and depth. There is `room` for more leaves."""
    settings, frontier = search.settings, Frontier(search.settings, new)
    samples = column_samples(search, seed)
    max_depth = inf if settings.max_depth is None else settings.max_depth
    while room > 0:
        for node, rows, depth in new:  # find the best question for each new leaf
            if node.is_mixed and depth < max_depth:
                candidates: list[Scored] = []
                for columns in samples:
                    for found in search.search(node, rows, columns):
                        candidates += found
                        yield frontier.progress
                    if candidates:
                        best = winner(candidates, settings, node.rounding)
                        if best.gain or not settings.stop_at_zero_gain:
                            frontier.add(node, rows, depth, best)
                        break
        if not frontier.waiting:
            return
        node, rows, depth, best = frontier.pop()  # and let one leaf ask its question
        question, branches = search.divide(node, rows, best)
        new, children = [], []
        if len(branches) - 1 <= room:
            room -= len(branches) - 1
            for child, part in branches:
                children.append(child)
                new.append((child, part, depth + 1))
            node.question, node.gain, node.children = question, best.gain, tuple(children)


class Frontier:
    """The leaves that have found their question, and wait to ask it.

    The newest goes first. With a limit on leaves, it is the one that lowers the whole tree's
    impurity most, and of equals the oldest.
    """

    def __init__(self, settings: Settings, start: Sequence[tuple[Node, Rows, int]]) -> None:
        self.waiting: list[tuple[Node, Rows, int, Scored]] = []
        self.progress = 0.0  # the share of rows that have reached their last leaf
        self._best_first = settings.max_leaves is not None
        self._all_rows = self._done_rows = sum([node.size for node, _, _ in start]) or 1

    def add(self, node: Node, rows: Rows, depth: int, best: Scored) -> None:
        self._done_rows -= node.size
        if self._best_first:
            entry = node, rows, depth, best
            insort_left(self.waiting, entry, key=lambda other: worth(other[0], other[3].gain))
        else:
            self.waiting.append((node, rows, depth, best))

    def pop(self) -> tuple[Node, Rows, int, Scored]:
        self.progress = self._done_rows / self._all_rows
        entry = self.waiting.pop()
        self._done_rows += entry[0].size
        return entry


def worth(node: Node, gain: float) -> float:
    """What a question takes off the whole tree's impurity, to 8 digits so that equals tie."""
    return float(f"{node.size * gain:.8g}")


def column_samples(search: Search, seed: int) -> Iterable[Sequence[int] | None]:
    """What a node looks at, for as long as it finds no question. None is every column."""
    count = len(search.table.columns)
    size = search.settings.sample_size(count)
    return [None] if size == count else RandomColumns(count, size, Random(seed))


class RandomColumns:
    """Each loop over this deals the columns afresh, into random samples of one size."""

    def __init__(self, count: int, size: int, random: Random) -> None:
        self._columns, self._random = list(range(count)), random.random
        self._samples = [range(count)[start : start + size] for start in range(0, count, size)]

    def __iter__(self) -> Iterator[list[int]]:
        columns, count, random = self._columns, len(self._columns), self._random
        for places in self._samples:
            sample = []
            for place in places:  # shuffle just as far as is needed
                other = place + floor(random() * (count - place))
                columns[place], columns[other] = columns[other], columns[place]
                sample.append(columns[place])
            sample.sort()
            yield sample
