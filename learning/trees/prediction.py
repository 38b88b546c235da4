"""Reading the rows of a file for a tree, or a forest, to predict."""

from collections.abc import Collection
from typing import Protocol

from learning.tables.new_rows import Model, fitting
from learning.tables.notes import Note, unheard
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.work import Work


class Predictor(Model, Protocol):
    @property
    def asked(self) -> Collection[int]:
        """The numbers of the columns that some question asks about."""


def preparing(sheet: Sheet, tree: Predictor, note: Note = unheard) -> Work[Table]:
    """A sheet's rows, read as the tree's training rows were.

    Only the columns that the tree asks about must be there. The target need not be.
    """
    if not hasattr(tree, "target_column"):
        tree = _completed(tree)
    target = tree.target_column
    return fitting(sheet, (*tree.columns, target), tree.asked, note)


def _completed(tree):  # type: ignore
    from types import SimpleNamespace

    from learning.tables.column import Column

    target = Column(tree.target, categories=tree.classes)
    questions = [node.question for node in tree.nodes() if node.question]
    columns = [
        Column(
            c.name,
            c.numeric,
            categories=tuple(v for q in questions if q.column == n for v in q.values or [q.value]),
            recorded=False,
        )
        if not c.position
        else c
        for n, c in enumerate(tree.columns)
    ]
    return SimpleNamespace(columns=columns, asked=tree.asked, target_column=target)
