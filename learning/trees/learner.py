"""Growing whole, unpruned trees on a table or on some of its rows, with the search that suits."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from learning.tables.table import Table
from learning.trees.induction import Search, induce
from learning.trees.settings import Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Node, Tree
from learning.work import Work

if TYPE_CHECKING:
    from learning.trees.fast.search import Shortcuts

MOST_PLAIN_ROWS = 50  # a table with no more is always searched by the plain code


class Learner:
    """Keeps what the trees of one table can share, as those of folds or of a forest do."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def _shortcuts(self) -> "Shortcuts":
        from learning.trees.fast.search import Shortcuts

        return Shortcuts(self.table)

    def search(self, settings: Settings, rows: Sequence[int] | None = None) -> Search:
        """A search that knows only these rows, which are in rising order."""
        plain = Splitter(self.table, settings, rows)
        return plain if len(self.table) <= MOST_PLAIN_ROWS else self._shortcuts.search(plain)

    def growing(self, settings: Settings, rows: Sequence[int]) -> Work[Tree]:
        """The tree of these rows, in rising order, as if the table had no others."""
        return growing_on(self.search(settings, rows), rows, settings.seed)


def growing_on(search: Search, rows: Sequence[int], seed: int) -> Work[Tree]:
    """The tree of some of a search's rows, which may come in any order, and more than once."""
    root, own_rows = yield from search.start(rows)
    yield from induce(search, [(root, own_rows, 0)], (search.settings.max_leaves or inf) - 1, seed)
    return tree_of(root, search.table, search.settings)


def tree_of(root: Node, table: Table, settings: Settings) -> Tree:
    classes = tuple(root.counts)
    return Tree(root, table.columns, classes, table.target, settings, table.target_column)
