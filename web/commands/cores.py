"""Sharing folds, or a forest's trees, among the processor's cores.

Each part depends only on its number, so the results are the same on any number of cores.
"""

import os
import signal
from collections.abc import Callable
from typing import Any, TypeVar

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.evaluation import CrossValidation, Evaluation
from learning.trees.forests import Forest, ForestPlan
from learning.trees.settings import Settings
from learning.work import Work, part

T = TypeVar("T")

_WORTH_SHARING = 100_000  # cells, over all the trees: less is done before a process would start

_job: Callable[[int], Any]  # in a worker: what it does with each number


def growing_forest(plan: ForestPlan, jobs: int | None) -> Work[Forest]:
    trees = plan.count
    workers = _workers(plan.table, trees, trees, jobs)
    members = (yield from _sharing(plan.tree, trees, workers)) if workers > 1 else None
    return plan.combined(members) if members else (yield from plan.growing())


def cross_validating(
    table: Table, settings: Settings, folds: int, trees: int | None, jobs: int | None
) -> Work[Evaluation]:
    plan = CrossValidation(table, settings, folds, trees)
    tuned = settings.prune in ("auto", "cost-complexity")  # those grow many trees for each fold
    workers = _workers(table, folds, folds * (trees or 1) * (10 if tuned else 1), jobs)
    results = (yield from _sharing(plan.test, folds, workers)) if workers > 1 else []
    for n in range(len(results), folds):
        results.append((yield from part(plan.testing(n), n / folds, (n + 1) / folds)))
    return plan.combined(results)


def _workers(table: Table, parts: int, trees: int, jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {jobs}.")
    if jobs is None and len(table) * len(table.columns) * trees < _WORTH_SHARING:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(jobs or cores or 1, parts, 61)  # Windows allows no more


def _sharing(job: Callable[[int], T], count: int, workers: int) -> Work[list[T]]:
    """`job(n)` for each n below `count`, in order. Nothing, if this system has no processes."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(job,))
    except (OSError, NotImplementedError):
        return []
    results: list[T] = []
    try:
        for result in pool.map(_do, range(count)):
            results.append(result)
            yield len(results) / count
    except BrokenProcessPool:
        raise InputError("A process was ended, perhaps for lack of memory. Try --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def _start(job: Callable[[int], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends a worker without a traceback


def _do(number: int) -> Any:
    return _job(number)
