"""Tables, and new rows for a tree, from Python's own data. `containers` unpacks it."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from learning.errors import InputError
from learning.tables.cells import Value, is_gap, is_missing, quoted
from learning.tables.containers import (
    Columns,
    columns_in,
    is_categorical,
    kind_of,
    names_in,
    plain_cell,
    plain_cells,
    target_cells,
)
from learning.tables.containers import is_one_row as is_one_row
from learning.tables.names import check_names, find_column, numbered
from learning.tables.new_rows import Model, fits_layout, locate
from learning.tables.numbers import Numbers, read_number
from learning.tables.row_names import names_rows
from learning.tables.table import Cells, Column, Table, is_number
from learning.tables.task import Task

_ISO_DATE = r"\d{4}-\d\d-\d\d"
_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,14})(\.\d{1,20})?"


def as_table(
    data: Any,
    labels: Any = None,
    *,
    names: Sequence[str] | None = None,
    target: str | None = None,
    ignore: Collection[str] = (),
    categorical: Collection[str] = (),
    keep: Collection[str] | bool = (),
    task: Task | None = None,
) -> Table:
    """The table in some data. The target is the last column, unless it is named or is `labels`.

    As in a file, a named column that only names its rows is left out, unless it is in `keep`.
    `keep=True` keeps them all.
    """
    if isinstance(data, Table):
        if labels is None and not (names or target or ignore or categorical or task):
            return data
        data = _columns_of_table(data, with_target=labels is None)
    given = data if isinstance(data, Columns) else columns_in(data)
    cells, declared = list(given.cells), set(given.categorical)
    if not (cells and cells[0]):
        raise InputError("The table has no rows." if cells else "The table has no columns.")
    if given.names is None and _starts_with_names(cells):
        raise InputError("Row 1 holds words over numbers, so it is a header. Give it as the names.")
    unnamed = [*numbered(len(cells) - 1), "class"] if labels is None else numbered(len(cells))
    headings = [*map(str, names)] if names is not None else list(given.names or unnamed)
    if labels is not None:
        cells.append(target_cells(labels, len(cells[0])))
        if len(headings) < len(cells):
            name = str(target or getattr(labels, "name", None) or "class")
            headings.append(name + "_" * (name in headings))
        target = headings[-1]
        declared.update([target] if is_categorical(labels) and task != "regress" else [])
    if len(headings) != len(cells):
        raise InputError(f"There are {len(headings)} names, but {len(cells)} columns.")
    check_names(headings, "The table")

    def find(wanted: Collection[str]) -> list[str]:
        wanted = [wanted] if isinstance(wanted, str) else wanted
        return [headings[find_column(str(name), headings, "The table")] for name in wanted]

    ignored, marked = find(ignore), find(categorical)
    used = [name for name in headings if name not in ignored]
    [goal] = (used or headings)[-1:] if target is None else find([str(target)])
    left_out: list[str] = []
    if given.names and keep is not True:
        kept = {goal, *ignored, *marked, *find(keep or ())}
        for n, name in enumerate(headings):
            spare = name not in kept and len(used) - len(left_out) > 2
            if spare and names_rows(name, cells[n], first=n == 0):
                left_out.append(name)
    for n, name in enumerate(headings):
        if name != goal and name not in (*ignored, *marked, *declared):
            cells[n] = _retyped(name, cells[n])
    table = Table.from_columns(
        cells,
        headings,
        target=goal,
        ignore=[*ignored, *left_out],
        categorical=[*marked, *declared.intersection(headings)],
        task=task,
    )
    return replace(table, left_out=tuple(left_out))


def rows_like(model: Model, data: Any) -> Table:
    """New rows, read by a model's columns: by name if they have names, and else by position.

    A tree needs only the columns that it asks about. The target need not be there.
    """
    given = _columns_of_table(data) if isinstance(data, Table) else columns_in(data)
    wanted = (*model.columns, model.target_column)
    count = len(given.cells[0]) if given.cells else 0
    cells: list[Cells] = [(None,) * count] * len(wanted)
    if count:
        sample = list(zip(*[column[:50] for column in given.cells], strict=True))
        for n, number in enumerate(_locate(model, given.names, sample, "The data")):
            if number is not None:
                cells[n] = _read(wanted[n], given.cells[number])
    return Table(wanted[:-1], tuple(cells[:-1]), cells[-1], wanted[-1].name, wanted[-1])


def row_like(model: Model, row: Any) -> tuple[Value, ...]:
    """One new row, in the order of a model's columns, with its target or None last."""
    if not is_one_row(row):
        raise InputError(f"This is {kind_of(row)}, not one row: a list, a dict or a Series.")
    row = row._asdict() if hasattr(row, "_asdict") else row
    named = hasattr(row, "keys") and names_in(row.keys()) is not None
    cells = list(row.values()) if isinstance(row, Mapping) else plain_cells(row)
    found = _locate(model, names_in(row.keys()) if named else None, [cells], "The row")
    wanted = zip((*model.columns, model.target_column), found, strict=True)
    return tuple(None if n is None else column.read(plain_cell(cells[n])) for column, n in wanted)


