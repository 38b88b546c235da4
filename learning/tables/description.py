"""What was read from a file, in words: for `sweet-sorter describe`, and for the lab."""

from typing import NamedTuple

from learning.errors import InputError
from learning.tables.cells import quoted
from learning.tables.column import Column, Kind
from learning.tables.kinds import as_categories, read_column
from learning.tables.notes import counted, listed, unheard
from learning.tables.numbers import read_number
from learning.tables.sheet import Sheet
from learning.tables.table import Cells, Table, distinct, show
from learning.tables.written import WrittenColumn


class ColumnFacts(NamedTuple):
    name: str
    kind: Kind
    used: bool  # by a tree: to ask about, or as the target
    missing: int  # cells
    summary: str  # its range, or its categories
    reason: str  # "to predict", or why it is not used; otherwise ""


class Description(NamedTuple):
    header: str  # a sentence on where it is
    rows: int
    target: str
    task: str  # a sentence on what is predicted
    columns: list[ColumnFacts]  # in the file's order


def describe(table: Table, sheet: Sheet | None = None) -> Description:
    """A table's columns. Given its sheet, also its header and the columns that are not used."""
    used = dict(zip(table.names, zip(table.columns, table.cells, strict=True), strict=True))
    used[table.target] = table.target_column, table.labels
    facts = []
    for number, name in enumerate(used if sheet is None else sheet.names):
        if name in used or sheet is None:
            (column, cells), reason = used[name], "to predict" if name == table.target else ""
        else:
            column, cells = _unused(sheet, number)
            reason = "hidden" if name in sheet.hidden else "only names the rows"
            reason = reason if name in table.left_out else "ignored"
        summary = _summary(column, cells)
        facts.append(
            ColumnFacts(name, column.kind, name in used, cells.count(None), summary, reason)
        )
    return Description(_header(sheet), len(table), table.target, task_of(table), facts)


def task_of(table: Table) -> str:
    """Whether the target is a number to predict or holds classes, as a sentence."""
    if table.regression:
        return f"{quoted(table.target)} is a number to predict, so this is regression."
    classes = counted(len(table.classes), "class", "classes")
    return f"{quoted(table.target)} has {classes}, so this is classification."


def has_class_codes(table: Table) -> bool:
    """Whether the classes are written as numbers, so that the task could have been either."""
    return not table.regression and all(read_number(show(label)) for label in table.classes)


def _header(sheet: Sheet | None) -> str:
    if sheet is None:
        return "The columns have their own names."
    where = f" of worksheet {quoted(sheet.worksheet)}" if sheet.worksheet else ""
    if not sheet.headed:
        return f"There is no header, so the columns{where} are numbered."
    if sheet.header_line is None:
        return "The columns have their own names."
    return f"The header is on {sheet.line_word} {sheet.header_line}{where}."


def _unused(sheet: Sheet, number: int) -> tuple[Column, Cells]:
    written = WrittenColumn(sheet, number)
    try:
        return read_column(written, "dmy", unheard)
    except InputError:  # perhaps that is why it is ignored
        return as_categories(written, unheard)


def _summary(column: Column, cells: Cells) -> str:
    values = distinct(cells)
    if not values:
        return "no values"
    if not column.numeric:
        return f"{len(values):,}: {listed((quoted(show(v))[1:-1] for v in values), 6)}"
    numbers = [value for value in values if value is not None and not isinstance(value, str)]
    return f"{column.show(min(numbers))} to {column.write(max(numbers))}"
