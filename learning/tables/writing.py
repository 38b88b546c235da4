"""A sheet as CSV that is safe to open in a spreadsheet, and that reads back the same."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import chain

from learning.tables.cells import FORMULA_SIGNS
from learning.tables.numbers import read_number
from learning.tables.sheet import Sheet
from learning.tables.table import Table

_OTHER_SEPARATORS = re.compile(r"[,;\t|]")


def to_csv(table: Table | Sheet) -> str:
    """The CSV text. Encode it as "utf-8-sig", or Excel garbles accents."""
    return "".join(csv_lines(table if isinstance(table, Sheet) else Sheet.from_table(table)))


def csv_lines(sheet: Sheet) -> Iterator[str]:
    """The header and each row, with its line ending. Decimal commas go with semicolons."""
    return safe_lines(chain([sheet.names], sheet.rows), ";" if sheet.decimal == "," else ",")


def safe_lines(rows: Iterable[Sequence[str]], separator: str = ",") -> Iterator[str]:
    """Any rows of text as lines of CSV in which no spreadsheet will find a formula."""
    text = StringIO()
    plain = csv.writer(text, delimiter=separator)
    # Elsewhere a spreadsheet may split at another separator, and so find a formula inside a cell.
    guarded = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer = guarded if _OTHER_SEPARATORS.search("".join(row)) else plain
        writer.writerow(map(as_text, row))
        yield text.getvalue()
        text.seek(0)
        text.truncate()


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run: an apostrophe marks would-be formulas as text."""
    start = cell.lstrip()
    if start.startswith(FORMULA_SIGNS) and len(start) > 1:
        number = read_number(start)
        if number is None or number.unit:
            return "'" + start
    return cell
