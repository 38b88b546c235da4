"""From a table to a tree: grow it whole, then prune it as the settings say."""

from collections.abc import Sequence
from dataclasses import replace

from learning.tables.table import Table
from learning.trees.fast.grower import Grower
from learning.trees.pruning import chi2_pruning, cost_complexity_pruning, reduced_error_pruning
from learning.trees.sampling import dealing_two, labelled
from learning.trees.settings import CART, Settings
from learning.trees.tree import Tree
from learning.trees.tuning import tuning
from learning.work import Work, finish, part

SET_ASIDE = 1 / 3  # of the rows, for reduced-error pruning


def grow(table: Table, settings: Settings = CART) -> Tree:
    """Learn a tree from a table, and prune it if the settings say so."""
    return finish(growing(table, settings))


def growing(table: Table, settings: Settings = CART) -> Work[Tree]:
    """`grow`, as work that can be paused."""
    return training(Grower(table), settings, labelled(table))


def training(grower: Grower, settings: Settings, rows: Sequence[int]) -> Work[Tree]:
    """Learn from some rows, in rising order, as if the grower's table had no others."""
    if settings.prune == "none":
        return (yield from grower.growing(settings, rows))
    start = 0.0
    if settings.prune in ("auto", "cost-complexity") and settings.leaf_cost is None:
        start = 0.9 if settings.prune == "auto" and settings.criterion is None else 0.8
        settings = yield from part(tuning(grower, settings, rows), 0, start)
    rows, aside = yield from dividing(grower.table, settings, rows)
    tree = yield from part(grower.growing(settings, rows), start, 0.98)
    if settings.prune == "chi2":
        tree = yield from part(chi2_pruning(tree, settings.significance), 0.98, 1)
    elif settings.prune != "reduced-error":
        tree = yield from part(cost_complexity_pruning(tree, settings.leaf_cost or 0), 0.98, 1)
    elif aside:
        tree = yield from part(reduced_error_pruning(tree, grower.table, aside), 0.98, 1)
    return replace(tree, settings=settings)


def dividing(
    table: Table, settings: Settings, rows: Sequence[int] | None = None
) -> Work[tuple[Sequence[int], Sequence[int]]]:
    """The rows that a tree grows on, and those that reduced-error pruning sets aside."""
    rows = labelled(table) if rows is None else rows
    if settings.prune != "reduced-error" or len(rows) < 3:
        return rows, ()
    return (yield from dealing_two(table, SET_ASIDE, settings.seed, rows))
