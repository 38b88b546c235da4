"""Dividing a table's rows for training and testing. The same seed gives the same division."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat, starmap
from random import Random
from typing import Any

from learning.errors import InputError
from learning.portions import gathering
from learning.tables.table import Table, Value
from learning.trees.fast.masks import mask_of
from learning.work import Work, finish

_ROWS_A_SLICE = 20_000


def labelled(table: Table) -> Sequence[int]:
    """The rows that have a class. Only they are learnt from, or tested on."""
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
    return finish(dealing_folds(table, folds, seed, rows))


def dealing_folds(
    table: Table, folds: int = 10, seed: int = 0, rows: Sequence[int] | None = None
) -> Work[list[list[int]]]:
    """`stratified_folds`, as work that can be paused. It counts as no progress."""
    deck = yield from _deck(table, seed, rows)
    if folds < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {folds}.")
    if folds > len(deck):
        raise InputError(f"{folds} folds need {folds} rows, but there are only {len(deck)}.")
    hands = []
    for fold in range(folds):
        hands.append(sorted(deck[fold::folds]))
        if len(hands[-1]) > _ROWS_A_SLICE // 10:
            yield 0.0
    return hands


def hold_out(
    table: Table, test_share: float = 0.3, seed: int = 0, rows: Sequence[int] | None = None
) -> tuple[list[int], list[int]]:
    """Training rows and test rows, at least one of each, with every class shared out fairly."""
    return finish(dealing_two(table, test_share, seed, rows))


def dealing_two(
    table: Table, test_share: float = 0.3, seed: int = 0, rows: Sequence[int] | None = None
) -> Work[tuple[list[int], list[int]]]:
    """`hold_out`, as work that can be paused. It counts as no progress."""
    rows = labelled(table) if rows is None else rows
    deck = yield from _deck(table, seed, rows)
    if not 0 < test_share < 1:
        raise InputError(f"The share to test on must be between 0 and 1, not {test_share}.")
    if len(deck) < 2:
        raise InputError("One row cannot be divided into training and test rows.")
    size = min(max(round(test_share * len(deck)), 1), len(deck) - 1)
    test = sorted([deck[(2 * n + 1) * len(deck) // (2 * size)] for n in range(size)])
    yield 0.0
    return sorted(without(rows, test)), test


def without(rows: Sequence[int], others: Sequence[int]) -> list[int]:
    """The rows that are not among the others."""
    unwanted = set(others)
    return [n for n in rows if n not in unwanted]


class Without(Sequence[int]):
    """Some rows, less a fold of them. The grower needs only the fold, so the list is made late."""

    def __init__(self, rows: Sequence[int], fold: Sequence[int]) -> None:
        self.rows = rows
        self.fold = fold

    @cached_property
    def _left(self) -> list[int]:
        return without(self.rows, self.fold)

    @cached_property
    def fold_mask(self) -> int:
        return mask_of(self.fold, self.rows[-1] + 1)

    def __len__(self) -> int:
        return len(self.rows) - len(self.fold)

    def __getitem__(self, place: Any) -> Any:
        return self._left[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._left)


def shuffled(rows: Sequence[int], random: Random) -> list[int]:
    """The rows in random order."""
    return finish(shuffling(rows, random))


def shuffling(rows: Sequence[int], random: Random) -> Work[list[int]]:
    """`shuffled`, as work that can be paused. Only `random()` is the same in every Python."""
    lots = yield from gathering(starmap(random.random, repeat((), len(rows))), size=_ROWS_A_SLICE)
    places: list[int] = []
    for start in range(0, len(rows), _ROWS_A_SLICE):
        yield 0.0
        places += sorted(range(start, min(start + _ROWS_A_SLICE, len(rows))), key=lots.__getitem__)
    if len(rows) > _ROWS_A_SLICE:
        places.sort(key=lots.__getitem__)  # only merges the sorted slices
    yield 0.0
    if rows == range(len(rows)):
        return places
    numbers = list(rows)
    return [numbers[place] for place in places]


def _deck(table: Table, seed: int, rows: Sequence[int] | None) -> Work[list[int]]:
    """The rows in random order, but with those of one class together."""
    by_class: dict[Value, list[int]] = defaultdict(list)
    labels = table.labels
    deck = yield from shuffling(labelled(table) if rows is None else rows, Random(seed))
    for start in range(0, len(deck), _ROWS_A_SLICE):
        for n in deck[start : start + _ROWS_A_SLICE]:
            by_class[labels[n]].append(n)
        yield 0.0
    return list(chain.from_iterable(by_class.values()))
