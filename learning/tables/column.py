"""A column, which remembers how it was read, so that new cells are read in the same way."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from learning.tables.categories import Categories
from learning.tables.cells import Value, show
from learning.tables.dates import Dates, show_date
from learning.tables.numbers import Numbers

Kind: TypeAlias = Literal["number", "category", "date"]


@dataclass(frozen=True)
class Column:
    """A numeric column gets threshold questions; any other holds categories.

    Two columns are equal if they have the same name and kind, however they were spelt.
    """

    name: str
    numeric: bool = False
    date: bool = False  # its numbers are days since 1970
    unit: str = field(default="", compare=False)  # such as kg, % or £
    decimal: str = field(default="", compare=False)  # "." or ",", if its cells showed one
    order: str = field(default="", compare=False)  # "dmy" or "mdy", if its dates had one
    timed: bool = field(default=False, compare=False)  # its dates have a time of day
    categories: tuple[Value, ...] = field(default=(), compare=False, repr=False)
    # In its file it was this number, from 0, of so many: for new rows that have no header.
    position: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    # A tree saved as version 1 has no units, and only the categories that it asks about.
    recorded: bool = field(default=True, compare=False, repr=False)

    @property
    def kind(self) -> Kind:
        return "date" if self.date else "number" if self.numeric else "category"

    @cached_property
    def reader(self) -> Categories | Numbers | Dates:
        if self.date:
            return Dates(self.name, self.order, self.timed)
        if self.numeric:
            return Numbers(self.name, self.unit if self.recorded else None, self.decimal)
        return Categories(self.categories)

    def read(self, cell: Any) -> Value:
        """What a new cell means here. It may be text or a Python value.

        One that does not fit raises an `InputError`, but a new category is only unknown.
        """
        return self.reader.read(cell)

    def knows(self, value: Value) -> bool:
        """False for a category that the training table did not have."""
        if value is None or not self.recorded or not isinstance(self.reader, Categories):
            return True
        return not self.categories or value in self.reader.values

    def show(self, value: Value) -> str:
        """A cell or a threshold as people write it."""
        if self.date and isinstance(value, int | float):
            return show_date(value, self.timed)
        return show(value)

    def write(self, value: Value) -> str:
        """The text that reads back as this cell, with its unit."""
        if value is None:
            return ""
        if self.unit:
            return f"{show(value)}{'' if self.unit == '%' else ' '}{self.unit}"
        return self.show(value)
