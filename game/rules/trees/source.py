"""Where the lab's rows come from, and the table that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from game.rules.trees.packing import Own
from learning.errors import InputError
from learning.tables.builtin import BUILTINS, making
from learning.tables.sheet import Sheet, untyping
from learning.tables.table import Table, show
from learning.work import Work, part


@dataclass(frozen=True)
class Source:
    """A built-in table or the user's own, and what to make of its columns."""

    builtin: str = "restaurant"  # empty if there is an `own` table
    size: int | None = None
    seed: int = 0
    own: Own[Sheet] | None = None
    target: str | None = None
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()

    @staticmethod
    def of(sheet: Sheet) -> "Source":
        return Source("", own=Own(sheet.source, sheet))

    @property
    def name(self) -> str:
        return self.own.name if self.own else self.builtin

    @property
    def adjusted(self) -> bool:
        return bool(self.target is not None or self.ignore or self.categorical)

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
        }

    def choosing(self, choices: Mapping[str, Any]) -> "Source":
        """This table under stored choices. Those that fit none of its columns are dropped."""
        names = self.own.content.names if self.own else ()

        def listed(key: str) -> tuple[str, ...]:
            chosen = choices.get(key)
            return tuple(name for name in names if isinstance(chosen, list) and name in chosen)

        target = choices.get("target") if choices.get("target") in names else None
        return replace(
            self, target=target, ignore=listed("ignore"), categorical=listed("categorical")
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
    problem: str = ""

    def __len__(self) -> int:
        return len(self.sheet or self.table or ())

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
        cells = self.table.cells[column] if column < len(self.table.cells) else self.table.labels
        return "" if cells[row] is None else show(cells[row])

    def texts(self, row: int) -> list[str]:
        return [self.text(row, column) for column in range(len(self.names))]

    def sheeting(self) -> Work[Sheet]:
        if self.sheet is not None:
            return self.sheet
        assert self.table
        return (yield from untyping(self.table, self.source.name))


def loading(source: Source) -> Work[Data]:
    """The source's table, typed exactly as the command line types it."""
    if source.own:
        sheet = source.own.content
    else:
        table = yield from part(making(source.builtin, source.size, source.seed), 0, 0.9)
        if not source.adjusted:
            note = BUILTINS[source.builtin].note
            return Data(source, table, None, (note,) if note else ())
        sheet = yield from part(untyping(table, source.name), 0.9, 1)

    from learning.tables.convert import converting  # the first view does without it

    notes = list(sheet.notes)
    try:
        table = yield from converting(
            sheet,
            target=source.target,
            ignore=source.ignore,
            categorical=source.categorical,
            note=notes.append,
        )
    except InputError as error:
        return Data(source, None, sheet, problem=str(error))
    return Data(source, table, sheet, tuple(notes))


def loading_new(sheet: Sheet) -> Work[Data]:
    """A table that has just been brought."""
    return loading(Source.of(sheet))
