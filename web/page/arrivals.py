"""Taking a file's bytes from the page into Python, a large file's over several frames."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from game.events import File
from learning.errors import InputError

_STEP = 8_000_000  # bytes


class Arrivals:
    def __init__(self) -> None:
        self.waiting: deque[Iterator[File | None]] = deque()

    def add(self, name: str, buffer: Any) -> None:
        self.waiting.append(_taking_in(name, buffer))

    def advance(self) -> list[File]:
        """Do one frame's share, and give the file that is now whole, if there is one."""
        if not self.waiting:
            return []
        arrival = self.waiting.popleft()  # One that fails is not tried again.
        if file := next(arrival):
            return [file]
        self.waiting.appendleft(arrival)
        return []


def _taking_in(name: str, buffer: Any) -> Iterator[File | None]:
    """Memory is ten times slower when it is first used. So the room is used first, in steps."""
    try:
        for size in range(_STEP, buffer.byteLength, _STEP):
            bytes(size)
            yield None
        content = buffer.to_bytes()
    except Exception as error:  # Past 2 GB, Pyodide's own copying fails with a JavaScript error.
        advice = "Download what you want to keep, and reload the page."
        raise InputError(f"There is no memory left for {name}. {advice}") from error
    yield File(name, content)
