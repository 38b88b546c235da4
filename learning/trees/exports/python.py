"""A tree as a Python module that needs only the standard library.

The module ends with a copy of the library's own code for reading cells, so that it takes them as
`predict` does: 50,5 and "2 kg", Gold for gold, or a code as a number.
"""

import re
from collections.abc import Iterator
from math import isinf
from pathlib import Path

from learning import tables
from learning.tables.table import Column, Value
from learning.trees.exports.saving import plain
from learning.trees.exports.statements import If, Return, comparison, statements
from learning.trees.exports.words import summary
from learning.trees.tree import Tree

_READER_MODULES = {"category": "categories", "number": "numbers", "date": "dates"}

_HELPERS = '''

# The rest reads cells in the way that the training table's were read.

InputError = ValueError


def by_name(row):
    """A row as a dictionary. A list may end with the target, or be a whole row of the file."""
    if hasattr(row, "keys"):
        return row
    if isinstance(row, str):
        raise InputError("A row is a dictionary or a list, not one text.")
    if len(row) == len(COLUMNS) + 1 == len(FILE_COLUMNS) - 1 and str(row[-1]) not in CLASSES:
        raise InputError(f"The row has a cell too many for {COLUMNS}. Give a dictionary.")
    if len(row) - len(COLUMNS) in (0, 1):
        return dict(zip(COLUMNS, row))
    if len(row) == len(FILE_COLUMNS):
        return dict(zip(FILE_COLUMNS, row))
    raise InputError(f"The row has {len(row)} cells, but the columns are {COLUMNS}.")


def cell(row, name):
    """What a cell means, or None if it is missing."""
    if name not in row.keys():
        raise InputError(f"The row has no column {name!r}.")
    return READERS[name].read(row[name])


def number(row, name):
    """A number or a date. A missing one is NaN, which fails every comparison."""
    value = cell(row, name)
    return float("nan") if value is None else value'''

_DATE_HELPER = """

def day(text):
    return Dates("", timed=True).read(text)"""


def lines(tree: Tree) -> Iterator[str]:
    yield f'"""A decision tree, written by Sweet Sorter. {summary(tree)}."""'
    yield ""
    yield f"COLUMNS = {[column.name for column in tree.columns]!r}"
    yield f"TARGET = {tree.target!r}"
    yield "\n\ndef predict(row):"
    yield '    """For a row: a dictionary by column name, or a list in the order of COLUMNS."""'
    yield "    row = by_name(row)"
    for statement in statements(tree):
        indent = "    " * statement.level
        if isinstance(statement, If):
            yield f"{indent}if {_condition(statement, tree.columns[statement.question.column])}:"
        elif isinstance(statement, Return):
            yield f"{indent}return {_literal(statement.prediction)}"

    kinds = {tree.columns[number].kind for number in tree.asked}
    yield _HELPERS + _DATE_HELPER * ("date" in kinds)
    for module in ("cells", *(name for kind, name in _READER_MODULES.items() if kind in kinds)):
        yield f"\n\n{_source(module)}"
    yield f"\n\nFILE_COLUMNS = {_file_columns(tree)!r}"
    yield f"CLASSES = {[str(label) for label in (*tree.classes, None)]!r}"
    yield "READERS = {"
    for number in tree.asked:
        yield f"    {tree.columns[number].name!r}: {_reader(tree.columns[number])},"
    yield "}"


def _condition(test: If, column: Column) -> str:
    if test.question.kind == "threshold":
        denied, sign = comparison(test)
        value = f"day({column.show(test.value)!r})" if column.date else _literal(test.value)
        return f"{'not ' if denied else ''}number(row, {column.name!r}) {sign} {value}"
    if test.value is None:
        return f"cell(row, {column.name!r}) is {'not ' if test.negated else ''}None"
    return f"cell(row, {column.name!r}) {'!=' if test.negated else '=='} {_literal(test.value)}"


def _reader(column: Column) -> str:
    """The call that makes a column's reader."""
    if column.numeric:
        return repr(column.reader)
    return f"Categories([{', '.join(map(_literal, column.categories))}])"


def _file_columns(tree: Tree) -> list[str | None]:
    """The columns as they lay in the training file, with None for those that are not used."""
    places = {column.position: column.name for column in tree.columns if column.position}
    width = max((width for _, width in places), default=0)
    return [places.get((number, width)) for number in range(width)]


def _source(module: str) -> str:
    """A module's code, without its docstring and its imports of the others."""
    code = Path(tables.__file__).with_name(f"{module}.py").read_text("utf-8").split('"""', 2)[2]
    return re.sub(r"(?m)^from learning.*\n", "", code).strip()


def _literal(value: Value) -> str:
    value = plain(value)
    return f'float("{value}")' if isinstance(value, float) and isinf(value) else repr(value)
