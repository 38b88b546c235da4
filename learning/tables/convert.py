"""From a `Sheet` of text to a typed `Table`: on its own, or to match another table or a tree."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from learning.errors import InputError
from learning.tables.cells import clean, fold
from learning.tables.columns import Meanings, Note, WrittenColumn, plain_column
from learning.tables.header import check_names
from learning.tables.limits import MAX_COLUMNS
from learning.tables.sheet import Sheet, quoted
from learning.tables.table import Column, Table, Value, show
from learning.work import Work, part

_DATE = re.compile(r" *([0-9]{4}([-/.][0-9]{1,2}){2}|([0-9]{1,2}[-/.]){2}[0-9]{4})\b")


def unheard(note: str) -> None:
    """What becomes of notes if nobody listens."""


def converting(
    sheet: Sheet,
    *,
    target: str | None = None,
    ignore: Collection[str] = (),
    categorical: Collection[str] = (),
    note: Note = unheard,
) -> Work[Table]:
    """The table in a sheet, row for row. Categories and classes are text.

    The class is `target`, or else the last column that is not ignored. `note` is told of each
    decision that the user may want to change.
    """
    check_names(sheet.names, sheet.source)
    ignored = {find_column(name, sheet.names, sheet.source) for name in ignore}
    marked = {find_column(name, sheet.names, sheet.source) for name in categorical}
    marked |= {n for n, name in enumerate(sheet.names) if name in sheet.categorical}
    kept = [n for n in range(len(sheet.names)) if n not in ignored]
    if len(kept) < 2:
        raise InputError(f"{sheet.source} needs two columns: one to ask about, and the class.")
    if not sheet.rows:
        raise InputError(f"{sheet.source} has a header but no rows.")
    goal = kept[-1] if target is None else find_column(target, sheet.names, sheet.source)
    if goal in ignored:
        raise InputError(f"{quoted(sheet.names[goal])} is the class, so it cannot be ignored.")

    typed: dict[int, tuple[Column, tuple[Value, ...]]] = {}
    for done, n in enumerate(kept):
        work = _typing(sheet, n, n == goal, n in marked, note)
        typed[n] = yield from part(work, done / len(kept), (done + 1) / len(kept))
    target_column, labels = typed.pop(goal)
    yield 1.0
    if labels[0] is not None and labels.count(labels[0]) == len(labels) > 1:
        note(f"The class, {quoted(target_column.name)}, never varies. Is it the right column?")
    yield 1.0
    if unlabelled := labels.count(None):
        if unlabelled == len(labels):
            name = quoted(target_column.name)
            raise InputError(f"{sheet.source}: the class column {name} has no values.")
        others = f", nor have {unlabelled - 1:,} more" if unlabelled > 1 else ""
        place = sheet.place(labels.index(None))
        note(f"{place} has no class{others}. Such rows are not learnt from.")
    yield 1.0
    columns, cells = zip(*typed.values(), strict=True)
    return Table(columns, cells, labels, target_column.name)


def _typing(
    sheet: Sheet, number: int, is_class: bool, marked: bool, note: Note
) -> Work[tuple[Column, tuple[Value, ...]]]:
    if not (is_class or marked) and (cells := (yield from plain_column(sheet, number))):
        return Column(sheet.names[number], numeric=True), cells
    column = WrittenColumn(sheet, number)
    yield from column.gathering()
    meanings = None if is_class or marked else (yield from column.numbers(note))
    numeric = meanings is not None
    if meanings is None:
        meanings = yield from column.categories(note)
        different = len(meanings)
        if not any(meanings.values()):
            note(f"Column {column.name} has no values.")
        elif is_class and different > 50 and 4 * different > len(sheet):
            note(f"The class, {column.name}, has {different:,} values. Is it the right column?")
        elif not is_class and all(_DATE.match(text) for text in islice(filter(None, meanings), 20)):
            note(f"Column {column.name} holds dates. They count as categories, in no order.")
        elif not is_class and different == len(sheet) >= 8:
            note(f"Column {column.name} differs in every row. If it only labels them, ignore it.")
    return Column(sheet.names[number], numeric), (yield from column.translating(meanings))


def matching(sheet: Sheet, like: Table, note: Note = unheard) -> Work[Table]:
    """A sheet of test rows, with the columns, types and spellings of the training table."""
    known = [() if c.numeric else like.values(n) for n, c in enumerate(like.columns)]
    find_column(like.target, sheet.names, sheet.source)
    table = yield from fitting(sheet, like.columns, known, like.target, like.classes, (), note)
    names, columns = (*like.names, like.target), (*table.cells, table.labels)
    for name, cells, values in zip(names, columns, (*known, like.classes), strict=True):
        if values and (new := set(cells).difference(values, [None])):
            rows = [n for n, cell in enumerate(cells) if cell in new]
            note(
                f"{sheet.place(rows[0])}: no training row has {quoted(show(cells[rows[0]]))} in "
                f"column {quoted(name)}. Rows with new values: {len(rows):,} of {len(cells):,}."
            )
        yield 1.0
    return table


def fitting(
    sheet: Sheet,
    columns: Sequence[Column],
    known: Sequence[Iterable[Value]],
    target: str,
    classes: Iterable[Value],
    optional: Collection[int] = (),
    note: Note = unheard,
) -> Work[Table]:
    """A sheet's rows with these columns, found by name. `known` has each column's categories.

    The class and the `optional` columns may be absent, and their cells are then missing.
    """
    check_names(sheet.names, sheet.source)
    wanted = [*zip(columns, known, strict=True), (Column(target), classes)]
    taken = {column.name for column, _ in wanted}
    # A column that is exactly one of those wanted cannot also stand in for another.
    spare = [name if name not in taken else "" for name in sheet.names]
    cells = []
    for n, (column, values) in enumerate(wanted):
        names = sheet.names if column.name in sheet.names else spare
        number = _match(column.name, names)
        if number is not None:
            work = _typing_as(WrittenColumn(sheet, number), column.numeric, values, note)
            cells.append((yield from part(work, n / len(wanted), (n + 1) / len(wanted))))
            if n < len(columns) and n not in optional and cells[-1].count(None) == len(sheet):
                note(f"Column {quoted(column.name)} has no values.")
        elif n in optional or n == len(columns):
            cells.append((None,) * len(sheet))
        else:
            raise _no_such_column(column.name, sheet.names, sheet.source)
    return Table(tuple(columns), tuple(cells[:-1]), cells[-1], target)


def _typing_as(
    column: WrittenColumn, numeric: bool, known: Iterable[Value], note: Note
) -> Work[tuple[Value, ...]]:
    if numeric and (cells := (yield from plain_column(column.sheet, column.number))):
        return cells
    yield from column.gathering()
    meanings: Meanings
    if numeric:
        meanings = (yield from column.numbers(note, required=True)) or {}
    else:
        meanings = yield from column.categories(note, known)
    return (yield from column.translating(meanings))


def find_column(name: str, names: Sequence[str], source: str) -> int:
    """The number of a column. "Wait estimate" finds "wait_estimate", if nothing fits better."""
    number = _match(name, names)
    if number is None:
        raise _no_such_column(name, names, source)
    return number


def _match(name: str, names: Sequence[str]) -> int | None:
    if name in names:
        return names.index(name)
    for key in (_folded, _squeezed):
        keys = list(map(key, names))
        if key(name) and keys.count(key(name)) == 1:
            return keys.index(key(name))
    return None


@lru_cache(2 * MAX_COLUMNS)
def _folded(name: str) -> str:
    return fold(clean(name))


@lru_cache(2 * MAX_COLUMNS)
def _squeezed(name: str) -> str:
    return _folded(name).translate(str.maketrans("", "", " _-."))


def _no_such_column(name: str, names: Sequence[str], source: str) -> InputError:
    listed = ", ".join(quoted(other)[1:-1] for other in names[:20])
    more = ", …" if len(names) > 20 else "."
    return InputError(f"{source} has no column {quoted(name)}. Its columns are: {listed}{more}")
