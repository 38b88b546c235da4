"""A tree's growth, one node at a time, in the order of the textbook's recursion: depth first."""

from learning.trees.tree import Address, Tree


class Steps:
    """Step `n` decides the node at `address(n)`: it asks its question, or it becomes a leaf.

    No choice looks ahead, so the finished tree holds every earlier stage, and going back is free.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.nodes = list(tree.nodes())
        self._step = {node: step for step, node in enumerate(self.nodes)}
        self._parent = {
            child: (node, branch)
            for node in self.nodes
            for branch, child in enumerate(node.children)
        }

    def __len__(self) -> int:
        return len(self.nodes)

    def address(self, step: int) -> Address:
        """The node that a step decides. Steps are numbered from 0."""
        node, branches = self.nodes[step], []
        while node in self._parent:
            node, branch = self._parent[node]
            branches.append(branch)
        return tuple(reversed(branches))

    def after(self, steps: int) -> Tree:
        """The tree after so many steps. Nodes that are still to be decided show as leaves."""
        return self.tree.cut(lambda node: self._step[node] >= steps)

    def waiting(self, steps: int) -> list[Address]:
        """The nodes that show, but are still to be decided, after so many steps; next first."""
        if steps >= len(self):
            return []
        address = self.address(max(steps, 0))
        above = self.tree.along(address)
        return [address] + [
            (*address[:depth], later)
            for depth in reversed(range(len(address)))
            for later in range(address[depth] + 1, len(above[depth].children))
        ]
