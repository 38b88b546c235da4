"""The Build tab: pick each question by hand, and see how the tree does beside the algorithm's."""

from dataclasses import replace
from functools import partial

from game.events import Key
from game.rules.large import measuring
from game.rules.trees.exam import Exam, Marks, has_fresh_rows
from game.rules.trees.hand import Hand, Turn
from game.scenes.trees.bench import Bench
from game.scenes.trees.cards import card
from game.scenes.trees.node import Opened, node_facts, opening, ranking, whereabouts, within
from game.scenes.trees.own_question import OwnQuestion
from game.scenes.trees.pane import Pane
from game.scenes.trees.tab import Tab, caption, panel, panels, percent, scoreboard
from game.ui.buttons import switch
from game.ui.labels import label, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    CAPTION,
    COCOA,
    MINT,
    MINT_TINT,
    MUTED,
    SMALL,
    STRONG,
    TOUCH,
)
from game.ui.toolbar import Tool, tool_row, toolbar
from learning.tables.table import Value
from learning.trees.drafts import Draft
from learning.trees.exports.words import counted
from learning.trees.splits import Split
from learning.trees.tree import Address, Tree
from learning.work import Work

_PANEL = "Your tree's node"
_LINGERING = 0.2  # seconds for which the last marks stay, rather than flicker
_ENOUGH_TO_SPLIT = 40  # rows; a smaller table is homework, whose gains should use all of them


