"""From a `Sheet` of text to a typed `Table`."""

from collections.abc import Collection
from dataclasses import replace

from learning.errors import InputError
from learning.tables.cells import clean, quoted
from learning.tables.dates import read_date
from learning.tables.kinds import as_categories, date_order, read_column, read_target
from learning.tables.names import check_names
from learning.tables.names import find_column as find_column
from learning.tables.new_rows import matching as matching
from learning.tables.notes import Advice, Note, unheard
from learning.tables.row_names import names_rows
from learning.tables.sheet import Sheet
from learning.tables.table import Cells, Column, Table
from learning.tables.task import Task, check_task
from learning.tables.written import WrittenColumn
from learning.work import Work

DATE_ORDERS = ("dmy", "mdy")


def converting(
    sheet: Sheet,
    *,
    target: str | None = None,
    ignore: Collection[str] = (),
    categorical: Collection[str] = (),
    keep: Collection[str] = (),
    task: Task | None = None,
    dates: str | None = None,
    note: Note = unheard,
) -> Work[Table]:
    """The table in a sheet, row for row. Categories and classes are text.

    The target is the last column in use, unless it is named. Columns that are hidden, or only name
    their rows, are left out unless they are in `keep`. `task` settles whether a numeric target
    holds classes, and `dates` whether 1/5/24 is "dmy" or "mdy". `note` is told of each decision
    that the user may want to change.
    """
    names, source = sheet.names, sheet.source
    check_names(names, source)
    check_task(task)
    if dates not in (None, *DATE_ORDERS):
        raise InputError(f'There is no date order "{dates}". Choose: {", ".join(DATE_ORDERS)}.')

    def find(given: Collection[str]) -> set[str]:
        given = [given] if isinstance(given, str) else given
        return {n if n in names else names[find_column(n, names, source)] for n in given}

    ignored, marked = find(ignore), find(categorical)
    kept, declared = find(keep) | marked, marked | sheet.categorical
    goal = None if target is None else names[find_column(target, names, source)]
    if goal in ignored:
        raise InputError(f"{quoted(goal or '')} is the class, so it cannot be ignored.")
    hidden = sheet.hidden - kept - ignored - {goal}
    used = [name for name in names if name not in ignored and name not in hidden]
    if len(used) < 2:
        raise InputError(f"{source} needs two columns: one to ask about, and the class.")
    if not sheet.rows:
        raise InputError(f"{source} has a header but no rows.")

    left_out = [name for name in names if name in hidden]
    for name in left_out:
        note(Advice(f"Column {quoted(name)} is hidden, so it is left out.", "keep", name))
    if goal is None and len(used) > 2 and used[-1] not in kept and _is_closing_id(sheet, used[-1]):
        goal = used[-2]
    goal = goal or used[-1]
    order = dates or _date_order_in(sheet)
    typed: dict[str, tuple[Column, Cells]] = {}
    for done, name in enumerate(used):
        yield done / len(used)
        number = names.index(name)
        written = WrittenColumn(sheet, number)
        # The only column to ask about stays, whatever it holds.
        spare = len(used) - (len(left_out) - len(hidden)) > 2 and name not in kept
        if name == goal:
            column, cells = read_target(written, task, name in declared, note)
        elif spare and names_rows(name, written.texts, first=not typed):
            left_out.append(name)
            text = f"Column {quoted(name)} only names the rows, so it is left out."
            note(Advice(text, "keep", name))
            continue
        elif name in declared:
            column, cells = as_categories(written, note, declared=True)
        else:
            column, cells = read_column(written, order, note)
        if name != goal and not (column.numeric or column.categories):
            note(f"Column {quoted(name)} has no values.")
        if column.kind == "number" and not column.unit:
            column = replace(column, unit=sheet.unit(name))
        typed[name] = replace(column, position=(number, len(names))), cells

    target_column, labels = typed.pop(goal)
    _check_target(sheet, target_column, labels, note)
    columns, all_cells = zip(*typed.values(), strict=True)
    return Table(columns, all_cells, labels, goal, target_column, tuple(left_out))


def _is_closing_id(sheet: Sheet, name: str) -> bool:
    """Whether the last column is a counter called Id, which nobody wants predicted."""
    texts = WrittenColumn(sheet, sheet.names.index(name)).texts
    return all(text.strip().isdigit() for text in texts[:50]) and names_rows(name, texts, False)


def _date_order_in(sheet: Sheet) -> str:
    """The order that the dates in the first rows prove. A file has one order for all columns."""
    texts = {text for row in sheet.rows[:60] for text in row[:100] if "/" in text or "-" in text}
    return date_order(filter(None, map(read_date, map(clean, texts))))


def _check_target(sheet: Sheet, column: Column, labels: Cells, note: Note) -> None:
    name, different = quoted(column.name), len(column.categories)
    word = "value to predict" if column.numeric else "class"
    unlabelled = labels.count(None)
    if unlabelled == len(labels):
        raise InputError(f"{sheet.source}: the class column {name} has no values.")
    if different == 1 and len(labels) > 1:
        note(f"The class, {name}, never varies. Is it the right column?")
    elif different > 50 and 4 * different > len(labels):
        note(f"The class, {name}, has {different:,} values. Is it the right column?")
    if unlabelled:
        others = f", nor have {unlabelled - 1:,} more" if unlabelled > 1 else ""
        place = sheet.place(labels.index(None))
        note(f"{place} has no {word}{others}. Such rows are not learnt from.")
