"""A tree's growth, one node at a time.

The order is that of the textbook's recursion, depth first. A tree with a limit on its leaves made
its best split first, and its steps show that.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

from learning.trees.induction import worth
from learning.trees.tree import Address, Node, Tree


class Steps:
    """Step `n` decides the node at `address(n)`: it asks its question, or it becomes a leaf.

    No choice looks ahead, so the finished tree holds every earlier stage, and going back is free.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._best_first = tree.settings.max_leaves is not None
        self._nodes = list(_best_first(tree) if self._best_first else tree.nodes())
        self._step = {node: step for step, node in enumerate(self._nodes)}
        self._parent = {child: node for node in tree.question_nodes for child in node.children}

    def __len__(self) -> int:
        return len(self._nodes)

    def address(self, step: int) -> Address:
        """The node that a step decides. Steps are numbered from 0."""
        node, branches = self._nodes[step], []
        while parent := self._parent.get(node):
            branches.append(parent.children.index(node))
            node = parent
        return tuple(reversed(branches))

    def after(self, steps: int) -> Tree:
        """The tree after so many steps. Nodes that are still to be decided show as leaves."""
        return self.tree.cut(lambda node: self._step[node] >= steps)

    def waiting(self, steps: int) -> Iterator[Address]:
        """The nodes that show, but are still to be decided, after so many steps; next first."""
        if self._best_first:
            for step in range(max(steps, 0), len(self)):
                if not step or self._step[self._parent[self._nodes[step]]] < steps:
                    yield self.address(step)
        elif steps < len(self):
            yield (address := self.address(max(steps, 0)))
            above = self.tree.along(address)
            for depth in reversed(range(len(address))):
                for later in range(address[depth] + 1, len(above[depth].children)):
                    yield *address[:depth], later


def _best_first(tree: Tree) -> Iterator[Node]:
    """The questions in the order in which they were asked, and then the leaves."""
    age = count(1)
    waiting = [(0.0, 0, tree.root)]
    while waiting:
        yield (node := heappop(waiting)[-1])
        for child in node.children:
            heappush(
                waiting, (-worth(child, child.gain) if child.children else inf, next(age), child)
            )
