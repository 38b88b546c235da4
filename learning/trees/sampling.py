"""Dividing a table's rows for training and testing. The same seed gives the same division."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import floor
from random import Random
from typing import Any

from learning.errors import InputError
from learning.tables.table import Table, Value


def labelled(table: Table) -> Sequence[int]:
    """The rows that have a class, or a number to predict. Only they are learnt from, or tested."""
    if None not in table.labels and table.labels:
        return range(len(table))
    rows = [n for n, label in enumerate(table.labels) if label is not None]
    if not rows:
        raise InputError(f'No row has a class in column "{table.target}".')
    return rows


def stratified_folds(
    table: Table, folds: int = 10, seed: int = 0, rows: Sequence[int] | None = None
) -> list[list[int]]:
    """Deal the rows into folds of equal size, each with its fair share of every class."""
    order = _by_class(table, seed, rows)
    if folds < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {folds}.")
    if folds > len(order):
        raise InputError(f"{folds} folds need {folds} rows, but there are only {len(order)}.")
    return [sorted(order[fold::folds]) for fold in range(folds)]


def hold_out(
    table: Table, test_share: float = 0.3, seed: int = 0, rows: Sequence[int] | None = None
) -> tuple[list[int], list[int]]:
    """Training rows and test rows, at least one of each, with every class shared out fairly."""
    rows = labelled(table) if rows is None else rows
    order = _by_class(table, seed, rows)
    if not 0 < test_share < 1:
        raise InputError(f"The share to test on must be between 0 and 1, not {test_share}.")
    if len(order) < 2:
        raise InputError("One row cannot be divided into training and test rows.")
    size = min(max(round(test_share * len(order)), 1), len(order) - 1)
    test = sorted([order[(2 * n + 1) * len(order) // (2 * size)] for n in range(size)])
    return sorted(without(rows, test)), test


def bootstrap(rows: Sequence[int], random: Random) -> list[int]:
    """As many rows again, each drawn from all of them. Some come twice, and a third not at all."""
    draw, count, rows = random.random, float(len(rows)), list(rows)
    return [rows[floor(draw() * count)] for _ in rows]


def without(rows: Sequence[int], others: Sequence[int]) -> list[int]:
    """The rows that are not among the others."""
    unwanted = set(others)
    return [n for n in rows if n not in unwanted]


class Without(Sequence[int]):
    """Some rows, less a fold of them. The list is made late, since a search may not need it."""

    def __init__(self, rows: Sequence[int], fold: Sequence[int]) -> None:
        self.rows = rows
        self.fold = fold

    @cached_property
    def _left(self) -> list[int]:
        return without(self.rows, self.fold)

    def __len__(self) -> int:
        return len(self.rows) - len(self.fold)

    def __getitem__(self, place: Any) -> Any:
        return self._left[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._left)


def shuffled(rows: Sequence[int], random: Random) -> list[int]:
    """The rows in random order. Of `Random`'s methods, only `random` is the same in each Python."""
    lots = [random.random() for _ in rows]
    places = sorted(range(len(rows)), key=lots.__getitem__)
    return places if rows == range(len(rows)) else [rows[place] for place in places]


def _by_class(table: Table, seed: int, rows: Sequence[int] | None) -> list[int]:
    """The rows in random order, but with those of one class together. Numbers have no classes."""
    order = shuffled(labelled(table) if rows is None else rows, Random(seed))
    if table.regression:
        return order
    by_class: dict[Value, list[int]] = defaultdict(list)
    labels = table.labels
    for n in order:
        by_class[labels[n]].append(n)
    return list(chain.from_iterable(by_class.values()))
