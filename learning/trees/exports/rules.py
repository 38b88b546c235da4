"""A tree as the lecture's rules, one for each leaf: Patrons = Full ∧ Hungry = No → No."""

from collections.abc import Iterator
from typing import TypeAlias

from learning.tables.table import Value
from learning.trees.exports.order import depth_first
from learning.trees.exports.words import one_line
from learning.trees.questions import YES, Question
from learning.trees.tree import Address, Node, Tree

# Each condition, under what it settles: a column, and which of its bounds or values.
Conditions: TypeAlias = dict[tuple[int, str, Value], str]


def lines(tree: Tree) -> Iterator[str]:
    top: tuple[Node, Conditions] = tree.root, {}
    for node, conditions in depth_first(top, _below):
        if node.question is None:
            yield _written(conditions, tree.show(node.prediction))


def _below(reached: tuple[Node, Conditions]) -> Iterator[tuple[Node, Conditions]]:
    node, conditions = reached
    if node.question:
        for branch, child in enumerate(node.children):
            yield child, _narrowed(conditions, node.question, branch)


def rule(tree: Tree, address: Address) -> str:
    """The rule for one node."""
    conditions: Conditions = {}
    for node, branch in zip(tree.along(address), address, strict=False):
        if node.question:
            conditions = _narrowed(conditions, node.question, branch)
    return _written(conditions, tree.show(tree.at(address).prediction))


def _narrowed(conditions: Conditions, question: Question, branch: int) -> Conditions:
    """One more condition, in place of those that it implies: mass ≥ 48 outdoes mass ≥ 20."""
    column, text = question.column, question.condition(branch)
    if question.kind == "threshold":
        return {**conditions, (column, "from" if branch == YES else "below", None): text}
    if question.kind == "equals" and branch != YES:
        return {**conditions, (column, "not", question.value): text}
    others = {key: old for key, old in conditions.items() if key[:2] != (column, "not")}
    return {**others, (column, "is", None): text}


def _written(conditions: Conditions, prediction: str) -> str:
    return one_line(f"{' ∧ '.join(conditions.values()) or 'always'} → {prediction}")
