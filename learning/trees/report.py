"""The report's functions, under its own names, on plain lists of rows with the class last."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from learning.tables.table import Column, Row, Table
from learning.trees import impurity
from learning.trees.growing import grow
from learning.trees.inputs import is_one_row, is_read, table_for
from learning.trees.questions import NO, YES, Question
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, Tree, majority

R = TypeVar("R", bound=Row)


class _ReportNode(Node):
    """The engine's node with the report's constructors. These compare by content."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.flattened() == other.flattened()

    def __hash__(self) -> int:
        return hash((self.question, self.prediction))


class Leaf(_ReportNode):
    """The end of a path."""

    __slots__ = ()

    def __init__(self, rows: Iterable[Row]) -> None:
        counts = class_counts(rows)
        prediction = majority(counts) if counts else None
        super().__init__(counts, prediction, impurity.gini(counts.values()))

    @property
    def predictions(self) -> Counts:
        """How many training rows of each class ended here."""
        return dict(self.counts)

    predicions = predictions  # the report's spelling, so that its listing runs as printed


class DecisionNode(_ReportNode):
    """A question, and where to go for yes and for no."""

    __slots__ = ()

    def __init__(self, question: Question, true_branch: Node, false_branch: Node) -> None:
        counts = dict(Counter(true_branch.counts) + Counter(false_branch.counts))
        before = impurity.gini(counts.values())
        after = impurity.remainder(
            [true_branch.counts.values(), false_branch.counts.values()], impurity.gini
        )
        prediction = majority(counts) if counts else None
        children = (true_branch, false_branch)
        super().__init__(
            counts, prediction, before, question, children, impurity.gain(before, after)
        )

    @property
    def true_branch(self) -> Node:
        return self.children[YES]

    @property
    def false_branch(self) -> Node:
        return self.children[NO]


def class_counts(rows: Iterable[Row]) -> Counts:
    """How many rows there are of each class."""
    return dict(Counter(row[-1] for row in rows))


def gini(rows: Iterable[Row]) -> float:
    """The chance of naming a row wrongly by drawing a class from the rows at random."""
    return impurity.gini(class_counts(rows).values())


def partition(rows: Iterable[R], question: Question) -> tuple[list[R], list[R]]:
    """The rows that answer yes, and those that answer no."""
    true_rows: list[R] = []
    false_rows: list[R] = []
    for row in rows:
        (true_rows if question.match(row) else false_rows).append(row)
    return true_rows, false_rows


def info_gain(left: Iterable[Row], right: Iterable[Row], current_uncertainty: float) -> float:
    """How far the Gini impurity falls when rows are split into these two sets."""
    branches = [class_counts(left).values(), class_counts(right).values()]
    return current_uncertainty - impurity.remainder(branches, impurity.gini)


def find_best_split(rows: Any) -> tuple[float, Question | None]:
    """The best gain and its question. The question is None if the rows make a leaf."""
    root = grow(_classified(rows), Settings(max_depth=1)).root
    return root.gain, root.question


def build_tree(
    rows: Any, names: Sequence[str] | None = None, *, stop_at_zero_gain: bool = False
) -> Node:
    """Grow a CART tree for the classes in the last column, and give its root.

    `names` names the columns, the class too. A DataFrame or a list of dicts has its own.
    """
    tree = grow(_classified(rows, names), Settings(stop_at_zero_gain=stop_at_zero_gain))
    nodes = [tree.root]
    for node in nodes:
        nodes += node.children
        node.__class__ = DecisionNode if node.children else Leaf
    return tree.root


def classify(row: Any, node: Node) -> Any:
    """The counts at the leaf that a row reaches; or for many rows, a list of them.

    Cells with names go by name. Others are in the order of training, and may end with the class.
    """
    if not is_one_row(row):
        if node.is_leaf:
            return [dict(node.counts) for _ in _classified(row).rows]
        return [dict(node.path(each)[-1].counts) for each in table_for(_tree_of(node), row).rows]
    if (type(row) in (list, tuple) or node.is_leaf) and (end := _plain_end(row, node)):
        return dict(end.counts)
    return dict(_tree_of(node).path(row)[-1].counts)


def _classified(rows: Any, names: Sequence[str] | None = None) -> Table:
    """All of the columns, as the report has them, and always with classes."""
    if type(rows) is list and set(map(type, rows)) <= {list, tuple}:
        return Table.from_rows(rows, names, task="classify")
    from learning.tables.frames import as_table

    return as_table(rows, names=names, keep=True, task="classify")


def _plain_end(row: Row, node: Node) -> Node | None:
    """Where a row ends, unless its length is not that of training, or a cell needs reading."""
    while question := node.question:
        if (source := question.source) and source.position:
            width = source.position[1]
            if len(row) not in (width - 1, width) or not is_read(source, row[question.column]):
                return None
        if (branch := question.branch(row)) is None:
            break
        node = node.children[branch]
    return node


def _tree_of(root: Node) -> Tree:
    """A tree over a bare root, with as much of its columns as the questions remember."""
    questions = [node.question for node in root.nodes() if node.question]
    known = {q.column: q.source or Column(q.name, q.kind == "threshold") for q in questions}
    widths = [column.position[1] - 1 for column in known.values() if column.position]
    count = max([*widths, max(known, default=-1) + 1])
    columns = [known.get(n) or Column(f"column {n + 1}") for n in range(count)]
    return Tree(root, tuple(columns), tuple(root.counts))
