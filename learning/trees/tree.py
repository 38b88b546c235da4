"""A decision tree, and the ways to read one. Nothing here recurses, so any depth will do.

An *address* names a node by the branches that lead to it: `()` is the root, and `(2, 0)` is the
first child of its third child. Addresses outlast pruning and regrowing; nodes may not.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import eq
from typing import Any, TypeAlias

from learning.errors import InputError
from learning.portions import gathering
from learning.tables.table import Column, Row, Table, Value
from learning.trees.measures import Measures, measuring
from learning.trees.questions import Question
from learning.trees.settings import CART, Settings
from learning.work import Work, finish, part

Address: TypeAlias = tuple[int, ...]
Counts: TypeAlias = dict[Value, int]  # only the classes that are there, in the table's order

_ROWS_A_SLICE = _NODES_A_SLICE = 2_000


class Node:
    """A leaf, or a question with a child for each branch. Trees share nodes: do not change one.

    A node equals only itself, and so can be a dictionary's key. Whole trees compare by content.
    """

    __slots__ = ("children", "counts", "gain", "impurity", "prediction", "question")

    def __init__(
        self,
        counts: Counts,
        prediction: Value,
        impurity: float = 0.0,
        question: Question | None = None,
        children: Sequence["Node"] = (),
        gain: float = 0.0,
    ) -> None:
        self.counts = counts  # of the training rows that came here; empty on an empty branch
        self.prediction = prediction  # their majority, or the parent's if none came
        self.impurity = impurity
        self.question = question
        self.children = children
        self.gain = gain  # the fall in impurity that the question brings

    def __repr__(self) -> str:
        asks = f"{self.question} " if self.question else ""
        return f"<{type(self).__name__} {asks}{self.counts}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unflatten, (self.flattened(),)

    @property
    def size(self) -> int:
        """How many training rows came here."""
        return sum(self.counts.values())

    @property
    def errors(self) -> int:
        """How many of those rows are not of the predicted class."""
        return self.size - self.counts.get(self.prediction, 0)

    @property
    def is_leaf(self) -> bool:
        return self.question is None

    def as_leaf(self) -> "Node":
        """This node without its question."""
        return Node(self.counts, self.prediction, self.impurity)

    def with_children(self, children: Sequence["Node"]) -> "Node":
        """This node and its question, over other children."""
        return Node(self.counts, self.prediction, self.impurity, self.question, children, self.gain)

    def nodes(self) -> Iterator["Node"]:
        """This node and all below it, depth first, each before its children."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def path(self, row: Row) -> list["Node"]:
        """The nodes that a row visits, from this one to the one that names its class."""
        path = [node := self]
        while node.question and (branch := node.question.branch(row)) is not None:
            path.append(node := node.children[branch])
        return path

    def flattened(self) -> list[tuple[Any, ...]]:
        """All that there is to know of this node and those below it, without nesting."""
        return [
            (type(n), len(n.children), n.counts, n.prediction, n.impurity, n.question, n.gain)
            for n in self.nodes()
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A root, and what it was learnt from. Rows are given in the order of `columns`."""

    root: Node
    columns: tuple[Column, ...]
    classes: tuple[Value, ...]
    target: str = "class"
    settings: Settings = CART  # with whatever a pruner chose filled in

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and all(map(eq, self._content(), other._content()))

    def __hash__(self) -> int:
        return hash((self.columns, self.classes, self.root.question))

    def __repr__(self) -> str:
        return f"<Tree for {self.target}: {self.leaf_count} leaves, depth {self.depth}>"

    def _content(self) -> Iterator[tuple[Any, ...]]:
        """Questions say how many children follow, so trees that agree in these end together."""
        yield self.columns, self.classes, self.target
        yield from ((n.question, n.counts, n.prediction) for n in self.nodes())

    def predict(self, row: Row) -> Value:
        """The class of a row, which may end with its true class, or not."""
        return self.root.path(row)[-1].prediction

    def path(self, row: Row) -> list[Node]:
        """The nodes that a row visits. The last names its class.

        That is a leaf, unless a multiway question has no branch for the row's value.
        """
        return self.root.path(row)

    def address_of(self, row: Row) -> Address:
        """The branches that a row takes."""
        steps = (node.question.branch(row) for node in self.path(row) if node.question)
        return tuple(branch for branch in steps if branch is not None)

    def predict_table(self, table: Table) -> list[Value]:
        """The class of every row. Columns are matched by name; only those asked about matter."""
        return finish(self.predicting(table))

    def predicting(self, table: Table, rows: Sequence[int] | None = None) -> Work[list[Value]]:
        """`predict_table`, as work that can be paused; for some rows only, if they are given."""
        rows = range(len(table)) if rows is None else rows
        yield from part(self.measuring(), 0, 0)
        cells, predictions = self.cells_of(table), {}
        for start in range(0, len(rows), _ROWS_A_SLICE):
            waiting = [(self.root, rows[start : start + _ROWS_A_SLICE])]
            for done, (node, reached) in enumerate(waiting, 1):
                question = node.question
                if question is None or question.values:  # a multiway question may stop some rows
                    for n in reached:
                        predictions[n] = node.prediction
                if question:
                    for branch, taking in question.taken(cells[question.column], reached):
                        if taking:
                            waiting.append((node.children[branch], taking))
                if done % 100 == 0:
                    yield start / len(rows)
            yield start / len(rows)
        return (yield from gathering(map(predictions.__getitem__, rows), 1.0, 10 * _ROWS_A_SLICE))

    def cells_of(self, table: Table) -> dict[int, Sequence[Value]]:
        """For each column that this tree asks about, the cells of its namesake in a table."""
        return {n: table.cells[table.index(self.columns[n].name)] for n in self.asked}

    def nodes(self) -> Iterator[Node]:
        """Every node, depth first, each before its children: the order in which they grow."""
        return self.root.nodes()

    def leaves(self) -> list[Node]:
        return [node for node in self.nodes() if node.question is None]

    def walk(self) -> Iterator[tuple[Address, Node]]:
        """Every node with its address, in the order of `nodes`."""
        stack: list[tuple[Address, Node]] = [((), self.root)]
        while stack:
            address, node = stack.pop()
            yield address, node
            stack += [((*address, n), child) for n, child in enumerate(node.children)][::-1]

    def along(self, address: Address) -> list[Node]:
        """The nodes from the root down to an address."""
        nodes = [self.root]
        for branch in address:
            if not 0 <= branch < len(nodes[-1].children):
                raise InputError(f"The tree has no node at {list(address)}.")
            nodes.append(nodes[-1].children[branch])
        return nodes

    def at(self, address: Address) -> Node:
        return self.along(address)[-1]

    def conditions(self, address: Address) -> list[str]:
        """What is true of the rows at an address: ["Patrons = Full", "Hungry = No"]."""
        steps = zip(self.along(address), address, strict=False)
        return [node.question.condition(branch) for node, branch in steps if node.question]

    def grafted(self, address: Address, new: Node) -> "Tree":
        """This tree with another node, and all below it, at an address."""
        for node, branch in zip(self.along(address)[-2::-1], reversed(address), strict=True):
            new = node.with_children((*node.children[:branch], new, *node.children[branch + 1 :]))
        return replace(self, root=new)

    def cut(self, folds: Callable[[Node], bool]) -> "Tree":
        """This tree with a leaf in place of each node that `folds` picks."""
        return finish(self.cutting(folds))

    def cutting(self, folds: Callable[[Node], bool]) -> Work["Tree"]:
        """`cut`, as work that can be paused."""
        kept = [self.root]
        for done, node in enumerate(kept):
            if node.children and not folds(node):
                kept += node.children
            if done % _NODES_A_SLICE == 0:
                yield 0.0
        new: dict[Node, Node] = {}
        for node in reversed(kept):
            if not node.children:
                new[node] = node
            elif node.children[0] in new:
                new[node] = node.with_children(tuple(map(new.__getitem__, node.children)))
            else:
                new[node] = node.as_leaf()
            if len(new) % _NODES_A_SLICE == 0:
                yield len(new) / len(kept)
        return replace(self, root=new[self.root])

    def measuring(self) -> Work["Tree"]:
        """Take the sizes below now, as work that can be paused, rather than at their first use."""
        if "_measures" not in self.__dict__:
            self.__dict__["_measures"] = yield from measuring(self.root)
        return self

    @cached_property
    def _measures(self) -> Measures:
        return finish(measuring(self.root))

    @property
    def asked(self) -> tuple[int, ...]:
        """The numbers of the columns that some question asks about."""
        return self._measures.asked

    @property
    def depth(self) -> int:
        """The most questions on any path."""
        return self._measures.depth

    @property
    def node_count(self) -> int:
        return self._measures.nodes

    @property
    def leaf_count(self) -> int:
        return self._measures.leaves

    @property
    def question_count(self) -> int:
        return self.node_count - self.leaf_count


def majority(counts: Counts) -> Value:
    """The commonest class. A tied vote takes the one that the table shows first."""
    return max(counts, key=counts.__getitem__)


def _unflatten(flat: list[tuple[Any, ...]]) -> Node:
    done: list[Node] = []
    for kind, branches, counts, prediction, impurity, question, gain in reversed(flat):
        node = kind.__new__(kind)
        children = tuple([done.pop() for _ in range(branches)])
        Node.__init__(node, counts, prediction, impurity, question, children, gain)
        done.append(node)
    return done[0]
