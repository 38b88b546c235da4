"""The Classify tab: one row's way down the tree, and the rule that it ends in."""

from functools import partial

from game.events import Key
from game.rules.trees.cases import Case, follow, known_values, with_cell
from game.scenes.trees.cards import card
from game.scenes.trees.data import data_cells
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.node import within
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import Tab, caption, near_view, panel, panels, rows_height
from game.ui.buttons import button, choices, segments
from game.ui.fields import field
from game.ui.labels import label, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    COCOA,
    MINT,
    MUTED,
    RASPBERRY,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    S,
)
from game.ui.toolbar import Tool, toolbar
from game.views.classes import answer_text, marker, number_colour
from game.views.table import TableView
from game.views.wording import shortened
from learning.tables.table import Value, show
from learning.trees.exports.rules import rule
from learning.trees.exports.words import support
from learning.trees.tree import Address, Tree

_TREES = {"learnt": "Learnt", "mine": "Yours", "saved": "Saved"}
_HOP, _LONGEST_WALK = 0.45, 2.5  # seconds


class ClassifyTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pane = TreePane(lab, "The tree")
        self._case: Case | None = None
        self._walked = 0.0

    @property
    def needs_table(self) -> bool:
        return self._using != "saved"

    @property
    def own_tree(self) -> Tree | None:
        return None if self._using == "learnt" else self._pane.tree

    @property
    def _trees(self) -> dict[str, str]:
        """The trees that could classify."""
        setup = self.lab.setup
        offered = {"learnt": self.lab.data.table, "mine": setup.moves, "saved": setup.saved}
        return {name: title for name, title in _TREES.items() if offered[name]}

    @property
    def _using(self) -> str:
        return self.lab.setup.using if self.lab.setup.using in self._trees else "learnt"

    @property
    def _picked(self) -> Address | None:
        return self.lab.setup.node

    def _tree(self) -> Tree | None:
        if self._using == "saved" and self.lab.setup.saved:
            return self.lab.setup.saved.content
        if self._using == "mine":
            return draft.tree if (draft := self.lab.draft()) else None
        return self.lab.tree()

    def update(self, seconds: float) -> bool:
        lab, setup = self.lab, self.lab.setup
        tree, walking = self._tree(), False
        if tree and self._pane.show(tree):
            inputs = tree, lab.data, self._row, setup.case
            case = lab.tasks.call("case", follow, *inputs)
            if case and case is not self._case:
                self._case, self._walked = case, 0
                lab.shell.host.announce(case.problem or case.rule)
            walking = bool(case) and self._walk(seconds)
        return self._pane.update(seconds) or walking

    def advance(self) -> None:
        self._move(1)

    def key(self, key: Key) -> None:
        if key.name in ("left", "right"):
            self._move(1 if key.name == "right" else -1)

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        main, side = panels(ui, box, 0.46)
        saved, rows = self.lab.setup.saved, len(self.lab.data) > 0
        tools = [
            Tool("Previous row", "left", partial(self._move, -1), rows, "←"),
            Tool("Pick a row", "table", self._list_rows, rows),
        ]
        if saved:
            tools.append(
                Tool(
                    "Close the saved tree",
                    "close",
                    partial(self.lab.change, saved=None, using="learnt"),
                )
            )
        toolbar(ui, bar, Tool("Next row", "", self.advance, rows), tools)
        titles = {"mine": "Your tree", "saved": f"Saved tree: {saved.name}" if saved else ""}
        self._pane.build(ui, main, titles.get(self._using, ""))
        ui.group(
            "case",
            (side, self._case, self._picked, self.lab.tasks.problem),
            partial(self._panel, ui, side),
            patient=True,
        )

    @property
    def _row(self) -> int:
        return min(self.lab.setup.row, len(self.lab.data)) - 1

    def _walk(self, seconds: float) -> bool:
        assert self._case
        address, looks = self._case.address, self._pane.looks
        self._walked += seconds / min(_HOP, _LONGEST_WALK / (len(address) or 1))
        path = address if self.lab.shell.calm else address[: int(self._walked)]
        path = path if self._picked is None else self._picked
        looks.selected = self._picked
        moved, looks.path = path != looks.path, path
        if moved and self._picked is None:
            self._pane.view.look_at(path)
        return moved or (self._picked is None and path != address)

    def _use(self, tree: str) -> None:
        self.lab.change(using=tree)

    def _move(self, by: int) -> None:
        if count := len(self.lab.data):
            self._take_row((self._row + by) % count)

    def _take_row(self, row: int) -> None:
        self.lab.show()
        self.lab.change(row=row + 1, case=())

    def _write(self, name: str, text: str) -> None:
        self.lab.change(case=with_cell(self.lab.setup.case, name, text))

    def _list_rows(self) -> None:
        view, cells = TableView("Rows", self._take_row), data_cells(self.lab.data)
        view.select(self._row)

        def build(ui: Screen, stack: Stack) -> None:
            view.build(ui, stack.take(rows_height(ui, stack, cells.rows)), cells)

        self.lab.show(Dialog("Pick a row to classify", build, 1100))

    def _list_values(self, case: Case, column: int) -> None:
        name = case.tree.columns[column].name
        values = known_values(case.tree, column)

        def choose(text: str) -> None:
            self._write(name, text)
            self.lab.show()

        def build(ui: Screen, stack: Stack) -> None:
            now = self._text(case, column)
            options = {text: shortened(text, 40) for text in values} | {"": "missing"}
            choices(ui, stack, name, options, now, choose)
            caption(ui, stack, "Or type one, even one that the tree has never seen")
            field(ui, stack.take(TOUCH), "Value", now, partial(self._write, name), self.lab.show)

        self.lab.show(Dialog(name, build))

    def _text(self, case: Case, column: int) -> str:
        """A cell as it is being typed, which the case may not have caught up with."""
        typed = self.lab.setup.case
        cells = dict(zip(typed[::2], typed[1::2], strict=False))
        return cells.get(case.tree.columns[column].name, case.texts[column])

    def _panel(self, ui: Screen, box: Box) -> None:
        with panel(ui, box, "The row") as stack:
            if len(self._trees) > 1:
                segments(ui, stack.take(TOUCH), "Tree", self._trees, self._using, self._use)
            if problem := self.lab.tasks.problem:
                note(ui, stack, problem, tint=AMBER_TINT, ink=AMBER)
            if problem or not (case := self._case):
                return
            self._verdict(ui, stack, case)
            tree = case.tree
            if tree.asked:
                caption(ui, stack, "Change a cell, and watch the path")
            used = {node.question.column for node in tree.along(case.address)[:-1] if node.question}
            for column in tree.asked:
                if not near_view(ui, line := stack.take(TOUCH)):
                    continue
                name, text = tree.columns[column].name, self._text(case, column)
                left, right = line.columns(2, S)
                lit = column in used
                label(ui, left, name, STRONG if lit else BODY, RASPBERRY if lit else COCOA)
                if tree.columns[column].numeric:
                    write = partial(self._write, name)
                    field(ui, right, name, text, write, hint="missing", id=f"Cell {column}")
                else:
                    press, shown = partial(self._list_values, case, column), text or "missing"
                    button(ui, right, shown, press, id=f"Cell {column}").label = f"{name}: {shown}"
            card(ui, stack, "limits")

    def _verdict(self, ui: Screen, stack: Stack, case: Case) -> None:
        """It keeps a least height, so that the fields seldom move as a cell is typed."""
        tree, picked = case.tree, self._picked
        address = case.address if picked is None else within(tree, picked)
        node = tree.at(address)
        top = stack.y
        if case.problem and picked is None:
            note(ui, stack, case.problem, tint=AMBER_TINT, ink=AMBER)
        else:
            who = "This node" if picked is not None else case.title
            icon, rest = stack.rest._replace(h=TITLE.line).cut_left(24, S)
            if tree.regression:
                ui.circle(icon.cx, icon.cy, 10, number_colour(node.prediction, tree.root), COCOA, 1)
            else:
                index = (
                    tree.classes.index(node.prediction) if node.prediction in tree.classes else 0
                )
                marker(ui, icon.cx, icon.cy, 22, index)
            title = Stack(rest)
            paragraph(ui, title, f"{who}: {shortened(tree.show(node.prediction), 200)}", TITLE)
            stack.take(title.used)
            if picked is not None or not case.trace:
                note(
                    ui,
                    stack,
                    shortened(rule(tree, address), 600),
                    f"The rule, from {support(node)}",
                )
            else:
                _truth(ui, stack, case.truth, node.prediction)
                note(ui, stack, shortened(case.rule, 600), "Its path")
                paragraph(ui, stack, shortened(case.trace.explanation, 600), SMALL, MUTED)
        stack.y = max(stack.y, top + 136)


def _truth(ui: Screen, stack: Stack, truth: Value, prediction: Value) -> None:
    if truth == prediction:
        paragraph(ui, stack, "The table agrees.", STRONG, MINT)
    elif isinstance(truth, int | float) and isinstance(prediction, float):
        miss = (
            f"{answer_text(abs(prediction - truth))} too {'high' if prediction > truth else 'low'}"
        )
        paragraph(ui, stack, f"The table says {show(truth)}, so that is {miss}.", STRONG)
    elif truth is not None:
        paragraph(ui, stack, f"The table says {shortened(show(truth), 80)}.", STRONG, AMBER)


open_tab = ClassifyTab
