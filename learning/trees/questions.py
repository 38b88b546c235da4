"""What a node asks about a row, and which branch each answer takes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, TypeAlias

from learning.errors import InputError
from learning.tables.table import Column, Row, Table, Value, is_number, show

Kind: TypeAlias = Literal["threshold", "equals", "multiway"]

YES, NO = 0, 1  # the branches of a yes-or-no question


@dataclass(frozen=True, init=False)
class Question:
    """A question about one column. `Question(2, 51)` is a threshold; `Question(0, "red")` is not.

    | kind      | asks            | a missing cell       | a category never seen   |
    |-----------|-----------------|----------------------|-------------------------|
    | threshold | mass ≥ 48?      | takes `missing`      |                         |
    | equals    | colour is red?  | is the value `None`  | answers no              |
    | multiway  | colour?         | is the value `None`  | stops at this node      |
    """

    column: int
    value: Value  # the threshold, or the category asked for
    name: str  # the column's name
    kind: Kind
    values: tuple[Value, ...]  # multiway: the value of each branch
    missing: int  # threshold: the branch that a missing cell takes
    source: Column | None = field(default=None, compare=False, repr=False)  # words its values

    def __init__(
        self,
        column: int,
        value: Value = None,
        name: str | None = None,
        kind: Kind | None = None,
        values: tuple[Value, ...] = (),
        missing: int = NO,
        source: Column | None = None,
    ) -> None:
        fields = self.__dict__  # the quick way into a frozen dataclass; big trees make many
        fields["column"], fields["value"] = column, value
        fields["name"] = f"column {column + 1}" if name is None else name
        fields["kind"] = kind or (
            "multiway" if values else "threshold" if is_number(value) else "equals"
        )
        fields["values"], fields["missing"], fields["source"] = values, missing, source

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """The question in words: "mass ≥ 48?", "colour is red?" or "Patrons?"."""
        if self.kind == "multiway":
            return f"{self.name}?"
        return f"{self.name} {'≥' if self.kind == 'threshold' else 'is'} {self.shown}?"

    @property
    def shown(self) -> str:
        """The threshold or the category, as its column writes it: a date as a date."""
        return self._word(self.value)

    def _word(self, value: Value) -> str:
        if value is None:
            return "missing"
        return self.source.show(value) if self.source else show(value)

    @property
    def labels(self) -> tuple[str, ...]:
        """What each branch is called: yes and no, or the column's values."""
        return tuple(map(self.label, range(len(self.values) if self.kind == "multiway" else 2)))

    def label(self, branch: int) -> str:
        return self._word(self.values[branch]) if self.kind == "multiway" else ("yes", "no")[branch]

    def condition(self, branch: int) -> str:
        """What is true of the rows on a branch: "mass < 48" or "Patrons = Full"."""
        if self.kind == "threshold":
            return f"{self.name} {'≥' if branch == YES else '<'} {self.shown}"
        if self.kind == "equals":
            return f"{self.name} {'=' if branch == YES else '≠'} {self.shown}"
        return f"{self.name} = {self.label(branch)}"

    def answer(self, cell: Any) -> int | None:
        """The branch that a cell takes, or None if a multiway question has no branch for it."""
        if cell != cell:  # NaN
            cell = None
        if self.kind == "equals":
            return YES if cell == self.value else NO
        if self.kind == "multiway":
            if "_branches" not in self.__dict__:
                self.__dict__["_branches"] = dict(zip(self.values, count()))
            branch: int | None = self.__dict__["_branches"].get(cell)
            return branch
        if cell is None:
            return self.missing
        try:
            return YES if cell >= self.value else NO
        except TypeError:
            raise InputError(f'Column "{self.name}" needs a number, not "{cell}".') from None

    def partition(self, cells: Sequence[Any], rows: Sequence[int]) -> list[list[int]]:
        """The rows on each branch, given a table's cells for this column."""
        value = self.value
        yes: list[int] = []
        no: list[int] = []
        if self.kind == "equals":
            for n in rows:
                (yes if cells[n] == value else no).append(n)
            return [yes, no]
        if self.kind == "threshold":
            try:
                for n in rows:
                    (yes if cells[n] >= value else no).append(n)
                return [yes, no]
            except TypeError:
                pass  # some cell is missing, or is no number
        parts = self._answering(cells, rows)
        return [parts[branch] for branch in range(len(self.values) or 2)]

    def taken(self, cells: Sequence[Any], rows: Sequence[int]) -> Iterable[tuple[int, list[int]]]:
        """Branches with their rows. Empty ones may be left out, since an ID has very many."""
        if self.kind == "multiway":
            return self._answering(cells, rows).items()
        return enumerate(self.partition(cells, rows))

    def _answering(self, cells: Sequence[Any], rows: Sequence[int]) -> dict[int, list[int]]:
        parts = defaultdict(list)
        for n in rows:
            if (branch := self.answer(cells[n])) is not None:
                parts[branch].append(n)
        return parts

    def branch(self, row: Row) -> int | None:
        """The branch that a row takes. The row may end with its class, or not."""
        if self.column >= len(row):
            raise InputError(f'The row has {len(row)} cells, and so none for "{self.name}".')
        return self.answer(row[self.column])

    def match(self, row: Row) -> bool:
        """Whether the row answers yes."""
        return self.branch(row) == YES


def equality(table: Table, column: int, value: Value) -> Question:
    """Whether a column has a value."""
    source = table.columns[column]
    return Question(column, value, source.name, "equals", (), NO, source)


def multiway(table: Table, column: int, values: Iterable[Value]) -> Question:
    """Which of these values a column has."""
    source = table.columns[column]
    return Question(column, None, source.name, "multiway", tuple(values), NO, source)


def threshold(
    table: Table, column: int, low: Any, high: Any, missing: int | None, below: int, above: int
) -> Question:
    """The cut between two neighbouring numbers, which leaves so many rows below and above it.

    `missing` is the side of the node's missing cells. If it has none, later ones follow most rows.
    """
    if missing is None:
        missing = YES if above > below else NO
    source = table.columns[column]
    return Question(column, midpoint(low, high), source.name, "threshold", (), missing, source)


def midpoint(low: float, high: float) -> float:
    """The threshold between two neighbouring numbers: above `low`, and at most `high`."""
    try:
        middle = float(low) / 2 + float(high) / 2
    except OverflowError:  # a whole number too large for a float
        return high
    if middle % 0.25:
        short = float(f"{middle:.15g}")  # 0.15, not 0.15000000000000002
        if low < short < high:
            return short
    return middle if low < middle <= high else high
