"""Why a pruner folds a question or keeps it: a badge for the tree, and the working for a panel."""

from abc import ABC, abstractmethod
from functools import cache

from game.scenes.trees.checking import check_button
from game.scenes.trees.lab import Lab
from game.scenes.trees.node import within
from game.ui.formula import Strong, Sub, formula
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, MUTED, SMALL
from game.views.check import Quantity
from game.views.chi_square import chi_square_working, p_text
from game.views.figures import figures
from game.views.wording import amount_text, error_text
from learning.trees.chi_square import chi_square_at
from learning.trees.formulas import rounded
from learning.trees.pruning import cost_limits, pessimistic_estimates, pessimistic_rate
from learning.trees.tree import Address, Node, Tree
from learning.work import Work

_MOST_BRANCHES = 12


class Evidence(ABC):
    title: str

    def __init__(self, whole: Tree, pruned: Tree) -> None:
        self.whole, self.pruned, self.settings = whole, pruned, pruned.settings

    def badge(self, address: Address) -> str:
        node = self.whole.at(within(self.whole, address))
        return self._badge(node) if node.children else ""

    def build(self, ui: Screen, stack: Stack, lab: Lab, address: Address) -> None:
        """The working at a question of the whole tree, and what became of that question."""
        node = self.whole.at(address)
        quantities = self._working(ui, stack, node)
        reached = within(self.pruned, address) == address
        if self.settings.prune != "none":
            if not reached:
                paragraph(ui, stack, "It is gone, since a question above it is folded.", BODY)
            else:
                stays = bool(self.pruned.at(address).question)
                paragraph(ui, stack, self._verdict(node, stays), BODY)
        check_button(ui, stack, lab, quantities)

    @abstractmethod
    def _badge(self, node: Node) -> str: ...

    @abstractmethod
    def _working(self, ui: Screen, stack: Stack, node: Node) -> list[Quantity]:
        """Draw it, and give the numbers that a student can check."""

    @abstractmethod
    def _verdict(self, node: Node, stays: bool) -> str: ...


class ChiSquareTests(Evidence):
    title = "its χ² test"

    def __init__(self, whole: Tree, pruned: Tree) -> None:
        super().__init__(whole, pruned)
        self._test = cache(chi_square_at)

    def _badge(self, node: Node) -> str:
        return p_text(self._test(node).p_value)

    def _working(self, ui: Screen, stack: Stack, node: Node) -> list[Quantity]:
        assert node.question
        test = self._test(node)
        chi_square_working(ui, stack, test, node.question)
        words = "That is how often chance alone would make the branches differ this much."
        paragraph(ui, stack, words, SMALL, MUTED)
        return [Quantity("χ²", test.statistic), Quantity("p", test.p_value)]

    def _verdict(self, node: Node, stays: bool) -> str:
        level = f"{rounded(100 * self.settings.significance, 3)}%"
        if not stays:
            return f"That is above {level}, so it may well be chance. It is folded."
        if self._test(node).p_value > self.settings.significance:
            return f"That is above {level}, but it stays, since a question below it does."
        return f"That is within {level}, so it is unlikely to be chance. It stays."


class PessimisticEstimates(Evidence):
    title = "its expected errors"

    def __init__(self, whole: Tree, pruned: Tree, errors: dict[Node, tuple[float, float]]) -> None:
        super().__init__(whole, pruned)
        self._errors = errors

    def _badge(self, node: Node) -> str:
        leaf, below = self._errors[node]
        return f"{leaf:.2f} {'≤' if leaf <= below else '>'} {below:.2f}"

    def _working(self, ui: Screen, stack: Stack, node: Node) -> list[Quantity]:
        assert node.question
        words = (
            "A leaf with E errors in N rows is expected to make N · U(E, N) on as many new ones."
        )
        paragraph(ui, stack, words, SMALL, MUTED)
        leaf, below = self._errors[node]
        self._as_leaf(ui, stack, "As one leaf", node)
        for branch, child in enumerate(node.children[:_MOST_BRANCHES]):
            name = node.question.condition(branch)
            if child.children and self._errors[child][1] < self._errors[child][0]:
                paragraph(ui, stack, name, CAPTION)
                formula(ui, stack, [f"Its leaves: {rounded(self._errors[child][1], 4)}"], BODY)
            elif child.size:
                self._as_leaf(ui, stack, name, child)
        formula(ui, stack, ["All the branches", " = ", Strong(rounded(below, 4))], BODY)
        rate = pessimistic_rate(node.errors, node.size, self.settings.confidence)
        own = Quantity(f"U({node.errors}, {node.size})", rate)
        return [own, Quantity("As one leaf", leaf), Quantity("All the branches", below)]

    def _as_leaf(self, ui: Screen, stack: Stack, title: str, node: Node) -> None:
        confidence, size = self.settings.confidence, node.size
        rate = pessimistic_rate(node.errors, size, confidence)
        call = Sub(f"{rounded(100 * confidence, 3)}%"), f"({node.errors}, {size})"
        errors = Strong(rounded(size * rate, 4), COCOA)
        paragraph(ui, stack, title, CAPTION)
        formula(
            ui, stack, [f"{size}·U", *call, f" = {size}·{rounded(rate, 4)}", " = ", errors], BODY
        )

    def _verdict(self, node: Node, stays: bool) -> str:
        if stays:
            return "The branches are expected to make fewer errors than one leaf. It stays."
        return "One leaf is expected to do at least as well. It is folded."


class Savings(Evidence):
    title = "what it saves"

    def __init__(self, whole: Tree, pruned: Tree, limits: dict[Node, float]) -> None:
        super().__init__(whole, pruned)
        self._limits = limits

    def _badge(self, node: Node) -> str:
        return f"saves {amount_text(self._limits[node])}"

    def _working(self, ui: Screen, stack: Stack, node: Node) -> list[Quantity]:
        leaves = [leaf for leaf in node.nodes() if leaf.is_leaf and leaf.size]
        name = "Squared error" if self.whole.regression else "Errors"
        loss = sum(leaf.loss for leaf in leaves)
        sizes = ["Leaves with rows", "1", f"{len(leaves):,}"]
        losses = [name, error_text(node.loss), error_text(loss)]
        figures(ui, stack, ["", "Folded", "Whole"], [sizes, losses])
        words = "With the best of the questions below it, it saves"
        paragraph(
            ui, stack, f"{words} {amount_text(self._limits[node])} for each extra leaf.", BODY
        )
        return [Quantity(f"{name}, folded", node.loss), Quantity(f"{name}, whole", loss)]

    def _verdict(self, node: Node, stays: bool) -> str:
        cost = f"a leaf's cost of {amount_text(self.settings.leaf_cost or 0)}"
        return (
            f"That is more than {cost}. It stays."
            if stays
            else f"That is within {cost}. It is folded."
        )


def weighing_evidence(whole: Tree, pruned: Tree) -> Work[Evidence | None]:
    """None for the pruners that grow a tree of their own, which `whole` is not."""
    pruner = pruned.settings.prune
    if pruner == "pessimistic":
        errors = yield from pessimistic_estimates(whole, pruned.settings.confidence)
        return PessimisticEstimates(whole, pruned, errors)
    if pruner == "cost-complexity" or (pruner == "none" and whole.regression):
        return Savings(whole, pruned, (yield from cost_limits(whole)))
    return ChiSquareTests(whole, pruned) if pruner in ("none", "chi2") else None
