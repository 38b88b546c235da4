"""The user's own tables and saved trees, kept in the browser so that Back and reload find them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from game.jobs import Job
from game.rules.trees.packing import LONGEST_KEPT, Own, id_of, packing_sheet
from game.shell import Shell
from game.storage import Record
from learning.errors import InputError
from learning.tables.sheet import Sheet
from learning.work import Work, finish

Kind: TypeAlias = Literal["table", "tree"]

_KEY = "tree-lab"
_FEW_CELLS = 3_000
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
        self._waiting: list[Own[Sheet]] = []
        self._packing: Job | None = None

    def items(self) -> list[Item]:
        """What is stored, the latest first."""
        return self._shell.store.read(_KEY, _items) or []

    def keep(self, own: Own[Any], kind: Kind) -> None:
        """Store something: now if it is small or packed already, and else after `work`."""
        if own.id:
            self._remember(own)
        elif own.packed:
            self._store(own, kind, own.packed)
        elif len(own.content) * len(own.content.names) <= _FEW_CELLS:
            self._store(own, kind, finish(packing_sheet(own.content)))
        elif own not in self._waiting:
            # A version that has been edited again is not worth keeping.
            self._waiting = [*(old for old in self._waiting if old.name != own.name), own]
            if self._packing:
                self._packing.cancel()

    def work(self) -> None:
        """Start packing the next table that waits, in the background."""
        if self._packing and not self._packing.running:
            self._packing = None  # which holds its table
        if self._waiting and not self._packing:
            own = self._waiting[0]
            store = partial(self._store, own, "table")
            self._packing = self._shell.start("Keeping", packing_sheet(own.content), store)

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
