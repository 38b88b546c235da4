"""The Data tab, and the lab's first view: the examples, and one line on what to do."""

from functools import partial

from game.events import Key
from game.rules.trees.source import Data, Source
from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import Tab
from game.ui.buttons import button, button_width
from game.ui.labels import label, prompt
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import AMBER, COCOA, MUTED, SMALL, STRONG, TITLE, TOUCH, XS, L, M, S
from game.ui.toolbar import Tool, toolbar
from game.views.table import Cells, TableView
from game.views.wording import shortened
from learning.errors import InputError
from learning.tables.builtin import BUILTINS
from learning.trees.exports.words import counted


def data_cells(data: Data, class_first: bool = False) -> Cells:
    """Every cell as it was written, with the class and the unused columns marked."""
    table, written, target = data.table, data.names, data.target
    order = sorted(range(len(written)), key=lambda n: class_first and written[n] != target)
    names = [written[n] for n in order]
    classes = table.classes if table and not table.regression else ()
    indexes = {label: index for index, label in enumerate(classes)}
    return Cells(
        names,
        range(len(data)),
        lambda row, column: data.text(row, order[column]),
        (lambda row: indexes.get(table.labels[row])) if table and indexes else None,
        strong={n for n, name in enumerate(names) if name == target},
        off={n for n, name in enumerate(names) if name in data.source.ignore},
    )


class DataTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._view = self._new_view()
        self._data, self._cells, self._narrow = lab.data, data_cells(lab.data), False

    @property
    def needs_table(self) -> bool:
        return False

    def update(self, seconds: float) -> bool:
        """A link may hold a half-typed row, whose dialog then opens again."""
        if not self.lab.setup.editing or self.lab.dialog:
            return False
        from game.scenes.trees.editors import resume_editing

        resume_editing(self.lab)
        return True

    def advance(self) -> None:
        if not len(self.lab.data):
            self._edit_row(0)
        elif self.lab.data.problem:
            raise InputError(self.lab.data.problem)
        else:
            self.lab.change(tab="grow", step=self.lab.setup.step or 1)

    def key(self, key: Key) -> None:
        if key.name == "u":
            self.lab.undo()

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        data = self.lab.data
        if data is not self._data or ui.narrow != self._narrow:
            if data.source.name.removeprefix("my ") != self._data.source.name.removeprefix("my "):
                self._view = self._new_view()
            elif len(data) > len(self._data) and data.names == self._data.names:
                self._view.select(len(data) - 1)
            # A phone shows only the first few columns, so the class comes first there.
            self._data, self._cells, self._narrow = data, data_cells(data, ui.narrow), ui.narrow
        ui.card(box)
        small = ui.narrow or box.h < 300
        inside = box.inset(S if small else L, S if small else M)
        head, inside = inside.cut_top(TOUCH + (12 if ui.narrow else 0), XS)
        if not self.lab.setup.described:
            title = "What was read" if data.source.own else "About it"
            place, head = head.cut_right(TOUCH if ui.narrow else button_width(ui, title, "info"), S)
            describe = partial(self.lab.change, described=True)
            button(ui, place.centred(place.w, TOUCH), title, describe, icon="info")
        line = self._line(ui)
        style = STRONG if small or ui.width(line, TITLE) > head.w - S else TITLE
        prompt(ui, head.inset(XS, 0), line, style, AMBER if data.problem and len(data) else COCOA)
        self._view.build(ui, inside, self._cells)
        tools = [
            Tool("Columns", "edit", self._edit_columns),
            Tool("Add a row", "plus", partial(self._edit_row, len(data))),
        ]
        if self.lab.undos:
            tools.append(Tool("Undo", "undo", self.lab.undo, key="U"))
        main = Tool("Grow a tree" if len(data) else "Type the first row", "", self.advance)
        rest = toolbar(ui, bar, main, tools)
        size = f"{counted(len(data), 'row')}. Press one to edit it."
        if len(data) and ui.width(size, SMALL) < rest.w:
            label(ui, rest, size, SMALL, MUTED, "right")

    def _new_view(self) -> TableView:
        return TableView("The table", self._edit_row, self._edit_columns)

    def _line(self, ui: Screen) -> str:
        data = self.lab.data
        if not len(data):
            return "Name the columns, then add a row for each example."
        if data.problem:
            described = self.lab.setup.described
            return "There is no tree until this is settled." if described else data.problem
        action = "Tap below" if ui.narrow else "Press space"
        if data.source == Source():
            return f"Will we wait for a table? {action} to learn it from these 12 visits."
        if data.source.builtin and not data.source.adjusted:
            return f"{BUILTINS[data.source.builtin].description} {action} to grow a tree."
        return f"{action} to grow a tree that predicts {shortened(data.target, 60)}."

    def _edit_row(self, row: int) -> None:
        from game.scenes.trees.editors import RowEditor

        RowEditor(self.lab, row).show()

    def _edit_columns(self, _column: int = 0) -> None:
        from game.scenes.trees.editors import ColumnEditor

        ColumnEditor(self.lab).show()


open_tab = DataTab
