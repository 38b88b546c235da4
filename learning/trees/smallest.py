"""The smallest tree that fits a table, by exact search. Only small tables allow it.

ID3 and CART take the best-looking question and never look back. This search tries them all,
cheapest trees first, and remembers what it has proved about each set of rows. A set of rows is
one `int`, with a bit for each row.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.drafts import Draft, Move
from learning.trees.questions import Question
from learning.trees.sampling import labelled
from learning.trees.settings import CART, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Address, Tree
from learning.work import Work, finish

# The questions in the tree; on its longest path; or put to all of its rows together.
Size: TypeAlias = Literal["questions", "depth", "asked"]

MOST_ROWS = 200
MOST_TRIES = 400_000  # of a question on a set of rows
_TRIES_A_SLICE = 500


def smallest_tree(table: Table, settings: Settings = CART, size: Size = "questions") -> Tree:
    """A tree that gets every row right, and than which none is smaller."""
    return finish(searching(table, settings, size))


def searching(table: Table, settings: Settings = CART, size: Size = "questions") -> Work[Tree]:
    """`smallest_tree`, a batch of tries at a time. The settings say which questions there are."""
    if len(table) > MOST_ROWS:
        raise InputError(f"An exact search takes at most {MOST_ROWS} rows, not {len(table):,}.")
    _refuse_contradictions(table)
    search = _Search(Splitter(table, settings), size)
    everything = _mask(labelled(table))
    limit = search.bound(everything)
    while (cost := (yield from search.solve(everything, limit))) > limit:
        limit = cost
    return Draft.start(table, settings, search.moves(everything)).tree


def size_of(tree: Tree, size: Size) -> int:
    if size == "asked":
        return sum(node.size for node in tree.nodes() if node.question)
    return tree.depth if size == "depth" else tree.question_count


class _Search:
    def __init__(self, splitter: Splitter, size: Size) -> None:
        table, rows = splitter.table, splitter.rows
        self._size = size
        self._classes = [_mask([n for n in rows if table.labels[n] == c]) for c in table.classes]
        self._questions = [
            (split.question, [_mask(part) for part in splitter.partition(rows, split.question)])
            for column in range(len(table.columns))
            for split in splitter.candidates(rows, column)
        ]
        self._widest = max((len(parts) for _, parts in self._questions), default=2)
        self._bounds: dict[int, int] = {}  # no tree for these rows costs less
        self._best: dict[int, tuple[Question, list[int]]] = {}  # where the bound has been met
        self._tries = 0

    def bound(self, rows: int) -> int:
        if rows not in self._bounds:
            self._bounds[rows] = self._first_bound(rows)
        return self._bounds[rows]

    def solve(self, rows: int, limit: int) -> Work[int]:
        """The least cost for these rows. If that is over the limit, some bound that is too."""
        least = self.bound(rows)
        if least == 0 or least > limit or rows in self._best:
            return least
        for question, parts in (yield from self._choices(rows)):
            costs = [self.bound(part) for part in parts]
            for n, part in enumerate(parts):
                if (spare := limit - self._cost(rows, costs)) < 0:
                    break
                room = limit - 1 if self._size == "depth" else costs[n] + spare
                costs[n] = yield from self.solve(part, room)
            if (cost := self._cost(rows, costs)) <= limit:
                self._best[rows], limit = (question, parts), cost - 1
                if cost == least:
                    break
        self._bounds[rows] = limit + 1
        return limit + 1

    def moves(self, rows: int, address: Address = ()) -> list[Move]:
        if rows not in self._best:
            return []
        question, parts = self._best[rows]
        below = [m for n, part in enumerate(parts) for m in self.moves(part, (*address, n))]
        return [Move(address, question), *below]

    def _choices(self, rows: int) -> Work[list[tuple[Question, list[int]]]]:
        """One question for each way to divide the rows, the most promising first."""
        ways: dict[frozenset[int], tuple[Question, list[int]]] = {}
        for question, masks in self._questions:
            parts = [rows & mask for mask in masks]
            if rows not in parts:
                ways.setdefault(frozenset(parts), (question, parts))
            self._tries += 1
            if self._tries % _TRIES_A_SLICE == 0:
                if self._tries >= MOST_TRIES:
                    raise InputError("This table has too many trees for an exact search.")
                yield self._tries / MOST_TRIES
        return sorted(ways.values(), key=lambda way: sum(map(self.bound, way[1])))

    def _cost(self, rows: int, below: Sequence[int]) -> int:
        if self._size == "depth":
            return 1 + max(below)
        return (rows.bit_count() if self._size == "asked" else 1) + sum(below)

    def _first_bound(self, rows: int) -> int:
        """Every class needs a leaf of its own, and a question has only so many branches."""
        leaves = sum(1 for members in self._classes if members & rows)
        if leaves < 2:
            return 0
        if self._size == "questions":
            return -((1 - leaves) // (self._widest - 1))
        depth = next(d for d in range(leaves) if self._widest**d >= leaves)
        if self._size == "depth":
            return depth
        if self._widest > 2:
            return rows.bit_count()
        # The most even binary tree for one row of each class, and one question for each other row.
        return leaves * depth - ((1 << depth) - leaves) + rows.bit_count() - leaves


def _mask(rows: Sequence[int]) -> int:
    return sum(1 << n for n in rows)


def _refuse_contradictions(table: Table) -> None:
    first: dict[object, int] = {}
    for n in labelled(table):
        twin = first.setdefault(table.rows[n][:-1], n)
        if table.labels[twin] != table.labels[n]:
            raise InputError(
                f"No tree fits every row: rows {twin + 1} and {n + 1} differ only in their class."
            )
