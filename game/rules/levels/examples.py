"""The tables of a tree level: the samples to learn from, and the shift's new deliveries."""

from dataclasses import replace
from random import Random

from game.rules.levels.level import Keys
from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.convert import converting, matching
from learning.tables.delimited import reading_delimited
from learning.tables.names import find_column
from learning.tables.records import Request
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.tables.version_1 import upgraded
from learning.trees.sampling import shuffled
from learning.work import finish

MOST_ROWS, MOST_COLUMNS, MOST_CLASSES = 60, 12, 27
_STORED = ("sweets", "restaurant")


def read_samples(keys: Keys) -> Table:
    ask = keys.items("ask", str, "column names", 0, MOST_COLUMNS)
    with keys.reading("samples") as text:
        if (name := text.strip().lower()) in _STORED:
            table = builtin_table(name)
        else:
            sheet = upgraded(_sheet(text))
            table = _checked(finish(converting(sheet, keep=sheet.names, task="classify")), sheet)
    try:
        names = [table.names[find_column(name, table.names, "The table")] for name in ask]
    except InputError as error:
        keys.fail("ask", f"has a mistake. {error}")
    table = table.select(dict.fromkeys(names)) if names else table
    if len(table.columns) > MOST_COLUMNS:
        keys.fail("samples", f"may have {MOST_COLUMNS} columns at most, besides the class.")
    if not 2 <= len(table.classes) <= MOST_CLASSES:
        keys.fail("samples", f"needs 2 to {MOST_CLASSES} classes in its last column.")
    return table


def read_deliveries(keys: Keys, samples: Table) -> Table:
    """Without any of its own, a shift brings the samples again, in another order."""
    if "deliveries" not in keys:
        return samples.take(shuffled(range(len(samples)), Random(1)))
    with keys.reading("deliveries") as text:
        sheet = _sheet(text)
        table = _checked(finish(matching(sheet, samples)), sheet)
    for label in table.classes:
        if label not in samples.classes:
            keys.fail("deliveries", f'has the class "{str(label)[:40]}", which no sample has.')
    return table


def joined(first: Table, second: Table) -> Table:
    """The rows of both, less any column whose categories never come again, such as a batch."""
    cells = tuple(a + b for a, b in zip(first.cells, second.cells, strict=True))
    columns = zip(first.columns, first.cells, second.cells, strict=True)
    useful = [column.name for column, a, b in columns if column.numeric or {*a} & {*b}]
    return replace(first, cells=cells, labels=first.labels + second.labels).select(useful)


def _sheet(text: str) -> Sheet:
    return finish(reading_delimited(text, Request("The table", header=True)))


def _checked(table: Table, sheet: Sheet) -> Table:
    if not 1 <= len(table) <= MOST_ROWS:
        raise InputError(f"It needs 1 to {MOST_ROWS} rows, not {len(table):,}.")
    for number, row in enumerate(table.rows):
        if None in row:
            name = (*table.names, table.target)[row.index(None)]
            raise InputError(f'{sheet.place(number)}: there is no value for "{name[:40]}".')
        if any(isinstance(cell, int | float) and abs(cell) > 1e9 for cell in row):
            raise InputError(f"{sheet.place(number)}: a number is beyond ±1,000,000,000.")
    return table
