"""A tree as a Python module that needs nothing else."""

from collections.abc import Iterator
from math import isinf

from learning.portions import portions
from learning.tables.table import Value
from learning.trees.exports.saved import plain
from learning.trees.exports.statements import If, Return, comparison, statements
from learning.trees.exports.words import summary
from learning.trees.tree import Tree

_NODES_A_SLICE = 5_000
_MISSING = "", "?", "NA"
_HELPERS = '''

def category(cell):
    """A cell as it is, or None if it is missing."""
    return None if cell != cell or cell in MISSING else cell


def number(cell):
    """A cell as a number, or NaN if it is missing. NaN fails every comparison."""
    if category(cell) is None:
        return float("nan")
    return float(cell) if isinstance(cell, str) else cell


def predict(row):
    """The class of a row: a dictionary by column name, or a list in the order of COLUMNS."""
    if not hasattr(row, "keys"):
        row = dict(zip(COLUMNS, row))'''


def lines(tree: Tree) -> Iterator[str | None]:
    values: set[Value] = set()
    for nodes in portions(tree.nodes(), _NODES_A_SLICE):
        for question in [node.question for node in nodes if node.question]:
            values |= {*_MISSING}.intersection(question.values or [question.value])
        yield None
    yield f'"""A decision tree, written by Sweet Sorter. {summary(tree)}."""'
    yield ""
    yield f"COLUMNS = {[column.name for column in tree.columns]!r}"
    yield f"TARGET = {tree.target!r}"
    yield f"MISSING = {[None, *(text for text in _MISSING if text not in values)]!r}"
    yield _HELPERS
    for statement in statements(tree):
        if statement is None:
            yield None
        elif isinstance(statement, If):
            yield f"{'    ' * statement.level}if {_condition(statement)}:"
        elif isinstance(statement, Return):
            yield f"{'    ' * statement.level}return {_literal(statement.label)}"


def _condition(test: If) -> str:
    cell, value = f"row[{test.question.name!r}]", _literal(test.value)
    if test.question.kind == "threshold":
        denied, sign = comparison(test)
        return f"{'not ' if denied else ''}number({cell}) {sign} {value}"
    if test.value is None:
        return f"category({cell}) is {'not ' if test.negated else ''}None"
    return f"{cell} {'!=' if test.negated else '=='} {value}"


def _literal(value: Value) -> str:
    value = plain(value)
    return f'float("{value}")' if isinstance(value, float) and isinf(value) else repr(value)
