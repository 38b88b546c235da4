"""Changes to the lab's table. Each gives a new source, so undoing is keeping the old one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from game.rules.trees.source import Data, Source
from learning.errors import InputError
from learning.tables.limits import MAX_COLUMNS
from learning.tables.names import check_names
from learning.tables.sheet import Sheet

Edit: TypeAlias = Callable[[Source, Sheet], Source]
Role: TypeAlias = Literal["ask", "class", "off"]


def writing_row(row: int, cells: Sequence[str]) -> Edit:
    """Replace a row. One past the last is added."""

    def edit(source: Source, sheet: Sheet) -> Source:
        return source.edited(sheet.without_row(row).with_row(row, cells))

    return edit


def deleting_row(row: int) -> Edit:
    return lambda source, sheet: source.edited(sheet.without_row(row))


@dataclass
class ColumnPlan:
    """What one column is to become."""

    origin: int | None  # its number in the sheet; None for a new one
    name: str
    role: Role
    codes: bool = False  # its numbers stand for categories
    numeric: bool = False  # it has numbers, so `codes` matters


class ColumnForm:
    """Changes to the columns, gathered until they are applied together."""

    def __init__(self, data: Data) -> None:
        self._data, source, target = data, data.source, data.target
        typed = {c.name: c.numeric for c in data.table.columns} if data.table else {}
        self.columns = [
            ColumnPlan(
                number,
                name,
                "class" if name == target else "off" if name in source.ignore else "ask",
                name in source.categorical,
                name in source.categorical or typed.get(name, data.table is None),
            )
            for number, name in enumerate(data.names)
        ]
        self._before = [replace(column) for column in self.columns]

    @property
    def changed(self) -> bool:
        return self.columns != self._before

    @property
    def renamed(self) -> dict[str, str]:
        """The new name of each column that was there before."""
        names = self._data.names
        return {names[c.origin]: c.name.strip() for c in self.columns if c.origin is not None}

    @property
    def deleted(self) -> list[str]:
        return [name for name in self._data.names if name not in self.renamed]

    def set_role(self, column: ColumnPlan, role: Role) -> None:
        if column.role == "class" and role != "class":
            raise InputError("First choose another column to predict.")
        for other in self.columns:
            if role == "class" and other.role == "class":
                other.role = "ask"
        column.role = role

    def add(self) -> None:
        """A new column, before the last."""
        if len(self.columns) >= MAX_COLUMNS:
            raise InputError(f"A table can have at most {MAX_COLUMNS:,} columns.")
        taken = {column.name for column in self.columns}
        names = (f"column {n}" for n in range(len(taken), 2 * len(self.columns) + 2))
        name = next(name for name in names if name not in taken)
        self.columns.insert(len(self.columns) - 1, ColumnPlan(None, name, "ask"))

    def delete(self, column: ColumnPlan) -> None:
        self.set_role(column, "off")
        self.columns.remove(column)

    def check(self) -> None:
        check_names([column.name.strip() for column in self.columns], self._data.source.name)

    def applied(self) -> Source:
        source, names = self._data.source, tuple(c.name.strip() for c in self.columns)
        origins = [column.origin for column in self.columns]
        if names != self._data.names or origins != list(range(len(names))):
            sheet = self._data.as_sheet()
            rows = [tuple(["" if n is None else row[n] for n in origins]) for row in sheet.rows]
            declared = frozenset(
                name
                for name, n in zip(names, origins, strict=True)
                if n is not None and sheet.names[n] in sheet.categorical
            )
            headed = sheet.headed or not set(names) <= set(sheet.names)
            sheet = replace(sheet, names=names, rows=tuple(rows), categorical=declared)
            source = source.edited(replace(sheet, headed=headed))
        planned = list(zip(names, self.columns, strict=True))
        target = next(name for name, column in planned if column.role == "class")
        same_target = self.renamed.get(self._data.target) == target
        return replace(
            source,
            task=source.task if same_target else None,
            left_out=tuple(self.renamed[n] for n in source.left_out if n in self.renamed),
            target=None if target == names[-1] else target,
            ignore=tuple(name for name, column in planned if column.role == "off"),
            categorical=tuple(name for name, column in planned if column.codes and name != target),
        )
