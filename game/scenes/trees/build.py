"""The Build tab: pick each question by hand, and see how the tree does beside the algorithm's."""

from dataclasses import replace
from functools import partial

from game.events import Key
from game.rules.trees.moves import Move
from game.rules.trees.scoring import Holdout, Scores
from game.scenes.trees.cards import card
from game.scenes.trees.lab import Lab
from game.scenes.trees.node import (
    NodeWorking,
    node_facts,
    node_working,
    ranking,
    whereabouts,
    within,
)
from game.scenes.trees.own_question import OwnQuestion
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import Tab, caption, panel, panels, score_text, scoreboard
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
from learning.tables.table import Table
from learning.trees.drafts import Draft
from learning.trees.exports.words import counted
from learning.trees.splits import Split
from learning.trees.tree import Address, Tree

_PANEL = "Your tree's node"
_LINGERING = 0.2  # seconds for which the last scores stay, rather than flicker


class BuildTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pane = TreePane(lab, "Your tree", chips=True)
        self._draft: Draft | None = None
        self._moves: tuple[Move, ...] = ()
        self._node: NodeWorking | None = None
        self._holdout: Holdout | None = None
        self._scores: tuple[Scores | None, Scores | None] = None, None
        self._unscored = 0.0  # seconds
        self._shown: object = None

    @property
    def own_tree(self) -> Tree | None:
        return self._pane.tree

    @property
    def own_table(self) -> Table | None:
        return self._draft.table if self._draft else None

    def update(self, seconds: float) -> bool:
        lab, setup = self.lab, self.lab.setup
        holdout = self._holdout = None if lab.builds_on_all else lab.holdout()
        draft = lab.draft()
        if draft and self._pane.show(draft.tree):
            if draft is not self._draft:
                self._enter(draft)
            address = within(draft.tree, self._address or ())
            self._pane.looks.selected = None if self._address is None else address
            self._node = node_working(lab, "build", draft.tree, draft.table, address) or self._node
            mine = lab.scores("mine", draft.tree, holdout)
            self._unscored = 0 if mine else self._unscored + seconds
            if not mine and self._unscored < _LINGERING:
                mine = self._scores[0]
            # Nobody prunes the hand-built tree, so its rival is whole too.
            whole = lab.tree(draft.table, replace(setup.settings, prune="none"))
            self._scores = mine, lab.scores("whole", whole, holdout)
        return self._pane.update(seconds)

    def advance(self) -> None:
        if self._draft and self._draft.open:
            here = self._address if self._address in self._draft.open else None
            self._take(Move("step", self._draft.open[0] if here is None else here))

    def key(self, key: Key) -> None:
        if key.name in ("u", "backspace"):
            self._undo()
        elif key.name == "end" and self._draft and self._draft.open:
            self._take(Move("finish"))

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        main, side = panels(ui, box, 0.46)
        state = side, self._node, self._draft, self._scores, self.lab.tasks.problem
        ui.group("hand tools", (bar, state), partial(self._tools, ui, bar))
        self._pane.build(ui, main)
        if self._node is not self._shown:
            self._shown = self._node
            scroll_to(ui, _PANEL, 0)
        ui.group("hand", state, partial(self._panel, ui, side), patient=True)

    @property
    def _address(self) -> Address | None:
        """The node that was picked, or else the first that is still mixed."""
        waiting = self._draft.open[0] if self._draft and self._draft.open else None
        return waiting if self.lab.setup.node is None else self.lab.setup.node

    def _enter(self, draft: Draft) -> None:
        moves, before = self.lab.setup.moves, self._moves
        self._draft, self._moves = draft, moves
        self._pane.looks.undecided, self._pane.looks.fades = frozenset(draft.open), False
        if moves and moves[:-1] == before and moves[-1].what != "finish":
            self._pane.flow_from(moves[-1].address)
        if draft.open:
            self._pane.view.look_at(draft.open[0][:-1])
        else:
            self._pane.view.fit()
        size = counted(draft.tree.question_count, "question")
        self.lab.shell.host.announce(f"Your tree has {size}. {self._progress(draft)}")

    def _progress(self, draft: Draft) -> str:
        left = len(draft.open)
        return (
            f"{counted(left, 'node is', 'nodes are')} still mixed." if left else "It is finished."
        )

    def _take(self, move: Move) -> None:
        if self._moves == self.lab.setup.moves:  # else the tree on screen is about to change
            self.lab.show()
            self.lab.change(moves=(*self._moves, move))

    def _ask(self, address: Address, split: Split) -> None:
        self._take(Move.asking(address, split.question))

    def _hold(self, on: bool) -> None:
        self.lab.change(hold=on)

    def _undo(self) -> None:
        self.lab.change(moves=self.lab.setup.moves[:-1])

    def _tools(self, ui: Screen, bar: Box) -> None:
        going, begun = bool(self._draft and self._draft.open), bool(self.lab.setup.moves)
        name = self.lab.setup.settings.algorithm.upper()
        tools = [
            Tool("Undo", "undo", self._undo, begun, "U"),
            Tool(f"Let {name} finish", "finish", partial(self._take, Move("finish")), going, "End"),
            Tool(
                "Start again",
                "again",
                partial(self.lab.discard, "Your tree is cleared.", moves=()),
                begun,
            ),
        ]
        rest = toolbar(ui, bar, Tool(f"Let {name} pick one", "", self.advance, going), tools)
        named = zip(("Yours", name), self._scores, strict=True)
        lines = [f"{who}: {_in_brief(scores)}" for who, scores in named if scores]
        if all(ui.width(line, CAPTION) < rest.w for line in lines):
            for line, place, ink in zip(lines, rest.rows(2), (COCOA, MUTED), strict=False):
                label(ui, place, line, CAPTION, ink, "right")

    def _panel(self, ui: Screen, box: Box) -> None:
        with panel(ui, box, _PANEL) as stack:
            if problem := self.lab.tasks.problem:
                words = f"{problem} Undo, or start again." if self.lab.setup.moves else problem
                note(ui, stack, words, tint=AMBER_TINT, ink=AMBER)
            elif self._node and self._address is not None:
                self._choices(ui, stack, self._node)
                caption(ui, stack, "So far")
            elif self._draft:
                words = "Your tree is finished. Pick any node to ask something else there."
                note(ui, stack, words, tint=MINT_TINT, ink=MINT)
            mine, learnt = self._scores
            name = self.lab.setup.settings.algorithm.upper()
            scoreboard(ui, stack, self.lab, [("Yours", mine), (name, learnt)])
            if self._holdout:
                paragraph(ui, stack, f"The test is {self._holdout.words}.", SMALL, MUTED)
            if self.lab.splits_table:
                holds = not self.lab.builds_on_all
                switch(ui, stack.take(TOUCH), "Hold rows back for a test", holds, self._hold)
            if self.lab.setup.moves:
                use = partial(self.lab.change, tab="classify", using="mine")
                compare = partial(self.lab.change, tab="compare", versus="mine")
                tool_row(
                    ui, stack, [Tool("Classify with it", "", use), Tool("Compare it", "", compare)]
                )
            card(ui, stack, "occam")

    def _choices(self, ui: Screen, stack: Stack, node: NodeWorking) -> None:
        working = node.working
        paragraph(ui, stack, whereabouts(node.tree, node.address), STRONG)
        if not node.is_mixed:
            paragraph(ui, stack, working.explanation, BODY)
            return
        paragraph(ui, stack, "Press the question that you would ask here.", BODY)
        node_facts(ui, stack, self.lab, node)
        ranking(ui, stack, self.lab, working, working.asked, partial(self._ask, node.address))
        leaf = partial(self._take, Move("leaf", node.address))
        other = partial(OwnQuestion, self.lab, node, self._take)
        tools = [
            Tool("Make it a leaf", "", leaf),
            Tool("Another question", "", other, bool(working.ranking)),
        ]
        tool_row(ui, stack, tools)


def _in_brief(scores: Scores) -> str:
    size, numbers = counted(scores.tree.question_count, "question"), scores.tree.regression
    if not scores.test:
        return size
    return f"{size}, {'R² ' * numbers}{score_text(scores.test.score, numbers)} in the test"


open_tab = BuildTab
