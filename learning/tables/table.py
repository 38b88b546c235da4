"""A table of examples: named columns of numbers or categories, and a class for each row.

A missing cell is `None`. A *row* is a plain sequence of cells in the order of the columns, with
the class last. Rows and columns are numbered from 0; messages for users count from 1.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import Any, TypeAlias

from learning.errors import InputError
from learning.work import Work, finish

Value: TypeAlias = str | int | float | bool | None
Row: TypeAlias = Sequence[Value]

_CELLS_A_SLICE = 100_000


@dataclass(frozen=True)
class Column:
    """A numeric column gets threshold questions; any other holds categories."""

    name: str
    numeric: bool = False


@dataclass(frozen=True, repr=False)
class Table:
    """Examples, kept column by column. Build one with `Table.from_rows`."""

    columns: tuple[Column, ...]  # what a tree may ask about: the class is not among them
    cells: tuple[tuple[Value, ...], ...]  # cells[column][row]
    labels: tuple[Value, ...]  # each row's class; a row without one is not learnt from
    target: str = "class"  # the name of the class column

    @staticmethod
    def from_rows(
        rows: Iterable[Row],
        names: Sequence[str] | None = None,
        *,
        target: str | None = None,
        ignore: Collection[str] = (),
        categorical: Collection[str] = (),
    ) -> "Table":
        """A table from plain rows. `names` names every column, the class too.

        The class is the last column unless `target` names another. A column is numeric when its
        cells are numbers or missing, unless `categorical` names it. A column of booleans is not.
        """
        return finish(
            tabulating(rows, names, target=target, ignore=ignore, categorical=categorical)
        )

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names)} → {self.target}>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the columns, without the class."""
        return tuple(column.name for column in self.columns)

    @cached_property
    def rows(self) -> tuple[tuple[Value, ...], ...]:
        """Every row, with its class last."""
        return tuple(zip(*self.cells, self.labels, strict=True))

    @cached_property
    def classes(self) -> tuple[Value, ...]:
        """The classes, in the order in which they first appear."""
        return _distinct(self.labels)

    def row(self, number: int) -> tuple[Value, ...]:
        """One row, with its class last."""
        return (*[cells[number] for cells in self.cells], self.labels[number])

    def index(self, name: str) -> int:
        """The number of the column with this name."""
        return _find(name, self.names)

    def values(self, column: int) -> tuple[Value, ...]:
        """A column's values, in the order in which they first appear."""
        return _distinct(self.cells[column])

    def take(self, numbers: Iterable[int]) -> "Table":
        """A table of these rows only, in this order."""
        return finish(self.taking(numbers))

    def taking(self, numbers: Iterable[int]) -> Work["Table"]:
        """`take`, as work that can be paused."""
        chosen, taken = list(numbers), []
        for cells in (*self.cells, self.labels):
            taken.append(tuple([cells[n] for n in chosen]))
            yield len(taken) / (len(self.cells) + 1)
        return replace(self, cells=tuple(taken[:-1]), labels=taken[-1])

    def select(self, names: Iterable[str]) -> "Table":
        """A table of these columns only, in this order, and the class."""
        chosen = [self.index(name) for name in names]
        columns = tuple(self.columns[n] for n in chosen)
        return replace(self, columns=columns, cells=tuple(self.cells[n] for n in chosen))


def tabulating(
    rows: Iterable[Row],
    names: Sequence[str] | None = None,
    *,
    target: str | None = None,
    ignore: Collection[str] = (),
    categorical: Collection[str] = (),
) -> Work[Table]:
    """`Table.from_rows`, as work that can be paused."""
    rows = list(rows)
    if not rows:
        raise InputError("The table has no rows.")
    if names is None:
        names = [*(f"column {n}" for n in range(1, len(rows[0]))), "class"]
    _check_shape(rows, names)
    for name in (*ignore, *categorical):
        _find(name, names)
    goal = len(names) - 1 if target is None else _find(target, names)
    if names[goal] in ignore:
        raise InputError(f'"{names[goal]}" is the class column, so it cannot be ignored.')

    flat: list[Value] = []
    step = _CELLS_A_SLICE // len(names) + 1
    for start in range(0, len(rows), step):
        deque(map(flat.extend, rows[start : start + step]), maxlen=0)  # a loop, but quicker
        yield start / len(rows) / 2

    columns, cells = [], []
    for number, name in enumerate(names):
        if name not in ignore:
            column, numeric = _typed(tuple(flat[number :: len(names)]), name)
            if number == goal:
                labels = column
            else:
                columns.append(Column(name, numeric and name not in categorical))
                cells.append(column)
            yield 0.5 + number / len(names) / 2
    return Table(tuple(columns), tuple(cells), labels, names[goal])


def show(value: Value) -> str:
    """A cell as people write it: 51 for 51.0, and ? for a missing one."""
    if value is None:
        return "?"
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def is_number(value: object) -> bool:
    """Whether a cell is a number. True and False are categories."""
    return _is_number_type(type(value))


def _is_number_type(kind: type) -> bool:
    return hasattr(kind, "__float__") and not issubclass(kind, str) and kind.__name__ != "bool"


def _typed(cells: tuple[Any, ...], name: str) -> tuple[tuple[Value, ...], bool]:
    """A column's cells, with NaN as missing, and whether they are all numbers."""
    try:  # the quickest ways to learn that every cell is text, or that every cell is a number
        if isinstance(cells[0], str):
            "".join(cells)
            return cells, False
        if type(cells[0]) in (int, float) and not isnan(sum(cells)):
            return cells, True
    except (TypeError, OverflowError):
        pass
    kinds = set(map(type, cells)) - {type(None)}
    if any(kind.__hash__ is None for kind in kinds):
        raise InputError(f'Column "{name}" has a cell that is neither text nor a number.')
    first = next((cell for cell in cells if cell is not None), None)
    numeric = is_number(first) and all(map(_is_number_type, kinds - {bool}))
    if kinds <= {int, bool, str}:
        return cells, numeric
    return tuple([cell if cell == cell else None for cell in cells]), numeric


def _check_shape(rows: Sequence[Row], names: Sequence[str]) -> None:
    if not names:
        raise InputError("The table has no columns.")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(f'{times} columns are named "{name}".')
    if set(map(len, rows)) != {len(names)}:
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != len(names))
        raise InputError(f"Row {number} has {len(row)} cells, but there are {len(names)} columns.")


def _find(name: str, names: Sequence[str]) -> int:
    if name not in names:
        listed = ", ".join(names[:20]) + (", …" if len(names) > 20 else "")
        raise InputError(f'There is no column "{name}". The columns are: {listed}.')
    return names.index(name)


def _distinct(cells: Iterable[Value]) -> tuple[Value, ...]:
    return tuple([value for value in dict.fromkeys(cells) if value is not None])
