"""The report's functions, under its own names, on plain lists of rows with the class last."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from learning.tables.table import Row, Table
from learning.trees import impurity
from learning.trees.growing import grow
from learning.trees.questions import NO, YES, Question
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, majority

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


def find_best_split(rows: Iterable[Row]) -> tuple[float, Question | None]:
    """The best gain and its question. The question is None if the rows make a leaf."""
    root = grow(Table.from_rows(rows, task="classify"), Settings(max_depth=1)).root
    return root.gain, root.question


def build_tree(
    rows: Iterable[Row], names: Sequence[str] | None = None, *, stop_at_zero_gain: bool = False
) -> Node:
    """Grow a CART tree and give its root. `names` names the columns, the class too."""
    table = Table.from_rows(rows, names, task="classify")
    tree = grow(table, Settings(stop_at_zero_gain=stop_at_zero_gain))
    nodes = [tree.root]
    for node in nodes:
        nodes += node.children
        node.__class__ = DecisionNode if node.children else Leaf
    return tree.root


def classify(row: Row, node: Node) -> Counts:
    """The counts at the leaf that a row reaches. The row may end with its class, or not."""
    return dict(node.path(row)[-1].counts)
