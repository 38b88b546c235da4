"""From a table to a tree."""

from learning.tables.table import Table
from learning.trees.settings import CART, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Tree
from learning.work import Work, finish


def grow(table: Table, settings: Settings = CART) -> Tree:
    """Learn a tree from a table, and prune it if the settings say so."""
    return finish(growing(table, settings))


def growing(table: Table, settings: Settings = CART) -> Work[Tree]:
    """`grow`, as work that can be paused."""
    splitter = Splitter(table, settings)
    root = splitter.leaf(splitter.counts(splitter.rows))
    stack, done = [(root, splitter.rows, 0)], 0
    while stack:
        node, rows, depth = stack.pop()
        split = None if depth == settings.max_depth else splitter.best(rows)
        if split:
            node.question, node.gain = split.question, split.gain
            node.children = tuple(splitter.leaf(c, node.prediction) for c in split.branches)
            parts = splitter.partition(rows, split.question)
            stack += [(c, part, depth + 1) for c, part in zip(node.children, parts, strict=True)]
        else:
            done += len(rows)
        yield done / len(table)
    return Tree(root, table.columns, table.classes, table.target, settings)
