"""Reading new rows by the columns of a training table, or of a tree, which carries them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Protocol

from learning.errors import InputError
from learning.tables.categories import case_may_matter, category_name
from learning.tables.cells import MISSING, Value, clean, quoted, show
from learning.tables.dates import Dates
from learning.tables.kinds import check_date_order, date_order
from learning.tables.names import check_names, match_names, no_such_column, numbered
from learning.tables.notes import Advice, Note, counted, listed, unheard
from learning.tables.numbers import Numbers, unit_key
from learning.tables.sheet import Sheet, decimal_mark, decimal_mark_in
from learning.tables.table import Cells, Column, Table
from learning.tables.written import WrittenColumn
from learning.work import Work


class Model(Protocol):
    """What new rows are read for: a table, a tree or a forest."""

    @property
    def columns(self) -> tuple[Column, ...]: ...

    @property
    def target_column(self) -> Column: ...


def matching(
    sheet: Sheet, like: Model, note: Note = unheard, dates: str | None = None
) -> Work[Table]:
    """A sheet of test rows, read as the training table was. It needs every column."""
    wanted = (*like.columns, like.target_column)
    return fitting(sheet, wanted, range(len(wanted)), note, dates)


def fitting(
    sheet: Sheet, wanted: Sequence[Column], needed: Collection[int], note: Note, dates: str | None
) -> Work[Table]:
    """A sheet's rows with these columns, the target last. Those not `needed` may be absent.

    `dates` is the order of the sheet's dates, if the user has said it.
    """
    check_names(sheet.names, sheet.source)
    names = sheet.names if sheet.headed else None
    try:
        found = locate(wanted, needed, names, sheet.rows, sheet.source)
    except InputError as error:
        if any(n is not None for n in match_names([c.name for c in wanted], names or ())):
            raise
        raise InputError(Advice(str(error), "header")) from None
    cells: list[Cells] = []
    for n, (column, number) in enumerate(zip(wanted, found, strict=True)):
        yield n / len(wanted)
        cells.append((None,) * len(sheet))
        if number is None:
            continue
        written = WrittenColumn(sheet, number)
        if not sheet.headed:
            written.name = column.name
        matters = n in needed or n == len(wanted) - 1
        try:
            cells[n] = _read(
                written, replace(column, order=dates or column.order), note if matters else unheard
            )
        except InputError:
            if matters:
                raise
        if n in needed and n < len(wanted) - 1 and cells[n].count(None) == len(sheet):
            note(f"Column {quoted(column.name)} has no values.")
        if matters and (new := unseen(column, cells[n])):
            place = sheet.place(cells[n].index(next(iter(new))))
            values = listed((f"{quoted(show(v))} ({counted(new[v], 'row')})" for v in new), 8)
            note(
                f"{place}: in column {quoted(column.name)}, training never saw {values}. "
                f"Rows with new values: {new.total():,} of {len(sheet):,}."
            )
    return Table(tuple(wanted[:-1]), tuple(cells[:-1]), cells[-1], wanted[-1].name, wanted[-1])


def unseen(column: Column, cells: Cells) -> Counter[Value]:
    """The categories that training never saw, and how many rows hold each."""
    counts = Counter(() if column.numeric else cells)
    return Counter({value: rows for value, rows in counts.items() if not column.knows(value)})


def locate(
    wanted: Sequence[Column],
    needed: Collection[int],
    names: Sequence[str] | None,
    rows: Sequence[Sequence[Any]],
    source: str,
) -> list[int | None]:
    """Which of the new columns each wanted one is: by name, or else by position."""
    if names is not None or not wanted[0].recorded:
        given = numbered(len(rows[0])) if names is None else names
        found = match_names([column.name for column in wanted], given)
        absent = [n for n in needed if found[n] is None]
        if not absent and (names is not None or any(n is not None for n in found)):
            return found
        was_numbered = all(column.name.startswith("column ") for column in wanted[:-1])
        if names is not None and not (was_numbered and found[:-1].count(None) == len(found) - 1):
            lacking = absent[-1] if absent[-1] == len(wanted) - 1 else absent[0]
            raise no_such_column(wanted[lacking].name, names, source)

    layouts, width = _layouts(wanted, len(wanted) - 1 in needed), len(rows[0])
    fit = [found for size, found in layouts if size == width]
    if len(fit) > 1:
        fit = [found for found in fit if fits_layout(wanted, found, rows[:50])] or fit[:1]
    if len(fit) == 1:
        return fit[0]
    sizes = " or ".join(str(size) for size in sorted({size for size, _ in layouts}))
    cause = "which can be matched in two ways" if fit else f"but {sizes} are needed"
    message = f"{source} has {counted(width, 'column')} with no names to match, {cause}. "
    raise InputError(f"{message}Name them: {listed(c.name for c in wanted[:-1])}.")


def _layouts(wanted: Sequence[Column], with_target: bool) -> list[tuple[int, list[int | None]]]:
    """How unnamed columns may lie: as in the training file, less the target or the unused ones."""
    known = all(column.position for column in wanted)
    places = [c.position[0] if known and c.position else n for n, c in enumerate(wanted)]
    width = wanted[0].position[1] if known and wanted[0].position else len(wanted)
    layouts: list[tuple[int, list[int | None]]] = []
    for present in (list(range(width)), sorted(places)):
        options = [present] if with_target else [present, [n for n in present if n != places[-1]]]
        for option in options:
            numbers = {place: number for number, place in enumerate(option)}
            if (layout := (len(option), list(map(numbers.get, places)))) not in layouts:
                layouts.append(layout)
    return layouts


def fits_layout(
    wanted: Sequence[Column], found: list[int | None], rows: Sequence[Sequence[Any]]
) -> bool:
    """Whether each column, read in this layout, has numbers or some categories that it knows."""
    for column, number in zip(wanted, found, strict=True):
        if number is not None:
            reader = column if column.decimal else replace(column, decimal=".")
            try:
                values = {reader.read(row[number]) for row in rows} - {None}
            except InputError:
                return False
            if values and not any(map(column.knows, values)):
                return False
    return True


def _read(written: WrittenColumn, column: Column, note: Note) -> Cells:
    """Where the new file shows its own decimal mark or date order, that goes before the old."""
    if isinstance(column.reader, Numbers):
        return _read_numbers(written, column)
    if isinstance(column.reader, Dates):
        check_date_order(written)
        order = date_order(written.dates.values()) or column.order
        return written.read(Dates(written.name, order, column.timed))
    reader = replace(column, categories=(*column.categories, *_own_codes(written, column)))
    meanings = {text: reader.read(text) for text in written.counts}
    for text, value in meanings.items():
        if isinstance(value, str) and value != text and value != category_name(text):
            same = f"{quoted(value)} and {quoted(clean(text))} count as the same value"
            note(f"In column {quoted(written.name)}, {same}.")
            break
    return written.meaning(meanings)


def _read_numbers(written: WrittenColumn, column: Column) -> Cells:
    sheet = written.sheet
    stated = sheet.unit(written.name)
    if stated and column.unit and unit_key(stated) != unit_key(column.unit):
        raise InputError(
            f"{sheet.source}: column {quoted(written.name)} is in {stated}, "
            f"but in training it was in {column.unit}."
        )
    decimal = sheet.decimal or column.decimal
    if column.unit != "%" and (cells := written.plain_numbers(decimal)):
        return cells
    proved = decimal_mark(written.numbers.values())
    if not proved and column.decimal not in ("", decimal) and not decimal_mark_in(sheet.rows):
        for text, number in written.numbers.items():
            if number.ambiguous and decimal not in text:  # thousands here, a fraction in training
                readings = f"{show(number.with_point)} or {show(number.with_comma)}"
                raise InputError(
                    f"{written.cell(text)} in column {quoted(written.name)} could be {readings}. "
                    "Write one of those."
                )
    unit = column.unit if column.recorded else None
    reader = Numbers(written.name, unit, proved or decimal)
    shares = sheet.worksheet and {n.unit for n in written.numbers.values()} == {"%"}
    if shares and not (column.recorded and reader.accepts("%")):  # a workbook's 10% is truly 0.1
        cells = written.read(reader._replace(unit="%"))
        return tuple(float(f"{c / 100:.15g}") if isinstance(c, int | float) else c for c in cells)
    return written.read(reader)


def _own_codes(written: WrittenColumn, column: Column) -> list[str]:
    """New codes that must not be taken for old ones in another case, as the gene A for a.

    A whole column in another case is still the same codes. For a version-1 tree, which does not
    know all its categories, one cell is too little to show that.
    """
    names = set(map(category_name, written.counts)) - MISSING
    known = set(map(show, column.categories))
    if names.isdisjoint(known) and (column.recorded or len(names) > 1):
        return []
    return [
        name for name in names - known if case_may_matter([name]) and re.search("[A-Za-z]", name)
    ]
