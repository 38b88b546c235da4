"""Sheets that were stored, or put in a link, as version 1 of those formats.

Dates were categories then, 007 was a number, and NA was always missing. Such a sheet is rewritten
so that today's reading gives the table that its owner had.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from unicodedata import normalize

from learning.errors import InputError
from learning.tables.cells import clean, show
from learning.tables.kinds import read_column
from learning.tables.names import match_names
from learning.tables.notes import unheard
from learning.tables.numbers import Number, read_number
from learning.tables.sheet import Sheet, decimal_mark
from learning.tables.written import WrittenColumn

_WAS_A_NUMBER = (
    r"[-+]?[$£€¥]? ?-?(?!.*,\d\d,)[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?(?:[eE][-+]?[0-9]+)?"
    r"(?: ?[%$£€¥]| ?°[CF]?| [^\W\d_]{1,3})?"
)


def upgraded(sheet: Sheet, categorical: Collection[str] = (), target: str | None = None) -> Sheet:
    """The sheet that gives the old table, with `keep=sheet.names` and `task="classify"`.

    `categorical` and `target` are the choices that were stored with it.
    """
    marked = set(match_names(list(categorical), sheet.names))
    [goal] = [len(sheet.names) - 1] if target is None else match_names([target], sheet.names)
    declared = set(sheet.categorical)
    changes: dict[int, dict[str, str]] = {}
    for number, name in enumerate(sheet.names):
        written = WrittenColumn(sheet, number)
        if name not in declared and number not in marked:
            numbers = _old_numbers(written)
            if number == goal or _kind(written) == ("number" if numbers else "category"):
                continue
            if numbers:
                changes[number] = _plain(numbers, sheet.decimal)
                continue
            declared.add(name)
        if gaps := {text: "" for text in written.counts if clean(text) == "NA"}:
            changes[number] = gaps
    rows = sheet.rows
    if changes:
        edits = [changes.get(number, {}) for number in range(len(sheet.names))]
        rows = tuple(tuple(map(dict.get, edits, row, row)) for row in rows)
    return replace(sheet, rows=rows, categorical=frozenset(declared))


def _kind(written: WrittenColumn) -> str:
    try:
        return read_column(written, "dmy", unheard)[0].kind
    except InputError:
        return "refused"


def _old_numbers(written: WrittenColumn) -> dict[str, Number]:
    """The column's numbers, if version 1 took it for numbers."""
    numbers = {}
    for text in written.filled:
        plain = normalize("NFKC", clean(text)).replace("−", "-").replace("’", "'")
        if not (re.fullmatch(_WAS_A_NUMBER, plain) and (number := read_number(plain))):
            return {}
        numbers[text] = number
    return numbers if len({number.unit for number in numbers.values()} - {""}) < 2 else {}


def _plain(numbers: dict[str, Number], decimal: str) -> dict[str, str]:
    mark = decimal_mark(numbers.values()) or decimal
    return {text: show(n.value(mark)).replace(".", decimal or ".") for text, n in numbers.items()}
