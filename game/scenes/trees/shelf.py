"""The user's own tables and saved trees, kept in the browser so that Back and reload find them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from game.rules.trees.packing import LONGEST_KEPT, Own, id_of
from game.shell import Shell
from game.storage import Record
from learning.errors import InputError
from learning.work import Work

Kind: TypeAlias = Literal["table", "tree"]

_KEY = "tree-lab"
_MOST_STORED = 30
_MOST_REMEMBERED = 3  # that are also held unpacked, and so even if they are too large to store


class Item(NamedTuple):
    id: str
    kind: str
    name: str
    packed: str


class Shelf:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._recent: dict[str, Own[Any]] = {}
        self._packed: dict[str, Item] = {}  # versions that edits have replaced, for Back
        self._waiting: list[Own[Any]] = []

    def items(self) -> list[Item]:
        """What is stored, the latest first."""
        return self._shell.store.read(_KEY, _items) or []

    def keep(self, own: Own[Any], kind: Kind, packing: Callable[[], Work[str]]) -> None:
        """Pack and store something, in the background."""
        if own.id:
            self._remember(own)
        elif own.packed:
            self._store(own, kind, own.packed)
        elif own not in self._waiting:
            self._waiting.append(own)
            self._shell.start("Keeping", packing(), partial(self._store, own, kind))

    def finding(
        self, id: str, kind: Kind, unpacking: Callable[[Item], Work[Any]]
    ) -> Work[Own[Any]]:
        item = self._packed.get(id) or next((i for i in self.items() if i.id == id), None)
        if item is None or item.kind != kind or not (item.packed or id in self._recent):
            raise InputError(
                f"This link's {kind} is not kept in this browser. Open its file to go on."
            )
        return self._recent.get(id) or Own(item.name, (yield from unpacking(item)), item.packed, id)

    def forget(self, id: str) -> None:
        self._write([item for item in self.items() if item.id != id])

    def _remember(self, own: Own[Any]) -> None:
        self._recent.pop(own.id, None)
        self._recent = dict([*self._recent.items(), (own.id, own)][-_MOST_REMEMBERED:])

    def _store(self, own: Own[Any], kind: Kind, packed: str) -> None:
        own.packed, own.id = packed, id_of(packed)
        self._waiting = [other for other in self._waiting if other is not own]
        self._remember(own)
        item = Item(own.id, kind, own.name, packed if len(packed) <= LONGEST_KEPT else "")
        self._packed = dict([*self._packed.items(), (own.id, item)][-_MOST_STORED:])
        if not item.packed:
            self._shell.complain(
                f"{own.name} is too large to keep in the browser, so a reload will lose it. "
                "If you change it, download it from Keep."
            )
            return
        items = [item, *(old for old in self.items() if old.id not in (own.id, own.earlier))]
        dropped = []
        while len(items) > _MOST_STORED or sum(len(i.packed) for i in items) > LONGEST_KEPT:
            # Make room at the cost of a large file, which the user has, not of a typed table.
            full = len(items) > _MOST_STORED
            dropped.append(items[-1] if full else max(items[1:], key=lambda i: len(i.packed)))
            items.remove(dropped[-1])
        self._write(items)
        if dropped:
            names = ", ".join(item.name for item in dropped)
            self._shell.complain(f"To make room, this browser no longer keeps {names}.")

    def _write(self, items: list[Item]) -> None:
        self._shell.store.write(_KEY, {"items": [item._asdict() for item in items]})


def _items(record: Record) -> list[Item]:
    items = [Item(**item) for item in record["items"]]
    if not all(isinstance(part, str) for item in items for part in item):
        raise TypeError
    return items
