"""A tree as `if` and `return` statements, for any language.

Every branch ends in a `return`, so one branch of each question can follow the others without
being nested. Compilers allow only about 100 levels. Once the code is deep, the largest branch is
the one left unnested: each further level then holds at most half the nodes of the last.
"""

from collections.abc import Iterator
from typing import NamedTuple

from learning.tables.table import Value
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
    label: Value


class End(NamedTuple):
    """Closes a block."""

    level: int


Statement = If | Return | End


def statements(tree: Tree) -> Iterator[Statement]:
    sizes: dict[Node, int] = {}
    for node in reversed(list(tree.nodes())):
        sizes[node] = 1 + sum([sizes[child] for child in node.children])

    stack: list[Statement | tuple[Node, int]] = [(tree.root, 1)]
    while stack:
        item = stack.pop()
        if isinstance(item, If | Return | End):
            yield item
            continue
        node, level = item
        if node.question is None:
            yield Return(level, node.prediction)
            continue
        blocks, rest = _arranged(node, node.question, level, sizes)
        stack.append((rest, level))
        for opening, child in reversed(blocks):
            stack += [End(level), (child, level + 1), opening]


def _arranged(
    node: Node, question: Question, level: int, sizes: dict[Node, int]
) -> tuple[list[tuple[If, Node]], Node]:
    """The branches that get a block, and the one that follows them."""
    children = node.children
    if question.kind != "multiway":
        swap = level >= _DEEP and sizes[children[YES]] > sizes[children[NO]]
        inside, after = children[::-1] if swap else children
        return [(If(level, question, question.value, swap), inside)], after
    blocks = [
        (If(level, question, value, False), child)
        for value, child in zip(question.values, children, strict=True)
    ]
    unseen = node.as_leaf()
    if level < _DEEP:
        return blocks, unseen
    opening, largest = blocks.pop(max(range(len(blocks)), key=lambda n: sizes[children[n]]))
    return [*blocks, (opening._replace(negated=True), unseen)], largest


def comparison(test: If) -> tuple[bool, str]:
    """Whether to write "not", and which sign, so that NaN goes the way of a missing number.

    NaN fails every comparison: so `x >= 5` turns it away, and `not x < 5` lets it in.
    """
    if test.question.missing == YES:
        return not test.negated, "<"
    return test.negated, ">="
