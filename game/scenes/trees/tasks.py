"""Results that are worked out when they are wanted, and remembered until their inputs change."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeVar

from game.jobs import Job
from game.shell import Shell
from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.tree import Tree
from learning.work import Work

T = TypeVar("T")

_AT_ONCE = 0.004  # seconds a frame in which new work starts, so that small work never flickers


@dataclass(eq=False)
class _Task:
    inputs: tuple[object, ...]
    job: Job | None = None
    result: Any = None
    problem: str = ""

    @property
    def running(self) -> bool:
        return bool(self.job and self.job.running)


class Tasks:
    """Call `begin`, then `get` for all that is wanted, then `end`, in each frame."""

    def __init__(self, shell: Shell) -> None:
        self.stopped = False
        """The user cancelled, so nothing new starts."""
        self.problem = ""
        """Why something that this frame wanted cannot be had."""
        self._shell = shell
        self._tasks: dict[str, _Task] = {}
        self._wanted: set[str] = set()
        self._news = False
        self._until = 0.0

    @property
    def job(self) -> Job | None:
        return next((task.job for task in self._tasks.values() if task.running), None)

    def begin(self) -> None:
        self._wanted, self.problem, self._until = set(), "", perf_counter() + _AT_ONCE

    def get(
        self,
        name: str,
        inputs: tuple[object, ...],
        label: str,
        work: Callable[[], Work[T]],
        aside: bool = False,
    ) -> T | None:
        """The result for these inputs, or None while it is being worked out.

        One that goes `aside`, in a panel, comes a few frames later rather than make this one long.
        """
        self._wanted.add(name)
        task = self._tasks.get(name)
        if task is None or not all(map(_same, task.inputs, inputs)):
            self._drop(name)
            if self.stopped:
                return None
            task = self._tasks[name] = _Task(inputs)
            task.job = self._shell.start(label, self._guarded(task, work), lambda _: None)
            until = min(self._until, self._shell.brief_until) if aside else self._until
            if perf_counter() < until:
                task.job.advance(until)
        self.problem = self.problem or task.problem
        result: T | None = task.result
        return result

    def call(self, name: str, function: Callable[..., T], *inputs: object) -> T | None:
        """`get`, for an ordinary function of the inputs."""
        return self.get(name, inputs, "Working", lambda: at_once(function, *inputs))

    def end(self) -> bool:
        """Drop work that is no longer wanted. True if a result has come since the last call."""
        for name, task in list(self._tasks.items()):
            if task.running and name not in self._wanted:
                self._drop(name)
        news, self._news = self._news, False
        return news

    def stop(self) -> None:
        self._wanted.clear()
        self.end()
        self.stopped = True

    def clear(self, sparing: tuple[str, ...] = ()) -> None:
        """Forget all results, except those whose names start in one of these ways."""
        for name in list(self._tasks):
            if not name.startswith(sparing):
                self._drop(name)

    def _drop(self, name: str) -> None:
        if (task := self._tasks.pop(name, None)) and task.job:
            task.job.cancel()

    def _guarded(self, task: _Task, work: Callable[[], Work[T]]) -> Work[None]:
        try:
            task.result = yield from work()
        except InputError as error:
            task.problem = str(error)
        self._news = True


def at_once(function: Callable[..., T], *arguments: object) -> Work[T]:
    """An ordinary call, as work that has no pauses."""
    yield from ()
    return function(*arguments)


def _same(one: object, other: object) -> bool:
    """Tables and trees are too large to compare by content in every frame."""
    return one is other or (not isinstance(one, Table | Tree) and one == other)
