"""What the game remembers: JSON objects, each with a version, under keys such as `settings`.

Storage that is blocked, damaged or from a newer release never stops play and is never
overwritten: damaged text is first put aside, and otherwise the game remembers until it is closed.
"""

import json
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
Record: TypeAlias = dict[str, Any]

_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_LARGE, _SPARE = 20_000, 200_000  # characters


class Storage(Protocol):
    """The part of `game.host.Host` that keeps text."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> None: ...


class Store:
    """In each method, `what` is how messages name the record: by default "your KEY"."""

    def __init__(self, host: Storage, warn: Callable[[str], None]) -> None:
        self._host, self._warn = host, warn
        self._unsaved: dict[str, str] = {}
        self._untouchable: set[str] = set()
        self._warned: set[str] = set()

    def read(
        self, key: str, parse: Callable[[Record], T], what: str = "", version: int = 1
    ) -> T | None:
        """What is stored now, so a read just before a write keeps other tabs' changes.

        `parse` gets records up to this `version`. If it raises an error, the record is damaged.
        """
        what = what or f"your {key}"
        try:
            text = self._unsaved.get(key) or self._host.read(key)
        except OSError:
            self._untouchable.add(key)
            return None
        if not text:
            return None
        try:
            record = json.loads(text)
            if record["version"] <= version:
                return parse(record)
        except _DAMAGE:
            self._put_aside(key, text, what)
        else:
            self._untouchable.add(key)
            self._tell(f"A newer release saved {what}, so this one leaves that as it is.")
        return None

    def write(
        self, key: str, record: Record, what: str = "", version: int = 1, spare_room: bool = True
    ) -> bool:
        """Store a record. False if it will last only until the game is closed.

        A large record must leave some room spare, so that stars and settings always fit.
        """
        self.read(key, dict, what, version)
        text = json.dumps({"version": version, **record}, separators=(",", ":"))
        stored = key not in self._untouchable
        if spare_room and len(text) > _LARGE:
            stored = stored and self._stored("room", " " * _SPARE) and self._stored(key, text)
            self._stored("room", "")
        else:
            stored = stored and self._stored(key, text)
        if stored:
            self._unsaved.pop(key, None)
        else:
            self._unsaved[key] = text
            self._tell(
                f"Storage is full or blocked, so {what or f'your {key}'} can't be saved here. "
                "A reload will lose it."
            )
        return stored

    def is_kept(self, key: str) -> bool:
        """Whether the last write to this key will outlast the visit."""
        return key not in self._unsaved

    def is_stored(self, key: str) -> bool:
        """Whether a reload will find this record, if perhaps as it was before the last write."""
        try:
            return self.is_kept(key) or bool(self._host.read(key))
        except OSError:
            return False

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        if key not in self._untouchable:
            self._stored(key, "")

    def _put_aside(self, key: str, text: str, what: str) -> None:
        names = (f"{key}-damaged-{number}" for number in count(1))
        aside = next(name for name in names if self._host.read(name) in (None, text))
        if self._stored(aside, text) and self._stored(key, ""):
            self._tell(f"The stored copy of {what} was damaged, and has been put aside.")
        else:
            self._untouchable.add(key)
            self._tell(f"The stored copy of {what} is damaged. It is left as it is.")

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
