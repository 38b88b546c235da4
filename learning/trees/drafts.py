"""A tree built by hand, scored by the algorithm's own code."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf

from learning.tables.table import Table
from learning.trees.induction import induce, worth
from learning.trees.learner import Learner, tree_of
from learning.trees.questions import Question
from learning.trees.routing import rows_at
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
    tree: Tree  # it can predict at every stage: undecided nodes are leaves too
    open: tuple[Address, ...]  # mixed leaves that are not settled; depth first
    moves: tuple[Move, ...] = ()  # those made by hand or by `step`; `start` replays them
    _past: tuple[tuple[Tree, tuple[Address, ...], int], ...] = field(
        default=(), repr=False, compare=False
    )

    @staticmethod
    def start(table: Table, settings: Settings = CART, moves: Iterable[Move] = ()) -> "Draft":
        """One leaf with all the rows, and then any moves. A draft is never pruned."""
        splitter = Splitter(table, replace(settings, prune="none"))
        root = splitter.leaf_of(splitter.rows)
        draft = Draft(
            table, tree_of(root, table, splitter.settings), ((),) if root.is_mixed else ()
        )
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
        return self._splitter.split(self.rows(address), self._splitter.fitted(question))

    def ask(self, address: Address, question: Question | None) -> "Draft":
        """Ask a question at any node, in place of all that was below it."""
        node, splitter = self.tree.at(address).as_leaf(), self._splitter
        if question:
            question = splitter.fitted(question)
            split = splitter.split(self.rows(address), question)
            leaves = [splitter.target.leaf(some, node.prediction) for some in split.summaries]
            node = node.asking(question, tuple(leaves), split.gain)
        mixed = [(*address, n) for n, child in enumerate(node.children) if child.is_mixed]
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
        """Let the algorithm decide one node: this one, or the open one that it would take next."""
        return finish(self.stepping(address))

    def stepping(self, address: Address | None = None) -> Work["Draft"]:
        """`step`, a batch of candidates at a time."""
        if address is not None:
            choices: tuple[Address, ...] = (address,)
        else:
            choices = self.open if self.tree.settings.max_leaves else self.open[:1]
        moves = []
        for n, address in enumerate(choices):
            bare = self.tree.grafted(address, node := self.tree.at(address).as_leaf())
            work = explaining(bare, self.table, address)
            working = yield from part(work, n / len(choices), (n + 1) / len(choices))
            if working.reason == "unasked":
                best = working.ranking[0]
                moves.append((worth(node, best.gain), Move(address, best.question)))
            else:
                moves.append((-inf, Move(address, None)))
        if not moves:
            return self
        _, move = max(moves, key=lambda weighed: weighed[0])
        return self.ask(move.address, move.question)

    def finish(self) -> "Draft":
        """Let the algorithm grow every open node to the end."""
        return finish(self.finishing())

    def finishing(self) -> Work["Draft"]:
        """`finish`, a node at a time."""
        if not self.open:
            return self
        tree, settings = self.tree, self.tree.settings
        search, new = Learner(self.table).search(settings), []
        for address in self.open:
            node, rows = yield from part(search.start(self.rows(address)), 0, 0)
            new.append((node, rows, len(address)))
        yield from induce(
            search, new, (settings.max_leaves or inf) - tree.leaf_count, settings.seed
        )
        for address, (node, _, _) in zip(self.open, new, strict=True):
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
