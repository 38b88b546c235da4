"""The Prune tab: fold the branches that may be chance, and see the working behind each."""

from dataclasses import replace
from functools import partial

from game.rules.trees.scoring import Holdout, Scores
from game.scenes.trees.lab import Lab
from game.scenes.trees.node import whereabouts, within
from game.scenes.trees.opening import Opener
from game.scenes.trees.pane import TreePane
from game.scenes.trees.pruners import Evidence, weighing_evidence
from game.scenes.trees.tab import Tab, caption, panel, panels, pruners, scoreboard
from game.ui.buttons import button, choices
from game.ui.choosers import notched
from game.ui.labels import note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, MUTED, SMALL, STRONG, TOUCH, XS
from game.ui.toolbar import Tool, toolbar
from game.views.wording import amount_text, shortened
from game.views.working import subject
from learning.trees.formulas import rounded
from learning.trees.settings import Pruner
from learning.trees.tree import Address, Node, Tree
from learning.trees.tuning import leaf_costs

_LEVELS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0)
_CONFIDENCES = _LEVELS[:-2]
_ABOUT: dict[Pruner, str] = {
    "none": "A whole tree learns its examples by heart, luck and all. Prune it to see what stays.",
    "chi2": "A question folds if chance alone would often split its rows as well: if its p-value "
    "is above the level, and nothing below it is kept.",
    "reduced-error": "The tree grows on two thirds of the rows. A branch folds if a leaf does as "
    "well on the other third.",
    "pessimistic": "C4.5 expects more errors on new rows than a leaf made in training, the more so "
    "the fewer rows it has. A branch folds if one leaf is expected to do as well.",
    "cost-complexity": "Each leaf has a cost. A branch folds unless it saves more errors than its "
    "leaves cost.",
    "auto": "Cross-validation within the training rows picks the criterion and the cost of a leaf.",
}
_MOST_LISTED = 8


class PruneTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pane = TreePane(lab, "The pruned tree")
        self._evidence: Evidence | None = None
        self._tree: Tree | None = None
        self._folded: list[Address] = []
        self._holdout: Holdout | None = None
        self._scores: tuple[Scores | None, Scores | None] = None, None

    def update(self, seconds: float) -> bool:
        lab, unpruned = self.lab, replace(self.lab.setup.settings, prune="none")
        whole, tree = lab.tree(settings=unpruned), lab.tree()
        if whole and tree and self._pane.show(tree):
            work = partial(weighing_evidence, whole, tree)
            evidence = lab.tasks.get("evidence", (whole, tree), "Testing", work)
            if tree is not self._tree or evidence is not self._evidence:
                self._enter(whole, tree, evidence)
            holdout = self._holdout = lab.holdout()
            if holdout:
                before = lab.scores("whole", lab.tree(holdout.train, unpruned), holdout)
                after = lab.scores("learnt", lab.tree(holdout.train), holdout)
                self._scores = before, after or self._scores[1]
        self._pane.looks.selected = lab.setup.node
        return self._pane.update(seconds) | self._pin_badges()

    def advance(self) -> None:
        whole = self.lab.setup.settings.prune == "none"
        self.lab.learn_by(prune=self.lab.usual_pruner if whole else "none")

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        title = "Prune by cost" if self.lab.data.regression else "Prune by χ²"
        pruned = self.lab.setup.settings.prune != "none"
        place = toolbar(ui, bar, Tool("Show it whole" if pruned else title, "", self.advance), [])
        if ui.narrow and ui.portrait:
            place, box = box.cut_bottom(TOUCH, XS)
        if place.w > 60:
            self._slider(ui, place.inset(XS, 0)._replace(w=min(place.w - 2 * XS, 620)))
        picture, side = panels(ui, box, 0.48)
        self._pane.build(ui, picture)
        shown = self._pane.view.plan, self._evidence, self.lab.setup.node, self._scores
        state = side, shown, self.lab.tasks.problem
        ui.group("pruning", state, partial(self._panel, ui, side), patient=True)

    def _enter(self, whole: Tree, tree: Tree, evidence: Evidence | None) -> None:
        self._tree, self._evidence = tree, evidence
        self._folded = _folded(whole, tree) if evidence else []
        words = f"{tree.question_count:,} of {whole.question_count:,} questions are left."
        self.lab.shell.host.announce(words)

    def _pin_badges(self) -> bool:
        """One for each card that is in view and wide enough. True if they changed."""
        wide = [card.address for card, box in self._pane.view.shown.items() if box.w > 48]
        badges = {at: self._evidence.badge(at) for at in wide} if self._evidence else {}
        before, self._pane.looks.badges = self._pane.looks.badges, badges
        return badges != before

    def _slider(self, ui: Screen, box: Box) -> None:
        settings, learn = self.lab.setup.settings, self.lab.learn_by
        pruner = self.lab.usual_pruner if settings.prune == "none" else settings.prune
        if pruner == "chi2":
            level = settings.significance if settings.prune == "chi2" else 1

            def test(level: float) -> None:
                learn(prune="chi2", significance=level)

            notched(
                ui, box, "Significance level", _LEVELS, level, test, f"{rounded(100 * level, 3)}%"
            )
        elif pruner == "pessimistic":
            now, shown = settings.confidence, f"{rounded(100 * settings.confidence, 3)}%"
            notched(
                ui, box, "Confidence", _CONFIDENCES, now, lambda to: learn(confidence=to), shown
            )
        elif pruner != "reduced-error" and self._tree:
            cost = settings.leaf_cost
            tuned = cost is None and settings.prune != "none"
            cost = (self._tree.settings.leaf_cost if tuned else cost) or 0
            shown = (
                f"{amount_text(cost)} {'in squared error' if self._tree.regression else 'errors'}"
            )

            def charge(cost: float) -> None:
                learn(prune="cost-complexity", leaf_cost=float(cost))

            costs, shown = leaf_costs(self._tree.root), shown + ", cross-validated" * tuned
            notched(ui, box, "Cost of a leaf", costs, cost, charge, shown)

    def _panel(self, ui: Screen, box: Box) -> None:
        picked, evidence = self.lab.setup.node, self._evidence
        if picked is not None and evidence:
            address = within(evidence.whole, picked)
            if evidence.whole.at(address).question:
                with panel(ui, box, "The node's test") as stack:
                    self._working(ui, stack, evidence, address)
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
            columns = [("Whole", whole), ("Pruned", pruned)][: 1 + (pruner != "none")]
            scoreboard(ui, stack, lab, columns)
        if holdout := self._holdout:
            words = f"The test is {holdout.words}."
            if holdout.split:
                words += f" These figures are of trees grown on the other {len(holdout.train):,}, "
                words += "while the picture's has learnt from every row."
            if lab.data.source.builtin == "dice" and not lab.data.source.adjusted:
                words += f" Guessing gets one in six: 16.7%. {lab.data.notes[0]}"
            paragraph(ui, stack, words, SMALL, MUTED)
        caption(ui, stack, "Prune by")
        choices(ui, stack, "Pruning", pruners(lab), pruner, lambda name: lab.learn_by(prune=name))
        if self._evidence and self._evidence.whole.root.question:
            words = f"Press a node of the tree for {self._evidence.title}"
            paragraph(ui, stack, words + (", or one that was folded:" if self._folded else "."))
            self._links(ui, stack, self._evidence, self._folded)
        if lab.data.source.builtin != "dice":
            dice = partial(Opener(lab).builtin, "dice", "prune")
            button(ui, stack.take(TOUCH), "Try it on dice: all luck", dice, "quiet", icon="arrow")

    def _links(self, ui: Screen, stack: Stack, evidence: Evidence, nodes: list[Address]) -> None:
        for address in nodes[:_MOST_LISTED]:
            if question := evidence.whole.at(address).question:
                badge = evidence.badge(address)
                text = f"{shortened(subject(question), max(16, 38 - len(badge)))}: {badge}"
                if address:  # two branches may ask the same question
                    branch = evidence.whole.conditions(address)[-1]
                    paragraph(ui, stack, f"Where {shortened(branch, 80)}", SMALL, MUTED)
                button(ui, stack.take(TOUCH), text, partial(self.lab.change, node=address))

    def _working(self, ui: Screen, stack: Stack, evidence: Evidence, address: Address) -> None:
        node = evidence.whole.at(address)
        assert node.question
        cross, _ = stack.rest._replace(h=TOUCH).cut_right(TOUCH)
        words = Stack(stack.rest.cut_right(TOUCH, XS)[1], 0)
        paragraph(ui, words, shortened(node.question.text, 200), STRONG)
        paragraph(ui, words, whereabouts(evidence.whole, address), SMALL, MUTED)
        stack.take(max(TOUCH, words.used))
        close = partial(self.lab.change, node=None)
        button(ui, cross, "Close the test", close, "quiet", icon="close")
        evidence.build(ui, stack, self.lab, address)
        below = [(*address, n) for n, child in enumerate(node.children) if child.children]
        if below:
            caption(ui, stack, "The questions below it")
            self._links(ui, stack, evidence, below)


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
