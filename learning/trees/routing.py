"""Sending rows down a tree: where they go, and what it gets wrong. Columns are matched by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from learning.tables.table import Table, Value
from learning.trees.inputs import row_for
from learning.trees.sampling import labelled
from learning.trees.tree import Address, Node, Tree
from learning.work import Work


@dataclass(frozen=True)
class Trace:
    """One row's way through a tree, and how its prediction came about."""

    tree: Tree
    nodes: tuple[Node, ...]  # the last makes the prediction
    address: Address
    unseen: tuple[tuple[str, Value], ...]  # columns asked about, with values new to the tree

    @property
    def prediction(self) -> Value:
        return self.nodes[-1].prediction

    @property
    def conditions(self) -> list[str]:
        """What is true of the row, on the branches that it took."""
        return self.tree.conditions(self.address)

    @property
    def stopped(self) -> bool:
        """Whether it ended at a question that has no branch for its value."""
        return not self.nodes[-1].is_leaf

    @property
    def voters(self) -> Node:
        """The node whose rows decide: the last, or its parent if no training row came here."""
        return next((node for node in reversed(self.nodes) if node.size), self.nodes[0])

    @property
    def tied(self) -> tuple[Value, ...]:
        """The classes that share the top of the vote, if there are several."""
        return self.voters.tied

    @property
    def explanation(self) -> str:
        """Why the tree predicts what it does, in a sentence or two."""
        show, voters = self.tree.target_column.show, self.voters
        words = [f"Training never saw {name} = {value}." for name, value in self.unseen]
        if question := self.nodes[-1].question:
            words.append(f"“{question}” has no branch for this row, so it stops there.")
        elif voters is not self.nodes[-1]:
            words.append("No training row took this branch, so those above it decide.")
        rows = f"{voters.size:,} training {'row' if voters.size == 1 else 'rows'}"
        if self.tree.regression:
            words.append(f"The mean of {rows} is {self.tree.show(self.prediction)}.")
        elif self.tied:
            tie = f"{' and '.join(map(show, self.tied))} tie"
            first = f"{show(self.prediction)} comes first in the table"
            words.append(f"{tie}, with {voters.counts[self.tied[0]]:,} each of {rows}; {first}.")
        else:
            votes = voters.counts.get(self.prediction, 0)
            words.append(f"{show(self.prediction)} has {votes:,} of {rows}.")
        return " ".join(words)


def trace(tree: Tree, row: Any) -> Trace:
    """Follow one row, in any form that `tree.predict` takes."""
    nodes = tree.root.path(row := row_for(tree, row))
    asked = dict.fromkeys(node.question.column for node in nodes if node.question)
    cells = [(tree.columns[n], row[n]) for n in asked if row[n] is not None]
    unseen = [(column.name, cell) for column, cell in cells if not column.knows(cell)]
    address = tuple(node.children.index(child) for node, child in pairwise(nodes))
    return Trace(tree, tuple(nodes), address, tuple(unseen))


@dataclass(frozen=True)
class Mistakes:
    """Each node's errors on some test rows, or for numbers its squared errors."""

    as_leaf: dict[Node, float]  # if the node answered for every row that reaches it
    stopping: dict[Node, float]  # among the rows that really end there
    rows: int


def rows_at(
    tree: Tree, table: Table, address: Address, rows: Sequence[int] | None = None
) -> list[int]:
    """The numbers of the rows that reach a node: of these rows, or of all that have a class."""
    reached = list(labelled(table) if rows is None else rows)
    for node, branch in zip(tree.along(address), address, strict=False):
        assert node.question
        cells = table.cells[table.index(tree.columns[node.question.column].name)]
        reached = dict(node.question.taken(cells, reached)).get(branch, [])
    return reached


def counting_mistakes(
    tree: Tree, table: Table, rows: Sequence[int] | None = None
) -> Work[Mistakes]:
    """Test every node at once, so that any pruning of the tree can be scored with no more work."""
    rows = labelled(table) if rows is None else rows
    cells, regression = tree.cells_of(table), tree.regression
    labels: Sequence[Any] = table.labels

    def loss(prediction: Any, some: Sequence[int]) -> float:
        if regression:
            return float(sum([(labels[n] - prediction) ** 2 for n in some]))
        return len(some) - [labels[n] for n in some].count(prediction)

    mistakes, waiting = Mistakes({}, {}, len(rows)), [(tree.root, rows)]
    while waiting:
        node, reached = waiting.pop()
        mistakes.as_leaf[node] = loss(node.prediction, reached)
        if not (question := node.question):
            mistakes.stopping[node] = mistakes.as_leaf[node]
            continue
        column = cells[question.column]
        waiting += [(node.children[b], some) for b, some in question.taken(column, reached) if some]
        if question.values:
            stopped = [n for n in reached if question.answer(column[n]) is None]
            mistakes.stopping[node] = loss(node.prediction, stopped)
        yield len(mistakes.as_leaf) / tree.node_count
    return mistakes
