"""A tree as indented text."""

from collections.abc import Iterator

from learning.tables.table import show
from learning.trees.exports.words import one_line, support
from learning.trees.tree import Node, Tree

_DEEPEST_INDENT = 40  # below this, a line states its depth instead


def lines(tree: Tree) -> Iterator[str]:
    stack: list[tuple[Node, str, str, int]] = [(tree.root, "", "", 0)]
    while stack:
        node, start, indent, depth = stack.pop()
        if node.question is None:
            yield one_line(f"{start}{show(node.prediction)} ({support(node)})")
            continue
        yield one_line(f"{start}{node.question}")
        for branch, label in reversed(list(enumerate(node.question.labels))):
            child = node.children[branch]
            twig, bar = ("└─ ", "   ") if branch == len(node.children) - 1 else ("├─ ", "│  ")
            if depth >= _DEEPEST_INDENT:
                twig, bar = f"[{depth + 1}] ", ""
            arrow = ": " if child.question else " → "
            stack.append((child, indent + twig + label + arrow, indent + bar, depth + 1))
