"""A tree's size, taken in one walk."""

from typing import TYPE_CHECKING, NamedTuple

from learning.work import Work

if TYPE_CHECKING:
    from learning.trees.tree import Node

_NODES_A_SLICE = 5_000


class Measures(NamedTuple):
    nodes: int
    leaves: int
    depth: int
    asked: tuple[int, ...]


def measuring(root: "Node") -> Work[Measures]:
    columns: set[int] = set()
    nodes = questions = depth = 0
    level = [root]
    while True:
        below: list[Node] = []
        for node in level:
            nodes += 1
            if node.question:
                columns.add(node.question.column)
                questions += 1
                below += node.children
            if not nodes % _NODES_A_SLICE:
                yield 1.0
        if not below:
            return Measures(nodes, nodes - questions, depth, tuple(sorted(columns)))
        level, depth = below, depth + 1
