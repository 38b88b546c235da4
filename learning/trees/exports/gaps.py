"""Saying which branch a missing number takes, in the exports that people read.

Every threshold has such a branch. It is named only for columns with gaps in the training table, and
only at the questions that a gap can reach, so that a complete table's tree stays plain.
"""

from dataclasses import replace

from learning.portions import gathering
from learning.tables.table import Table
from learning.trees.questions import Question
from learning.trees.tree import Node, Tree
from learning.work import Work


class _Forgiving(Question):
    """A threshold question that names the branch for a missing number."""

    def label(self, branch: int) -> str:
        text = super().label(branch)
        return f"{text} or missing" if branch == self.missing else text

    def condition(self, branch: int) -> str:
        text = super().condition(branch)
        return f"({text} or missing)" if branch == self.missing else text


def naming_gaps(tree: Tree, table: Table) -> Work[Tree]:
    """The same tree, with branches such as "yes or missing"."""
    gaps: frozenset[int] = frozenset()
    for column, cells in tree.cells_of(table).items():
        if tree.columns[column].numeric and None in cells:
            gaps |= {column}
        yield 0.0
    if not gaps:
        return tree
    root = tree.root.with_children(tree.root.children)
    copies: list[tuple[Node, frozenset[int]]] = [(root, gaps)]  # and the gaps that can reach each
    for done, (node, gaps) in enumerate(copies, 1):
        if question := node.question:
            column = question.column
            if question.kind == "threshold" and column in gaps:
                node.question = _Forgiving(
                    column, question.value, question.name, "threshold", missing=question.missing
                )
            children = (child.with_children(child.children) for child in node.children)
            node.children = yield from gathering(children)
            reached = [gaps - {column}] * len(node.children)
            if (taken := question.answer(None)) is not None:
                reached[taken] = gaps
            copies += zip(node.children, reached, strict=True)
        if done % 1000 == 0:
            yield 0.0
    return replace(tree, root=root)
