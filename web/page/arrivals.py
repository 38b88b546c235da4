"""Taking a file's bytes from the page into Python, a large file's over several frames."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from game.events import File

_STEP = 8_000_000  # bytes


class Arrivals:
    def __init__(self) -> None:
        self.waiting: deque[Iterator[File | None]] = deque()

    def add(self, name: str, buffer: Any) -> None:
        self.waiting.append(_taking_in(name, buffer))

    def advance(self) -> list[File]:
        """Do one frame's share, and give the file that is now whole, if there is one."""
        if self.waiting and (file := next(self.waiting[0])):
            self.waiting.popleft()
            return [file]
        return []


def _taking_in(name: str, buffer: Any) -> Iterator[File | None]:
    """Memory is ten times slower when it is first used. So the room is used first, in steps."""
    for size in range(_STEP, buffer.byteLength, _STEP):
        bytes(size)
        yield None
    yield File(name, buffer.to_bytes())
