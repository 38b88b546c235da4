"""Taking data as a caller has it: a DataFrame, an array, or lists of rows or of dicts.

A `Table`, or a plain row that is already in order, passes straight through. `tables.frames` reads
all the rest, and is loaded only then.
"""

from typing import TYPE_CHECKING, Any

from learning.errors import InputError
from learning.tables.table import Column, Row, Table

if TYPE_CHECKING:
    from learning.tables.new_rows import Model
    from learning.trees.forests import Forest
    from learning.trees.tree import Tree

_PLAIN = frozenset({str, int, float, bool, type(None)})


def table_of(data: Any) -> Table:
    """Examples to learn from, with the target last."""
    if isinstance(data, Table):
        return data
    from learning.tables.frames import as_table

    return as_table(data)


def table_for(model: "Model", data: Any) -> Table:
    """New rows, read as the model's columns were."""
    if isinstance(data, Table):
        return data
    from learning.tables.frames import rows_like

    return rows_like(model, data)


def row_for(model: "Tree | Forest", row: Any) -> Row:
    """One new row in the order of the model's columns, read as those were."""
    if isinstance(row, list | tuple) and _is_ready(model, row):
        return row
    if isinstance(row, list | tuple) and not row:
        raise InputError("The row has no cells.")
    from learning.tables.frames import row_like

    return row_like(model, row._asdict() if hasattr(row, "_asdict") else row)


def is_one_row(data: Any) -> bool:
    if isinstance(data, list | tuple) and (not data or type(data[0]) in _PLAIN):
        return True
    from learning.tables import frames

    return frames.is_one_row(data)


def is_read(column: Column, cell: Any) -> bool:
    """Whether reading a cell by its column would change nothing."""
    kind = type(cell)
    return kind in _PLAIN and (kind is not str if column.numeric else column.knows(cell))


def _is_ready(model: "Tree | Forest", row: Row) -> bool:
    count = len(model.columns)
    # If the file had one more column, such as an Id, then one more cell may be that, or the target.
    _, width = model.target_column.position or (0, 0)
    fits = len(row) == count or (len(row) == count + 1 and width != count + 2)
    fits = fits and not hasattr(row, "_fields")  # a named tuple goes by its names
    return fits and all(is_read(model.columns[n], row[n]) for n in model.asked)
