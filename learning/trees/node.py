"""One node of a tree: what its training rows were like, and what it asks or predicts."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from learning.tables.table import Row, Value
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question

Counts: TypeAlias = dict[Value, int]  # only the classes that are there, in the table's order


class Node:
    """A leaf, or a question with a child for each branch. Trees share nodes: do not change one.

    A node equals only itself, and so can be a dictionary's key. Whole trees compare by content.
    """

    __slots__ = (
        "children",
        "counts",
        "gain",
        "impurity",
        "prediction",
        "question",
        "size",
        "squares",
    )

    def __init__(
        self,
        counts: Counts,
        prediction: Value,
        impurity: float = 0.0,
        question: Question | None = None,
        children: Sequence["Node"] = (),
        gain: float = 0.0,
        size: int | None = None,
        squares: float = 0.0,
    ) -> None:
        self.counts = counts  # of the training rows that came here; empty if they hold numbers
        self.prediction = prediction  # their majority or mean; the parent's if none came
        self.impurity = impurity
        self.question = question
        self.children = children
        self.gain = gain  # the fall in impurity that the question brings
        self.size = sum(counts.values()) if size is None else size  # how many rows came here
        self.squares = squares  # if they hold numbers: the sum of their squared errors

    def __repr__(self) -> str:
        asks = f"{self.question} " if self.question else ""
        holds = self.counts if self.counts or not self.size else f"mean {self.prediction}"
        return f"<{type(self).__name__} {asks}{holds}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unflatten, (self.flattened(),)

    @property
    def errors(self) -> int:
        """How many of its training rows are not of the predicted class."""
        return self.size - self.counts.get(self.prediction, 0) if self.counts else 0

    @property
    def loss(self) -> float:
        """What this node, as a leaf, gets wrong in training: its errors, or squared errors."""
        return self.errors if self.counts else self.squares

    @property
    def is_leaf(self) -> bool:
        return self.question is None

    @property
    def is_mixed(self) -> bool:
        """Whether its rows differ in their class, or their number."""
        return len(self.counts) > 1 or self.squares > 0

    @property
    def tied(self) -> tuple[Value, ...]:
        """The classes that share the top of the vote, if there are several."""
        most = max(self.counts.values(), default=0)
        top = tuple(label for label, count in self.counts.items() if count == most)
        return top if len(top) > 1 else ()

    @property
    def rounding(self) -> float:
        """Gains that differ by no more than this tie here. For numbers it follows their scale."""
        return ROUNDING if self.counts else 1e-9 * self.impurity

    def as_leaf(self) -> "Node":
        """This node without its question."""
        return self.asking(None, (), 0.0)

    def with_children(self, children: Sequence["Node"]) -> "Node":
        """This node and its question, over other children."""
        return self.asking(self.question, children, self.gain)

    def asking(self, question: Question | None, children: Sequence["Node"], gain: float) -> "Node":
        """A node for the same rows, with another question."""
        rows = self.counts, self.prediction, self.impurity
        return Node(*rows, question, children, gain, self.size, self.squares)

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
            (
                *(type(n), len(n.children), n.counts, n.prediction, n.impurity),
                *(n.question, n.gain, n.size, n.squares),
            )
            for n in self.nodes()
        ]


def majority(counts: Counts) -> Value:
    """The commonest class. A tied vote takes the one that the table shows first."""
    return max(counts, key=counts.__getitem__)


def _unflatten(flat: list[tuple[Any, ...]]) -> Node:
    done: list[Node] = []
    for kind, branches, counts, prediction, impurity, question, *numbers in reversed(flat):
        node = kind.__new__(kind)
        children = tuple([done.pop() for _ in range(branches)])
        Node.__init__(node, counts, prediction, impurity, question, children, *numbers)
        done.append(node)
    return done[0]
