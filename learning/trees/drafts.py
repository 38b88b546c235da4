"""A tree built by hand, scored by the algorithm's own code."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import repeat

from learning.errors import InputError
from learning.portions import gathering
from learning.tables.table import Table
from learning.trees.fast.grower import Grower
from learning.trees.portioned import splitting
from learning.trees.questions import Question
from learning.trees.routing import finding_rows, rows_at
from learning.trees.settings import CART, Settings
from learning.trees.splits import Split, Splitter
from learning.trees.tree import Address, Node, Tree
from learning.trees.working import Working, explaining
from learning.work import Work, finish, part


@dataclass(frozen=True)
class Move:
    """Ask a question at a node, or with no question, settle it as a leaf."""

    address: Address
    question: Question | None


@dataclass(frozen=True)
class Draft:
    """A tree in the making. A draft never changes: each move gives a new one."""

    table: Table
    tree: Tree  # it can predict at every stage: undecided nodes are leaves with their majority
    open: tuple[Address, ...]  # leaves of mixed classes that are not settled; depth first
    moves: tuple[Move, ...] = ()  # those made by hand or by `step`; `start` replays them
    _past: tuple[tuple[Tree, tuple[Address, ...], int], ...] = field(
        default=(), repr=False, compare=False
    )

    @staticmethod
    def start(table: Table, settings: Settings = CART, moves: Iterable[Move] = ()) -> "Draft":
        """One leaf with all the rows, and then any moves. A draft is never pruned."""
        settings = replace(settings, prune="none")
        splitter = Splitter(table, settings)
        root = splitter.leaf(splitter.counts(splitter.rows))
        tree = Tree(root, table.columns, table.classes, table.target, settings)
        draft = Draft(table, tree, ((),) if len(root.counts) > 1 else ())
        for move in moves:
            draft = draft.ask(move.address, move.question)
        return draft

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def rows(self, address: Address) -> list[int]:
        """The numbers of the rows at a node."""
        return rows_at(self.tree, self.table, address)

    def working(self, address: Address) -> Working:
        """The numbers at a node. Its `ranking` offers each column's best question."""
        return finish(explaining(self.tree, self.table, address))

    def candidates(self, address: Address, column: int) -> list[Split]:
        """Every question that the algorithm would consider on one column: each threshold, say."""
        return list(self._splitter.candidates(self.rows(address), column))

    def preview(self, address: Address, question: Question) -> Split:
        """What a question would do at a node. Any question will do, such as `Question(2, 50)`."""
        return self._splitter.split(self.rows(address), self._fitted(question))

    def ask(self, address: Address, question: Question | None) -> "Draft":
        """Ask a question at any node, in place of all that was below it."""
        return finish(self.asking(address, question))

    def asking(self, address: Address, question: Question | None) -> Work["Draft"]:
        """`ask`, as work that can be paused."""
        node, splitter = self.tree.at(address).as_leaf(), self._splitter
        if question:
            question = self._fitted(question)
            rows = yield from part(finding_rows(self.tree, self.table, address), 0, 0)
            split = yield from splitting(splitter, rows, question)
            leaves = map(splitter.leaf, split.branches, repeat(node.prediction))
            children = tuple((yield from gathering(leaves)))
            node = Node(node.counts, node.prediction, node.impurity, question, children, split.gain)
        mixed = [(*address, n) for n, child in enumerate(node.children) if len(child.counts) > 1]
        return self._moved(Move(address, question), node, mixed)

    def settle(self, address: Address) -> "Draft":
        """Make a node a leaf for good: the algorithm will not go on from it."""
        return self.ask(address, None)

    def undo(self) -> "Draft":
        """The draft before the last move, or before `finish`."""
        if not self._past:
            return self
        tree, waiting, moves = self._past[-1]
        return Draft(self.table, tree, waiting, self.moves[:moves], self._past[:-1])

    def step(self, address: Address | None = None) -> "Draft":
        """Let the algorithm decide one node: this one, or the first open one."""
        return finish(self.stepping(address))

    def stepping(self, address: Address | None = None) -> Work["Draft"]:
        """`step`, as work that can be paused."""
        if address is None:
            if not self.open:
                return self
            address = self.open[0]
        bare = self.tree.grafted(address, self.tree.at(address).as_leaf())
        working = yield from explaining(bare, self.table, address)
        go_on = working.reason == "unasked"
        question = working.ranking[0].question if go_on else None
        return (yield from part(self.asking(address, question), 1, 1))

    def finish(self) -> "Draft":
        """Let the algorithm grow every open node to the end."""
        return finish(self.finishing())

    def finishing(self) -> Work["Draft"]:
        """`finish`, as work that can be paused."""
        if not self.open:
            return self
        grower, tree = Grower(self.table), self.tree
        for n, address in enumerate(self.open):
            start, end = n / len(self.open), (n + 1) / len(self.open)
            rows = yield from part(finding_rows(tree, self.table, address), start, start)
            node = yield from part(grower.branching(tree.settings, rows, len(address)), start, end)
            tree = tree.grafted(address, node)
        return Draft(self.table, tree, (), self.moves, self._remembered())

    @property
    def _splitter(self) -> Splitter:
        return Splitter(self.table, self.tree.settings)

    def _remembered(self) -> tuple[tuple[Tree, tuple[Address, ...], int], ...]:
        return (*self._past, (self.tree, self.open, len(self.moves)))

    def _moved(self, move: Move, node: Node, opened: list[Address]) -> "Draft":
        depth = len(move.address)
        elsewhere = [address for address in self.open if address[:depth] != move.address]
        tree, waiting = self.tree.grafted(move.address, node), tuple(sorted(elsewhere + opened))
        return Draft(self.table, tree, waiting, (*self.moves, move), self._remembered())

    def _fitted(self, question: Question) -> Question:
        """The question with its column's name, and if it is multiway, with branches."""
        if not 0 <= question.column < len(self.table.columns):
            raise InputError(f"The table has no column {question.column + 1}.")
        column = self.table.columns[question.column]
        if question.kind == "threshold" and not column.numeric:
            raise InputError(f'Column "{column.name}" holds categories, so it has no thresholds.')
        if question.kind == "multiway" and not question.values:
            question = replace(question, values=self._splitter.values(question.column))
        return replace(question, name=column.name)
