"""Tables from Python's own data: DataFrames, arrays, and lists of rows or of dictionaries.

pandas and NumPy are known only by what their objects can do, so neither is ever imported.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from os import PathLike
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.tables.cells import Value, quoted
from learning.tables.names import check_names, find_column, numbered
from learning.tables.new_rows import Model, fits_layout, locate
from learning.tables.row_names import names_rows
from learning.tables.table import Cells, Column, Table, columns_of
from learning.tables.task import Task

_ACCEPTED = "Give a DataFrame, a 2-D array, a list of rows or of dicts, or a dict of columns."


class _Columns(NamedTuple):
    names: list[str] | None  # None if they are known only by position
    cells: list[list[Any]]
    categorical: frozenset[str] = frozenset()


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
    given = data if isinstance(data, _Columns) else _columns(data)
    cells, declared = list(given.cells), set(given.categorical)
    if not (cells and cells[0]):
        raise InputError("The table has no rows." if cells else "The table has no columns.")
    unnamed = [*numbered(len(cells) - 1), "class"] if labels is None else numbered(len(cells))
    headings = [*map(str, names)] if names is not None else list(given.names or unnamed)
    if labels is not None:
        cells.append(_target_cells(labels, len(cells[0])))
        if len(headings) < len(cells):
            name = str(target or getattr(labels, "name", None) or "class")
            headings.append(name + "_" * (name in headings))
        target = headings[-1]
        declared.update([target] if _is_categorical(labels) and task != "regress" else [])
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
    given = _columns_of_table(data) if isinstance(data, Table) else _columns(data)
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
        raise InputError(f"This is {_kind_of(row)}, not one row: a list, a dict or a Series.")
    row = row._asdict() if hasattr(row, "_asdict") else row
    named = hasattr(row, "keys") and _names(row.keys()) is not None
    cells = list(row.values()) if isinstance(row, Mapping) else _plain(row)
    found = _locate(model, _names(row.keys()) if named else None, [cells], "The row")
    wanted = zip((*model.columns, model.target_column), found, strict=True)
    return tuple(None if n is None else column.read(_scalar(cells[n])) for column, n in wanted)


def is_one_row(data: Any) -> bool:
    """Whether this is a list, dict, Series or array of cells, rather than of rows."""
    if hasattr(data, "ndim"):
        return bool(data.ndim == 1 and not getattr(data.dtype, "names", None))
    if isinstance(data, Mapping):
        return not any(map(_is_sequence, data.values()))
    return isinstance(data, list | tuple) and bool(data) and not any(map(_is_sequence, data[:1]))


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
        found = f"column {quoted(column.name)} has a cell {_kind_of(cells[len(done)])}"
        raise InputError(f"Row {len(done) + 1}: {found}, not text or a number.") from None
    return tuple(done)


def _columns(data: Any) -> _Columns:
    if isinstance(data, str | bytes | PathLike):
        raise InputError(f"This is text, not a table. For a file, use read_table. {_ACCEPTED}")
    if hasattr(data, "toarray"):
        raise InputError("A sparse matrix is not supported. Make it dense with toarray().")
    if hasattr(data, "columns") and hasattr(data, "dtypes"):  # pandas, or polars
        series = [s for _, s in data.items()] if hasattr(data, "items") else list(data)
        declared = (str(s.name) for s in series if _is_categorical(s))
        names = _names(data.columns)
        if names is None:
            declared = (f"column {n}" for n, s in enumerate(series, 1) if _is_categorical(s))
        return _Columns(names, list(map(_plain, series)), frozenset(declared))
    if fields := getattr(getattr(data, "dtype", None), "names", None):  # a structured array
        return _Columns(list(fields), [_plain(data[name]) for name in fields])
    if hasattr(data, "__array__") and not hasattr(data, "ndim"):
        data = data.__array__()
    if hasattr(data, "ndim"):
        if data.ndim != 2:
            raise InputError(f"This has {data.ndim} dimension(s), but a table has 2. {_ACCEPTED}")
        return _Columns(None, [_plain(column) for column in data.__array__().T])
    if isinstance(data, Mapping):
        if not all(map(_is_sequence, data.values())) or len(set(map(len, data.values()))) > 1:
            raise InputError(f"A dict must hold columns of one length. {_ACCEPTED}")
        return _Columns([str(name) for name in data], list(map(_plain, data.values())))
    if not isinstance(data, Iterable) or isinstance(data, set | frozenset):
        raise InputError(f"This is {_kind_of(data)}, not a table. {_ACCEPTED}")
    return _columns_of_rows(list(data))


def _columns_of_rows(rows: list[Any]) -> _Columns:
    if not rows:
        return _Columns(None, [[]])
    named = hasattr(rows[0], "keys")
    if len(set(map(type, rows))) > 1 or not isinstance(rows[0], list | tuple | dict):
        for number, row in enumerate(rows, 1):
            if not _is_sequence(row) or hasattr(row, "keys") != named:
                raise InputError(f"Row {number} is {_kind_of(row)}, not a row. {_ACCEPTED}")
    if named:
        rows = [row if isinstance(row, dict) else dict(row) for row in rows]
        keys = list({key: None for row in rows for key in row})
        return _Columns([*map(str, keys)], [_plain([row.get(k) for row in rows]) for k in keys])
    fields = getattr(rows[0], "_fields", None)  # named tuples
    return _Columns(fields and list(fields), list(map(_plain, columns_of(rows, len(rows[0])))))


def _columns_of_table(table: Table, with_target: bool = True) -> _Columns:
    pairs = list(zip(table.columns, table.cells, strict=True))
    pairs += [(table.target_column, table.labels)] * with_target
    cells = [
        [c if c is None else datetime.fromisoformat(column.show(c)) for c in cells]
        if column.date
        else list(cells)
        for column, cells in pairs
    ]
    declared = frozenset(column.name for column in table.columns if not column.numeric)
    return _Columns([column.name for column, _ in pairs], cells, declared)


def _target_cells(labels: Any, rows: int) -> list[Any]:
    if getattr(labels, "ndim", 1) == 2 and labels.shape[1] == 1:
        [cells] = _columns(labels).cells
    elif isinstance(labels, Iterable) and not isinstance(labels, str | bytes | Mapping | set):
        cells = _plain(labels) if getattr(labels, "ndim", 1) == 1 else [[]]
    else:
        cells = _plain(labels.__array__()) if hasattr(labels, "__array__") else [[]]
    if any(map(_is_sequence, cells[:1])):
        raise InputError("The target must be one list, with one value for each row.")
    if len(cells) != rows:
        raise InputError(f"There are {rows:,} rows, but {len(cells):,} values to predict.")
    return cells


def _names(labels: Iterable[Any]) -> list[str] | None:
    """A frame's column names, or None if they are only pandas' 0, 1, 2…"""
    labels = list(labels)
    counts = not any(isinstance(n, str) for n in labels) and labels == list(range(len(labels)))
    return None if counts else [str(label) for label in labels]


def _plain(column: Any) -> list[Any]:
    """A column's cells as Python's own values."""
    if type(column).__module__.startswith("numpy") and column.dtype.kind == "M":
        column = column.astype("datetime64[s]")  # finer ones would turn into whole numbers
    convert = getattr(column, "to_list", None) or getattr(column, "tolist", None)
    cells = list(convert() if convert else column)
    kinds = set(map(type, cells))
    if complex in kinds:
        raise InputError("Complex data not supported: such numbers have no order.")
    foreign = any(kind.__module__.startswith(("numpy", "decimal", "fractions")) for kind in kinds)
    return list(map(_scalar, cells)) if foreign else cells


def _scalar(cell: Any) -> Any:
    if type(cell).__module__.startswith("numpy") and not cell.ndim:
        return (cell.astype("datetime64[s]") if cell.dtype.kind == "M" else cell).item()
    return float(cell) if type(cell).__name__ in ("Decimal", "Fraction") else cell


def _is_categorical(series: Any) -> bool:
    return str(getattr(series, "dtype", "")).lower().startswith(("categor", "enum"))


def _is_sequence(value: Any) -> bool:
    sized = hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0
    return sized and not isinstance(value, str | bytes | set | frozenset)


def _kind_of(value: Any) -> str:
    return "None" if value is None else f"of type {type(value).__name__}"
