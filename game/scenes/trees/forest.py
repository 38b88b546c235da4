"""The Forest tab: each tree's sample, their vote on a row, and the error as trees are added."""

from functools import partial
from typing import Any

from game.events import Key
from game.rules.trees.forest import GrowingForest, Vote, forest_settings
from game.rules.trees.setup import MOST_TREES
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import Tab, caption, panel, panels, percent
from game.ui.buttons import button, segments
from game.ui.control import Control
from game.ui.fields import bar, slider
from game.ui.labels import label, note, paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, CAPTION, MUTED, SMALL, STRONG, TOUCH, XS, M, S
from game.ui.toolbar import Tool, gap, toolbar
from game.views.chart import chart_view
from game.views.classes import answer_text
from game.views.forest import ballots, samples
from game.views.wording import error_text, shortened
from learning.figures.chart import Axis, Chart, Series
from learning.trees.exports.words import counted
from learning.trees.tree import Tree

_KINDS = {False: "Random forest", True: "Bagging"}
_SAMPLES = "Each tree draws its own rows, with repeats. A dot is a row that it never saw."
_MOST_COLUMNS = 12


class ForestTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._vote: Vote | None = None
        self._pane = TreePane(lab, "The chosen tree", picks=False)
        self._dialog: Dialog | None = None

    @property
    def own_tree(self) -> Tree | None:
        return self._vote.forest.trees[self._member] if self._vote else None

    def update(self, seconds: float) -> bool:
        lab, setup, table = self.lab, self.lab.setup, self.lab.data.table
        assert table
        grown = lab.tasks.call("forest", GrowingForest, table, forest_settings(setup))
        if grown is None:
            return False
        wanted = setup.trees
        lab.tasks.get(
            "trees", (grown, wanted), "Growing the forest", partial(grown.reaching, wanted)
        )
        before, about = self._vote, (grown, min(len(grown), wanted), min(setup.row, len(table)) - 1)
        if len(grown) and not (before and (before.grown, before.trees, before.row) == about):
            self._vote = vote = Vote(grown, table, *about[1:])
            if vote.trees == wanted:
                lab.shell.host.announce(f"{_vote_words(vote)} {_error_words(vote)}")
        if lab.dialog and lab.dialog is self._dialog:
            self._pane.show(self.own_tree)
        return self._pane.update(seconds) or self._vote is not before

    def advance(self) -> None:
        self._resize(self.lab.setup.trees + 1)

    def key(self, key: Key) -> None:
        if key.name in ("left", "right"):
            self._move(1 if key.name == "right" else -1)

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        trees = self.lab.setup.trees
        tools = [
            Tool("Previous row", "left", partial(self._move, -1), True, "←"),
            Tool("Next row", "right", partial(self._move, 1), True, "→"),
        ]
        rest = toolbar(
            ui, bar, Tool("Add a tree", "", self.advance, trees < MOST_TREES), tools, 260
        )
        if rest.w < 120:
            rest, box = box.cut_bottom(TOUCH, XS)
        slider(ui, rest.inset(XS, 0), "Trees", trees, (1, MOST_TREES, 1), self._resize)
        state = box, self._vote, self._member, self.lab.tasks.problem
        ui.group("forest", state, partial(self._cards, ui, box), patient=True)

    @property
    def _member(self) -> int:
        return min(self.lab.setup.member, self._vote.trees if self._vote else 1) - 1

    def _resize(self, trees: float) -> None:
        count = min(int(trees), MOST_TREES)
        self.lab.change(trees=count, member=count)

    def _move(self, by: int) -> None:
        count = len(self.lab.data)
        self.lab.change(row=(min(self.lab.setup.row, count) - 1 + by) % count + 1, case=())

    def _choose(self, tree: int, row: int) -> None:
        self.lab.change(member=tree + 1, row=row + 1, case=())

    def _cards(self, ui: Screen, box: Box) -> None:
        """Side by side if there is room, or else in one panel that scrolls."""
        vote, problem = self._vote, self.lab.tasks.problem
        if not vote or problem or box.w < 860 or box.h < 380:
            with panel(ui, box, "The forest") as stack:
                if problem:
                    note(ui, stack, problem, tint=AMBER_TINT, ink=AMBER)
                elif vote:
                    self._samples(ui, stack.take(230), vote)
                    self._ballots(ui, stack.take(150), vote)
                    _errors(ui, stack.take(190), vote, self.lab.setup.trees)
                    self._findings(ui, stack, vote)
            return
        main, side = panels(ui, box)
        top, below = main.rows([1.2, 1], gap(ui))
        left, right = below.columns(2, gap(ui))
        for card in (top, left, right):
            ui.card(card)
        self._samples(ui, top.inset(M, S), vote)
        self._ballots(ui, left.inset(M, S), vote)
        _errors(ui, right.inset(M, S), vote, self.lab.setup.trees)
        with panel(ui, side, "The forest") as stack:
            self._findings(ui, stack, vote)

    def _samples(self, ui: Screen, box: Box, vote: Vote) -> None:
        head, box = box.cut_top(28 if ui.width(_SAMPLES, CAPTION) < box.w else 42)
        prompt(ui, head, _SAMPLES, CAPTION)
        samples(ui, box, vote, self._member, self._choose)

    def _ballots(self, ui: Screen, box: Box, vote: Vote) -> None:
        head, box = box.cut_top(28)
        label(ui, head, f"The vote on row {vote.row + 1:,}", CAPTION, is_heading=True)
        words, box = box.cut_bottom(44, XS)
        ballots(ui, box, vote, self._member)
        prompt(ui, words, _vote_words(vote), STRONG)

    def _findings(self, ui: Screen, stack: Stack, vote: Vote) -> None:
        lab, bagging, columns = self.lab, self.lab.setup.bagging, len(vote.table.columns)
        paragraph(ui, stack, _error_words(vote), STRONG)
        words = "Each row is tested out of bag: by only the trees that never saw it."
        paragraph(ui, stack, f"{words} {_out_of_bag_words(vote)}", SMALL, MUTED)
        segments(ui, stack.take(TOUCH), "Kind", _KINDS, bagging, lambda on: lab.change(bagging=on))
        seen = vote.forest.settings.sample_size(columns)
        words = f"Each node looks at {seen:,} of the {columns:,} columns, drawn by lot."
        paragraph(ui, stack, words if seen < columns else "Each node looks at every column.", BODY)
        button(ui, stack.take(TOUCH), f"See tree {self._member + 1}", self._see_tree, icon="tree")
        caption(ui, stack, "Each column's share of the gain")
        most = vote.importances[0][1] or 1
        for name, share in vote.importances[:_MOST_COLUMNS]:
            line = stack.take(26)
            ui.add(Control("text", f"Importance of {name}: {share:.1%}", line))
            used = ui.text(f"{share:.1%}", line.right, line.y + 8, CAPTION, align="right")
            ui.text(name, line.x, line.y + 8, SMALL, most=line.w - used - S)
            bar(ui, Box(line.x, line.y + 19, line.w, 5), share / most)

    def _see_tree(self) -> None:
        def build(ui: Screen, stack: Stack) -> None:
            self._pane.build(ui, stack.take(max(120, ui.box.h - 160)))

        self._dialog = Dialog(f"Tree {self._member + 1}", build, 1100, live=True)
        self.lab.show(self._dialog)


