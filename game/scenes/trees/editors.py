"""The dialogs that change the table: one row's cells, and what each column is for."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

from game.rules.trees.edits import ColumnForm, ColumnPlan, Edit, Role, deleting_row, writing_row
from game.rules.trees.source import Source
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.tab import near_view
from game.scenes.trees.tasks import at_once
from game.ui.buttons import button, segments, switch
from game.ui.control import Action
from game.ui.fields import field
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, RASPBERRY, SMALL, TOUCH, M, S
from game.ui.toolbar import Tool, tool_row
from learning.errors import InputError

_ROLES: dict[Role, str] = {"ask": "Ask", "class": "Predict", "off": "Off"}
_SAMPLED = 12  # rows, for the hints
_LONGEST_LINKED = 1_000  # characters in a half-typed row
_LONGEST = 10_000  # characters in a typed cell or name


class RowEditor:
    """Closing it saves what was typed, and Undo takes that back."""

    def __init__(self, lab: Lab, row: int, typing: bool = False) -> None:
        self._lab, self._row, self._data = lab, row, lab.data
        self._new = row >= len(lab.data)
        self._before = [""] * len(lab.data.names) if self._new else lab.data.texts(row)
        self._cells = list(self._before)
        self._wants_focus = typing or self._new

    def show(self) -> None:
        title = f"New row {self._row + 1:,}" if self._new else f"Row {self._row + 1:,}"
        self._lab.show(Dialog(title, self._form, 720, self._save, _finish_first, self._paste))
        self._remember()

    def fill(self, cells: Sequence[str], first: int = 0) -> None:
        for column, text in zip(range(first, len(self._cells)), cells, strict=False):
            self._cells[column] = text[:_LONGEST]
        self._remember()

    def _remember(self) -> None:
        """In the link, so that a reload loses no typing."""
        if sum(map(len, self._cells)) + len(self._cells) < _LONGEST_LINKED:
            self._lab.change(editing=(str(self._row + 1), *self._cells))

    def _paste(self, text: str) -> None:
        """One row from a spreadsheet fills the cells."""
        cells = text.strip("\r\n").split("\t")
        if len(cells) != len(self._cells) or "\n" in "".join(cells):
            _finish_first(text)
        self.fill(cells)

    def _form(self, ui: Screen, stack: Stack) -> None:
        names, across = self._data.names, max(1, min(4, int(stack.box.w // 150)))
        for start in range(0, len(names), across):
            line = stack.take(TOUCH + 20)
            places = enumerate(line.columns(across, M), start) if near_view(ui, line) else ()
            for (column, place), name in zip(places, names[start : start + across], strict=False):
                above, box = place.cut_top(20)
                label(ui, above, name, CAPTION, RASPBERRY if name == self._data.target else MUTED)
                write = partial(self._write, column)
                text, like = self._cells[column], self._examples(column)
                field(ui, box, name, text, write, self._next, hint=like, id=f"Cell {column}")
        if self._wants_focus:
            ui.input.focus, self._wants_focus = "Cell 0", False
        hint = "An empty cell is missing. Enter saves the row and goes on to the next."
        paragraph(ui, stack, hint, SMALL, MUTED)
        tools = [Tool("Next row", "down", self._next)]
        if not self._new:
            tools += [
                Tool("Classify", "tree", self._classify),
                Tool("Delete", "delete", self._delete),
            ]
        tool_row(ui, stack, tools)
        button(ui, stack.take(TOUCH), "Done", self._save, "primary")

    def _examples(self, column: int) -> str:
        """For a new row: how the first rows spell this column's values."""
        rows = range(min(len(self._data), _SAMPLED) if self._new else 0)
        values = dict.fromkeys(self._data.text(row, column)[:16] for row in rows)
        return shorten(", ".join(filter(None, values)), 18, placeholder=" …")

    def _write(self, column: int, text: str) -> None:
        self.fill([text], column)

    def _apply(self, edit: Edit, then: Action | None = None) -> None:
        def editing() -> Source:
            return edit(self._data.source, self._data.as_sheet())

        def done() -> None:
            self._lab.shell.host.announce("The table is changed.")
            (then or self._lab.show)()

        self._lab.revise(at_once(editing), done)

    def _save(self, then: Action | None = None) -> None:
        if self._cells != self._before:
            self._apply(writing_row(self._row, self._cells), then)
        else:
            (then or self._lab.show)()

    def _next(self) -> None:
        if self._new and self._cells == self._before:
            self._lab.show()
        else:
            self._save(lambda: RowEditor(self._lab, self._row + 1, typing=True).show())

    def _classify(self) -> None:
        def go() -> None:
            self._lab.show()
            self._lab.change(tab="classify", row=self._row + 1, case=())

        self._save(go)

    def _delete(self) -> None:
        def deleted() -> None:
            self._lab.show()
            self._lab.offer_undo(f"Row {self._row + 1:,} is deleted.")

        self._apply(deleting_row(self._row), deleted)


class ColumnEditor:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._form = lab, ColumnForm(lab.data)

    def show(self) -> None:
        self._lab.show(
            Dialog("Columns", self._build, 720, self._save, _finish_first, _finish_first)
        )

    def _build(self, ui: Screen, stack: Stack) -> None:
        words = "The tree predicts one column, by asking about the others."
        if any(column.numeric for column in self._form.columns):
            words += " Switch on Codes if a column's numbers stand for categories."
        paragraph(ui, stack, words, SMALL, MUTED)
        wide = stack.box.w > 540
        for number, column in enumerate(self._form.columns, 1):
            line = stack.take(TOUCH if wide else 2 * TOUCH + 14)
            if not near_view(ui, line):
                continue
            top, below = line.cut_top(TOUCH, 4)
            remove, name = top.cut_right(TOUCH, S)
            options, name = name.cut_right(300, S) if wide else (below._replace(h=TOUCH), name)
            codes, roles = options.cut_right(108, S)
            field(ui, name, f"Name of column {number}", column.name, partial(_rename, column))
            choose = partial(self._form.set_role, column)
            segments(ui, roles, column.name, _ROLES, column.role, choose)
            if column.numeric and column.role == "ask":
                id = f"{column.name}: codes"
                switch(ui, codes, "Codes", column.codes, partial(setattr, column, "codes"), id)
                ui.controls[next(reversed(ui.controls))].label = id
            delete, title = partial(self._form.delete, column), f"Delete {column.name}"
            button(
                ui, remove, title, delete, "quiet", icon="delete", enabled=column.role != "class"
            )
        add, done = stack.take(TOUCH).columns(2, S)
        button(ui, add, "Add a column", self._form.add, icon="plus")
        button(ui, done, "Done", self._save, "primary")

    def _save(self) -> None:
        if self._form.changed:
            self._form.check()
            gone = ", ".join(self._form.deleted)[:200]
            offer = partial(self._lab.offer_undo, f"Deleted {gone}.")
            self._lab.revise(
                at_once(self._form.applied), offer if gone else None, self._form.renamed
            )
        self._lab.show()


def resume_editing(lab: Lab) -> None:
    number, *cells = lab.setup.editing
    row = int(number) - 1 if number.isdecimal() and len(number) < 9 else -1
    editor = RowEditor(lab, row if 0 <= row < len(lab.data) else len(lab.data))
    editor.show()
    editor.fill(cells)


def _finish_first(_: object) -> None:
    raise InputError("Press Done first, so that these changes are not lost. Then bring it again.")


def _rename(column: ColumnPlan, name: str) -> None:
    column.name = name[:_LONGEST]
