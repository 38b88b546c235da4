"""Long work, done a slice in each frame."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from learning.work import Work


class Job:
    def __init__(self, label: str, work: Work[Any], done: Callable[[Any], object]) -> None:
        self.label, self.progress, self.running = label, 0.0, True
        self._work, self._done = work, done

    def cancel(self) -> None:
        self.running = False

    def advance(self, until: float) -> None:
        """Work until `perf_counter` passes this time. Work that raises an error is over."""
        try:
            while self.running:
                self.progress = next(self._work)
                if perf_counter() >= until:
                    return
        except StopIteration as stop:
            self.running, self.progress = False, 1
            self._done(stop.value)
        except Exception:
            self.running = False
            raise
