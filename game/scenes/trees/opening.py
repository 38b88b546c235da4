"""Bringing things into the lab: links, files, pasted text and kept tables.

Each is read to its end before anything changes, so a bad one leaves the work on screen.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game import links
from game.events import File
from game.links import Fields
from game.rules.trees.packing import (
    Own,
    packing_text,
    unpacking_sheet,
    unpacking_text,
)
from game.rules.trees.scoring import choosing_holdout
from game.rules.trees.setup import END, Setup, read_fields, write_fields
from game.rules.trees.source import Data, Source, loading
from game.scenes.trees.lab import Lab
from game.scenes.trees.stored import Item
from learning.errors import InputError
from learning.tables.sheet import Sheet
from learning.trees.exports.words import counted
from learning.trees.settings import Algorithm
from learning.trees.tree import Tree
from learning.work import Work, part

# The algorithm with which each of these tables is told in the lecture or the Warehouse.
_ALGORITHMS: dict[str, Algorithm] = {"sweets": "cart", "deliveries": "cart"}
_ALGORITHMS |= {"restaurant": "id3", "restaurant-sampled": "id3", "dice": "id3"}


class Opener:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._shell = lab, lab.shell
        self._following: tuple[object, Fields] = (None, {})
        self.refused: Source | None = None
        """A file that was read but makes no table, which the user may want to mend."""
        self.typed = ""
        """What the paste dialog holds."""

    def link(self) -> Fields:
        request, fields = self._following
        if self._lab.request and request is self._lab.request and self._lab.request.running:
            return fields
        return write_fields(self._lab.setup)

    def follow(self, fields: Fields) -> None:
        self._lab.run("Opening the link", self._resolving(fields), self._arrive)
        self._following = self._lab.request, fields

    def builtin(self, name: str, tab: str = "data", chart: str = "depth") -> None:
        setup = replace(self._lab.setup.over(Source(name)), tab=tab, chart=chart)
        algorithm = _ALGORITHMS.get(name, setup.settings.algorithm)
        setup = replace(setup, settings=replace(setup.settings, algorithm=algorithm))
        self._lab.run(f"Making {name}", loading(setup.source), partial(self._turn_to, setup))

    def source(self, source: Source, then: Callable[[], object] | None = None) -> None:
        """Open a table as it is, even if it is not yet whole."""

        def done(data: Data) -> None:
            self._turn_to(self._lab.setup.over(source), data)
            if then:
                then()

        self._lab.run("Opening the table", loading(source), done)

    def kept(self, item: Item) -> None:
        if item.kind == "tree":
            work = self._lab.shelf.finding(item.id, "tree", _kept_tree)
            self._lab.run("Opening the tree", work, self._take_tree)
        else:
            found = self._lab.shelf.finding(item.id, "table", _kept_sheet)
            self._lab.run("Opening the table", found, lambda own: self.source(Source("", own=own)))

    def file(self, file: File, may_test: bool = False) -> None:
        """A saved tree; or a table, whose finished tree is shown at once.

        With `may_test`, another table that has the same columns becomes the test rows instead.
        """

        def sort(sheet: Sheet) -> None:
            data = self._lab.data
            alike = {*sheet.names} == {*data.names} and file.name != data.source.name
            if alike and data.table:
                self._test_on(file.name, _ready(sheet))
            else:
                self._table(label, _ready(sheet), tab="grow", step=END)

        label = f"Reading {file.name}"
        if file.name.lower().endswith(".json") or b'"sweet-sorter-tree"' in file.content[:200]:
            self._lab.run(label, self._reading_tree(file), self._take_tree)
        elif may_test:
            self._lab.run(label, self._reading(file), sort)
        else:
            self._table(label, self._reading(file), tab="grow", step=END)

    def text(self, text: str) -> None:
        def reading() -> Work[Sheet]:
            yield from self._fetching("arff")
            from learning.tables.readers import reading_text

            return replace((yield from reading_text(text)), source="pasted table")

        self._table("Reading the text", reading())

    def test_file(self, file: File) -> None:
        self._test_on(file.name, self._reading(file))

    def _test_on(self, name: str, reading: Work[Sheet]) -> None:
        def checking() -> Work[Own[Sheet]]:
            own = Own(name, (yield from reading))
            yield from choosing_holdout(self._lab.data, own, None, 0)
            return own

        def done(own: Own[Sheet]) -> None:
            self._lab.show()
            self._lab.change(test=own)
            self._lab.shelf.keep(own, "table")
            self._shell.tell(f"Testing on {own.name}: {counted(len(own.content), 'row')}.")

        self._lab.run(f"Reading {name}", checking(), done)

    def _fetching(self, library: str) -> Work[None]:
        """The readers arrive together, but each takes a while to import."""
        yield from self._shell.fetch(library)
        yield from self._shell.fetch("learning.tables.readers")

    def _reading(self, file: File) -> Work[Sheet]:
        zipped = file.content.startswith(b"PK")
        yield from self._fetching("openpyxl" if zipped else "charset_normalizer")
        from learning.tables.readers import reading

        yield 0
        return (yield from reading(file.content, file.name))

    def _table(self, label: str, reading: Work[Sheet], **view: Any) -> None:
        def typing() -> Work[Data]:
            source = Source.of((yield from part(reading, 0, 0.5)))
            return (yield from part(loading(source), 0.5, 1))

        def done(data: Data) -> None:
            if data.problem:
                self.refused = data.source
                raise InputError(f"{data.problem} To mend it here, press Table.")
            self._turn_to(replace(self._lab.setup.over(data.source), **view), data)
            size = f"{counted(len(data), 'row')}, {counted(len(data.names), 'column')}"
            self._shell.host.log(f"NodeWorking {data.source.name}: {size}.")
            if data.notes and view:
                more = " Data has more notes." if len(data.notes) > 1 else ""
                self._shell.tell(data.notes[0] + more)

        self._lab.run(label, typing(), done)

    def _reading_tree(self, file: File) -> Work[Own[Tree]]:
        tree = yield from _loading_tree(file.content, file.name)
        from learning.trees.exports import exporting

        own = Own(file.name, tree)
        own.packed = yield from packing_text((yield from exporting(tree, "json")))
        return own

    def _take_tree(self, own: Own[Tree]) -> None:
        self._lab.shelf.keep(own, "tree")
        self._lab.show()
        self._lab.change(saved=own, tab="classify")
        self._shell.host.log(f"NodeWorking {own.name}: {counted(own.content.node_count, 'node')}.")

    def _turn_to(self, setup: Setup, data: Data) -> None:
        """Another table is a new step in the browser's history, so Back returns to this one."""
        link = links.write_link(self._shell.place, write_fields(self._lab.setup))
        if len(link) <= links.LONGEST_LINK:
            self._shell.host.set_link(link, push=False)
            self._shell.host.set_link(link, push=True)
        self._arrive((setup, data))

    def _arrive(self, opened: tuple[Setup, Data]) -> None:
        if opened[1] is not self._lab.data:
            self._lab.undos = []
        self._lab.show()
        self._lab.adopt(*opened)

    def _resolving(self, fields: Fields) -> Work[tuple[Setup, Data]]:
        setup, shelf, now = read_fields(fields), self._lab.shelf, self._lab.data
        own = yield from self._own_table(fields)
        if own:
            setup = replace(setup, source=replace(setup.source, builtin="", size=None, own=own))
        if "test" in fields:
            setup = replace(
                setup, test=(yield from shelf.finding(fields["test"], "table", _kept_sheet))
            )
        if "tree" in fields:
            setup = replace(
                setup, saved=(yield from shelf.finding(fields["tree"], "tree", _kept_tree))
            )
        data = now if setup.source == now.source else (yield from loading(setup.source))
        source = setup.source
        named = {*source.ignore, *source.categorical, *filter(None, [source.target])}
        if data.problem and not named <= set(data.names):
            raise InputError(f"This link is damaged. {data.problem}")
        return setup, data

    def _own_table(self, fields: Fields) -> Work[Own[Sheet] | None]:
        now = self._lab.setup.source.own
        if "sheet" in fields:
            if now and now.packed == fields["sheet"]:
                return now
            sheet = yield from unpacking_sheet(fields["sheet"])
            return Own(sheet.source, sheet, fields["sheet"])
        if "data" in fields:
            from learning.tables.delimited import splitting

            sheet = yield from splitting(links.unpack(fields, "data"), "The link's table")
            return Own("linked table", replace(sheet, source="linked table"))
        if "kept" in fields:
            return (yield from self._lab.shelf.finding(fields["kept"], "table", _kept_sheet))
        return None


def _ready(sheet: Sheet) -> Work[Sheet]:
    yield 0
    return sheet


def _kept_sheet(item: Item) -> Work[Sheet]:
    return unpacking_sheet(item.packed)


def _kept_tree(item: Item) -> Work[Tree]:
    return (yield from _loading_tree((yield from unpacking_text(item.packed)), item.name))


def _loading_tree(saved: str | bytes, name: str) -> Work[Tree]:
    from learning.trees.exports import saved as format

    return (yield from format.loading(saved, name))
