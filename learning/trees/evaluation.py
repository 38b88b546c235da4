"""How well trees do on rows that they have not seen. Test rows never influence a tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from learning.portions import portions
from learning.tables.table import Table, Value
from learning.trees.fast.answering import answering, can_answer
from learning.trees.fast.grower import Grower
from learning.trees.fast.masks import picker
from learning.trees.growing import training
from learning.trees.routing import counting_mistakes
from learning.trees.sampling import Without, dealing_folds, dealing_two, labelled
from learning.trees.settings import CART, Settings
from learning.trees.tree import Node, Tree
from learning.work import Work, finish, part

_NODES_A_SLICE = 2_000


@dataclass(frozen=True, repr=False)
class Evaluation:
    """The true and the predicted class of each tested row."""

    rows: tuple[int, ...]  # their numbers in the tested table
    actual: tuple[Value, ...]
    predicted: tuple[Value, ...]
    classes: tuple[Value, ...]  # the order of the confusion matrix
    tree: Tree | None = None  # the tree that was tested; a cross-validation has one a fold
    folds: tuple["Evaluation", ...] = ()

    def __repr__(self) -> str:
        return f"<Evaluation: {self.correct} of {len(self.rows)} right>"

    @cached_property
    def correct(self) -> int:
        return sum(a == p for a, p in zip(self.actual, self.predicted, strict=True))

    @property
    def accuracy(self) -> float:
        """The share of rows named rightly, from 0 to 1."""
        return self.correct / len(self.rows)

    @cached_property
    def confusion(self) -> dict[tuple[Value, Value], list[int]]:
        """The row numbers for each (actual, predicted) pair that occurs."""
        cells: dict[tuple[Value, Value], list[int]] = {}
        for row, actual, predicted in zip(self.rows, self.actual, self.predicted, strict=True):
            cells.setdefault((actual, predicted), []).append(row)
        return cells

    @property
    def matrix(self) -> list[list[int]]:
        """The confusion matrix: matrix[actual][predicted], in the order of `classes`."""
        cells, classes = self.confusion, self.classes
        return [[len(cells.get((a, p), ())) for p in classes] for a in classes]


@dataclass(frozen=True)
class DepthScore:
    """How a tree does when it is cut off at a depth."""

    depth: int
    leaves: int
    training: float
    test: float


def evaluate(tree: Tree, table: Table, rows: Sequence[int] | None = None) -> Evaluation:
    """Test a tree on these rows of a table, or on all that have a class."""
    return finish(evaluating(tree, table, rows))


def evaluating(tree: Tree, table: Table, rows: Sequence[int] | None = None) -> Work[Evaluation]:
    """`evaluate`, as work that can be paused."""
    rows = labelled(table) if rows is None else rows
    return _marked(tree, table, rows, (yield from tree.predicting(table, rows)))


def holding_out(
    table: Table, settings: Settings = CART, test_share: float = 0.3
) -> Work[Evaluation]:
    """Learn from part of a table and test on the rest. `settings.seed` picks the parts."""
    _, test = yield from dealing_two(table, test_share, settings.seed)
    return (yield from _trying(Grower(table), settings, Without(labelled(table), test)))


def cross_validate(table: Table, settings: Settings = CART, folds: int = 10) -> Evaluation:
    """Stratified cross-validation: each row is tested once, by a tree that has not seen it."""
    return finish(cross_validating(table, settings, folds))


def cross_validating(table: Table, settings: Settings = CART, folds: int = 10) -> Work[Evaluation]:
    """`cross_validate`, as work that can be paused. `settings.seed` picks the folds."""
    grower, rows, results = Grower(table), labelled(table), []
    predicted: list[Value] = [None] * len(table)
    for n, test in enumerate((yield from dealing_folds(table, folds, settings.seed))):
        trial = _trying(grower, settings, Without(rows, test))
        results.append((yield from part(trial, n / folds, (n + 1) / folds)))
        for row, answer in zip(test, results[-1].predicted, strict=True):
            predicted[row] = answer
    actual, answers = tuple(picker(rows)(table.labels)), tuple(picker(rows)(predicted))
    return Evaluation(tuple(rows), actual, answers, table.classes, None, tuple(results))


def scoring_depths(
    tree: Tree, test: Table, rows: Sequence[int] | None = None
) -> Work[list[DepthScore]]:
    """Training and test accuracy at each depth limit, from 0 to the tree's own depth.

    A limit only stops the growth, so one whole tree holds the trees of all the limits.
    """
    mistakes = yield from counting_mistakes(tree, test, rows)
    scores: list[DepthScore] = []
    level, size = [tree.root], tree.root.size or 1
    leaves_above = training_above = test_above = 0
    while level:
        leaves, training_errors, test_errors = leaves_above + len(level), training_above, test_above
        below: list[Node] = []
        for some in portions(level, _NODES_A_SLICE):
            for node in some:
                training_errors += (errors := node.errors)
                test_errors += mistakes.as_leaf.get(node, 0)
                test_above += mistakes.stopping.get(node, 0)
                below += node.children
                if node.is_leaf:
                    leaves_above, training_above = leaves_above + 1, training_above + errors
            yield 1.0
        accuracies = 1 - training_errors / size, 1 - test_errors / mistakes.rows
        scores.append(DepthScore(len(scores), leaves, *accuracies))
        level = below
    return scores


def _trying(grower: Grower, settings: Settings, train: Without) -> Work[Evaluation]:
    tree = yield from part(training(grower, settings, train), 0, 0.95)
    if grower.whole and can_answer(grower.whole.frame, tree):
        predicting = answering(grower.whole.frame, tree, train)
    else:
        predicting = tree.predicting(grower.table, train.fold)
    return _marked(tree, grower.table, train.fold, (yield from part(predicting, 0.95, 1)))


def _marked(tree: Tree, table: Table, rows: Sequence[int], predicted: list[Value]) -> Evaluation:
    actual = tuple(picker(rows)(table.labels))
    classes = tuple(dict.fromkeys([*tree.classes, *table.classes]))
    return Evaluation(tuple(rows), actual, tuple(predicted), classes, tree)