def _errors(ui: Screen, box: Box, vote: Vote, wanted: int) -> None:
    errors, numbers = vote.forest.error_by_trees, vote.forest.regression
    series = Series("Error", range(1, len(errors) + 1), errors)
    across = Axis("Trees", low=0, high=max(5, wanted), whole=True)
    up = Axis("RMSE" if numbers else "Rows wrong", low=0, percent=not numbers)
    chart_view(ui, box.inset(0, XS), Chart([series], across, up, "The error, out of bag"))


def _vote_words(vote: Vote) -> str:
    truth: Any = vote.table.labels[vote.row]
    table = "" if truth is None else f" The table says {shortened(answer_text(truth), 40)}."
    if vote.forest.regression:
        return f"The trees' mean is {answer_text(vote.verdict)}.{table}"
    counts, name = vote.forest.counted(vote.answers), shortened(answer_text(vote.verdict), 40)
    votes = counts[vote.verdict]
    if list(counts.values()).count(votes) > 1:
        return f"A tie at {votes} each, which goes to {name}, the first in the table.{table}"
    return f"{name}, by {votes} of {counted(vote.trees, 'vote')}.{table}"


def _out_of_bag_words(vote: Vote) -> str:
    answers, row = vote.out_of_bag, f"row {vote.row + 1:,}"
    if not answers:
        return f"Every tree so far saw {row}."
    verdict = shortened(answer_text(vote.forest.verdict(answers)), 40)
    return f"For {row} that is {counted(len(answers), 'tree')}, whose answer is {verdict}."


def _error_words(vote: Vote) -> str:
    errors = vote.forest.error_by_trees
    shown = error_text if vote.forest.regression else percent
    first, last = shown(errors[0]), shown(errors[-1])
    if len(vote.forest.rows) < 3:
        return "There are too few rows to test a forest."
    if vote.trees == 1:
        return f"One tree has an error of {first}. Add more."
    if first == last:
        return f"The error is {last} with {vote.trees} trees, as it was with one."
    way = "falls" if errors[-1] < errors[0] else "rises"
    return f"The error {way} from {first} with one tree to {last} with {vote.trees}."


open_tab = ForestTab
