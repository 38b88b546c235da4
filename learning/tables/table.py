"""A table of examples: named columns of numbers, dates or categories, and a target for each row.

A missing cell is `None`. A *row* is a plain sequence of cells in the order of the columns, with
the target last. Rows and columns are numbered from 0; messages for users count from 1.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from math import inf, isnan
from typing import Any, TypeAlias

from learning.errors import InputError
from learning.tables.cells import Value as Value
from learning.tables.cells import is_missing, quoted
from learning.tables.cells import show as show
from learning.tables.column import Column as Column
from learning.tables.dates import Dates
from learning.tables.notes import listed
from learning.tables.task import Task, are_class_codes, check_task

Row: TypeAlias = Sequence[Value]
Cells: TypeAlias = tuple[Value, ...]  # of one column

_CLASS = Column("class")


@dataclass(frozen=True, repr=False)
class Table:
    """Examples, kept column by column. Build one with `Table.from_rows`."""

    columns: tuple[Column, ...]  # what a tree may ask about: the target is not among them
    cells: tuple[Cells, ...]  # cells[column][row]
    labels: Cells  # each row's class, or number; a row without one is not learnt from
    target: str = "class"  # the name of the column to predict
    target_column: Column = _CLASS  # how that was read; if it is numeric, trees regress
    left_out: tuple[str, ...] = field(default=(), compare=False)  # row names, and hidden columns

    def __post_init__(self) -> None:
        if self.target_column.name != self.target:
            object.__setattr__(self, "target_column", replace(self.target_column, name=self.target))

    @staticmethod
    def from_rows(
        rows: Iterable[Row],
        names: Sequence[str] | None = None,
        *,
        target: str | None = None,
        ignore: Collection[str] = (),
        categorical: Collection[str] = (),
        task: Task | None = None,
    ) -> "Table":
        """A table from plain rows. `names` names every column, the target too.

        The target is the last column unless `target` names another. A column is numeric when its
        cells are numbers or missing, unless `categorical` names it. A column of booleans is not.
        A numeric target is a number to predict unless it holds class codes, or `task` says so.
        """
        rows = list(rows)
        if not rows:
            raise InputError("The table has no rows.")
        if names is None:
            names = [*(f"column {n}" for n in range(1, len(rows[0]))), "class"]
        return Table.from_columns(
            columns_of(rows, len(names)),
            names,
            target=target,
            ignore=ignore,
            categorical=categorical,
            task=task,
        )

    @staticmethod
    def from_columns(
        columns: Sequence[Sequence[Any]],
        names: Sequence[str],
        *,
        target: str | None = None,
        ignore: Collection[str] = (),
        categorical: Collection[str] = (),
        task: Task | None = None,
    ) -> "Table":
        """The same, from one list of cells for each column."""
        check_task(task)
        if not names:
            raise InputError("The table has no columns.")
        name, times = Counter(names).most_common(1)[0]
        if times > 1:
            raise InputError(f'{times} columns are named "{name}".')
        for name in (*ignore, *categorical):
            _find(name, names)
        target = names[-1] if target is None else names[_find(target, names)]
        if target in ignore:
            raise InputError(f'"{target}" is the class column, so it cannot be ignored.')

        typed = {}
        for number, (name, cells) in enumerate(zip(names, columns, strict=True)):
            if name not in ignore:
                column = Column(name, position=(number, len(names)))
                typed[name] = _typed(column, tuple(cells), name in categorical)
        goal, labels = _as_target(*typed.pop(target), task)
        asked = typed.values()
        return Table(tuple(c for c, _ in asked), tuple(c for _, c in asked), labels, target, goal)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names)} → {self.target}>"

    @property
    def regression(self) -> bool:
        """Whether the target is a number to predict, rather than a class."""
        return self.target_column.numeric

    @property
    def task(self) -> Task:
        return "regress" if self.regression else "classify"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the columns, without the target."""
        return tuple(column.name for column in self.columns)

    @cached_property
    def rows(self) -> tuple[tuple[Value, ...], ...]:
        """Every row, with its target last."""
        return tuple(zip(*self.cells, self.labels, strict=True))

    @cached_property
    def classes(self) -> tuple[Value, ...]:
        """The target's values, in the order in which they first appear."""
        return distinct(self.labels)

    def row(self, number: int) -> tuple[Value, ...]:
        """One row, with its target last."""
        return (*[cells[number] for cells in self.cells], self.labels[number])

    def index(self, name: str) -> int:
        """The number of the column with this name."""
        return _find(name, self.names)

    def values(self, column: int) -> tuple[Value, ...]:
        """A column's values, in the order in which they first appear."""
        return distinct(self.cells[column])

    def take(self, numbers: Iterable[int]) -> "Table":
        """A table of these rows only, in this order."""
        chosen = list(numbers)
        *cells, labels = [tuple([c[n] for n in chosen]) for c in (*self.cells, self.labels)]
        return replace(self, cells=tuple(cells), labels=labels)

    def select(self, names: Iterable[str]) -> "Table":
        """A table of these columns only, in this order, and the target."""
        chosen = [self.index(name) for name in names]
        columns = tuple(self.columns[n] for n in chosen)
        return replace(self, columns=columns, cells=tuple(self.cells[n] for n in chosen))


