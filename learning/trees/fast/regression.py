"""The search for a number to predict, by squared error: sort each column once, and scan.

Take each row's distance from the node's mean. If those on one side of a split add up to d, and
that side has k of the n rows, the squared error falls by n·d² / (k·(n − k)). So one running sum
scores every threshold. A split's *score* here is d² / (k·(n − k)), which is its gain.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any

from learning.trees.fast.scores import Candidate
from learning.trees.questions import NO, YES, Question, equality, threshold
from learning.trees.splits import Splitter
from learning.trees.tree import Node

_LONG = 2_000  # rows; a node with more pauses after each column


class RegressionSearch:
    def __init__(self, splitter: Splitter) -> None:
        self.splitter, self.table, self.settings = splitter, splitter.table, splitter.settings
        self.start = splitter.start
        self._distances = [0.0] * len(self.table)  # of the rows of the node that is searched
        self._floor = self._slack = 0.0  # a score below the floor has already lost
        self._found: list[Candidate] = []

    @cached_property
    def _columns(self) -> list[tuple[Any, list[Any]]]:
        """How to search each column, and its cells: with gaps, their ranks, and −1 for a gap."""
        columns: list[tuple[Any, list[Any]]] = []
        for column, cells in zip(self.table.columns, self.table.cells, strict=True):
            if not column.numeric:
                columns.append((RegressionSearch._categories, list(cells)))
            elif None in cells:
                ranks = {v: rank for rank, v in enumerate(sorted(set(cells) - {None}))}  # type: ignore[type-var]
                columns.append((RegressionSearch._with_gaps, [ranks.get(c, -1) for c in cells]))
            else:
                columns.append((RegressionSearch._numbers, list(cells)))
        return columns

    def search(
        self, node: Node, rows: Sequence[int], columns: Sequence[int] | None
    ) -> Iterator[Sequence[Candidate]]:
        n, target, distances = len(rows), self.splitter.target, self._distances
        steps, scale = target.steps, 1 / (n * target.unit)
        total = sum([steps[row] for row in rows])
        for row in rows:
            distances[row] = (n * steps[row] - total) * scale
        self._floor, self._slack, self._found = -inf, node.rounding, []
        # With two or three rows every split has the same sizes, so the first perfect one will do.
        perfect = max([distances[row] ** 2 for row in rows]) / (n - 1) if n < 4 else inf
        if self.settings.algorithm == "id3":
            perfect = inf
        ways = self._columns
        for column in range(len(ways)) if columns is None else columns:
            way, cells = ways[column]
            way(self, column, cells, rows)
            if self._floor + 2 * self._slack >= perfect:
                break
            if n > _LONG:
                yield ()
        yield self._found

    def _offer(self, score: float, sizes: Sequence[int], column: int, detail: Any) -> float:
        """Keep a candidate for as long as it can win, and give the new floor."""
        if min(sizes) >= self.settings.min_leaf:
            if score - self._slack > self._floor:
                if score - 2 * self._slack > self._floor:
                    self._found = []
                self._floor = score - self._slack
            gain = score if score > self._slack else 0.0
            self._found.append(Candidate(gain, sizes, column, None, detail))
        return self._floor

    def _numbers(self, column: int, cells: list[Any], rows: Sequence[int]) -> None:
        self._scan(column, cells, sorted(rows, key=cells.__getitem__), None)

    def _with_gaps(self, column: int, cells: list[Any], rows: Sequence[int]) -> None:
        order = sorted(rows, key=cells.__getitem__)
        gaps = [cells[row] for row in order].count(-1)
        self._scan(column, cells, order, NO if gaps else None)
        if gaps:
            self._scan(column, cells, order[gaps:] + order[:gaps], YES)

    def _scan(self, column: int, cells: list[Any], order: list[int], missing: int | None) -> None:
        distances, floor, slack = self._distances, self._floor, self._slack
        n, least = len(order), self.settings.min_leaf
        below, size, previous, leading = 0.0, 0, cells[order[0]], []
        for row in order:
            if cells[row] != previous:
                previous = cells[row]
                score = below * below / (size * (n - size))
                if score >= floor and least <= size <= n - least:
                    leading.append((score, size))
                    if score - slack > floor:
                        floor = score - slack
            below += distances[row]
            size += 1  # noqa: SIM113 (quicker than enumerate)
        for score, size in leading:
            if score >= floor:
                self._offer(
                    score, (size, n - size), column, (order[size - 1], order[size], missing)
                )

    def _categories(self, column: int, cells: list[Any], rows: Sequence[int]) -> None:
        n, distances = len(rows), self._distances
        groups: dict[Any, list[float]] = {}
        for row in rows:
            if cells[row] in groups:
                groups[cells[row]].append(distances[row])
            else:
                groups[cells[row]] = [distances[row]]
        if len(groups) < 2:
            return
        if self.settings.algorithm == "id3":
            score = sum([sum(group) ** 2 / len(group) for group in groups.values()]) / n
            if score >= self._floor:
                self._offer(score, list(map(len, groups.values())), column, None)
            return
        for value in sorted(groups, key=self.splitter.value_order(column).__getitem__):
            size = len(groups[value])
            if (score := sum(groups[value]) ** 2 / (size * (n - size))) >= self._floor:
                self._offer(score, (size, n - size), column, value)

    def divide(
        self, node: Node, rows: Sequence[int], best: Candidate
    ) -> tuple[Question, list[tuple[Node, Any]]]:
        table, column = self.table, best.column
        if table.columns[column].numeric:
            lower, higher, missing = best.detail
            low, high = table.cells[column][lower], table.cells[column][higher]
            if low is None:
                question = equality(table, column, None)
            else:
                question = threshold(table, column, low, high, missing, *best.sizes)
        elif self.settings.algorithm == "id3":
            question = self.splitter.multiway(rows, column)
        else:
            question = equality(table, column, best.detail)
        return question, self.splitter.branches(node, rows, question)
