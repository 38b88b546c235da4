"""A decision tree, and the ways to read one. Nothing here recurses, so any depth will do.

An *address* names a node by the branches that lead to it: `()` is the root, and `(2, 0)` is the
first child of its third child. Addresses outlast pruning and regrowing; nodes may not.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from operator import eq
from typing import Any, TypeAlias, overload

from learning.errors import InputError
from learning.tables.table import Column, Row, Table, Value
from learning.trees.inputs import is_one_row, row_for, table_for
from learning.trees.node import Counts as Counts
from learning.trees.node import Node as Node
from learning.trees.node import majority as majority
from learning.trees.questions import NO, YES
from learning.trees.settings import CART, Settings
from learning.work import Work, finish

Address: TypeAlias = tuple[int, ...]

_ROWS_A_BATCH = 25_000
_CLASS = Column("class")


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A root, and what it was learnt from. Rows are given in the order of `columns`."""

    root: Node
    columns: tuple[Column, ...]
    classes: tuple[Value, ...]
    target: str = "class"
    settings: Settings = CART  # with whatever a pruner chose filled in
    target_column: Column = _CLASS  # how the target was read; by default, as classes

    def __post_init__(self) -> None:
        if self.target_column.name != self.target:
            object.__setattr__(self, "target_column", replace(self.target_column, name=self.target))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and all(map(eq, self._content(), other._content()))

    def __hash__(self) -> int:
        return hash((self.columns, self.classes, self.root.question))

    def __repr__(self) -> str:
        return f"<Tree for {self.target}: {self.leaf_count} leaves, depth {self.depth}>"

    def _content(self) -> Iterator[tuple[Any, ...]]:
        """Questions say how many children follow, so trees that agree in these end together."""
        yield self.columns, self.classes, self.target
        yield from ((n.question, n.counts, n.size, n.prediction) for n in self.nodes())

    @overload
    def predict(self, data: Row) -> Value: ...
    @overload
    def predict(self, data: Any) -> Any: ...
    def predict(self, data: Any) -> Any:
        """The prediction for one row; or for a table, a DataFrame or many rows, a list of them.

        Cells with names go by name. Others come in the columns' order, perhaps with the target.
        """
        return self.path(data)[-1].prediction if is_one_row(data) else self.predict_table(data)

    def path(self, row: Any) -> list[Node]:
        """The nodes that a row visits. The last makes the prediction.

        That is a leaf, unless a multiway question has no branch for the row's value.
        """
        return self.root.path(row_for(self, row))

    def address_of(self, row: Any) -> Address:
        """The branches that a row takes."""
        return tuple(node.children.index(child) for node, child in pairwise(self.path(row)))

    def predict_table(self, table: Any) -> list[Value]:
        """The prediction for every row. Columns are matched by name; only those asked matter."""
        return finish(self.predicting(table_for(self, table)))

    def predicting(self, table: Table, rows: Sequence[int] | None = None) -> Work[list[Value]]:
        """The prediction for each of these rows, or of all, a batch at a time."""
        rows = range(len(table)) if rows is None else rows
        cells, predictions = self.cells_of(table), []
        for start in range(0, len(rows), _ROWS_A_BATCH):
            batch, ends = rows[start : start + _ROWS_A_BATCH], {}
            waiting = [(self.root, batch)]
            for node, reached in waiting:
                question = node.question
                if question and not question.values:
                    yes, no = question.partition(cells[question.column], reached)
                    if yes:
                        waiting.append((node.children[YES], yes))
                    if no:
                        waiting.append((node.children[NO], no))
                    continue
                for n in reached:  # a leaf; or a multiway question, which may stop some rows
                    ends[n] = node.prediction
                if question:
                    taken = question.taken(cells[question.column], reached)
                    waiting += [(node.children[branch], some) for branch, some in taken]
            predictions += [ends[n] for n in batch]
            yield len(predictions) / len(rows)
        return predictions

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
        kept = [self.root]
        for node in kept:
            if node.children and not folds(node):
                kept += node.children
        new: dict[Node, Node] = {}
        for node in reversed(kept):
            if not node.children:
                new[node] = node
            elif node.children[0] in new:
                new[node] = node.with_children(tuple([new[child] for child in node.children]))
            else:
                new[node] = node.as_leaf()
        return replace(self, root=new[self.root])

    @property
    def regression(self) -> bool:
        """Whether the tree predicts a number."""
        return self.target_column.numeric

    def show(self, prediction: Any) -> str:
        """A prediction in words."""
        return shown_prediction(prediction, self.target_column)

    @cached_property
    def question_nodes(self) -> list[Node]:
        """The nodes that ask a question, level by level from the root."""
        nodes = [self.root] if self.root.children else []
        for node in nodes:
            for child in node.children:
                if child.children:
                    nodes.append(child)
        return nodes

    @cached_property
    def asked(self) -> tuple[int, ...]:
        """The numbers of the columns that some question asks about."""
        return tuple(sorted({n.question.column for n in self.question_nodes if n.question}))

    @cached_property
    def depth(self) -> int:
        """The most questions on any path."""
        depth, level = 0, self.root.children
        while level:
            depth, level = depth + 1, [child for node in level for child in node.children]
        return depth

    @cached_property
    def node_count(self) -> int:
        return 1 + sum([len(node.children) for node in self.question_nodes])

    @property
    def question_count(self) -> int:
        return len(self.question_nodes)

    @property
    def leaf_count(self) -> int:
        return self.node_count - self.question_count

    @property
    def importances(self) -> dict[str, float]:
        """Each column's share of all the impurity that the questions take away."""
        falls = [0.0] * len(self.columns)
        for node in self.question_nodes:
            if node.question:
                falls[node.question.column] += node.size * node.gain
        total = sum(falls) or 1.0
        return {column.name: fall / total for column, fall in zip(self.columns, falls, strict=True)}

    def _repr_svg_(self) -> str | None:
        from learning.trees.notebooks import tree_svg

        return tree_svg(self)


def shown_prediction(prediction: Any, target: Column) -> str:
    """A class as it is. A mean is rounded to 6 digits, or if it is larger, to a whole number."""
    if target.numeric and prediction is not None:
        prediction = (
            round(prediction) if 1e5 < abs(prediction) < 1e15 else float(f"{prediction:.6g}")
        )
    return target.show(prediction)
