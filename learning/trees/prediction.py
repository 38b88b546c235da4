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


def preparing(
    sheet: Sheet, tree: Predictor, note: Note = unheard, dates: str | None = None
) -> Work[Table]:
    """A sheet's rows, read as the tree's training rows were.

    Only the columns that the tree asks about must be there. The target need not be.
    """
    return fitting(sheet, (*tree.columns, tree.target_column), tree.asked, note, dates)