def columns_of(rows: Sequence[Sequence[Any]], width: int) -> list[list[Any]]:
    """The cells of some rows, column by column."""
    if set(map(len, rows)) - {width}:
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != width)
        raise InputError(f"Row {number} has {len(row)} cells, but there are {width} columns.")
    flat: list[Any] = []
    deque(map(flat.extend, rows), maxlen=0)  # a loop, but quicker
    return [flat[number::width] for number in range(width)]


def distinct(cells: Iterable[Value]) -> tuple[Value, ...]:
    """The values that are not missing, in the order in which they first appear."""
    return tuple([value for value in dict.fromkeys(cells) if value is not None])


def is_number(value: object) -> bool:
    """Whether a cell is a number. True and False are categories."""
    return _is_number_type(type(value))


def _typed(column: Column, cells: tuple[Any, ...], categorical: bool) -> tuple[Column, Cells]:
    """A column of Python values, with its kind, and with None for each way to be missing."""
    with suppress(TypeError, OverflowError):  # the usual columns: all text, or all plain numbers
        if type(cells[0]) is str and set(map(type, seen := set(cells))) == {str}:
            in_order = sorted(seen, key=cells.index) if len(seen) <= 8 else dict.fromkeys(cells)
            return replace(column, categories=tuple(in_order)), cells
        if type(cells[0]) in (int, float) and not categorical and not isnan(sum(cells)):
            return replace(column, numeric=True), cells
    kinds = set(map(type, cells)) - {type(None)}
    if any(kind.__hash__ is None for kind in kinds):
        raise InputError(f'Column "{column.name}" has a cell that is neither text nor a number.')
    if not kinds <= {int, bool, str}:
        cells = tuple([None if is_missing(cell) else cell for cell in cells])
        kinds = set(map(type, cells)) - {type(None)}
    first = next((cell for cell in cells if cell is not None), None)
    if kinds and all(issubclass(kind, date) for kind in kinds):
        days = {cell: Dates(column.name, timed=True).read(cell) for cell in set(cells)}
        timed = any(day % 1 for day in days.values() if day)
        dated = replace(column, numeric=True, date=True, timed=timed)
        if not categorical:
            return dated, tuple(map(days.__getitem__, cells))
        cells = tuple([dated.write(days[cell]) or None for cell in cells])
    elif is_number(first) and not categorical and all(map(_is_number_type, kinds - {bool})):
        return replace(column, numeric=True), cells
    return replace(column, categories=distinct(cells)), cells


def _is_number_type(kind: type) -> bool:
    return hasattr(kind, "__float__") and not issubclass(kind, str) and kind.__name__ != "bool"


def _as_target(column: Column, labels: Cells, task: Task | None) -> tuple[Column, Cells]:
    """The column to predict: numbers, or else classes."""
    name = quoted(column.name)
    if column.kind == "number" and (task == "regress" if task else not are_class_codes(labels)):
        if inf in labels or -inf in labels:
            raise InputError(f"Column {name} has an infinite number, which no tree can predict.")
        return column, labels
    if task == "regress":
        raise InputError(f"Column {name} does not hold numbers, so a tree can only classify it.")
    if column.date:
        labels = tuple([column.write(label) or None for label in labels])
    return Column(column.name, categories=distinct(labels), position=column.position), labels


def _find(name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise InputError(f'There is no column "{name}". The columns are: {listed(names)}.')
    return names.index(name)
