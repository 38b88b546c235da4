"""Excel workbooks, read by openpyxl. Each cell becomes the text that its owner saw."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time
from functools import lru_cache
from io import BytesIO
from itertools import islice
from typing import Any

from learning.errors import InputError
from learning.tables.cells import clean, fold, quoted, show
from learning.tables.limits import MAX_CELLS, check_shape
from learning.tables.margins import Record
from learning.tables.notes import Advice, listed
from learning.tables.numbers import UNITS, is_money, read_number, unit_key
from learning.tables.records import Request, collecting
from learning.tables.sheet import Sheet, decimal_mark
from learning.tables.table import is_number
from learning.tables.workbook_layout import Layout, check_archive, layout_of
from learning.work import Work

_LAST_ROW = 1_048_576  # Excel's own limit
_MAX_WORKSHEETS = 20


def reading_workbook(data: bytes, request: Request, worksheet: str | None = None) -> Work[Sheet]:
    """The named worksheet, or the first that holds a table. Formulas give their saved values."""
    from openpyxl import load_workbook  # here, so that the page fetches it only for a file

    source = request.source
    yield 0.0
    with _reported(source):
        check_archive(data, source)
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    titles = tuple(page.title for page in book.worksheets if page.sheet_state == "visible")
    notes: list[str] = []
    page: Any
    if worksheet is None:
        sizes = [_size(book[title], source) for title in titles[:_MAX_WORKSHEETS]]
        if not sizes:
            raise InputError(f"{source} is empty.")
        chosen = next(n for n, size in enumerate(sizes) if 3 * size >= max(sizes))
        page = book[titles[chosen]]
        if chosen or sum(map(bool, sizes)) > 1:
            among = listed(map(quoted, titles))
            note = f"The worksheet {quoted(page.title)} is the one read, out of {among}."
            notes.append(Advice(note, "worksheet"))
    else:
        page = next((page for page in book.worksheets if fold(page.title) == fold(worksheet)), None)
        if page is None:
            among = listed(map(quoted, titles))
            raise InputError(f"{source} has no worksheet {quoted(worksheet)}. It has: {among}.")

    with _reported(source):
        layout = layout_of(data, page.title)
    if layout.uncalculated:
        notes.append(
            f"{source}, cell {layout.uncalculated}: a formula with no saved value counts as "
            "missing. To calculate it, open the workbook in a spreadsheet and save it."
        )
    decimal = _decimal_mark(page, source)
    sheet = yield from collecting(
        _unmerged(_records(page, source, decimal, notes), layout),
        request,
        lambda row: min(1.0, row / max(1, layout.rows)),
        workbook=True,
        hidden=layout.hidden,
    )
    all_notes = (*notes, *sheet.notes)
    return replace(sheet, decimal=decimal, notes=all_notes, worksheet=page.title, worksheets=titles)


def _size(page: Any, source: str) -> int:
    """How many cells a worksheet has in its first rows, not counting titles."""
    filled = [
        sum(cell.value is not None for cell in row) for _, row in islice(_rows(page, source), 30)
    ]
    return sum(count for count in filled if count > 1)


def _decimal_mark(page: Any, source: str) -> str:
    """The mark in numbers that were typed as text. True numbers are then written with it too."""
    numbers = {
        (row, cell.value): number
        for row, cells in islice(_rows(page, source), 60)
        for cell in cells
        if isinstance(cell.value, str) and (number := read_number(clean(cell.value)))
    }
    if proved := decimal_mark(numbers.values()):
        return proved
    for (row, text), number in numbers.items():
        if number.ambiguous and not any(other.proves for other in numbers.values()):
            raise InputError(
                f"{source}, row {row}: {quoted(text)} is stored as text, and could be "
                f"{show(number.with_point)} or {show(number.with_comma)}. Make it a number."
            )
    return "."


def _rows(page: Any, source: str) -> Iterator[tuple[int, Any]]:
    page.reset_dimensions()  # the stated size is often wrong
    rows, cells_seen = page.iter_rows(), 0
    for number in range(1, _LAST_ROW + 2):
        with _reported(source, f"row {number} cannot be read"):
            cells = next(rows, None)
        if cells is None:
            return
        cells_seen += len(cells)
        if cells_seen > MAX_CELLS:
            raise InputError(f"{source} has more than the limit of {MAX_CELLS:,} cells.")
        yield number, cells
    check_shape(_LAST_ROW, 0, source)


def _records(page: Any, source: str, decimal: str, notes: list[str]) -> Iterator[Record]:
    """A worksheet's rows as text, each ending with its last value.

    A column is in the currency of its first amount. Another is only a format, so it gets a note.
    """
    currencies: dict[int, str] = {}
    mixed = set()
    for number, cells in _rows(page, source):
        try:
            texts = [_text(cell, decimal) for cell in cells]
            amounts = [(c, _currency(c.number_format)) for c in cells if is_number(c.value)]
        except LookupError:
            raise InputError(f"{source} is damaged: row {number} has an unknown style.") from None
        for cell, own in amounts:
            if not own:
                continue
            if unit_key(own) == unit_key(usual := currencies.setdefault(cell.column, own)):
                texts[cell.column - 1] += f" {usual}"
            elif cell.column not in mixed:
                mixed.add(cell.column)
                notes.append(
                    f"{source}, cell {cell.coordinate} is in {own}, but its column starts in "
                    f"{usual}. Nothing is converted."
                )
        while texts and not texts[-1]:
            texts.pop()
        yield number, texts


def _unmerged(records: Iterator[Record], layout: Layout) -> Iterator[Record]:
    """The rows, with a merged cell's value in each cell that it covers.

    Titles and the upper tier of a header are merged sideways, and must not be spread.
    """
    covering: dict[tuple[int, int, int], str] = {}  # first column, last column and last row
    in_table = False
    for number, cells in records:
        starting = layout.merged.get(number, [])
        sideways = any(last > first for first, last, _ in starting)
        for first, last, last_row in starting:
            if first < len(cells) and (in_table or first == last):
                covering[first, last, last_row] = cells[first]
        in_table = in_table or (not sideways and sum(map(bool, cells)) > 1)
        covering = {area: text for area, text in covering.items() if area[2] >= number}
        for (first, last, _), text in covering.items():
            cells += [""] * (last + 1 - len(cells))
            cells[first : last + 1] = [text] * (last + 1 - first)
        yield number, cells


def _text(cell: Any, decimal: str) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return unescape(value).encode(errors="replace").decode() if "_x" in value else value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if not isinstance(value, int | float):
        return str(value)
    unit, digits = _shown_as(cell.number_format)
    value *= 100 if unit == "%" else 1
    # Fifteen digits are what Excel shows, and writes to CSV.
    text = f"{value:0{digits}}" if isinstance(value, int) else f"{value:.15g}"
    return text.replace(".", decimal) + unit


@lru_cache(200)
def _shown_as(number_format: str) -> tuple[str, int]:
    """The unit that a format adds, and the digits to which it pads a code such as 00501."""
    literal = re.search(r'" ?([^"]+)"', number_format)
    if literal and literal[1] in UNITS and not is_money(literal[1]):
        return f" {literal[1]}", 1
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return "%", 1
    return "", len(number_format) if re.fullmatch("0{1,20}", number_format) else 1


@lru_cache(200)
def _currency(number_format: str) -> str:
    """The currency that a format shows: [$€-407], "£" or a bare $."""
    named = re.search(r"\[\$([^]-]+)", number_format)
    shown = named[1] if named else re.sub(r"\[.*?]|[_*].|\\", "", number_format)
    words = re.split(r'[-\s"#0,.;()]+', shown)
    return next((word for word in words if word in UNITS and is_money(word)), "")


@contextmanager
def _reported(source: str, cause: str = "it cannot be opened as a workbook") -> Iterator[None]:
    """On a damaged file, the zip and XML readers raise errors of a dozen kinds.

    The library also warns of each feature that it drops, such as a data bar.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{source} is damaged: {cause}.") from error
