"""A tree's growth, one node at a time, in the order of the textbook's recursion: depth first."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count

from learning.portions import portions
from learning.trees.tree import Address, Node, Tree
from learning.work import Work, finish

_NODES_A_SLICE = 5_000


def numbering(tree: Tree) -> Work[dict[Node, int]]:
    """The step that decides each node."""
    steps: dict[Node, int] = {}
    for some in portions(tree.nodes(), _NODES_A_SLICE):
        steps.update(zip(some, count(len(steps))))
        yield 1.0
    return steps


class Steps:
    """Step `n` decides the node at `address(n)`: it asks its question, or it becomes a leaf.

    No choice looks ahead, so the finished tree holds every earlier stage, and going back is free.
    """

    def __init__(self, tree: Tree, numbered: dict[Node, int] | None = None) -> None:
        self.tree = tree
        self._step = numbered or finish(numbering(tree))

    def __len__(self) -> int:
        return len(self._step)

    def address(self, step: int) -> Address:
        """The node that a step decides. Steps are numbered from 0."""
        step, node, branches = range(len(self))[step], self.tree.root, []
        while self._step[node] != step:
            branches.append(bisect_right(node.children, step, key=self._step.__getitem__) - 1)
            node = node.children[branches[-1]]
        return tuple(branches)

    def after(self, steps: int) -> Tree:
        """The tree after so many steps. Nodes that are still to be decided show as leaves."""
        return finish(self.rewinding(steps))

    def rewinding(self, steps: int) -> Work[Tree]:
        """`after`, as work that can be paused."""
        return self.tree.cutting(lambda node: self._step[node] >= steps)

    def waiting(self, steps: int) -> Iterator[Address]:
        """The nodes that show, but are still to be decided, after so many steps; next first."""
        if steps < len(self):
            yield (address := self.address(max(steps, 0)))
            above = self.tree.along(address)
            for depth in reversed(range(len(address))):
                for later in range(address[depth] + 1, len(above[depth].children)):
                    yield *address[:depth], later
