"""Whether a column of numbers is a number to predict, or holds the codes of classes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, get_args

from learning.errors import InputError

Task: TypeAlias = Literal["classify", "regress"]
TASKS: tuple[Task, ...] = get_args(Task)

_FEW = 10
_MANY = 50  # so many classes were collected on purpose, and so in equal numbers


def check_task(task: str | None) -> None:
    if task is not None and task not in TASKS:
        raise InputError(f'There is no task "{task}". Choose: {", ".join(TASKS)}.')


def are_class_codes(numbers: Iterable[Any]) -> bool:
    """Whether these are a few whole numbers, or a run such as 0 to 25 in which each is common."""
    counts = Counter(numbers)
    del counts[None]
    if not counts or any(number % 1 for number in counts):
        return not counts
    different, rows = len(counts), counts.total()
    is_run = min(counts) in (-1, 0, 1) and max(counts) - min(counts) < 1.2 * different
    if different <= _FEW:  # but five prices in five rows are only few because the table is short
        return different <= 2 or is_run or rows >= 2 * different
    rarest = min(counts.values())
    if different > _MANY and max(counts.values()) > 1.2 * rarest:  # such as marks out of 100
        return False
    return is_run and rarest >= 3 and 10 * rarest * different >= rows
