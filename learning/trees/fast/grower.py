"""Grows whole trees."""

from collections.abc import Sequence

from learning.tables.table import Table
from learning.trees.questions import Question
from learning.trees.settings import Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Node, Tree
from learning.work import Work


class Grower:
    """Grows unpruned trees on a table, or on some of its rows."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def growing(self, settings: Settings, rows: Sequence[int] | None = None) -> Work[Tree]:
        """The tree of these rows, in rising order, as if the table had no others."""
        table = self.table if rows is None else self.table.take(rows)
        root = yield from Grower(table).branching(settings, Splitter(table, settings).rows, 0)
        return Tree(root, table.columns, table.classes, table.target, settings)

    def branching(self, settings: Settings, rows: Sequence[int], depth: int) -> Work[Node]:
        """What grows below a node of the whole table's tree, given its rows and its depth."""
        splitter = Splitter(self.table, settings)
        root = splitter.leaf(splitter.counts(rows))
        stack, done = [(root, rows, depth)], 0
        while stack:
            node, rows, depth = stack.pop()
            deep = settings.max_depth is not None and depth >= settings.max_depth
            if split := None if deep else splitter.best(rows):
                node.question, node.gain = split.question, split.gain
                node.children = tuple(splitter.leaf(c, node.prediction) for c in split.branches)
                parts = splitter.partition(rows, split.question)
                stack += [
                    (c, part, depth + 1) for c, part in zip(node.children, parts, strict=True)
                ]
            else:
                done += len(rows)
            yield done / root.size
        return root

    def shortlisting(
        self, settings: Settings, rows: Sequence[int], among: Sequence[int] | None = None
    ) -> Work[list[Question]]:
        """Each column's best question for these rows, if it has any."""
        splitter, questions = Splitter(self.table, settings, among), []
        for column in range(len(self.table.columns)):
            if candidates := list(splitter.candidates(rows, column)):
                questions.append(splitter.finalist(candidates).question)
            yield column / len(self.table.columns)
        return questions