class BuildTab(Tab):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._pane = Pane(bench, "Your tree", self._pick, chips=True)
        self._hand: Hand | None = None
        self._draft: Draft | None = None
        self._turns: tuple[Turn, ...] = ()
        self._address: Address | None = None
        self._node: Opened | None = None
        self._exam: Exam | None = None
        self._marks: tuple[Marks | None, Marks | None] = None, None
        self._unmarked = 0.0  # seconds
        self._shown: object = None

    @property
    def own_tree(self) -> Tree | None:
        return self._pane.tree

    def update(self, seconds: float) -> bool:
        bench, setup = self.bench, self.bench.setup
        testing = not self._splits or self._holds
        exam = self._exam = bench.exam() if testing else None
        table = (exam.train if exam else None) if self._splits and testing else bench.data.table
        if table:
            settings = replace(setup.settings, prune="none")
            if not self._hand or self._hand.table is not table or self._hand.settings != settings:
                self._hand = Hand(table, settings)
            work = partial(_playing, self._hand, setup.turns, bench.classes)
            draft = bench.tasks.get("hand", (self._hand, setup.turns), "Building", work)
            if draft and self._pane.show(draft.tree):
                if draft is not self._draft:
                    self._enter(draft)
                address = within(draft.tree, self._address or ())
                self._node = opening(bench, "build", draft.tree, table, address) or self._node
                if exam or not testing:
                    mine = bench.marks("hand", draft.tree, exam)
                    self._unmarked = 0 if mine else self._unmarked + seconds
                    if not mine and self._unmarked < _LINGERING:
                        mine = self._marks[0]
                    self._marks = mine, bench.marks("learnt", bench.tree(table), exam)
        return self._pane.update(seconds)

    def advance(self) -> None:
        if self._draft and self._draft.open:
            here = self._address if self._address in self._draft.open else None
            self._take(Turn("step", self._draft.open[0] if here is None else here))

    def key(self, key: Key) -> None:
        if key.name in ("u", "backspace"):
            self._undo()
        elif key.name == "end" and self._draft and self._draft.open:
            self._take(Turn("finish"))

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        main, side = panels(ui, box, 0.46)
        state = side, self._node, self._draft, self._marks, self.bench.tasks.problem
        ui.group("hand tools", (bar, state), partial(self._tools, ui, bar))
        self._pane.build(ui, main)
        if self._node is not self._shown:
            self._shown = self._node
            scroll_to(ui, _PANEL, 0)
        ui.group("hand", state, partial(self._panel, ui, side), patient=True)

    @property
    def _splits(self) -> bool:
        """Test rows can only come out of the table itself."""
        setup = self.bench.setup
        return not setup.test and bool(setup.share or not has_fresh_rows(self.bench.data))

    @property
    def _holds(self) -> bool:
        hold = self.bench.setup.hold
        return len(self.bench.data) >= _ENOUGH_TO_SPLIT if hold is None else hold

    def _enter(self, draft: Draft) -> None:
        turns, before = self.bench.setup.turns, self._turns
        self._draft, self._turns = draft, turns
        self._pane.looks.undecided, self._pane.looks.fades = frozenset(draft.open), False
        if turns and turns[:-1] == before and turns[-1].what != "finish":
            self._pane.flow_from(turns[-1].address)
        self._address = self._pane.looks.selected = draft.open[0] if draft.open else None
        if draft.open:
            self._pane.view.look_at(draft.open[0][:-1])
        else:
            self._pane.view.fit()
        size = counted(draft.tree.question_count, "question")
        self.bench.shell.host.announce(f"Your tree has {size}. {self._progress(draft)}")

    def _progress(self, draft: Draft) -> str:
        left = len(draft.open)
        return (
            f"{counted(left, 'node is', 'nodes are')} still mixed." if left else "It is finished."
        )

    def _pick(self, address: Address) -> None:
        self._address = address

    def _take(self, turn: Turn) -> None:
        if self._turns == self.bench.setup.turns:  # else the tree on screen is about to change
            self.bench.show()
            self.bench.change(turns=(*self._turns, turn))

    def _ask(self, address: Address, split: Split) -> None:
        self._take(Turn.asking(address, split.question))

    def _hold(self, on: bool) -> None:
        self.bench.change(hold=on)

    def _undo(self) -> None:
        self.bench.change(turns=self.bench.setup.turns[:-1])

    def _tools(self, ui: Screen, bar: Box) -> None:
        going, begun = bool(self._draft and self._draft.open), bool(self.bench.setup.turns)
        name = self.bench.setup.settings.algorithm.upper()
        tools = [
            Tool("Undo", "undo", self._undo, begun, "U"),
            Tool(f"Let {name} finish", "finish", partial(self._take, Turn("finish")), going, "End"),
            Tool("Start again", "again", partial(self.bench.change, turns=()), begun),
        ]
        rest = toolbar(ui, bar, Tool(f"Let {name} pick one", "", self.advance, going), tools)
        lines = [
            f"{who}: {counted(marks.tree.question_count, 'question')}"
            + (f", {percent(marks.test.accuracy)} in the test" if marks.test else "")
            for who, marks in zip(("Yours", name), self._marks, strict=True)
            if marks
        ]
        if all(ui.width(line, CAPTION) < rest.w for line in lines):
            for line, place, ink in zip(lines, rest.rows(2), (COCOA, MUTED), strict=False):
                label(ui, place, line, CAPTION, ink, "right")

    def _panel(self, ui: Screen, box: Box) -> None:
        with panel(ui, box, _PANEL) as stack:
            if problem := self.bench.tasks.problem:
                words = f"{problem} Undo, or start again." if self.bench.setup.turns else problem
                note(ui, stack, words, tint=AMBER_TINT, ink=AMBER)
            elif self._node and self._address is not None:
                self._choices(ui, stack, self._node)
                caption(ui, stack, "So far")
            elif self._draft:
                words = "Your tree is finished. Pick any node to ask something else there."
                note(ui, stack, words, tint=MINT_TINT, ink=MINT)
            mine, learnt = self._marks
            name = self.bench.setup.settings.algorithm.upper()
            scoreboard(ui, stack, [("Yours", mine), (name, learnt)])
            if self._exam:
                paragraph(ui, stack, f"The test is {self._exam.words}.", SMALL, MUTED)
            if self._splits:
                switch(ui, stack.take(TOUCH), "Hold rows back for a test", self._holds, self._hold)
            card(ui, stack, "occam")

    def _choices(self, ui: Screen, stack: Stack, node: Opened) -> None:
        working = node.working
        paragraph(ui, stack, whereabouts(node.tree, node.address), STRONG)
        if len(working.counts) < 2:
            paragraph(ui, stack, working.explanation, BODY)
            return
        paragraph(ui, stack, "Press the question that you would ask here.", BODY)
        node_facts(ui, stack, self.bench, node)
        ranking(ui, stack, self.bench, working, working.asked, partial(self._ask, node.address))
        leaf = partial(self._take, Turn("leaf", node.address))
        other = partial(OwnQuestion, self.bench, node, self._take)
        tools = [
            Tool("Make it a leaf", "", leaf),
            Tool("Another question", "", other, bool(working.ranking)),
        ]
        tool_row(ui, stack, tools)


def _playing(hand: Hand, turns: tuple[Turn, ...], classes: tuple[Value, ...]) -> Work[Draft]:
    draft = yield from hand.playing(turns)
    return replace(draft, tree=(yield from measuring(replace(draft.tree, classes=classes))))


open_tab = BuildTab
