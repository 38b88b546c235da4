"""Choosing how far to prune, and how to grow, by cross-validation inside the training rows."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf, sqrt
from typing import NamedTuple

from learning.tables.table import Table
from learning.trees.learner import Learner
from learning.trees.pruning import errors_by_cost
from learning.trees.routing import counting_mistakes
from learning.trees.sampling import Without, stratified_folds
from learning.trees.settings import CRITERIA, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Node
from learning.work import Work, part

FOLDS = 5
LEAF_COSTS = (0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128)  # in errors
WARY_COST = 4  # the least, when no tree clearly beats a single leaf
LEAF_SIZES = (5, 2, 12)  # that `auto` tries for a number


class Trial(NamedTuple):
    errors: float
    leaf_cost: float
    way: int  # the place of its settings among those tried


def leaf_costs(root: Node) -> tuple[float, ...]:
    """The costs of a leaf that are worth trying. For a number they follow the target's scale."""
    if root.counts:
        return LEAF_COSTS
    return 0, *[float(f"{root.squares * 2.0**power:.2g}") for power in range(-20, -1)]


def tuning(learner: Learner, settings: Settings, rows: Sequence[int]) -> Work[Settings]:
    """The settings, with the way to grow and the leaf cost that cross-validate best filled in."""
    table = learner.table
    if len(rows) < 2:
        return replace(settings, leaf_cost=0)
    ways, folds = _ways(table, settings, len(rows)), _folds(table, rows, settings.seed)
    costs = leaf_costs(Splitter(table, settings, rows).leaf_of(rows))
    trials = []
    for n, way in enumerate(ways):
        work = _validating(learner, way, rows, folds, (*costs, inf))
        *errors, one_leaf = yield from part(work, n / len(ways), (n + 1) / len(ways))
        trials += [Trial(wrong, cost, n) for wrong, cost in zip(errors, costs, strict=True)]
    tested = sum(map(len, folds))
    if table.regression:
        best = min(trials)
    elif min(trials).errors == tested:  # as with one row to a class: this says nothing of pruning
        return replace(settings, leaf_cost=0)
    else:
        best = _allowing_for_luck(trials, one_leaf, tested, min(tested, len(rows)))
    return replace(ways[best.way], leaf_cost=best.leaf_cost)


def _ways(table: Table, settings: Settings, rows: int) -> list[Settings]:
    """`auto` also chooses the criterion or, for a number, the least leaf, unless that is given."""
    if settings.prune == "auto" and settings.criterion is None:
        return [replace(settings, criterion=criterion) for criterion in CRITERIA[::-1]]
    if settings.prune == "auto" and table.regression and settings.min_leaf == 1:
        sizes = [size for size in LEAF_SIZES if 20 * size <= rows]
        return [replace(settings, min_leaf=size) for size in [*sizes, 1]]
    return [replace(settings, criterion=settings.criterion or settings.measure)]


def _allowing_for_luck(trials: list[Trial], one_leaf: float, tested: int, rows: int) -> Trial:
    """The trial with the fewest errors in `tested` tests on so many rows, unless that is luck.

    Ties go to the lighter pruning: the final tree has more rows to go on than the trial trees.
    """
    best, chance = min(trials).errors / tested, one_leaf / tested
    if rows >= 50 and chance - best < 3 * sqrt(chance * (1 - chance) / rows):
        # On pure noise, one of so many trials is bound to come out a little ahead.
        trials = [trial for trial in trials if trial.leaf_cost >= WARY_COST]
    # Noise calls for pruning in proportion, so that cost starts one error a deal ahead.
    usual, lead = max(cost for cost in LEAF_COSTS if cost <= 8 * best), tested // rows
    return min(trials, key=lambda t: (t.errors - lead * (t.leaf_cost == usual), t.leaf_cost, t.way))


def _folds(table: Table, rows: Sequence[int], seed: int) -> list[list[int]]:
    """Folds to test on. A small table is dealt up to three times; a large one needs few folds."""
    folds: list[list[int]] = []
    for deal in range(max(1, min(3, 1_500 // len(rows)))):
        folds += stratified_folds(table, min(FOLDS, len(rows)), seed + 1_000 * deal, rows)
    return folds[: ceil(3_500 / len(folds[0]))]


def _validating(
    learner: Learner,
    settings: Settings,
    rows: Sequence[int],
    folds: Sequence[Sequence[int]],
    costs: Sequence[float],
) -> Work[list[float]]:
    """The errors over all folds at each leaf cost."""

    def one(fold: Sequence[int]) -> Work[list[float]]:
        tree = yield from part(learner.growing(settings, Without(rows, fold)), 0, 0.9)
        mistakes = yield from part(counting_mistakes(tree, learner.table, fold), 0.9, 0.97)
        return (yield from part(errors_by_cost(tree, mistakes, costs), 0.97, 1))

    errors = []
    for n, fold in enumerate(folds):
        errors.append((yield from part(one(fold), n / len(folds), (n + 1) / len(folds))))
    return [sum(at_cost) for at_cost in zip(*errors, strict=True)]
