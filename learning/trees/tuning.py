"""Choosing how far to prune, and by which criterion to grow, inside the training rows."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf, sqrt
from typing import TypeAlias

from learning.tables.table import Table
from learning.trees.fast.grower import Grower
from learning.trees.pruning import errors_by_cost
from learning.trees.routing import counting_mistakes
from learning.trees.sampling import Without, dealing_folds
from learning.trees.settings import CRITERIA, Settings
from learning.work import Work, part

FOLDS = 5
LEAF_COSTS = (0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128)
WARY_COST = 4  # the least, when no tree clearly beats a single leaf

Result: TypeAlias = tuple[int, float, int]  # errors, leaf cost, and the criterion's place


def tuning(grower: Grower, settings: Settings, rows: Sequence[int]) -> Work[Settings]:
    """The settings, with the criterion and leaf cost that cross-validate best filled in."""
    free = settings.prune == "auto" and settings.criterion is None
    criteria = CRITERIA[::-1] if free else (settings.measure,)
    if len(rows) < 2:
        return replace(settings, leaf_cost=0)
    folds = yield from _folds(grower.table, rows, settings.seed)
    tested, results = sum(map(len, folds)), []
    for place, criterion in enumerate(criteria):
        trial = _validating(grower, replace(settings, criterion=criterion), rows, folds)
        *errors, one_leaf = yield from part(
            trial, place / len(criteria), (place + 1) / len(criteria)
        )
        results += [(wrong, cost, place) for wrong, cost in zip(errors, LEAF_COSTS, strict=True)]
    if min(results)[0] == tested:  # as with one row to a class: this says nothing about pruning
        return replace(settings, leaf_cost=0)
    _, cost, place = _choose(results, one_leaf, tested, min(tested, len(rows)))
    return replace(settings, criterion=criteria[place], leaf_cost=cost)


def _choose(results: list[Result], one_leaf: int, tested: int, rows: int) -> Result:
    """The trial with the fewest errors, allowing for luck, in `tested` tests on so many rows.

    Ties go to the lighter pruning: the final tree has more rows to go on than the trial trees.
    """
    best, chance = min(results)[0] / tested, one_leaf / tested
    if rows >= 50 and chance - best < 3 * sqrt(chance * (1 - chance) / rows):
        # On pure noise, one of so many trials is bound to come out a little ahead.
        results = [result for result in results if result[1] >= WARY_COST]
    # Noise calls for pruning in proportion, so that cost starts one error a deal ahead.
    usual, lead = max(cost for cost in LEAF_COSTS if cost <= 8 * best), tested // rows
    return min(results, key=lambda r: (r[0] - (lead if r[1] == usual else 0), r[1], r[2]))


def _folds(table: Table, rows: Sequence[int], seed: int) -> Work[list[list[int]]]:
    """Folds to test on. A small table is dealt up to three times; a large one needs few folds."""
    folds: list[list[int]] = []
    for deal in range(max(1, min(3, 1_500 // len(rows)))):
        folds += yield from dealing_folds(table, min(FOLDS, len(rows)), seed + 1_000 * deal, rows)
    return folds[: ceil(3_500 / len(folds[0]))]


def _validating(
    grower: Grower, settings: Settings, rows: Sequence[int], folds: Sequence[Sequence[int]]
) -> Work[list[int]]:
    """The errors over all folds at each leaf cost, and then those of a single leaf."""

    def one(fold: Sequence[int]) -> Work[list[int]]:
        tree = yield from part(grower.growing(settings, Without(rows, fold)), 0, 0.9)
        mistakes = yield from part(counting_mistakes(tree, grower.table, fold), 0.9, 0.97)
        return (yield from part(errors_by_cost(tree, mistakes, (*LEAF_COSTS, inf)), 0.97, 1))

    errors = []
    for n, fold in enumerate(folds):
        errors.append((yield from part(one(fold), n / len(folds), (n + 1) / len(folds))))
    return [sum(at_cost) for at_cost in zip(*errors, strict=True)]
