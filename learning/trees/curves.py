"""The learning curve: accuracy on unseen rows, as the training set grows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from random import Random

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.evaluation import evaluating
from learning.trees.growing import training
from learning.trees.learner import Learner
from learning.trees.sampling import labelled, shuffled
from learning.trees.settings import CART, Settings
from learning.work import Work, finish, part

MOST_TEST_ROWS = 2_000  # for each trial, when they come from the training table


@dataclass(frozen=True)
class CurvePoint:
    """The accuracy of each trial at one training size; or R², if the target is a number."""

    size: int
    accuracies: tuple[float, ...]

    @property
    def mean(self) -> float:
        return fsum(self.accuracies) / len(self.accuracies)

    @property
    def spread(self) -> float:
        """The trials' standard deviation."""
        mean = self.mean
        squares = fsum([(accuracy - mean) ** 2 for accuracy in self.accuracies])
        return sqrt(squares / max(1, len(self.accuracies) - 1))


def learning_curve(
    table: Table,
    settings: Settings = CART,
    sizes: Sequence[int] | None = None,
    trials: int | None = None,
    test: Table | None = None,
) -> list[CurvePoint]:
    """For each size, learn from random samples and test on the other rows, or on `test`."""
    return finish(tracing_curve(table, settings, sizes, trials, test))


def tracing_curve(
    table: Table,
    settings: Settings = CART,
    sizes: Sequence[int] | None = None,
    trials: int | None = None,
    test: Table | None = None,
    on_point: Callable[[CurvePoint], None] | None = None,
) -> Work[list[CurvePoint]]:
    """`learning_curve`, a node at a time. `on_point` is told of each new point."""
    rows = labelled(table)
    most = len(rows) - (test is None)
    if most < 1:
        raise InputError("A learning curve needs at least 2 rows.")
    sizes = curve_sizes(len(rows)) if sizes is None else sizes
    trials = (20 if len(rows) <= 1_000 else 5) if trials is None else trials
    if trials < 1:
        raise InputError(f"A learning curve needs at least 1 trial, not {trials}.")
    for size in sizes:
        if not 1 <= size <= most:
            raise InputError(f"A training size must be from 1 to {most}, not {size}.")

    def trial(order: list[int], size: int) -> Work[float]:
        tree = yield from part(training(learner, settings, sorted(order[:size])), 0, 0.9)
        unseen = order[size:][-MOST_TEST_ROWS:]
        scoring = evaluating(tree, table, unseen) if test is None else evaluating(tree, test)
        return (yield from part(scoring, 0.9, 1)).score

    learner, random, orders = Learner(table), Random(settings.seed), []
    for _ in range(trials):
        orders.append(shuffled(rows, random))
        yield 0.0
    points, done, total = [], 0, trials * sum(sizes)
    for size in sizes:
        accuracies = []
        for order in orders:
            accuracies.append(
                (yield from part(trial(order, size), done / total, (done + size) / total))
            )
            done += size
        points.append(CurvePoint(size, tuple(accuracies)))
        if on_point:
            on_point(points[-1])
    return points


def curve_sizes(rows: int, points: int = 12) -> list[int]:
    """Training sizes up to nine tenths of the rows, closer together where the curve is steep."""
    largest = max(1, min(rows - 1, round(0.9 * rows)))
    if largest <= points:
        return list(range(1, largest + 1))
    return sorted({max(1, round(largest * (n / points) ** 2)) for n in range(1, points + 1)})
