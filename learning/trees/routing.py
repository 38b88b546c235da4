"""Sending a table's rows down a tree. Columns are matched by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from learning.tables.table import Table
from learning.trees.sampling import labelled
from learning.trees.tree import Address, Node, Tree
from learning.work import Work, finish, part

_STEPS_A_SLICE = 10_000


@dataclass(frozen=True)
class Mistakes:
    """How each node fares on some test rows. Nodes that make none are left out."""

    as_leaf: dict[Node, int]  # if the node named every row that reaches it
    stopping: dict[Node, int]  # among the rows that really end there
    rows: int


def rows_at(
    tree: Tree, table: Table, address: Address, rows: Sequence[int] | None = None
) -> list[int]:
    """The numbers of the rows that reach a node: of these rows, or of all that have a class."""
    return finish(finding_rows(tree, table, address, rows))


def finding_rows(
    tree: Tree, table: Table, address: Address, rows: Sequence[int] | None = None
) -> Work[list[int]]:
    """`rows_at`, as work that can be paused."""
    reached = list(labelled(table) if rows is None else rows)
    for depth, (node, branch) in enumerate(zip(tree.along(address), address, strict=False)):
        assert node.question
        cells = table.cells[table.index(tree.columns[node.question.column].name)]
        answer, values, before, reached = node.question.answer, node.question.values, reached, []
        for start in range(0, len(before), _STEPS_A_SLICE):
            some = before[start : start + _STEPS_A_SLICE]
            if values:  # An ID's question would first have to index them all.
                reached += [n for n in some if cells[n] == values[branch]]
            else:
                reached += [n for n in some if answer(cells[n]) == branch]
            yield depth / len(address)
    return reached


def counting_mistakes(
    tree: Tree, table: Table, rows: Sequence[int] | None = None
) -> Work[Mistakes]:
    """Test every node at once, so that any pruning of the tree can be scored with no more work."""
    rows = labelled(table) if rows is None else rows
    yield from part(tree.measuring(), 0, 0)
    cells, labels = tree.cells_of(table), table.labels
    as_leaf: dict[Node, int] = {}
    stopping: dict[Node, int] = {}
    steps = 0
    for done, n in enumerate(rows):
        node, label = tree.root, labels[n]
        while True:
            steps += 1
            if node.prediction != label:
                as_leaf[node] = as_leaf.get(node, 0) + 1
            question = node.question
            if not question or (branch := question.answer(cells[question.column][n])) is None:
                break
            node = node.children[branch]
        if node.prediction != label:
            stopping[node] = stopping.get(node, 0) + 1
        if steps > _STEPS_A_SLICE:
            steps = 0
            yield done / len(rows)
    return Mistakes(as_leaf, stopping, len(rows))
