"""A tree as `if` and `return` statements, for any language.

Every branch ends in a `return`, so one branch of each question can follow the others without
being nested. Compilers allow only about 100 levels. Once the code is deep, the largest branch is
the one left unnested: each further level then holds at most half the nodes of the last.
"""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import NamedTuple

from learning.tables.table import Value
from learning.trees.exports.order import depth_first
from learning.trees.questions import NO, YES, Question
from learning.trees.tree import Node, Tree

_DEEP = 10


class If(NamedTuple):
    """Opens a block for the rows that pass a test, or for the others if it is `negated`."""

    level: int
    question: Question
    value: Value  # the threshold to reach, or the category to be
    negated: bool


class Return(NamedTuple):
    level: int
    prediction: Value


class End(NamedTuple):
    """Closes a block."""

    level: int


class _Block(NamedTuple):
    """A node that is still to be written out."""

    node: Node
    level: int


Statement = If | Return | End
_Item = Statement | _Block


def statements(tree: Tree) -> Iterator[Statement]:
    sizes: dict[Node, int] = {}  # of the subtrees that are more than a leaf
    if tree.depth >= _DEEP:
        for node in reversed(tree.question_nodes):
            sizes[node] = 1 + sum(map(sizes.get, node.children, repeat(1)))
    top: _Item = _Block(tree.root, 1)
    for item in depth_first(top, partial(_opened, sizes)):
        if not isinstance(item, _Block):
            yield item


def _opened(sizes: dict[Node, int], item: _Item) -> Iterator[_Item]:
    """A block for each branch but one, which follows them unnested."""
    if not isinstance(item, _Block):
        return
    node, level = item
    question, children = node.question, node.children
    if question is None:
        yield Return(level, node.prediction)
        return
    largest = None
    if level >= _DEEP:
        weights = list(map(sizes.get, children, repeat(1)))
        largest = weights.index(max(weights))
    if question.kind != "multiway":
        swap = largest == YES and weights[YES] > weights[NO]
        inside, after = children[::-1] if swap else children
        yield from _nested(If(level, question, question.value, swap), inside)
    else:
        after = node.as_leaf()  # for a value that has no branch
        for branch, (value, child) in enumerate(zip(question.values, children, strict=True)):
            if branch != largest:
                yield from _nested(If(level, question, value, False), child)
        if largest is not None:
            yield from _nested(If(level, question, question.values[largest], True), after)
            after = children[largest]
    yield _Block(after, level)


def _nested(test: If, node: Node) -> tuple[_Item, ...]:
    return test, _Block(node, test.level + 1), End(test.level)


def comparison(test: If) -> tuple[bool, str]:
    """Whether to write "not", and which sign, so that NaN goes the way of a missing number.

    NaN fails every comparison: so `x >= 5` turns it away, and `not x < 5` lets it in.
    """
    if test.question.missing == YES:
        return not test.negated, "<"
    return test.negated, ">="
