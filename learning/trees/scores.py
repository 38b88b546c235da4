"""Predictions beside the truth, and the scores that follow from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum, sqrt
from typing import Any

from learning.errors import InputError
from learning.tables.table import Value
from learning.trees.tree import Tree, majority


@dataclass(frozen=True, repr=False)
class Evaluation:
    """The true and the predicted class, or number, of each tested row."""

    rows: tuple[int, ...]  # their numbers in the tested table
    actual: tuple[Any, ...]
    predicted: tuple[Any, ...]
    classes: tuple[Value, ...]  # the order of the confusion matrix; none if numbers are predicted
    guess: Any  # the best answer with no questions: the commonest class in training, or the mean
    leaves: float  # of the tested trees, on average
    tree: Tree | None = None  # the tree that was tested; a cross-validation has one a fold
    folds: tuple["Evaluation", ...] = ()
    find_repeated: Callable[[], Iterable[int]] = field(default=tuple, compare=False)

    def __repr__(self) -> str:
        if self.regression:
            return f"<Evaluation: R² {self.r2:.4f} on {len(self.rows)} rows>"
        return f"<Evaluation: {self.correct} of {len(self.rows)} right>"

    def _repr_html_(self) -> str:
        from learning.trees.notebooks import evaluation_html

        return evaluation_html(self)

    @property
    def regression(self) -> bool:
        return not self.classes

    @property
    def score(self) -> float:
        """The accuracy, or for numbers R². The best is 1."""
        return self.r2 if self.regression else self.accuracy

    @property
    def baseline(self) -> float:
        """The accuracy, or for numbers the RMSE, of always answering `guess`."""
        if self.regression:
            return sqrt(fsum([(true - self.guess) ** 2 for true in self.actual]) / len(self.rows))
        return self.actual.count(self.guess) / len(self.rows)

    @cached_property
    def repeated(self) -> tuple[int, ...]:
        """The tested rows that had a copy, equal in every cell, among the training rows."""
        return tuple(self.find_repeated())

    @cached_property
    def without_repeats(self) -> "Evaluation | None":
        """This evaluation on only the rows that were really new, if there were any."""
        repeated = set(self.repeated)
        tests = zip(self.rows, self.actual, self.predicted, strict=True)
        if not (new := [test for test in tests if test[0] not in repeated]):
            return None
        rows, actual, predicted = zip(*new, strict=True)
        return replace(
            self, rows=rows, actual=actual, predicted=predicted, folds=(), find_repeated=tuple
        )

    @cached_property
    def confusion(self) -> dict[tuple[Value, Value], list[int]]:
        """The row numbers for each (actual, predicted) pair that occurs."""
        if self.regression:
            raise InputError("Numbers were predicted, so the scores are r2 and rmse.")
        cells: dict[tuple[Value, Value], list[int]] = {}
        for row, actual, predicted in zip(self.rows, self.actual, self.predicted, strict=True):
            cells.setdefault((actual, predicted), []).append(row)
        return cells

    @property
    def matrix(self) -> list[list[int]]:
        """The confusion matrix: matrix[actual][predicted], in the order of `classes`."""
        cells, classes = self.confusion, self.classes
        return [[len(cells.get((a, p), ())) for p in classes] for a in classes]

    @cached_property
    def correct(self) -> int:
        return sum([len(self.confusion.get((label, label), ())) for label in self.classes])

    @property
    def accuracy(self) -> float:
        """The share of rows named rightly, from 0 to 1."""
        if self.regression:
            raise InputError("Numbers were predicted, so the scores are r2 and rmse.")
        return self.correct / len(self.rows)

    @cached_property
    def precision(self) -> dict[Value, float | None]:
        """Of the rows called each class, the share that are of it. None if no row was."""
        return self._share_right(Counter(self.predicted))

    @cached_property
    def recall(self) -> dict[Value, float | None]:
        """Of the rows of each class, the share that were called it. None if there were none."""
        return self._share_right(Counter(self.actual))

    def _share_right(self, totals: Counter[Value]) -> dict[Value, float | None]:
        cells = self.confusion
        right = {label: len(cells.get((label, label), ())) for label in self.classes}
        return {label: n / totals[label] if totals[label] else None for label, n in right.items()}

    @cached_property
    def squared_error(self) -> float:
        if not self.regression:
            raise InputError("Classes were predicted, so the score is the accuracy.")
        return fsum([(a - p) ** 2 for a, p in zip(self.actual, self.predicted, strict=True)])

    @property
    def rmse(self) -> float:
        """The root of the mean squared error, in the target's own unit."""
        return sqrt(self.squared_error / len(self.rows))

    @property
    def r2(self) -> float:
        """The share of the true numbers' variance that the predictions explain, all pooled."""
        return r_squared(self.squared_error, squares_about_mean(self.actual))


def guess_of(labels: Sequence[Any], regression: bool) -> Value:
    """The best answer with no questions: the mean, or the commonest class."""
    return fsum(labels) / len(labels) if regression else majority(Counter(labels))


def squares_about_mean(numbers: Sequence[Any]) -> float:
    if len(set(numbers)) == 1:
        return 0.0
    mean = fsum(numbers) / len(numbers)
    return fsum([(number - mean) ** 2 for number in numbers])


def r_squared(error: float, spread: float) -> float:
    """1 is perfect, and 0 no better than the mean. If the truth never varies: 1 or 0."""
    return 1 - error / spread if spread else float(not error)
