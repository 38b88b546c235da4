"""Where the lab's rows come from, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from game.rules.trees.packing import Own
from learning.errors import InputError
from learning.tables.builtin import BUILTINS, making
from learning.tables.notes import Advice
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.tables.task import TASKS, Task
from learning.work import Work, part

DATE_ORDERS = ("dmy", "mdy")


@dataclass(frozen=True)
class Source:
    """A built-in table or the user's own, and what to make of its columns.

    Which columns only name the rows is decided once, while the table is `new`. They then join
    `ignore`, so that no edit, link or later release changes which columns a table has.
    """

    builtin: str = "restaurant"  # empty if there is an `own` table
    size: int | None = None
    seed: int = 0
    own: Own[Sheet] | None = None
    target: str | None = None
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    task: Task | None = None  # None: whichever the target's values suggest
    dates: str | None = None  # one of `DATE_ORDERS`, if the cells leave that open
    left_out: tuple[str, ...] = ()  # the columns that were ignored without being asked
    new: bool = False

    @staticmethod
    def of(sheet: Sheet, new: bool = False) -> "Source":
        return Source("", own=Own(sheet.source, sheet), new=new)

    @property
    def name(self) -> str:
        return self.own.name if self.own else self.builtin

    @property
    def adjusted(self) -> bool:
        return bool(self.target is not None or self.ignore or self.categorical or self.task)

    @property
    def generated(self) -> bool:
        """Its rows follow from a size and a seed."""
        return bool(self.builtin) and BUILTINS[self.builtin].size is not None

    @property
    def named(self) -> set[str]:
        """The columns that its choices speak of."""
        return {*self.ignore, *self.categorical, *filter(None, [self.target])}

    @property
    def choices(self) -> dict[str, Any]:
        """What is stored beside a table's cells."""
        return {
            "target": self.target,
            "ignore": list(self.ignore),
            "categorical": list(self.categorical),
            "task": self.task,
            "dates": self.dates,
            "left_out": list(self.left_out),
            "new": self.new,
        }

    def choosing(self, choices: Mapping[str, Any]) -> "Source":
        """This table under stored choices. Those that fit none of its columns are dropped."""
        names = self.own.content.names if self.own else ()

        def one(key: str, allowed: tuple[str, ...], default: str | None = None) -> Any:
            chosen = choices.get(key, default)
            return chosen if chosen in allowed else None

        def columns(key: str) -> tuple[str, ...]:
            chosen = choices.get(key)
            return tuple(n for n in chosen if n in names) if isinstance(chosen, list) else ()

        return replace(
            self,
            target=one("target", names),
            ignore=columns("ignore"),
            categorical=columns("categorical"),
            task=one("task", TASKS, "classify"),  # as the first release did with every table
            dates=one("dates", DATE_ORDERS),
            left_out=columns("left_out"),
            new=bool(choices.get("new")),
        )

    def edited(self, sheet: Sheet) -> "Source":
        """The same choice of columns, over other cells. A built-in table becomes the user's own."""
        name = self.name if self.own else f"my {self.name}"
        own = Own(name, replace(sheet, source=name), id=self.own.id if self.own else "")
        return replace(self, builtin="", size=None, seed=0, own=own)


@dataclass(frozen=True, eq=False)
class Data:
    """A source's rows. A table that is still being typed may have only a sheet, and a `problem`."""

    source: Source
    table: Table | None
    sheet: Sheet | None  # a built-in table needs none until it is changed
    notes: tuple[str, ...] = ()
    problem: str = ""  # an `Advice`, if one of the user's choices would settle it

    def __len__(self) -> int:
        return len(self.sheet or self.table or ())

    @property
    def regression(self) -> bool:
        return bool(self.table and self.table.regression)

    @cached_property
    def has_either_task(self) -> bool:
        """Whether the target is written as numbers, which could be classes or amounts."""
        from learning.tables.description import has_class_codes

        return bool(self.table and (self.regression or has_class_codes(self.table)))

    @property
    def names(self) -> tuple[str, ...]:
        """Every column, those that are switched off too."""
        if self.sheet is not None:
            return self.sheet.names
        assert self.table
        return (*self.table.names, self.table.target)

    @property
    def target(self) -> str:
        if self.table:
            return self.table.target
        used = [name for name in self.names if name not in self.source.ignore]
        return self.source.target or (used or self.names)[-1]

    def text(self, row: int, column: int) -> str:
        """A cell as it was written."""
        if self.sheet is not None:
            return self.sheet.rows[row][column]
        assert self.table
        if column == len(self.table.columns):
            return self.table.target_column.write(self.table.labels[row])
        return self.table.columns[column].write(self.table.cells[column][row])

    def texts(self, row: int) -> list[str]:
        return [self.text(row, column) for column in range(len(self.names))]

    def as_sheet(self) -> Sheet:
        if self.sheet is not None:
            return self.sheet
        assert self.table
        return Sheet.from_table(self.table, self.source.name)


def loading(source: Source) -> Work[Data]:
    """The source's table, typed exactly as the command line types it."""
    task = source.task
    if source.own:
        sheet = source.own.content
    else:
        table = yield from part(making(source.builtin, source.size, source.seed), 0, 0.9)
        if not source.adjusted:
            note = BUILTINS[source.builtin].note
            return Data(source, table, None, (note,) if note else ())
        sheet = Sheet.from_table(table, source.name)
        task = task or (table.task if source.target is None else None)

    from learning.tables.convert import converting  # the first view does without it

    notes = list(sheet.notes)
    try:
        table = yield from converting(
            sheet,
            target=source.target,
            ignore=source.ignore,
            categorical=source.categorical,
            keep=() if source.new else sheet.names,
            task=task,
            dates=source.dates,
            note=notes.append,
        )
    except InputError as error:
        return Data(source, None, sheet, problem=error.args[0])
    if source.new:
        ignore = (*source.ignore, *table.left_out)
        source = replace(source, ignore=ignore, left_out=table.left_out, new=False)
    notes = [text for text in notes if not (isinstance(text, Advice) and text.choice == "keep")]
    return Data(source, table, sheet, tuple(notes))
