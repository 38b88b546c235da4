"""What the game remembers: JSON objects, each with a version, under keys such as `settings`.

Storage that is blocked, damaged or from a newer release never stops play and is never
overwritten: damaged text is first put aside, and otherwise the game remembers until it is closed.
"""

import json
from collections.abc import Callable
from itertools import count
from typing import Any, TypeAlias, TypeVar

from game.host import Host

T = TypeVar("T")
Record: TypeAlias = dict[str, Any]

VERSION = 1
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Store:
    def __init__(self, host: Host, warn: Callable[[str], None]) -> None:
        self._host, self._warn = host, warn
        self._unsaved: dict[str, str] = {}
        self._untouchable: set[str] = set()
        self._warned: set[str] = set()

    def read(self, key: str, parse: Callable[[Record], T]) -> T | None:
        """What is stored now, so a read just before a write keeps other tabs' changes.

        If `parse` raises an error, the record counts as damaged.
        """
        try:
            text = self._unsaved.get(key) or self._host.read(key)
        except OSError:
            self._untouchable.add(key)
            return None
        if not text:
            return None
        try:
            record = json.loads(text)
            if record["version"] <= VERSION:
                return parse(record)
        except _DAMAGE:
            self._put_aside(key, text)
        else:
            self._untouchable.add(key)
            self._tell(f"The saved '{key}' is from a newer release, so it is left as it is.")
        return None

    def write(self, key: str, record: Record) -> None:
        self.read(key, dict)
        text = json.dumps({"version": VERSION, **record}, separators=(",", ":"))
        if key not in self._untouchable and self._stored(key, text):
            self._unsaved.pop(key, None)
        else:
            self._unsaved[key] = text
            self._tell(f"The '{key}' can't be saved here, so it lasts until you close the game.")

    def _put_aside(self, key: str, text: str) -> None:
        names = (f"{key}-damaged-{number}" for number in count(1))
        aside = next(name for name in names if self._host.read(name) in (None, text))
        if self._stored(aside, text) and self._stored(key, ""):
            self._tell(f"The saved '{key}' was damaged, so it starts afresh. A copy is '{aside}'.")
        else:
            self._untouchable.add(key)
            self._tell(f"The saved '{key}' is damaged. It is left as it is.")

    def _stored(self, key: str, text: str) -> bool:
        try:
            self._host.write(key, text)
        except OSError:
            return False
        return True

    def _tell(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warn(warning)
