"""How well trees do on rows that they have not seen. Test rows never influence a tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from learning.errors import InputError
from learning.tables.table import Table, Value
from learning.trees.forests import Forest, ForestPlan
from learning.trees.growing import training
from learning.trees.inputs import table_for, table_of
from learning.trees.learner import Learner
from learning.trees.routing import counting_mistakes
from learning.trees.sampling import Without, hold_out, labelled, stratified_folds
from learning.trees.scores import Evaluation as Evaluation
from learning.trees.scores import guess_of, r_squared, squares_about_mean
from learning.trees.settings import CART, Settings
from learning.trees.tree import Node, Tree
from learning.work import Work, finish, part


def evaluate(
    model: Tree | Forest,
    table: Any,
    rows: Sequence[int] | None = None,
    training: Table | None = None,
) -> Evaluation:
    """Test a tree or a forest on these rows of a table, or on all that have a class.

    Given the `training` table, the result also knows which test rows had a copy in it.
    """
    return finish(evaluating(model, table_for(model, table), rows, training))


def evaluating(
    model: Tree | Forest,
    table: Table,
    rows: Sequence[int] | None = None,
    training: Table | None = None,
) -> Work[Evaluation]:
    """`evaluate`, a batch of rows at a time."""
    rows = labelled(table) if rows is None else rows
    actual = _picked(table.labels, rows)
    if model.regression and any(isinstance(label, str) for label in actual):
        raise InputError(f'The tree predicts a number, but "{table.target}" holds classes.')
    predicted = tuple((yield from model.predicting(table, rows)))
    classes = () if model.regression else tuple(dict.fromkeys([*model.classes, *table.classes]))
    trees = model.trees if isinstance(model, Forest) else [model]
    return Evaluation(
        *(tuple(rows), actual, predicted, classes),
        guess=model.guess if isinstance(model, Forest) else model.root.prediction,
        leaves=sum([tree.leaf_count for tree in trees]) / len(trees),
        tree=None if isinstance(model, Forest) else model,
        find_repeated=partial(_copied_from, training, table, rows) if training else tuple,
    )


def holding_out(
    table: Table, settings: Settings = CART, test_share: float = 0.3, trees: int | None = None
) -> Work[Evaluation]:
    """Learn from part of a table and test on the rest. `settings.seed` picks the parts."""
    _, test = hold_out(table, test_share, settings.seed)
    result = yield from _testing(Learner(table), settings, Without(labelled(table), test), trees)
    return replace(result, find_repeated=partial(_copied_across, table, [test]))


def cross_validate(
    table: Any, settings: Settings = CART, folds: int = 10, trees: int | None = None
) -> Evaluation:
    """Test each row once, by a tree that has not seen it; or by a forest of so many `trees`."""
    return finish(cross_validating(table_of(table), settings, folds, trees))


def cross_validating(
    table: Table, settings: Settings = CART, folds: int = 10, trees: int | None = None
) -> Work[Evaluation]:
    """`cross_validate`, a node at a time. `settings.seed` picks the folds."""
    plan, results = CrossValidation(table, settings, folds, trees), []
    for n in range(folds):
        results.append((yield from part(plan.testing(n), n / folds, (n + 1) / folds)))
    return plan.combined(results)


class CrossValidation:
    """A cross-validation as separate folds, which give the same in any order or process."""

    def __init__(
        self, table: Table, settings: Settings = CART, folds: int = 10, trees: int | None = None
    ) -> None:
        self.table, self.settings, self.trees = table, settings.fitted(table), trees
        self.rows = labelled(table)
        self.folds = stratified_folds(table, folds, settings.seed, self.rows)
        self._learner = Learner(table)

    def testing(self, fold: int) -> Work[Evaluation]:
        train = Without(self.rows, self.folds[fold])
        return _testing(self._learner, self.settings, train, self.trees)

    def test(self, fold: int) -> Evaluation:
        """One fold's result without its tree, and so small enough to send between processes."""
        return replace(finish(self.testing(fold)), tree=None)

    def combined(self, results: Sequence[Evaluation]) -> Evaluation:
        """The whole result, from those of the folds in their order."""
        table, rows = self.table, self.rows
        predicted: list[Value] = [None] * len(table)
        for result in results:
            for row, answer in zip(result.rows, result.predicted, strict=True):
                predicted[row] = answer
        return Evaluation(
            rows=tuple(rows),
            actual=(actual := _picked(table.labels, rows)),
            predicted=_picked(predicted, rows),
            classes=() if table.regression else table.classes,
            guess=guess_of(actual, table.regression),
            leaves=sum([result.leaves for result in results]) / len(results),
            folds=tuple(results),
            find_repeated=partial(_copied_across, table, self.folds),
        )


@dataclass(frozen=True)
class DepthScore:
    """How a tree does when it is cut off at a depth: its accuracy, or for numbers R²."""

    depth: int
    leaves: int
    training: float
    test: float


def scoring_depths(
    tree: Tree, test: Table, rows: Sequence[int] | None = None
) -> Work[list[DepthScore]]:
    """Training and test score at each depth limit, from 0 to the tree's own depth.

    A limit only stops the growth, so one whole tree holds the trees of all the limits.
    """
    rows = labelled(test) if rows is None else rows
    mistakes = yield from counting_mistakes(tree, test, rows)
    worst: tuple[float, float] = tree.root.size, len(rows)  # the errors that would score 0
    if tree.regression:
        worst = tree.root.squares, squares_about_mean([test.labels[n] for n in rows])
    scores: list[DepthScore] = []
    level, leaves_above, training_above, test_above = [tree.root], 0, 0.0, 0.0
    while level:
        leaves, training_errors, test_errors = leaves_above + len(level), training_above, test_above
        below: list[Node] = []
        for node in level:
            training_errors += node.loss
            test_errors += mistakes.as_leaf.get(node, 0)
            test_above += mistakes.stopping.get(node, 0)
            below += node.children
            if node.is_leaf:
                leaves_above, training_above = leaves_above + 1, training_above + node.loss
        both = r_squared(training_errors, worst[0]), r_squared(test_errors, worst[1])
        scores.append(DepthScore(len(scores), leaves, *both))
        level = below
        yield 1.0
    return scores


def _testing(
    learner: Learner, settings: Settings, train: Without, trees: int | None
) -> Work[Evaluation]:
    model: Tree | Forest
    if trees is None:
        model = yield from training(learner, settings, train)
    else:
        plan = ForestPlan(learner.table, settings, trees, False, train, learner)
        model = yield from plan.growing()
    return (yield from part(evaluating(model, learner.table, train.fold), 1, 1))


def _picked(cells: Sequence[Value], rows: Sequence[int]) -> tuple[Value, ...]:
    return tuple(cells if rows == range(len(cells)) else [cells[n] for n in rows])


def _copied_across(table: Table, folds: Sequence[Sequence[int]]) -> list[int]:
    """The rows of each fold that have a copy outside it."""
    rows, everywhere = table.rows, Counter(table.rows)
    copied = []
    for fold in folds if len(everywhere) < len(rows) else ():
        inside = Counter([rows[n] for n in fold])
        copied += [n for n in fold if everywhere[rows[n]] > inside[rows[n]]]
    return sorted(copied)


def _copied_from(training: Table, test: Table, rows: Sequence[int]) -> Iterator[int]:
    names = [name for name in training.names if name in test.names]
    known, tested = set(training.select(names).rows), test.select(names).rows
    return (n for n in rows if tested[n] in known)
