"""The dialog that chooses the lab's table."""

from dataclasses import replace
from functools import partial

from game.rules.trees.source import Source
from game.scenes.thing_list import ThingList
from game.scenes.trees.editors import ColumnEditor
from game.scenes.trees.lab import Dialog
from game.scenes.trees.scene import TreeLab
from game.scenes.trees.tab import caption
from game.ui.buttons import button
from game.ui.choosers import Option, notched, option_cards
from game.ui.fields import field
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH
from game.ui.toolbar import Tool, tool_row
from game.views.wording import shortened
from learning.tables import EXTENSIONS
from learning.tables.builtin import BUILTINS
from learning.tables.sheet import Sheet

_ROW_COUNTS = (10, 20, 50, 100, 200, 540, 1_000, 2_000, 5_000, 20_000)


class Tables:
    def __init__(self, scene: TreeLab) -> None:
        self._lab, self._opener = scene.lab, scene.opener
        own, shell = self._lab.setup.source.own, self._lab.shell
        self._kept = ThingList(shell, ("table", "tree"), self._opener.kept, own.id if own else "")

    def build(self, ui: Screen, stack: Stack) -> None:
        lab, opener = self._lab, self._opener
        pick = partial(lab.shell.host.pick_file, (*EXTENSIONS, ".json"))
        paste = partial(lab.show, Dialog("Paste a table", self._paste_form, 720))
        tools = [
            Tool("Open a file", "upload", pick),
            Tool("Paste a table", "edit", paste),
            Tool("Type a new one", "plus", self._blank),
        ]
        if opener.refused:
            mend = partial(opener.source, opener.refused)
            tools.insert(0, Tool(f"Mend {shortened(opener.refused.name, 30)}", "warning", mend))
        if opener.unread:
            again = partial(opener.without_header, opener.unread)
            tools.insert(
                0,
                Tool(f"Read {shortened(opener.unread.name, 24)} with no header", "warning", again),
            )
        tool_row(ui, stack, tools)
        words = (
            "CSV, TSV, .xlsx or ARFF. You can also drop a file on the lab. It stays on this device."
        )
        paragraph(ui, stack, words, SMALL, MUTED)
        if lab.setup.source.generated:
            self._size(ui, stack)
        self._kept.build(ui, stack)
        caption(ui, stack, "Built in")
        now = lab.setup.source.builtin
        options = [
            Option(name, entry.description, name == now, partial(opener.builtin, name))
            for name, entry in BUILTINS.items()
        ]
        option_cards(ui, stack, options)

    def _size(self, ui: Screen, stack: Stack) -> None:
        setup = self._lab.setup
        source, entry = setup.source, BUILTINS[setup.source.builtin]
        now = source.size or entry.size or 1
        usual = _ROW_COUNTS if entry.unit == "rows" else entry.sizes
        sizes = [size for size in usual if size in entry.sizes]

        def resize(size: int) -> None:
            resized = replace(source, size=size)
            self._lab.move_to(replace(setup, source=resized, row=1))

        shown = f"{now:,} {entry.unit}"
        notched(ui, stack.take(TOUCH), f"Size of {source.builtin}", sizes, now, resize, shown)

    def _blank(self) -> None:
        sheet = replace(Sheet.blank(4, 0), source="my table")
        self._opener.source(Source.of(sheet), lambda: ColumnEditor(self._lab).show())

    def _paste_form(self, ui: Screen, stack: Stack) -> None:
        words = "From a spreadsheet or a PDF, or typed: a line of names, then a line for each row."
        paragraph(ui, stack, words, SMALL, MUTED)
        opener, box = self._opener, stack.take(max(88, min(280, ui.box.h - 240)))
        write, hint = partial(setattr, opener, "typed"), "Outlook, Wind, Play\nSunny, Weak, No"
        field(ui, box, "The table's text", opener.typed, write, lines=True, hint=hint)
        use = partial(opener.text, opener.typed)
        button(ui, stack.take(TOUCH), "Use this table", use, "primary", enabled=bool(opener.typed))


def open_dialog(scene: TreeLab) -> Dialog:
    return Dialog("Choose the table", Tables(scene).build, 920)
