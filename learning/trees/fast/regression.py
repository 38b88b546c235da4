"""The search for a number to predict, by squared error: sort each column once, and then scan.

Take each row's distance from the node's mean. If those on one side of a split add up to d, and
that side has k of the n rows, the gain is d² / (k·(n − k)). So one running sum scores every
threshold. A *run* is a node's rows in the order of one column, and its children keep that order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any

from learning.trees.fast.scores import Candidate
from learning.trees.impurity import Spread
from learning.trees.questions import NO, YES, Question, equality, threshold
from learning.trees.splits import Splitter
from learning.trees.tree import Node
from learning.work import Work

_LONG = 2_000  # rows; a node with more pauses after each column
_DEALT_A_STEP = 50_000


@dataclass(slots=True)
class SortedRows:
    rows: Sequence[int]
    order: list[int]  # the runs, end to end
    spread: Spread
    undealt: list[int]  # the parent's runs, until the first child to be searched deals them out


def _weights(n: int, least: int) -> list[float]:
    """1 / (k·(n − k)) for each cut of n rows, or 0 if it leaves a side with too few."""
    return [1 / (k * (n - k)) if least <= k <= n - least else 0.0 for k in range(1, n)]


_few_weights = lru_cache(maxsize=400)(_weights)


class RegressionSearch:
    def __init__(self, plain: Splitter) -> None:
        self.plain, self.table, self.settings = plain, plain.table, plain.settings
        # Each numeric column's runs, by number and with the side of its missing cells.
        self._runs: list[list[tuple[int, int]]] = []
        count = 0
        for column, cells in zip(self.table.columns, self.table.cells, strict=True):
            sides = () if not column.numeric else (NO, YES) if None in cells else (NO,)
            self._runs.append(list(enumerate(sides, count)))
            count += len(sides)
        self._distances = [0.0] * len(self.table)  # of the rows of the node that is searched
        self._discards: list[int] = []  # a leaf of one row needs no runs
        self._order_of = [self._discards] * len(self.table)  # where each row is dealt to

    def start(self, rows: Sequence[int]) -> Work[tuple[Node, SortedRows]]:
        rows, order = list(rows), []
        for cells, runs in zip(self.table.cells, self._runs, strict=True):
            if runs:
                gaps = [row for row in rows if cells[row] is None] if len(runs) > 1 else []
                known = [row for row in rows if cells[row] is not None] if gaps else rows
                known = sorted(known, key=cells.__getitem__)  # type: ignore[arg-type]
                order += gaps + known if len(runs) == 1 else gaps + known + known + gaps
                yield 0.0
        spread = self.plain.target.summary(rows)
        return self.plain.target.leaf(spread), SortedRows(rows, order, spread, [])

    def search(
        self, node: Node, own: SortedRows, columns: Sequence[int] | None
    ) -> Iterator[Sequence[Candidate]]:
        rows, order, (n, total, _, unit) = own.rows, own.order, own.spread
        order_of, undealt = self._order_of, own.undealt
        for start in range(0, len(undealt), _DEALT_A_STEP):
            if start:
                yield ()
            for row in undealt[start : start + _DEALT_A_STEP]:
                order_of[row].append(row)
        undealt.clear()
        self._discards.clear()
        distances, steps, scale = self._distances, self.plain.target.steps, 1 / (n * unit)
        for row in rows:
            distances[row] = (n * steps[row] - total) * scale
        least, slack, perfect = self.settings.min_leaf, node.rounding, inf if n > 2 else 0.0
        if n == 3 and self.settings.algorithm == "cart":  # all splits have the same sizes
            perfect = max([distances[row] ** 2 for row in rows]) / 2 - 2 * slack
        weights = _few_weights(n, least) if n < 200 else _weights(n, least)
        floor = 0.0  # a gain below this has already lost
        found: list[tuple[float, int, Any, Any]] = []  # each gain and column, and which split it is
        all_cells, all_runs = self.table.cells, self._runs
        for column in range(len(all_runs)) if columns is None else columns:
            cells, runs = all_cells[column], all_runs[column]
            for run, side in runs:
                below, place = 0.0, run * n
                for weight in weights:
                    below += distances[order[place]]
                    place += 1
                    if (
                        below * below * weight >= floor
                        and cells[order[place - 1]] != cells[order[place]]
                        and weight
                    ):
                        gain = below * below * weight
                        if gain - 2 * slack > floor:
                            found.clear()
                        if gain - slack > floor:
                            floor = gain - slack
                        found.append((gain, column, place, side))
            if not runs:
                for gain, sizes, value in self._categories(column, rows, floor):
                    floor = max(floor, gain - slack)
                    found.append((gain, column, sizes, value))
            if floor >= perfect and found:  # then the first perfect split will do
                break
            if n > _LONG:
                yield ()
        best = []
        for gain, column, where, which in found:
            if gain >= floor:
                sizes, detail = where, which  # for categories; a cut has a place and a side
                if all_runs[column]:
                    sizes, detail = (where % n, n - where % n), (where, which)
                best.append(Candidate(gain if gain > slack else 0.0, sizes, column, None, detail))
        yield best

    def _categories(self, column: int, rows: Sequence[int], floor: float) -> list[Any]:
        """The gain, the sizes and the value of each question that reaches the floor."""
        n, cells, least = len(rows), self.table.cells[column], self.settings.min_leaf
        distances = self._distances
        groups: dict[Any, list[float]] = {}
        for row in rows:
            if cells[row] in groups:
                groups[cells[row]].append(distances[row])
            else:
                groups[cells[row]] = [distances[row]]
        if len(groups) < 2:
            return []
        if self.settings.algorithm == "id3":
            sizes = list(map(len, groups.values()))
            gain = sum([sum(group) ** 2 / len(group) for group in groups.values()]) / n
            return [(gain, sizes, None)] if least <= min(sizes) else []
        found = []
        for value, group in groups.items():
            size = len(group)
            if (
                least <= size <= n - least
                and (gain := sum(group) ** 2 / (size * (n - size))) >= floor
            ):
                found.append((gain, (size, n - size), value))
        if len(found) > 1:
            places = self.plain.value_order(column)
            found.sort(key=lambda question: places[question[2]])
        return found

    def divide(
        self, node: Node, own: SortedRows, best: Candidate
    ) -> tuple[Question, list[tuple[Node, Any]]]:
        question, parts = self._question(own.rows, own.order, best)
        target, order_of = self.plain.target, self._order_of
        branches: list[tuple[Node, Any]] = []
        for part in parts:
            if len(part) == 1:
                order_of[part[0]] = self._discards
                number = target.steps[part[0]] / target.unit
                branches.append((Node({}, number, 0.0, None, (), 0.0, 1), None))
            else:
                order: list[int] = []
                for row in part:
                    order_of[row] = order
                spread = target.summary(part)
                leaf = target.leaf(spread, node.prediction)
                branches.append((leaf, SortedRows(part, order, spread, own.order)))
        return question, branches

    def _question(
        self, rows: Sequence[int], order: list[int], best: Candidate
    ) -> tuple[Question, list[list[int]]]:
        table, column = self.table, best.column
        if not self._runs[column]:
            if self.settings.algorithm == "id3":
                question = self.plain.multiway(rows, column)
            else:
                question = equality(table, column, best.detail)
            return question, self.plain.partition(rows, question)
        (place, side), cells, (lower, higher) = best.detail, table.cells[column], best.sizes
        below, above = order[place - lower : place], order[place : place + higher]
        if (low := cells[below[-1]]) is None:
            return equality(table, column, None), [below, above]
        missing = side if cells[below[0]] is None or cells[above[-1]] is None else None
        question = threshold(table, column, low, cells[above[0]], missing, lower, higher)
        return question, [above, below]
