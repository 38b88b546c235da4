"""From a table to a tree: grow it whole, then prune it as the settings say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from learning.tables.table import Table
from learning.trees import pruning
from learning.trees.inputs import table_of
from learning.trees.learner import Learner
from learning.trees.sampling import hold_out, labelled
from learning.trees.settings import CART, Settings
from learning.trees.tree import Tree
from learning.trees.tuning import tuning
from learning.work import Work, finish, part

SET_ASIDE = 1 / 3  # of the rows, for reduced-error pruning


def grow(table: Any, settings: Settings = CART) -> Tree:
    """Learn a tree from a table, a DataFrame or a list of rows, and prune it if asked."""
    return finish(growing(table_of(table), settings))


def growing(table: Table, settings: Settings = CART) -> Work[Tree]:
    """`grow`, a node at a time."""
    return training(Learner(table), settings, labelled(table))


def training(learner: Learner, settings: Settings, rows: Sequence[int]) -> Work[Tree]:
    """Learn from some rows, in rising order, as if the learner's table had no others."""
    table, settings, start = learner.table, settings.fitted(learner.table), 0.0
    if settings.prune == "none":
        return (yield from learner.growing(settings, rows))
    if settings.prune in ("auto", "cost-complexity") and settings.leaf_cost is None:
        start = 0.9 if settings.prune == "auto" and settings.criterion is None else 0.8
        settings = yield from part(tuning(learner, settings, rows), 0, start)
    rows, aside = set_aside(table, settings, rows)
    tree = yield from part(learner.growing(settings, rows), start, 0.98)
    if settings.prune == "chi2":
        work = pruning.chi2_pruning(tree, settings.significance)
    elif settings.prune == "pessimistic":
        work = pruning.pessimistic_pruning(tree, settings.confidence)
    elif settings.prune != "reduced-error":
        work = pruning.cost_complexity_pruning(tree, settings.leaf_cost or 0)
    elif aside:
        work = pruning.reduced_error_pruning(tree, table, aside)
    else:
        return tree
    return replace((yield from part(work, 0.98, 1)), settings=settings)


def set_aside(
    table: Table, settings: Settings, rows: Sequence[int] | None = None
) -> tuple[Sequence[int], Sequence[int]]:
    """The rows that a tree grows on, and those that reduced-error pruning sets aside."""
    rows = labelled(table) if rows is None else rows
    if settings.prune != "reduced-error" or len(rows) < 3:
        return rows, ()
    return hold_out(table, SET_ASIDE, settings.seed, rows)
