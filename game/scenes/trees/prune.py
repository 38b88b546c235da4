"""The Prune tab: fold the branches that may be chance, and see each one's χ² test."""

from dataclasses import dataclass, field, replace
from functools import partial

from game.rules.trees.scoring import Holdout, Scores
from game.scenes.trees.lab import Lab
from game.scenes.trees.node import whereabouts, within
from game.scenes.trees.opening import Opener
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import PRUNERS, Tab, caption, panel, panels, scoreboard
from game.ui.buttons import button, choices
from game.ui.choosers import notched
from game.ui.labels import note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, MUTED, SMALL, STRONG, TOUCH, XS
from game.ui.toolbar import Tool, toolbar
from game.views.chi_square import chi_square_working, p_text
from game.views.working import subject
from learning.trees.chi_square import ChiSquare, chi_square_at
from learning.trees.formulas import rounded
from learning.trees.tree import Address, Node, Tree
from learning.trees.tuning import LEAF_COSTS

_LEVELS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0)
_ABOUT = {
    "none": "A whole tree learns its examples by heart, luck and all. Prune it to see what stays.",
    "chi2": "A question folds if chance alone would often split its rows as well: if its p-value "
    "is above the level, and nothing below it is kept.",
    "reduced-error": "The tree grows on two thirds of the rows. A branch folds if a leaf does as "
    "well on the other third.",
    "cost-complexity": "Each leaf has a cost. A branch folds unless it saves more errors than its "
    "leaves cost.",
    "auto": "Cross-validation within the training rows picks the criterion and the cost of a leaf.",
}
_MOST_LISTED = 8


@dataclass(eq=False)
class Tests:
    """Each question's χ² test, made when it is first looked at."""

    whole: Tree
    _made: dict[Node, ChiSquare] = field(default_factory=dict)

    def of(self, node: Node) -> ChiSquare:
        if node not in self._made:
            self._made[node] = chi_square_at(node)
        return self._made[node]

    def badge(self, address: Address) -> str:
        node = self.whole.at(within(self.whole, address))
        return p_text(self.of(node).p_value) if node.children else ""


class PruneTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pane = TreePane(lab, "The pruned tree")
        self._tests: Tests | None = None
        self._tree: Tree | None = None
        self._folded: list[Address] = []
        self._holdout: Holdout | None = None
        self._scores: tuple[Scores | None, Scores | None] = None, None

    def update(self, seconds: float) -> bool:
        lab, settings = self.lab, self.lab.setup.settings
        unpruned = replace(settings, prune="none")
        whole, tree = lab.tree(settings=unpruned), lab.tree()
        tests = whole and lab.tasks.call("tests", Tests, whole)
        if tests and tree and self._pane.show(tree):
            if tree is not self._tree:
                self._enter(tests, tree)
            holdout = self._holdout = lab.holdout()
            if holdout:
                before = lab.scores("whole", lab.tree(holdout.train, unpruned), holdout)
                after = lab.scores("learnt", lab.tree(holdout.train), holdout)
                self._scores = before, after or self._scores[1]
        self._pane.looks.selected = self._address
        return self._pane.update(seconds) | self._pin_badges()

    def advance(self) -> None:
        self.lab.learn_by(prune="chi2" if self.lab.setup.settings.prune == "none" else "none")

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        pruned = self.lab.setup.settings.prune != "none"
        main = Tool("Show it whole" if pruned else "Prune by χ²", "", self.advance)
        if ui.narrow:
            place, box = box.cut_bottom(TOUCH, XS) if ui.portrait else (Box(0, 0, 0, 0), box)
            toolbar(ui, bar, main, [])
        else:
            place = toolbar(ui, bar, main, [])
        if place.w > 60:
            self._slider(ui, place.inset(XS, 0)._replace(w=min(place.w - 2 * XS, 620)))
        picture, side = panels(ui, box, 0.48)
        self._pane.build(ui, picture)
        state = side, self._pane.view.plan, self._address, self._scores, self.lab.tasks.problem
        ui.group("pruning", state, partial(self._panel, ui, side), patient=True)

    def _enter(self, tests: Tests, tree: Tree) -> None:
        self._tree, whole = tree, tests.whole
        by_chance = tree.settings.prune in ("none", "chi2")
        self._tests = tests if by_chance else None
        self._folded = _folded(whole, tree) if by_chance else []
        words = f"{tree.question_count:,} of {whole.question_count:,} questions are left."
        self.lab.shell.host.announce(words)

    def _pin_badges(self) -> bool:
        """A p-value for each card that is in view and wide enough. True if they changed."""
        wide = [card.address for card, box in self._pane.view.shown.items() if box.w > 48]
        badges = {at: self._tests.badge(at) for at in wide} if self._tests else {}
        before, self._pane.looks.badges = self._pane.looks.badges, badges
        return badges != before

    def _pick(self, address: Address | None) -> None:
        self.lab.change(node=address)

    @property
    def _address(self) -> Address | None:
        return self.lab.setup.node

    def _slider(self, ui: Screen, box: Box) -> None:
        settings, learn = self.lab.setup.settings, self.lab.learn_by
        if settings.prune in ("cost-complexity", "auto"):
            cost = settings.leaf_cost
            if cost is None:
                cost = (self._tree.settings.leaf_cost if self._tree else None) or 0
            shown = f"{cost:g} errors" + (", cross-validated" if settings.leaf_cost is None else "")

            def charge(cost: float) -> None:
                learn(prune="cost-complexity", leaf_cost=float(cost))

            notched(ui, box, "Cost of a leaf", LEAF_COSTS, cost, charge, shown)
        elif settings.prune != "reduced-error":
            level = settings.significance if settings.prune == "chi2" else 1
            shown = f"{rounded(100 * level, 3)}%"

            def test(level: float) -> None:
                learn(prune="chi2", significance=level)

            notched(ui, box, "Significance level", _LEVELS, level, test, shown)

    def _panel(self, ui: Screen, box: Box) -> None:
        if self._address is not None and self._tests:
            address = within(self._tests.whole, self._address)
            if self._tests.whole.at(address).question:
                with panel(ui, box, "The χ² test") as stack:
                    self._test(ui, stack, self._tests, address)
                return
        with panel(ui, box, "Pruning") as stack:
            self._overview(ui, stack)

    def _overview(self, ui: Screen, stack: Stack) -> None:
        lab, pruner = self.lab, self.lab.setup.settings.prune
        paragraph(ui, stack, _ABOUT[pruner], BODY)
        whole, pruned = self._scores
        if problem := lab.tasks.problem:
            note(ui, stack, problem, tint=AMBER_TINT, ink=AMBER)
        else:
            scoreboard(ui, stack, [("Whole", whole), ("Pruned", pruned)][: 1 + (pruner != "none")])
        if holdout := self._holdout:
            words = f"The test is {holdout.words}."
            if holdout.split:
                words += f" These figures are of trees grown on the other {len(holdout.train):,}, "
                words += "while the picture's has learnt from every row."
            if lab.data.source.builtin == "dice" and not lab.data.source.adjusted:
                words += f" Guessing gets one in six: 16.7%. {lab.data.notes[0]}"
            paragraph(ui, stack, words, SMALL, MUTED)
        caption(ui, stack, "Prune by")
        choices(ui, stack, "Pruning", PRUNERS, pruner, lambda name: lab.learn_by(prune=name))
        if self._tests and self._tests.whole.root.question:
            words = "Press a node of the tree for its χ² test"
            paragraph(ui, stack, words + (", or one that was folded:" if self._folded else "."))
            self._links(ui, stack, self._tests, self._folded)
        if lab.data.source.builtin != "dice":
            dice = partial(Opener(lab).builtin, "dice", "prune")
            button(ui, stack.take(TOUCH), "Try it on dice: all luck", dice, "quiet", icon="arrow")

    def _links(self, ui: Screen, stack: Stack, tests: Tests, addresses: list[Address]) -> None:
        for address in addresses[:_MOST_LISTED]:
            if question := tests.whole.at(address).question:
                text = f"{subject(question)[:24]}: {tests.badge(address)}"
                button(ui, stack.take(TOUCH), text, partial(self._pick, address))

    def _test(self, ui: Screen, stack: Stack, tests: Tests, address: Address) -> None:
        assert self._tree
        node, level = tests.whole.at(address), self._tree.settings.significance
        assert node.question
        test = tests.of(node)
        cross, _ = stack.rest._replace(h=TOUCH).cut_right(TOUCH)
        words = Stack(stack.rest.cut_right(TOUCH, XS)[1], 0)
        paragraph(ui, words, node.question.text[:200], STRONG)
        paragraph(ui, words, whereabouts(tests.whole, address), SMALL, MUTED)
        stack.take(max(TOUCH, words.used))
        button(ui, cross, "Close the test", partial(self._pick, None), "quiet", icon="close")
        chi_square_working(ui, stack, test, node.question)
        shown = f"{rounded(100 * level, 3)}%"
        if self._tree.settings.prune == "none":
            verdict = "That is how often chance alone would make the branches differ this much."
        elif within(self._tree, address) != address or not self._tree.at(address).question:
            verdict = f"That is above {shown}, so it may well be chance. It is folded."
        elif test.p_value > level:
            verdict = f"That is above {shown}, but it stays, since a question below it does."
        else:
            verdict = f"That is within {shown}, so it is unlikely to be chance. It stays."
        paragraph(ui, stack, verdict, BODY)
        below = [(*address, n) for n, child in enumerate(node.children) if child.children]
        if below:
            caption(ui, stack, "The questions below it")
            self._links(ui, stack, tests, below)


def _folded(whole: Tree, pruned: Tree) -> list[Address]:
    """The highest few questions of the whole tree that are leaves of the pruned one."""
    found: list[Address] = []
    level: list[tuple[Address, Node, Node]] = [((), whole.root, pruned.root)]
    for address, before, after in level:
        if before.children and not after.children:
            found.append(address)
        if len(found) == _MOST_LISTED or len(level) > 2_000:
            break
        pairs = enumerate(zip(before.children, after.children, strict=False))
        level += [((*address, n), one, other) for n, (one, other) in pairs if one.children]
    return found


open_tab = PruneTab
