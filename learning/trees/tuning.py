"""Choosing how far to prune, and by which criterion to grow, inside the training rows."""

from collections.abc import Sequence
from dataclasses import replace

from learning.trees.fast.grower import Grower
from learning.trees.pruning import errors_by_cost
from learning.trees.routing import counting_mistakes
from learning.trees.sampling import Without, stratified_folds
from learning.trees.settings import CRITERIA, Settings
from learning.work import Work, part

FOLDS = 5
LEAF_COSTS = (0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128)


def tuning(grower: Grower, settings: Settings, rows: Sequence[int]) -> Work[Settings]:
    """The settings, with the criterion and leaf cost that cross-validate best filled in."""
    free = settings.prune == "auto" and settings.criterion is None
    criteria = CRITERIA if free else (settings.measure,)
    if len(rows) < 2:
        return replace(settings, leaf_cost=0)
    folds = stratified_folds(grower.table, min(FOLDS, len(rows)), settings.seed, rows)
    results = []
    for place, criterion in enumerate(criteria):
        trial = _validating(grower, replace(settings, criterion=criterion), rows, folds)
        errors = yield from part(trial, place / len(criteria), (place + 1) / len(criteria))
        results += [(wrong, -cost, place) for wrong, cost in zip(errors, LEAF_COSTS, strict=True)]
    wrong, cost, place = min(results)
    if wrong == len(rows):  # as with one row to a class: nothing can be learnt about pruning
        return replace(settings, leaf_cost=0)
    return replace(settings, criterion=criteria[place], leaf_cost=-cost)


def _validating(
    grower: Grower, settings: Settings, rows: Sequence[int], folds: Sequence[Sequence[int]]
) -> Work[list[int]]:
    """The errors at each leaf cost, over all folds."""

    def one(fold: Sequence[int]) -> Work[list[int]]:
        tree = yield from part(grower.growing(settings, Without(rows, fold)), 0, 0.9)
        mistakes = yield from part(counting_mistakes(tree, grower.table, fold), 0.9, 0.97)
        return (yield from part(errors_by_cost(tree, mistakes, LEAF_COSTS), 0.97, 1))

    errors = []
    for n, fold in enumerate(folds):
        errors.append((yield from part(one(fold), n / len(folds), (n + 1) / len(folds))))
    return [sum(at_cost) for at_cost in zip(*errors, strict=True)]
