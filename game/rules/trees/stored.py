"""Tables and saved trees among the user's things. The Tree Lab and the expert system share this."""

from collections.abc import Callable
from dataclasses import replace

from game.events import File
from game.rules.trees.packing import (
    Own,
    is_version_1,
    pack_text,
    packing_sheet,
    unpack_text,
    unpacking_sheet,
)
from game.rules.trees.source import Data, Source, loading
from game.things import Things
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.trees.tree import Tree
from learning.work import Work, part

Fetch = Callable[[str], Work[None]]  # waits until a module has been downloaded


def reading_file(
    file: File,
    fetch: Fetch,
    worksheet: str | None = None,
    header: bool | None = None,
    like: Table | None = None,
) -> Work[Sheet]:
    """`like` is the training table, if the file holds test rows for it."""
    yield from fetch("openpyxl" if file.content.startswith(b"PK") else "chardet")
    yield from fetch("learning.tables.readers")
    from learning.tables.readers import reading

    return (yield from reading(file.content, file.name, worksheet, header, like))


def reading_pasted(text: str, fetch: Fetch) -> Work[Sheet]:
    yield from fetch("arff")
    yield from fetch("learning.tables.readers")
    from learning.tables.readers import reading_text

    return replace((yield from reading_text(text)), source="pasted table")


def adding_table(things: Things, reading: Work[Sheet]) -> Work[Data]:
    """Read a new table and keep it, unless it has a `problem`.

    One that is kept already comes back with its name and the choices that were made for it.
    """
    sheet = yield from part(reading, 0, 0.4)
    data = yield from part(loading(Source.of(sheet, new=True)), 0.4, 0.8)
    if data.problem:
        return data
    source = yield from part(keeping_table(things, data.source), 0.8, 1)
    chosen = _with_stored_choices(things, source)
    return replace(data, source=source) if chosen == source else (yield from loading(chosen))


def keeping_table(things: Things, source: Source) -> Work[Source]:
    """Give a table that is not yet among the things its id and its name there."""
    if not (own := source.own) or own.id:
        return source
    packed = own.packed or (yield from packing_sheet(own.content))
    thing = things.keep("table", own.name, packed, source.choices)
    return replace(source, own=Own(thing.name, own.content, packed, thing.id))


def storing_change(things: Things, source: Source) -> Work[Source]:
    """Store a table's edited cells and its choices, under the id that it has."""
    if not (own := source.own):
        return source
    if not (thing := things.get(own.id)):  # a built-in table's first edit, or a forgotten table's
        return (yield from keeping_table(things, replace(source, own=replace(own, id=""))))
    is_current = own.packed and not is_version_1(own.packed)
    packed = own.packed if is_current else (yield from packing_sheet(own.content))
    things.change(own.id, packed, source.choices)
    return replace(source, own=Own(thing.name, own.content, packed, own.id))


def finding_table(things: Things, id: str) -> Work[Source]:
    """A kept table, with the choices that were last made for it. `loading` gives its rows."""
    own = yield from finding_sheet(things, id)
    return upgraded(_with_stored_choices(things, Source("", own=own)))


def finding_sheet(things: Things, id: str) -> Work[Own[Sheet]]:
    thing, packed = things.find(id, "table")
    sheet = replace((yield from unpacking_sheet(packed)), source=thing.name)
    return Own(thing.name, sheet, packed, id)


def upgraded(source: Source) -> Source:
    """A table that the first release packed, rewritten so that it reads as it did then."""
    if not (source.own and is_version_1(source.own.packed)):
        return source
    from learning.tables import version_1

    sheet = version_1.upgraded(source.own.content, source.categorical, source.target)
    return replace(source, own=replace(source.own, content=sheet))


def add_tree(things: Things, file: File) -> Own[Tree]:
    from learning.trees.exports import export
    from learning.trees.exports.saved import load_tree

    tree = load_tree(file.content, file.name)
    thing = things.keep("tree", file.name, pack_text(export(tree, "json")))
    return Own(thing.name, tree, id=thing.id)


def find_tree(things: Things, id: str) -> Own[Tree]:
    from learning.trees.exports.saved import load_tree

    thing, packed = things.find(id, "tree")
    return Own(thing.name, load_tree(unpack_text(packed), thing.name), id=id)


def _with_stored_choices(things: Things, source: Source) -> Source:
    thing = things.get(source.own.id) if source.own else None
    return source.choosing(thing.choices) if thing else source
