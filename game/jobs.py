"""Long work, done a slice in each frame."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from learning.work import Work

_OVERRUN = 0.025  # seconds


class Job:
    def __init__(self, label: str, work: Work[Any], done: Callable[[Any], object]) -> None:
        self.label, self.progress, self.running = label, 0.0, True
        self._work, self._done = work, done
        self._overran = False

    def cancel(self) -> None:
        self.running = False

    def advance(self, until: float) -> None:
        """Work until `perf_counter` passes this time. Work that raises an error is over.

        After a slice that took far too long, it misses a turn: that may come in the same frame.
        """
        if self._overran:
            self._overran = False
            return
        began = perf_counter()
        try:
            while self.running:
                self.progress = next(self._work)
                if (now := perf_counter()) >= until:
                    self._overran = now > max(began, until) + _OVERRUN
                    return
        except StopIteration as stop:
            self.running, self.progress = False, 1
            self._done(stop.value)
        except Exception:
            self.running = False
            raise
