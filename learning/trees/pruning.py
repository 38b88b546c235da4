"""Four ways to cut a grown tree back. Each works up from the leaves, and gives a new tree.

To *fold* a node is to make it a leaf. Where the target is a number, errors are squared errors.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import sqrt

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.chi_square import chi_square_at
from learning.trees.routing import Mistakes, counting_mistakes
from learning.trees.tree import Node, Tree
from learning.work import Work, part

# C4.5's table: a one-sided confidence, and its number of standard deviations.
_DEVIATIONS = (
    *((0.0, 4.0), (0.001, 3.09), (0.005, 2.58), (0.01, 2.33), (0.05, 1.65)),
    *((0.1, 1.28), (0.2, 0.84), (0.4, 0.25), (1.0, 0.0)),
)


def chi2_pruning(tree: Tree, significance: float = 0.05) -> Work[Tree]:
    """Fold each question that has only leaves below it and could well be chance."""
    settings = replace(tree.settings, prune="chi2", significance=significance)
    levels = yield from significance_levels(tree)
    return replace(tree.cut(lambda node: levels[node] > significance), settings=settings)


def significance_levels(tree: Tree) -> Work[dict[Node, float]]:
    """For each question, the lowest significance at which it survives χ² pruning.

    That is its own p-value, or a lower one below it. A slider needs only this and `Tree.cut`.
    """
    _need_classes(tree, "χ²")
    levels: dict[Node, float] = {}

    def visit(node: Node) -> None:
        below = [levels[child] for child in node.children if child.children]
        levels[node] = min([chi_square_at(node).p_value, *below])

    yield from _upwards(tree, visit)
    return levels


def reduced_error_pruning(
    tree: Tree, table: Table, rows: Sequence[int] | None = None
) -> Work[Tree]:
    """Fold each node that does no worse as a leaf on rows that the tree did not grow on."""
    mistakes = yield from part(counting_mistakes(tree, table, rows), 0, 0.9)
    errors = dict(mistakes.stopping)
    folded = set()

    def visit(node: Node) -> None:
        as_leaf = mistakes.as_leaf.get(node, 0)
        as_tree = errors.get(node, 0) + sum([errors.get(child, 0) for child in node.children])
        errors[node] = min(as_leaf, as_tree)
        if as_leaf <= as_tree:
            folded.add(node)

    yield from part(_upwards(tree, visit), 0.9, 1)
    return tree.cut(folded.__contains__)


def pessimistic_pruning(tree: Tree, confidence: float = 0.25) -> Work[Tree]:
    """C4.5's pruner: fold each node that is expected to make no more errors as a leaf."""
    settings = replace(tree.settings, prune="pessimistic", confidence=confidence)
    estimates = yield from pessimistic_estimates(tree, confidence)
    pruned = tree.cut(lambda node: estimates[node][0] <= estimates[node][1])
    return replace(pruned, settings=settings)


def pessimistic_estimates(
    tree: Tree, confidence: float = 0.25
) -> Work[dict[Node, tuple[float, float]]]:
    """For each question, the errors expected of it as a leaf, and of its pruned subtree."""
    _need_classes(tree, "Pessimistic")
    estimates: dict[Node, tuple[float, float]] = {}

    def visit(node: Node) -> None:
        below = [
            min(estimates[child]) if child.children else pessimistic_errors(child, confidence)
            for child in node.children
        ]
        estimates[node] = pessimistic_errors(node, confidence), sum(below)

    yield from _upwards(tree, visit)
    return estimates


def pessimistic_errors(node: Node, confidence: float = 0.25) -> float:
    """The errors to expect of a node as a leaf, on as many new rows as it had in training."""
    return node.size * pessimistic_rate(node.errors, node.size, confidence)


def pessimistic_rate(errors: int, rows: int, confidence: float = 0.25) -> float:
    """U(E, N): an error rate so high that as few errors have only the chance `confidence`.

    With no errors that is exact. Otherwise it is Wilson's upper bound, as C4.5 works it out.
    """
    if errors >= rows:
        return 1.0
    if errors == 0:
        return float(1 - confidence ** (1 / rows))
    place = next(n for n, (level, _) in enumerate(_DEVIATIONS) if level >= confidence)
    (low, far), (high, near) = _DEVIATIONS[place - 1 : place + 1]
    z = far + (near - far) * (confidence - low) / (high - low)
    seen = errors + 0.5
    return (seen + z * z / 2 + z * sqrt(seen * (1 - seen / rows) + z * z / 4)) / (rows + z * z)


def cost_complexity_pruning(tree: Tree, leaf_cost: float) -> Work[Tree]:
    """The smallest pruning with the least training errors + `leaf_cost` × leaves with rows."""
    settings = replace(tree.settings, prune="cost-complexity", leaf_cost=leaf_cost)
    limits = yield from cost_limits(tree)
    return replace(tree.cut(lambda node: limits[node] <= leaf_cost), settings=settings)


def cost_limits(tree: Tree) -> Work[dict[Node, float]]:
    """For each question, the cost of a leaf at which it folds, if none above it has by then.

    This is Breiman's weakest link. A *link* is a part of the tree that folds in one go: it saves
    some errors with some extra leaves, and folds once a leaf costs as much as it saves. A question
    starts a link, and takes in each link below it that would otherwise outlast it.
    """
    limits: dict[Node, float] = {}
    links: dict[Node, list[tuple[float, float, int]]] = {}

    def visit(node: Node) -> None:
        saved = node.loss - sum([child.loss for child in node.children])
        leaves = max(1, sum([1 for child in node.children if child.size]) - 1)
        below = sorted([link for child in node.children for link in links.pop(child, ())])
        while below and below[-1][0] >= saved / leaves:
            _, more_saved, more_leaves = below.pop()
            saved, leaves = saved + more_saved, leaves + more_leaves
        limits[node] = saved / leaves
        links[node] = [*below, (limits[node], saved, leaves)]

    yield from _upwards(tree, visit)
    return limits


def errors_by_cost(tree: Tree, mistakes: Mistakes, costs: Sequence[float]) -> Work[list[float]]:
    """The test errors that are left after cost-complexity pruning at each cost."""
    limits = yield from part(cost_limits(tree), 0, 0.5)
    errors = []
    for cost in costs:
        wrong, reached = 0.0, [tree.root]
        for node in reached:
            if node.children and limits[node] > cost:
                wrong += mistakes.stopping.get(node, 0)
                reached += node.children
            else:
                wrong += mistakes.as_leaf.get(node, 0)
        errors.append(wrong)
        yield 0.5 + len(errors) / len(costs) / 2
    return errors


def _upwards(tree: Tree, visit: Callable[[Node], None]) -> Work[None]:
    """Visit each node that asks a question, after all of those below it."""
    for done, node in enumerate(reversed(tree.question_nodes)):
        visit(node)
        yield done / tree.question_count


def _need_classes(tree: Tree, pruner: str) -> None:
    if tree.regression:
        raise InputError(f"{pruner} pruning is for classes, but this tree predicts a number.")
