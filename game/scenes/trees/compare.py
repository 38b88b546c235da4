"""The Compare tab: two trees side by side, and the cases on which they disagree."""

from dataclasses import replace
from functools import cache, partial

from game.rules.trees.scoring import Holdout, Scores, holdout_for, may_have_learnt
from game.rules.trees.setup import MOST_INPUTS
from game.scenes.trees.cards import card
from game.scenes.trees.formulas import open_rows
from game.scenes.trees.lab import Lab
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import Tab, caption, panel, panels, scoreboard
from game.ui.buttons import button, choices, segments
from game.ui.fields import slider
from game.ui.labels import note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, MUTED, SMALL, STRONG, TOUCH
from game.ui.toolbar import Tool, gap, toolbar
from game.views.chart import chart_view
from game.views.table import answer_cells
from game.views.wording import error_text
from learning.figures.chart import Axis, Chart, Series
from learning.tables.restaurant import true_tree
from learning.tables.table import Table
from learning.trees.comparing import Disagreement, disagreeing, growing_with_inputs
from learning.trees.exports.words import counted
from learning.trees.tree import Tree

_PAIRS = {  # each one's button, and its two trees
    "algorithms": ("ID3 and CART", "ID3", "CART"),
    "pruning": ("Whole and pruned", "Whole", "Pruned"),
    "truth": ("Learnt and true", "Learnt", "True"),
    "mine": ("Learnt and yours", "Learnt", "Yours"),
    "saved": ("Learnt and saved", "Learnt", "Saved"),
    "growth": ("Parity and majority", "Parity", "Majority"),
}
_ABOUT = {
    "algorithms": "ID3 gives each value of a category its own branch. CART asks only yes-or-no "
    "questions, so its trees are narrower and often deeper.",
    "pruning": "Pruning gives up some of the training rows for a smaller tree. The test says "
    "whether that paid.",
    "truth": "The true tree made the examples. The learnt one has seen only a few of them, and "
    "guesses the rest.",
    "mine": "The algorithm's whole tree, beside the one that you built from the same rows.",
    "saved": "The tree that this table gives now, beside the one that you loaded.",
}

_true_tree = cache(true_tree)


def _panes(lab: Lab) -> list[TreePane]:
    return [TreePane(lab, f"The {which} tree", picks=False) for which in ("first", "second")]


class CompareTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._panes = _panes(lab)
        self._scores: tuple[Scores | None, ...] = None, None
        self._disagreement: Disagreement | None = None
        self._growth: list[list[Tree]] = []
        self._shown, self._in_bar = "", False
        self._test_words = ""

    def update(self, seconds: float) -> bool:
        lab, versus = self.lab, self._versus
        self._scores, self._disagreement = (None, None), None
        if versus != self._shown:
            self._shown = versus
            self._panes = _panes(lab)
        trees = self._growing() if versus == "growth" else self._learning(versus)
        for pane, tree in zip(self._panes, trees, strict=False):
            pane.show(tree)
        return any([pane.update(seconds) for pane in self._panes])  # noqa: C419  (both must move)

    def advance(self) -> None:
        names = list(self._offered)
        self._choose(names[(names.index(self._versus) + 1) % len(names)])

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        rest = toolbar(ui, bar, Tool("Next pair", "", self.advance), [])
        width = 150 * len(self._offered)
        self._in_bar = rest.w > 0.8 * width
        if self._in_bar:
            place = rest._replace(w=min(rest.w, width))
            segments(ui, place, "Compare", self._offered, self._versus, self._choose)
        main, side = panels(ui, box, 0.6 if ui.narrow else 0.56)
        boxes = main.columns(2, gap(ui))
        for pane, place, title in zip(self._panes, boxes, _PAIRS[self._versus][1:], strict=True):
            pane.build(ui, place, title)
        state = side, self._scores, self._disagreement, len(self._growth), self.lab.tasks.problem
        ui.group("comparison", state, partial(self._panel, ui, side), patient=True)

    @property
    def _offered(self) -> dict[str, str]:
        setup = self.lab.setup
        truth = setup.source.builtin.startswith("restaurant") and not setup.source.adjusted
        absent = {"truth": not truth, "mine": not setup.moves, "saved": not setup.saved}
        return {name: pair[0] for name, pair in _PAIRS.items() if not absent.get(name)}

    @property
    def _versus(self) -> str:
        return self.lab.setup.versus if self.lab.setup.versus in self._offered else "algorithms"

    def _choose(self, versus: str) -> None:
        self.lab.change(versus=versus)

    def _growing(self) -> list[Tree | None]:
        found = [
            self.lab.tasks.get(name, (), "Growing", partial(growing_with_inputs, name, MOST_INPUTS))
            for name in ("parity", "majority")
        ]
        self._growth = [trees for trees in found if trees]
        return [trees[self.lab.setup.inputs - 1] if trees else None for trees in found]

    def _learning(self, versus: str) -> list[Tree | None]:
        lab = self.lab
        if not (holdout := lab.holdout()):
            return []
        all_rows = versus == "mine" and lab.builds_on_all
        first, second = self._pair(versus, holdout.test if all_rows else holdout.train)
        its: Holdout | None = holdout
        if versus == "saved" and second:
            reading = partial(holdout_for, second, holdout)
            its = lab.tasks.get("saved rows", (second, holdout), "Reading the rows", reading)
        if not its:
            return [first, second]
        tests: list[Holdout | None] = [holdout, its]
        self._test_words = f"The test is {holdout.words}."
        if all_rows:
            tests = [None, None]
            self._test_words = (
                "Both have learnt from every row. Build can hold some back for a test."
            )
        elif versus == "saved" and second and may_have_learnt(second, holdout):
            tests[1] = None
            self._test_words += " The saved tree may have learnt from them, so it gets no score."
            self._test_words += " To test it, bring new rows to Evaluate."
        elif holdout.split:
            self._test_words += f" The trees learnt from the other {len(holdout.train):,}."
        self._scores = lab.scores("first", first, tests[0]), lab.scores("second", second, tests[1])
        if first and second:
            work = partial(disagreeing, first, second, holdout.test, its.test)
            self._disagreement = lab.tasks.get("cases", (first, second, holdout), "Comparing", work)
        return [first, second]

    def _pair(self, versus: str, table: Table) -> tuple[Tree | None, Tree | None]:
        lab, settings = self.lab, self.lab.setup.settings
        learn, whole = partial(lab.tree, table), replace(settings, prune="none")
        if versus == "algorithms":
            id3, cart = replace(settings, algorithm="id3"), replace(settings, algorithm="cart")
            return learn(id3), learn(cart)
        if versus == "pruning":
            pruned = (
                replace(settings, prune=lab.usual_pruner) if settings.prune == "none" else settings
            )
            return learn(whole), learn(pruned)
        if versus == "mine":
            return learn(whole), draft.tree if (draft := lab.draft()) else None
        saved = lab.setup.saved
        return learn(settings), saved.content if saved and versus == "saved" else _true_tree()

    def _panel(self, ui: Screen, box: Box) -> None:
        lab, versus = self.lab, self._versus
        with panel(ui, box, f"Comparing: {_PAIRS[versus][0]}") as stack:
            if problem := lab.tasks.problem:
                note(ui, stack, problem, tint=AMBER_TINT, ink=AMBER)
            elif versus == "growth":
                self._sizes(ui, stack)
            else:
                self._scoreboard(ui, stack, _PAIRS[versus][1:])
                paragraph(ui, stack, _ABOUT[versus])
            if not self._in_bar:
                caption(ui, stack, "Compare")
                choices(ui, stack, "Compare", self._offered, versus, self._choose)
            if versus == "growth":
                card(ui, stack, "functions")

    def _scoreboard(self, ui: Screen, stack: Stack, titles: tuple[str, ...]) -> None:
        scoreboard(ui, stack, self.lab, list(zip(titles, self._scores, strict=True)))
        paragraph(ui, stack, self._test_words, SMALL, MUTED)
        if found := self._disagreement:
            total, count = len(found.table), len(found.rows)
            words = f"They agree on {total - count:,} of {total:,} cases."
            if found.mean_gap:
                words += f" Over all, they are {error_text(found.mean_gap)} apart on average."
            paragraph(ui, stack, words, STRONG)
            if count:
                text = f"See the {counted(count, 'disagreement')}"
                button(
                    ui, stack.take(TOUCH), text, partial(self._list, found, titles), icon="table"
                )

    def _list(self, found: Disagreement, titles: tuple[str, ...]) -> None:
        answers = dict(zip(titles, (found.first, found.second), strict=True))
        cells = answer_cells(found.table, found.rows, answers, self.lab.classes)
        open_rows(self.lab, "Where they disagree", cells)

    def _sizes(self, ui: Screen, stack: Stack) -> None:
        inputs = self.lab.setup.inputs

        def resize(inputs: float) -> None:
            self.lab.change(inputs=int(inputs))

        slider(ui, stack.take(TOUCH), "Inputs, n", inputs, (1, MOST_INPUTS, 1), resize)
        if len(self._growth) < 2:
            return
        parity, most = (trees[inputs - 1].leaf_count for trees in self._growth)
        words = f"Parity needs {parity:,} leaves, one for every row. Majority needs {most:,}."
        paragraph(ui, stack, words, STRONG)
        series = [
            Series(name, range(1, MOST_INPUTS + 1), [tree.leaf_count for tree in trees])
            for name, trees in zip(_PAIRS["growth"][1:], self._growth, strict=True)
        ]
        chart = Chart(
            series,
            Axis("Inputs, n", 1, MOST_INPUTS, whole=True),
            Axis("Leaves", 0, 1.05 * 2**MOST_INPUTS),
        )
        chart_view(ui, stack.take(190), chart)


open_tab = CompareTab
