"""A tree as indented text."""

from collections.abc import Iterator
from typing import TypeAlias

from learning.trees.exports.order import depth_first
from learning.trees.exports.words import one_line, support
from learning.trees.tree import Node, Tree

_DEEPEST_INDENT = 40  # below this, a line states its depth instead


_Line: TypeAlias = tuple[Node, str, str, int]  # what it starts with, its indent, and its depth


def lines(tree: Tree) -> Iterator[str]:
    for node, start, _, _ in depth_first((tree.root, "", "", 0), _below):
        yield one_line(
            f"{start}{node.question or f'{tree.show(node.prediction)} ({support(node)})'}"
        )


def _below(line: _Line) -> Iterator[_Line]:
    node, _, indent, depth = line
    for branch, child in enumerate(node.children):
        assert node.question
        fork, bar = ("└─ ", "   ") if branch == len(node.children) - 1 else ("├─ ", "│  ")
        if depth >= _DEEPEST_INDENT:
            fork, bar = f"[{depth + 1}] ", ""
        arrow = ": " if child.question else " → "
        yield child, indent + fork + node.question.label(branch) + arrow, indent + bar, depth + 1
