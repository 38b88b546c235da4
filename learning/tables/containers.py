"""The columns in Python's own data: DataFrames, arrays, and lists of rows or of dictionaries.

pandas and NumPy are known only by what their objects can do, so neither is ever imported.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import timedelta
from os import PathLike
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.tables.table import columns_of

_ACCEPTED = "Give a DataFrame, a 2-D array, a list of rows or of dicts, or a dict of columns."


class Columns(NamedTuple):
    names: list[str] | None  # None if they are known only by position
    cells: list[list[Any]]
    categorical: frozenset[str] = frozenset()


def columns_in(data: Any) -> Columns:
    if isinstance(data, str | bytes | PathLike):
        raise InputError(f"This is text, not a table. For a file, use read_table. {_ACCEPTED}")
    if hasattr(data, "toarray"):
        raise InputError("A sparse matrix is not supported. Make it dense with toarray().")
    if hasattr(data, "columns") and hasattr(data, "dtypes"):  # pandas, or polars
        series = [s for _, s in data.items()] if hasattr(data, "items") else list(data)
        declared = (str(s.name) for s in series if is_categorical(s))
        names = names_in(data.columns)
        if names is None:
            declared = (f"column {n}" for n, s in enumerate(series, 1) if is_categorical(s))
        return Columns(names, list(map(plain_cells, series)), frozenset(declared))
    if fields := getattr(getattr(data, "dtype", None), "names", None):  # a structured array
        return Columns(list(fields), [plain_cells(data[name]) for name in fields])
    if hasattr(data, "__array__") and not hasattr(data, "ndim"):
        data = data.__array__()
    if hasattr(data, "ndim"):
        if not hasattr(data, "__array__"):
            raise InputError(f"This is {kind_of(data)}, not a table. {_ACCEPTED}")
        if data.ndim != 2:
            raise InputError(f"This has {data.ndim} dimension(s), but a table has 2. {_ACCEPTED}")
        array = data if hasattr(data, "mask") else data.__array__()
        return Columns(None, [plain_cells(column) for column in array.T])
    if isinstance(data, Mapping):
        if any(isinstance(column, Mapping) for column in data.values()):
            raise InputError(f"A dict of dicts could hold rows or columns. {_ACCEPTED}")
        if not all(map(_is_sequence, data.values())) or len(set(map(len, data.values()))) > 1:
            raise InputError(f"A dict must hold columns of one length. {_ACCEPTED}")
        return Columns([str(name) for name in data], list(map(plain_cells, data.values())))
    if not isinstance(data, Iterable) or isinstance(data, set | frozenset):
        raise InputError(f"This is {kind_of(data)}, not a table. {_ACCEPTED}")
    return _columns_of_rows(list(data))


def _columns_of_rows(rows: list[Any]) -> Columns:
    if not rows:
        return Columns(None, [[]])
    named = hasattr(rows[0], "keys")
    if len(set(map(type, rows))) > 1 or not isinstance(rows[0], list | tuple | dict):
        for number, row in enumerate(rows, 1):
            if not _is_sequence(row) or hasattr(row, "keys") != named:
                raise InputError(f"Row {number} is {kind_of(row)}, not a row. {_ACCEPTED}")
    if named:
        rows = [row if isinstance(row, dict) else dict(row) for row in rows]
        keys = list({key: None for row in rows for key in row})
        for last, _ in Counter(next(reversed(row)) for row in rows if row).most_common(1):
            keys.sort(key=lambda key: key == last)  # a key that few rows have is not the target
        return Columns([*map(str, keys)], [plain_cells([row.get(k) for row in rows]) for k in keys])
    fields = getattr(rows[0], "_fields", None)  # named tuples
    return Columns(fields and list(fields), list(map(plain_cells, columns_of(rows, len(rows[0])))))


def target_cells(labels: Any, rows: int) -> list[Any]:
    if getattr(labels, "ndim", 1) == 2 and labels.shape[1] == 1:
        [cells] = columns_in(labels).cells
    elif isinstance(labels, Iterable) and not isinstance(labels, str | bytes | Mapping | set):
        cells = plain_cells(labels) if getattr(labels, "ndim", 1) == 1 else [[]]
    else:
        cells = plain_cells(labels.__array__()) if hasattr(labels, "__array__") else [[]]
    if any(map(_is_sequence, cells[:1])):
        raise InputError("The target must be one list, with one value for each row.")
    if len(cells) != rows:
        raise InputError(f"There are {rows:,} rows, but {len(cells):,} values to predict.")
    return cells


def is_one_row(data: Any) -> bool:
    """Whether this is a list, dict, Series or array of cells, rather than of rows."""
    if hasattr(data, "ndim"):
        return bool(data.ndim == 1 and not getattr(data.dtype, "names", None))
    if isinstance(data, Mapping):
        return not any(map(_is_sequence, data.values()))
    return isinstance(data, list | tuple) and bool(data) and not any(map(_is_sequence, data[:1]))


def names_in(labels: Iterable[Any]) -> list[str] | None:
    """A frame's column names, or None if they are only pandas' 0, 1, 2…"""
    labels = list(labels)
    counts = not any(isinstance(n, str) for n in labels) and labels == list(range(len(labels)))
    return None if counts else [str(label) for label in labels]


def plain_cells(column: Any) -> list[Any]:
    """A column's cells as Python's own values."""
    column = _in_seconds(column)
    convert = getattr(column, "to_list", None) or getattr(column, "tolist", None)
    cells = list(convert() if convert else column)
    kinds = set(map(type, cells))
    if complex in kinds:
        raise InputError("Complex data not supported: such numbers have no order.")
    foreign = timedelta in kinds or any(
        kind.__module__.startswith(("numpy", "decimal", "fractions"))
        or kind.__name__ in ("Timedelta", "Period")
        for kind in kinds
    )
    return list(map(plain_cell, cells)) if foreign else cells


def plain_cell(cell: Any) -> Any:
    if type(cell).__module__.startswith("numpy") and not cell.ndim:
        cell = _in_seconds(cell).item()
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    if type(cell).__name__ == "Period":
        return cell.start_time
    return float(cell) if type(cell).__name__ in ("Decimal", "Fraction") else cell


def _in_seconds(value: Any) -> Any:
    """NumPy's dates and durations would turn into whole numbers if they were finer."""
    kind = value.dtype.kind if type(value).__module__.startswith("numpy") else ""
    return value.astype(f"{kind}8[s]") if kind in ("M", "m") else value


def is_categorical(series: Any) -> bool:
    return str(getattr(series, "dtype", "")).lower().startswith(("categor", "enum"))


def _is_sequence(value: Any) -> bool:
    sized = hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0
    return sized and not isinstance(value, str | bytes | set | frozenset)


def kind_of(value: Any) -> str:
    return "None" if value is None else f"of type {type(value).__name__}"
