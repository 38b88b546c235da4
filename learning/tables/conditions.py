"""Picking rows by conditions as people type them: Patrons=Full, colour ≠ red, mass >= 48."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from learning.errors import InputError
from learning.tables.cells import MISSING, clean, quoted
from learning.tables.names import find_column
from learning.tables.notes import listed
from learning.tables.table import Table, Value, show

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(["==", "="], operator.eq),
    **dict.fromkeys(["!=", "≠"], operator.ne),
    **dict.fromkeys([">=", "≥"], operator.ge),
    **dict.fromkeys(["<=", "≤"], operator.le),
    ">": operator.gt,
    "<": operator.lt,
}
_SIGN = re.compile("|".join(_SIGNS))
_AND = re.compile(r"∧|,(?=[^,]*[=≠<>≥≤])")


def rows_where(table: Table, conditions: Iterable[str]) -> list[int]:
    """The numbers of the rows with a class that meet every condition.

    A missing number is neither above nor below anything: `mass=?` asks for it.
    """
    conditions = list(conditions)
    rows = [n for n, label in enumerate(table.labels) if label is not None]
    for text in conditions:
        try:
            tests = [_parsed(table, text)]
        except InputError:  # names may hold commas, so this is only the second reading
            tests = [_parsed(table, piece) for piece in _AND.split(text)]
        for column, sign, value in tests:
            cells, ordered = table.cells[column], sign not in (operator.eq, operator.ne)
            rows = [n for n in rows if not (ordered and cells[n] is None) and sign(cells[n], value)]
    if not rows:
        raise InputError(f"No row has {' ∧ '.join(conditions)}.")
    return rows


def _parsed(table: Table, text: str) -> tuple[int, Callable[[Any, Any], bool], Value]:
    signs = list(_SIGN.finditer(text))
    if not signs:
        raise InputError(f"{quoted(text)} is not a condition such as Patrons=Full or mass>=48.")
    found = next((s for s in signs if text[: s.start()].strip() in table.names), signs[0])
    name, sign, written = text[: found.start()], _SIGNS[found[0]], clean(text[found.end() :])
    column = find_column(name.strip(), table.names, "The table")
    name, ordered = quoted(table.names[column]), sign not in (operator.eq, operator.ne)
    known = table.columns[column]
    if ordered and not known.numeric:
        raise InputError(f"Column {name} holds categories, so use = or !=, not {found[0]}.")
    if known.numeric:
        is_gap = written in (*MISSING, "missing")
        value = None if is_gap else replace(known, decimal=known.decimal or ".").read(written)
        if ordered and value is None:
            raise InputError(f"Column {name} needs a {known.kind} after {found[0]}.")
        return column, sign, value
    values = table.values(column)
    value = replace(known, categories=values).read(written)
    if value is not None and value not in values and written != "missing":
        among = listed(quoted(show(value))[1:-1] for value in values)
        raise InputError(f"Column {name} has no value {quoted(written)}. Its values are: {among}.")
    return column, sign, value if value in values else None