def _starts_with_names(columns: list[list[Any]]) -> bool:
    """Whether the first row is all words, though a column is otherwise numbers."""
    if not all(isinstance(cells[0], str) and not is_gap(cells[0]) for cells in columns):
        return False
    return any(
        len(cells) > 2 and not read_number(cells[0]) and all(map(is_number, cells[1:]))
        for cells in columns
    )


def _retyped(name: str, cells: list[Any]) -> list[Any]:
    """Text that is plainly measurements or dates, as those.

    pandas leaves dates as text, and numbers too if it meets a "?" among them. Whole numbers that
    are text for no such cause are codes.
    """
    sample = [cell.strip() for cell in cells[:20] if isinstance(cell, str)]
    if not all(is_gap(text) or text.lstrip("-")[:1].isdigit() for text in sample):
        return cells
    if not any(issubclass(kind, str) for kind in set(map(type, cells))):
        return cells
    texts = {cell.strip() for cell in cells if isinstance(cell, str)}
    filled = [text for text in texts if not is_gap(text)]
    others = [cell for cell in cells if not (isinstance(cell, str) or is_missing(cell))]
    if filled and not others and all(re.match(_ISO_DATE, text) for text in filled):
        with suppress(ValueError):
            dates = {text: datetime.fromisoformat(text) for text in filled}
            return [dates.get(cell.strip()) if isinstance(cell, str) else None for cell in cells]
    plain = all(re.fullmatch(_PLAIN_NUMBER, text) for text in filled)
    has_cause = len(filled) < len(texts) or any("." in text for text in filled)
    if plain and has_cause and (filled or others) and all(map(is_number, others)):
        return list(map(Numbers(name, decimal=".").read, cells))
    return cells


def _locate(
    model: Model, names: list[str] | None, rows: Sequence[Sequence[Any]], source: str
) -> list[int | None]:
    """Unnamed cells are in the model's own order, as a table's rows are, if their number allows."""
    wanted = (*model.columns, model.target_column)
    if names is not None:
        check_names(names, source)
    elif len(wanted) - len(rows[0]) in (0, 1):
        own = [n if n < len(rows[0]) else None for n in range(len(wanted))]
        # With one column left out, such as an Id, the source's rows are as long without a target.
        width = (wanted[-1].position or (0, 0))[1]
        if not width - 1 == len(wanted) == len(rows[0]) or fits_layout(wanted, own, rows):
            return own
    return locate(wanted, getattr(model, "asked", range(len(model.columns))), names, rows, source)


def _read(column: Column, cells: list[Any]) -> Cells:
    if column.kind == "number" and set(map(type, cells)) <= {int, float}:
        return tuple([cell if cell == cell else None for cell in cells])
    read, done = column.reader.read, []
    try:
        for cell in cells:
            done.append(read(cell))
    except InputError as error:
        raise InputError(f"Row {len(done) + 1}: {error}") from None
    except (TypeError, ValueError):
        found = f"column {quoted(column.name)} has a cell {kind_of(cells[len(done)])}"
        raise InputError(f"Row {len(done) + 1}: {found}, not text or a number.") from None
    return tuple(done)


def _columns_of_table(table: Table, with_target: bool = True) -> Columns:
    pairs = list(zip(table.columns, table.cells, strict=True))
    pairs += [(table.target_column, table.labels)] * with_target
    cells = [
        [c if c is None else datetime.fromisoformat(column.show(c)) for c in cells]
        if column.date
        else list(cells)
        for column, cells in pairs
    ]
    declared = frozenset(column.name for column in table.columns if not column.numeric)
    return Columns([column.name for column, _ in pairs], cells, declared)
