"""Saying which branch a missing number takes, in the exports that people read.

Every threshold has such a branch. It is named only for columns with gaps in the training table, and
only at the questions that a gap can reach, so that a complete table's tree stays plain.
"""

from dataclasses import replace

from learning.tables.table import Table
from learning.trees.questions import Question
from learning.trees.tree import Node, Tree


class _GapNaming(Question):
    """A threshold question that names the branch for a missing number."""

    def label(self, branch: int) -> str:
        text = super().label(branch)
        return f"{text} or missing" if branch == self.missing else text

    def condition(self, branch: int) -> str:
        text = super().condition(branch)
        return f"({text} or missing)" if branch == self.missing else text


def with_gaps_named(tree: Tree, table: Table) -> Tree:
    """The same tree, with branches such as "yes or missing"."""
    asked = tree.cells_of(table).items()
    gaps = frozenset(n for n, cells in asked if tree.columns[n].numeric and None in cells)
    if not gaps:
        return tree
    root = tree.root.with_children(tree.root.children)
    copies: list[tuple[Node, frozenset[int]]] = [(root, gaps)]  # and the gaps that can reach each
    for node, gaps in copies:
        if question := node.question:
            column = question.column
            if question.kind == "threshold" and column in gaps:
                asks = column, question.value, question.name
                node.question = _GapNaming(*asks, missing=question.missing, source=question.source)
            node.children = [child.with_children(child.children) for child in node.children]
            reached = [gaps - {column}] * len(node.children)
            if (taken := question.answer(None)) is not None:
                reached[taken] = gaps
            copies += zip(node.children, reached, strict=True)
    return replace(tree, root=root)
