"""A sheet as CSV that is safe to open in a spreadsheet, and that reads back the same."""

import csv
import re
from io import StringIO
from itertools import chain

from learning.tables.cells import FORMULA_SIGNS, read_number
from learning.tables.sheet import CELLS_A_SLICE, Sheet
from learning.tables.table import Table
from learning.work import Work, finish

_OTHER_SEPARATORS = re.compile(r"[,;\t|]")


def to_csv(table: Table | Sheet) -> str:
    """The CSV text. Encode it as "utf-8-sig", or Excel garbles accents."""
    return finish(writing_csv(table if isinstance(table, Sheet) else Sheet.from_table(table)))


def writing_csv(sheet: Sheet) -> Work[str]:
    """`to_csv`, as work that can be paused."""
    return "".join((yield from writing_pieces(sheet)))


def writing_pieces(sheet: Sheet) -> Work[list[str]]:
    """The same in small pieces. Decimal commas go with semicolons."""
    text, pieces = StringIO(), []
    separator = ";" if sheet.decimal == "," else ","
    plain = csv.writer(text, delimiter=separator)
    # Elsewhere a spreadsheet may split at another separator, and so find a formula inside a cell.
    guarded = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    step = CELLS_A_SLICE // len(sheet.names) + 1
    for number, row in enumerate(chain([sheet.names], sheet.rows)):
        writer = guarded if _OTHER_SEPARATORS.search("".join(row)) else plain
        writer.writerow(map(as_text, row))
        if number % step == step - 1:
            pieces.append(text.getvalue())
            text.seek(0)
            text.truncate()
            yield number / (len(sheet) + 1)
    return [*pieces, text.getvalue()]


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run: an apostrophe marks would-be formulas as text."""
    start = cell.lstrip()
    if start.startswith(FORMULA_SIGNS) and len(start) > 1:
        number = read_number(start)
        if number is None or number.unit:
            return "'" + start
    return cell
