"""Excel workbooks, read by openpyxl."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time
from io import BytesIO
from itertools import islice
from typing import Any

from learning.errors import InputError
from learning.tables.cells import fold
from learning.tables.header import Record, collecting
from learning.tables.limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_shape
from learning.tables.sheet import Sheet, quoted
from learning.tables.worksheets import opening
from learning.work import Work

_LAST_ROW = 1_048_576  # Excel's own limit
_MAX_PART_BYTES = 40_000_000  # for the parts that are read whole, such as the list of all texts
_MAX_WORKSHEETS = 20


def unpacking(data: bytes, source: str, worksheet: str | None = None) -> Work[Sheet]:
    """The named worksheet, or the first that holds a table. Formulas give their saved values."""
    yield 0.0
    with _reported(source):
        _check_archive(data, source)
        book = yield from opening(data)
    pages = [page for page in book if page.sheet_state == "visible"]
    titles = ", ".join(quoted(page.title) for page in pages[:_MAX_WORKSHEETS])
    if worksheet is not None:
        pages = [page for page in book if fold(page.title) == fold(worksheet)]
        if not pages:
            raise InputError(f"{source} has no worksheet {quoted(worksheet)}. It has: {titles}.")
    sizes = []
    for page in pages[:_MAX_WORKSHEETS]:
        yield 0.0
        filled = []
        for _, cells in islice(_records(page, source), 30):
            filled.append(sum(map(bool, cells)))
            yield 0.0
        sizes.append(sum(count for count in filled if count > 1))
    if not sizes:
        raise InputError(f"{source} is empty.")
    chosen = next(n for n, size in enumerate(sizes) if 3 * size >= max(sizes))
    sheet = yield from collecting(
        _records(pages[chosen], source),
        source,
        lambda _: pages[chosen].share_read(),
        workbook=True,
    )
    if chosen or sum(map(bool, sizes)) > 1:
        note = f"The worksheet {quoted(pages[chosen].title)} is the one read, out of {titles}."
        sheet = replace(sheet, notes=(note, *sheet.notes))
    return replace(sheet, decimal=".")  # which is how `_text` writes numbers


def _check_archive(data: bytes, source: str) -> None:
    """A few kilobytes can unpack to gigabytes, so look before unpacking."""
    from zipfile import ZipFile

    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.startswith("xl/") for part in parts):
            raise InputError(f"{source} is not an Excel workbook. Save it as .xlsx or CSV.")
        parts = [part for part in parts if "/media/" not in part.filename]
        whole = sum(part.file_size for part in parts if "/worksheets/" not in part.filename)
        unpacked = sum(part.file_size for part in archive.infolist())
        # Real tables pack to a tenth or a twentieth of their size.
        too_dense = unpacked > 10_000_000 + 100 * len(data)
        if whole > _MAX_PART_BYTES or unpacked > MAX_UNPACKED_BYTES or too_dense:
            raise InputError(
                f"{source} unpacks to {unpacked // 10**6} MB, which is past the limit. "
                "Save the table as CSV."
            )
        for part in parts:
            with archive.open(part) as file:
                if b"<!DOCTYPE" in file.read(4096).replace(b"\0", b""):  # entities multiply too
                    raise InputError(f"{source} defines XML entities, which no workbook needs.")


def _records(page: Any, source: str) -> Iterator[Record]:
    """A worksheet's rows as text, each ending with its last value."""
    cells_seen = 0
    rows = page.iter_rows(values_only=True)
    for number in range(1, _LAST_ROW + 2):
        try:
            values = next(rows, None)
        except Exception as error:
            raise InputError(f"{source} is damaged at row {number}.") from error
        if values is None:
            return
        cells_seen += len(values)
        if cells_seen > MAX_CELLS:
            raise InputError(f"{source} has more than the limit of {MAX_CELLS:,} cells.")
        cells = [] if values.count(None) == len(values) else list(map(_text, values))
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells
    check_shape(_LAST_ROW, 0, source)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that Excel shows, and writes to CSV
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


@contextmanager
def _reported(source: str) -> Iterator[None]:
    """On a damaged file, the zip and XML readers raise errors of a dozen kinds."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{source} is damaged: it cannot be opened as a workbook.") from error
