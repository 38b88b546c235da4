"""Classifying the rows of a file with a tree."""

from learning.tables.columns import Note
from learning.tables.convert import fitting, unheard
from learning.tables.sheet import Sheet
from learning.tables.table import Table, Value
from learning.trees.tree import Tree
from learning.work import Work


def preparing(sheet: Sheet, tree: Tree, note: Note = unheard) -> Work[Table]:
    """A sheet's rows with a tree's columns, found by name and typed as the tree learnt them.

    Only the columns that the tree asks about must be there. The class need not be.
    """
    known: list[dict[Value, None]] = [{} for _ in tree.columns]
    for node in tree.nodes():
        if question := node.question:
            known[question.column].update(dict.fromkeys(question.values or [question.value]))
    unasked = set(range(len(tree.columns))) - set(tree.asked)
    return fitting(sheet, tree.columns, known, tree.target, tree.classes, unasked, note)
