"""Three ways to cut a grown tree back. Each works up from the leaves, and gives a new tree.

To *fold* a node is to make it a leaf that predicts its majority.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from learning.tables.table import Table
from learning.trees.chi_square import testing_at
from learning.trees.routing import Mistakes, counting_mistakes
from learning.trees.tree import Node, Tree
from learning.work import Work, part

_NODES_A_SLICE = 200


def chi2_pruning(tree: Tree, significance: float = 0.05) -> Work[Tree]:
    """Fold each question that has only leaves below it and could well be chance."""
    settings = replace(tree.settings, prune="chi2", significance=significance)
    levels = yield from part(significance_levels(tree), 0, 0.9)
    tree = yield from part(tree.cutting(lambda node: levels[node] > significance), 0.9, 1)
    return replace(tree, settings=settings)


def significance_levels(tree: Tree) -> Work[dict[Node, float]]:
    """For each question, the lowest significance at which it survives χ² pruning.

    That is its own p-value, or a lower one below it. A slider needs only this and `Tree.cut`.
    """
    levels: dict[Node, float] = {}
    for done, node in enumerate(asking := (yield from asking_upwards(tree))):
        share = done / len(asking)
        test = yield from part(testing_at(node), share, share)
        below = [levels[child] for child in node.children if child.children]
        levels[node] = min([test.p_value, *below])
        if done % _NODES_A_SLICE == 0:
            yield share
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

    yield from part(_upwards(tree, visit), 0.9, 0.95)
    return (yield from part(tree.cutting(folded.__contains__), 0.95, 1))


def cost_complexity_pruning(tree: Tree, leaf_cost: float) -> Work[Tree]:
    """The smallest pruning with the least training errors + `leaf_cost` × leaves with rows."""
    settings = replace(tree.settings, prune="cost-complexity", leaf_cost=leaf_cost)
    limits = yield from part(cost_limits(tree), 0, 0.9)
    tree = yield from part(tree.cutting(lambda node: limits[node] <= leaf_cost), 0.9, 1)
    return replace(tree, settings=settings)


def cost_limits(tree: Tree) -> Work[dict[Node, float]]:
    """For each question, the cost of a leaf at which it folds, if none above it has by then.

    This is Breiman's weakest link. A *link* is a part of the tree that folds in one go: it saves
    some errors with some extra leaves, and folds once a leaf costs as much as it saves. A question
    starts a link, and takes in each link below it that would otherwise outlast it.
    """
    limits: dict[Node, float] = {}
    links: dict[Node, list[tuple[float, int, int]]] = {}

    def visit(node: Node) -> None:
        saved = node.errors - sum([child.errors for child in node.children])
        leaves = max(1, sum([1 for child in node.children if child.counts]) - 1)
        below = sorted([link for child in node.children for link in links.pop(child, ())])
        while below and below[-1][0] >= saved / leaves:
            _, more_saved, more_leaves = below.pop()
            saved, leaves = saved + more_saved, leaves + more_leaves
        limits[node] = saved / leaves
        links[node] = [*below, (limits[node], saved, leaves)]

    yield from _upwards(tree, visit)
    return limits


def errors_by_cost(tree: Tree, mistakes: Mistakes, costs: Sequence[float]) -> Work[list[int]]:
    """The test errors that are left after cost-complexity pruning at each cost."""
    limits = yield from part(cost_limits(tree), 0, 0.5)
    errors = []
    for cost in costs:
        wrong, reached = 0, [tree.root]
        for node in reached:
            if node.children and limits[node] > cost:
                wrong += mistakes.stopping.get(node, 0)
                reached += node.children
            else:
                wrong += mistakes.as_leaf.get(node, 0)
        errors.append(wrong)
        yield 0.5 + len(errors) / len(costs) / 2
    return errors


def asking_upwards(tree: Tree) -> Work[list[Node]]:
    """Each node that asks a question, after all of those below it."""
    asking = [tree.root] if tree.root.children else []
    for done, node in enumerate(asking, 1):
        asking += [child for child in node.children if child.children]
        if done % (10 * _NODES_A_SLICE) == 0:
            yield 0.0
    return asking[::-1]


def _upwards(tree: Tree, visit: Callable[[Node], None]) -> Work[None]:
    for done, node in enumerate(asking := (yield from asking_upwards(tree))):
        visit(node)
        if done % _NODES_A_SLICE == 0:
            yield done / len(asking)
