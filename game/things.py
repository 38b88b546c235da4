"""The user's tables, trees, worlds and taught cases: one store, shared by all places.

A thing has an id that never changes, a name that can, its content as text, and the choices that
were made for it. The record `things` lists them, and `thing-ID` holds each one's content. Nothing
is ever dropped to make room: what does not fit lasts for the visit, and the user is told.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from game.storage import Record, Store
from learning.errors import InputError

Kind: TypeAlias = Literal["table", "tree", "world", "cases"]
Choices: TypeAlias = Mapping[str, Any]  # whatever JSON can hold

LONGEST_NAME = 60

_LIST, _LIST_IN_WORDS = "things", "the list of your things"
_OLD, _OLD_IN_WORDS = "tree-lab", "your tables and trees"  # of the first release


class Thing(NamedTuple):
    id: str
    kind: Kind
    name: str
    digest: str  # of its content, so that the same file is kept only once
    choices: Choices


class Things:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._passing: list[Thing] = []  # those that last only for this visit

    def all(self, *kinds: Kind) -> list[Thing]:
        """Those of these kinds, or of every kind, the latest first."""
        things = self._passing + (self._store.read(_LIST, _listed, _LIST_IN_WORDS) or [])
        ids = {thing.id for thing in things}
        things += [thing for thing, _ in self._old.values() if thing.id not in ids]
        return [thing for thing in things if not kinds or thing.kind in kinds]

    def get(self, id: str) -> Thing | None:
        return next((thing for thing in self.all() if thing.id == id), None)

    def find(self, id: str, kind: Kind) -> tuple[Thing, str]:
        """The thing that a link names, and its content."""
        thing = self.get(id)
        content = self._content(thing) if thing else None
        if not thing or thing.kind != kind or content is None:
            raise InputError(f"This link's {kind} is not kept in this browser. Open its file.")
        return thing, content

    def is_kept(self, id: str) -> bool:
        """Whether a thing, as it is now, will still be here after a reload."""
        return bool(self.get(id)) and self._store.is_kept(_key(id)) and self._store.is_kept(_LIST)

    def keep(self, kind: Kind, name: str, content: str, choices: Choices | None = None) -> Thing:
        """Add a thing, under a name that no other of its kind has.

        If one has this very content already, that one is given, with its own name and choices.
        """
        digest, things = digest_of(content), self.all()
        for thing in things:
            if (thing.kind, thing.digest) == (kind, digest):
                return self._put(thing, content)
        id = _unused(digest, {thing.id for thing in things}, "{}-{}")
        return self._put(Thing(id, kind, self._free(name, kind), digest, choices or {}), content)

    def change(self, id: str, content: str | None = None, choices: Choices | None = None) -> None:
        """Give a thing new content, or change some of its choices. A forgotten one stays so."""
        if thing := self.get(id):
            digest = thing.digest if content is None else digest_of(content)
            changed = thing._replace(digest=digest, choices={**thing.choices, **(choices or {})})
            if changed != thing:
                self._put(changed, content)

    def rename(self, id: str, name: str) -> None:
        name = " ".join(name.split())[:LONGEST_NAME]
        if not name:
            raise InputError("Type a name.")
        if (thing := self.get(id)) and name != thing.name:
            renamed = thing._replace(name=self._free(name, thing.kind))
            self._list([renamed if other.id == id else other for other in self.all()])

    def forget(self, id: str) -> Callable[[], object]:
        """Drop a thing, and give the function that brings it back."""
        thing = self.get(id)
        content = self._content(thing) if thing else None
        self._store.remove(_key(id))
        self._drop_old(id)
        self._list([other for other in self.all() if other.id != id])
        return lambda: thing and self._put(thing, content)

    def _put(self, thing: Thing, content: str | None) -> Thing:
        new = content is not None and content != self._content(thing)
        if new:
            self._store.write(_key(thing.id), {"content": content}, _quoted(thing.name))
        self._list([thing, *(other for other in self.all() if other.id != thing.id)])
        if new and self.is_kept(thing.id):
            self._drop_old(thing.id)
        return thing

    def _list(self, things: list[Thing]) -> None:
        """Store the list, but for those whose content never reached storage."""
        self._passing = [t for t in things if not self._store.is_stored(_key(t.id))]
        lasting = [thing._asdict() for thing in things if thing not in self._passing]
        stored = self._store.read(_LIST, _listed, _LIST_IN_WORDS) or []
        if lasting != [thing._asdict() for thing in stored]:
            self._store.write(_LIST, {"things": lasting}, _LIST_IN_WORDS, spare_room=False)

    def _free(self, name: str, kind: Kind) -> str:
        return _unused(name, {thing.name for thing in self.all(kind)}, "{} ({})")

    def _content(self, thing: Thing) -> str | None:
        content = self._store.read(_key(thing.id), _content, _quoted(thing.name))
        return self._old[thing.id][1] if content is None and thing.id in self._old else content

    @cached_property
    def _old(self) -> dict[str, tuple[Thing, str]]:
        """What the Tree Lab's own record holds. Storage may have no room for a second copy, so
        each thing stays there until it is changed or forgotten."""
        old: dict[str, tuple[Thing, str]] = {}
        for item in self._store.read(_OLD, _old_items, _OLD_IN_WORDS) or []:
            name = _unused(item["name"], {thing.name for thing, _ in old.values()}, "{} ({})")
            old[item["id"]] = Thing(item["id"], item["kind"], name, item["id"], {}), item["packed"]
        return old

    def _drop_old(self, id: str) -> None:
        if self._old.pop(id, None):
            items = self._store.read(_OLD, _old_items, _OLD_IN_WORDS) or []
            left = {"items": [item for item in items if item["id"] != id]}
            self._store.write(_OLD, left, _OLD_IN_WORDS, spare_room=False)


def digest_of(content: str) -> str:
    from zlib import adler32, crc32

    text = content.encode(errors="replace")
    return f"{crc32(text):08x}{adler32(text):08x}"


def _key(id: str) -> str:
    return f"thing-{id}"


def _quoted(name: str) -> str:
    return f"“{name}”"


def _unused(wanted: str, taken: Collection[str], numbered: str) -> str:
    options = (numbered.format(wanted, n) if n > 1 else wanted for n in count(1))
    return next(option for option in options if option not in taken)


def _listed(record: Record) -> list[Thing]:
    things = [Thing(**entry) for entry in record["things"]]
    for *texts, choices in things:
        if not (all(isinstance(text, str) for text in texts) and isinstance(choices, dict)):
            raise TypeError
    return things


def _content(record: Record) -> str:
    if not isinstance(content := record["content"], str):
        raise TypeError
    return content


def _old_items(record: Record) -> list[Record]:
    items: list[Record] = list(record["items"])
    if not all(
        isinstance(i[part], str) for i in items for part in ("id", "kind", "name", "packed")
    ):
        raise TypeError
    return items
