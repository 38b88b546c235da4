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
from game.rules.trees import stored
from game.rules.trees.link import read_fields, write_fields
from game.rules.trees.packing import Own, unpacking_sheet
from game.rules.trees.scoring import choosing_holdout
from game.rules.trees.setup import END, Setup
from game.rules.trees.source import Data, Source, loading
from game.scenes.trees.lab import Lab
from game.things import Thing
from learning.errors import InputError
from learning.tables.notes import Advice
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.trees.exports.words import counted
from learning.trees.settings import CART, ID3, Settings
from learning.trees.tree import Tree
from learning.work import Work

# How each of these tables is told in its book, or in the Warehouse.
_TOLD_WITH = {
    **dict.fromkeys(("restaurant", "restaurant-sampled", "dice", "play-tennis"), ID3),
    **dict.fromkeys(("sweets", "deliveries", "iris", "penguins"), CART),
    "hours-played": Settings("id3", "standard-deviation"),
}


class Opener:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._shell, self._things = lab, lab.shell, lab.shell.things
        self._following: tuple[object, Fields] = (None, {})
        self.refused: Source | None = None
        """A file that was read but makes no table, which the user may want to mend."""
        self.unread: File | None = None
        """A file whose header stopped its reading."""
        self._workbook: File | None = None  # the last that was opened
        self._worksheets: tuple[str, ...] = ()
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
        self.example(Source(name), tab, chart)

    def example(self, source: Source, tab: str, chart: str) -> None:
        setup = replace(self._lab.setup.over(source), tab=tab, chart=chart)
        setup = replace(setup, settings=_TOLD_WITH.get(source.builtin, setup.settings))
        self._lab.run(f"Making {source.name}", loading(source), partial(self._turn_to, setup))

    def source(self, source: Source, then: Callable[[], object] | None = None) -> None:
        """Open a table as it is, even if it is not yet whole."""
        self._open(stored.keeping_table(self._things, source), then)

    def kept(self, thing: Thing) -> None:
        if thing.kind == "tree":
            self._take_tree(stored.find_tree(self._things, thing.id))
        else:
            self._open(stored.finding_table(self._things, thing.id))

    def file(self, file: File, may_test: bool = False) -> None:
        """A saved tree; or a table, whose finished tree is shown at once.

        With `may_test`, another table that has the same columns becomes the test rows instead.
        """

        def sort(is_test: bool) -> None:
            if is_test:
                self.test_file(file)
            else:
                self._table(label, self._reading(file), tab="grow", step=END)

        label, table = f"Reading {file.name}", self._lab.data.table
        if file.name.lower().endswith(".json") or b'"sweet-sorter-tree"' in file.content[:200]:
            self._take_tree(stored.add_tree(self._things, file))
        elif may_test and table and file.name != self._lab.data.source.name:
            reading = stored.reading_file(file, self._shell.fetch, like=table)
            self._lab.run(label, _fitting(reading, table), sort)
        else:
            sort(is_test=False)

    def text(self, text: str) -> None:
        self._table("Reading the text", stored.reading_pasted(text, self._shell.fetch))

    def test_file(self, file: File) -> None:
        like = self._lab.data.table
        self._test_on(file.name, stored.reading_file(file, self._shell.fetch, like=like))

    def without_header(self, file: File) -> None:
        self._table(f"Reading {file.name}", self._reading(file, header=False))

    def worksheet(self, title: str) -> None:
        """Another worksheet of the workbook on screen, as a table of its own."""
        file, sheet = self._workbook, self._lab.data.sheet
        if not (file and sheet and self._worksheets == sheet.worksheets):
            raise InputError("Only this worksheet was kept. Open the workbook again for another.")
        if title != sheet.worksheet:
            self._table(f"Reading {title}", self._reading(file, title), tab="grow", step=END)

    def _reading(
        self, file: File, worksheet: str | None = None, header: bool | None = None
    ) -> Work[Sheet]:
        self.unread = None
        try:
            sheet = yield from stored.reading_file(file, self._shell.fetch, worksheet, header)
        except InputError as error:
            if isinstance(error.args[0], Advice) and error.args[0].choice == "header":
                self.unread = file
                raise InputError(f"{error} To read it with no header, press Table.") from error
            raise
        if len(sheet.worksheets) > 1:
            self._workbook, self._worksheets = file, sheet.worksheets
        return replace(sheet, source=f"{worksheet} of {file.name}") if worksheet else sheet

    def _open(self, finding: Work[Source], then: Callable[[], object] | None = None) -> None:
        def opening() -> Work[Data]:
            return (yield from loading((yield from finding)))

        def done(data: Data) -> None:
            setup = self._lab.setup.over(data.source)
            self._turn_to(replace(setup, described=isinstance(data.problem, Advice)), data)
            if then:
                then()

        self._lab.run("Opening the table", opening(), done)

    def _test_on(self, name: str, reading: Work[Sheet]) -> None:
        def checking() -> Work[Source]:
            source = Source.of((yield from reading))
            yield from choosing_holdout(self._lab.data, source.own, None, 0)
            return (yield from stored.keeping_table(self._things, source))

        def done(source: Source) -> None:
            assert source.own
            self._lab.show()
            self._lab.change(test=source.own)
            self._shell.tell(
                f"Testing on {source.name}: {counted(len(source.own.content), 'row')}."
            )

        self._lab.run(f"Reading {name}", checking(), done)

    def _table(self, label: str, reading: Work[Sheet], **view: Any) -> None:
        def done(data: Data) -> None:
            self.refused = None
            if isinstance(data.problem, Advice):  # a switch settles it
                self.source(data.source)
                return
            if data.problem:
                self.refused = data.source
                raise InputError(f"{data.problem} To mend it here, press Table.")
            self._turn_to(replace(self._lab.setup.over(data.source), described=True, **view), data)
            size = f"{counted(len(data), 'row')}, {counted(len(data.names), 'column')}"
            self._shell.host.log(f"Opened {data.source.name}: {size}.")

        self._lab.run(label, stored.adding_table(self._things, reading), done)

    def _take_tree(self, own: Own[Tree]) -> None:
        self._lab.show()
        self._lab.change(saved=own, tab="classify", using="saved")
        self._shell.host.log(f"Opened {own.name}: {counted(own.content.node_count, 'node')}.")

    def _turn_to(self, setup: Setup, data: Data) -> None:
        """Another table is a new step in the browser's history, so Back returns to this one."""
        self._shell.new_step(write_fields(self._lab.setup))
        self._arrive((setup, data))

    def _arrive(self, opened: tuple[Setup, Data]) -> None:
        if opened[1] is not self._lab.data:
            self._lab.undos = []
        self._lab.show()
        self._lab.adopt(*opened)

    def _resolving(self, fields: Fields) -> Work[tuple[Setup, Data]]:
        """A link's setup and table. A test file or a tree that is not here is left out."""
        setup, now = read_fields(fields), self._lab.data
        source = yield from self._linked_source(fields, setup.source)
        data = now if source == now.source else (yield from loading(source))
        if data.problem and not source.named <= set(data.names):
            raise InputError(f"This link is damaged. {data.problem}")
        absent = []
        try:
            if "test" in fields:
                test = yield from stored.finding_sheet(self._things, fields["test"])
                setup = replace(setup, test=test)
        except InputError:
            absent.append("test file")
        try:
            if "tree" in fields:
                setup = replace(setup, saved=stored.find_tree(self._things, fields["tree"]))
        except InputError:
            absent.append("saved tree")
        if absent:
            which = f"{' and '.join(absent)} {'are' if absent[1:] else 'is'}"
            self._shell.warn(f"This link's {which} not kept in this browser. The rest is open.")
        return replace(setup, source=source), data

    def _linked_source(self, fields: Fields, linked: Source) -> Work[Source]:
        """The link's own table, if it has one, under the link's choices."""
        own = self._lab.setup.source.own
        if "sheet" in fields and own and own.packed == fields["sheet"]:
            return replace(linked, own=own)
        if "sheet" in fields:
            sheet = yield from unpacking_sheet(fields["sheet"])
            source = stored.upgraded(replace(linked, own=Own(sheet.source, sheet, fields["sheet"])))
        elif "data" in fields:
            source = replace(linked, own=Own("linked table", (yield from _csv_in(fields, linked))))
        elif "kept" in fields:
            own = yield from stored.finding_sheet(self._things, fields["kept"])
            if not linked.named <= set(own.content.names):  # renamed since the link was made
                return (yield from stored.finding_table(self._things, own.id))
            source = stored.upgraded(replace(linked, own=own))
        else:
            return linked
        return (yield from stored.keeping_table(self._things, source))


def _fitting(reading: Work[Sheet], table: Table) -> Work[bool]:
    """Whether a file has a table's columns: by name, or with no header, by what its cells hold."""
    doubts: list[str] = []
    try:
        sheet = yield from reading
        from learning.tables.names import match_names
        from learning.tables.new_rows import matching

        if sheet.headed:
            return None not in match_names([*table.names, table.target], sheet.names)
        yield from matching(sheet, table, doubts.append)
    except InputError:
        return False
    return not doubts


def _csv_in(fields: Fields, source: Source) -> Work[Sheet]:
    """A link that names no task is read as the first release read it."""
    from learning.tables.delimited import reading_delimited
    from learning.tables.records import Request
    from learning.tables.version_1 import upgraded

    sheet = yield from reading_delimited(
        links.unpack(fields, "data"), Request("linked table", True)
    )
    return sheet if "task" in fields else upgraded(sheet, source.categorical, source.target)
