"""A tree as a C99 function, as in the lecture's "learning to fly"."""

import re
from collections.abc import Iterator
from math import ceil
from typing import SupportsFloat, cast
from unicodedata import normalize

from learning.errors import InputError
from learning.tables.table import Column, Value, show
from learning.trees.exports.statements import If, Return, comparison, statements
from learning.trees.exports.words import summary
from learning.trees.tree import Tree

_IS = """\
static int is(const char *cell, const char *value)
{
    return cell && value ? strcmp(cell, value) == 0 : cell == value;
}
"""


def lines(tree: Tree) -> Iterator[str]:
    fields = field_names(tree)
    yield f"/* A decision tree, written by Sweet Sorter. {summary(tree)}. */"
    yield ""
    yield "#include <math.h>"
    yield "#include <string.h>"
    yield ""
    yield "/* A missing number is NAN. Categories are UTF-8 text, and a missing one is NULL. */"
    yield "struct row {"
    for column, field in zip(tree.columns, fields, strict=True):
        kind = "double " if column.numeric else "const char *"
        yield f"    {kind}{field}; {_comment(column.name + _held_as(column))}"
    if not fields:
        yield "    char unused;"
    yield "};"
    yield ""
    if not all(tree.columns[number].numeric for number in tree.asked):
        yield _IS
    result = "double " if tree.regression else "const char *"
    yield f"{result}predict(const struct row *row) {_comment(tree.target)}"
    yield "{"
    if tree.root.is_leaf:
        yield "    (void)row;"
    for statement in statements(tree):
        indent = "    " * statement.level
        if isinstance(statement, If):
            number = statement.question.column
            condition = _condition(statement, f"row->{fields[number]}", tree.columns[number])
            dated = tree.columns[number].date and statement.value is not None
            date = f" {_comment(statement.question.shown)}" if dated else ""
            yield f"{indent}if ({condition}) {{{date}"
        elif isinstance(statement, Return):
            written = _double if tree.regression else literal
            yield f"{indent}return {written(statement.prediction)};"
        else:
            yield indent + "}"
    yield "}"


def field_names(tree: Tree) -> list[str]:
    """Each column's field. Ending in the column's number, none is a keyword or a repeat."""
    fields = []
    for number, column in enumerate(tree.columns, 1):
        letters = normalize("NFKD", column.name).encode("ascii", "ignore").decode().lower()
        stem = "_".join(re.findall("[a-z0-9]+", letters))[:40].rstrip("_")
        fields.append(f"{stem if stem[:1].isalpha() else 'column'}_{number}")
    return fields


def literal(value: Value) -> str:
    """A category as a C string. All but plain ASCII is in octal, and ?? cannot start a trigraph."""
    if value is None:
        return "NULL"
    data = show(value).encode("utf-8", "backslashreplace")
    if 0 in data:
        raise InputError(f"C cannot hold the value {value!r}, as it has a NUL character.")
    text = "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in data)
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", text) + '"'


def _condition(test: If, cell: str, column: Column) -> str:
    if test.value is None and column.numeric:
        return f"{'!' if test.negated else ''}isnan({cell})"
    if not column.numeric:
        return f"{'!' if test.negated else ''}is({cell}, {literal(test.value)})"
    whole_days = column.date and not column.timed
    number = _double(ceil(cast(float, test.value)) if whole_days else test.value)
    denied, sign = comparison(test)
    return f"!({cell} {sign} {number})" if denied else f"{cell} {sign} {number}"


def _double(value: Value) -> str:
    return repr(float(cast(SupportsFloat, value))).replace("inf", "HUGE_VAL")


def _held_as(column: Column) -> str:
    if column.date:
        return ", in days since 1970-01-01"
    return f", in {column.unit}" if column.unit else ""


def _comment(text: str) -> str:
    """A comment that the text cannot end or continue."""
    harmless = "".join(c if c.isprintable() and c not in "*\\?" else " " for c in text[:80])
    return f"/* {harmless.strip()} */"
