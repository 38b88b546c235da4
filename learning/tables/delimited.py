"""Tables in plain text: CSV, TSV, and what people paste from spreadsheets, PDFs and Markdown."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

from learning.errors import InputError
from learning.tables.header import Record, collecting
from learning.tables.limits import MAX_CELLS, MAX_LINE, MAX_ROWS, check_shape
from learning.tables.sheet import Sheet
from learning.work import Work

if TYPE_CHECKING:
    from _csv import Reader

# In order of preference. The last two stand for a run of spaces: at least two, or any.
_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_DECIMAL_WITH = {";": ",", ",": "."}

_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_FILLED_ROW = re.compile(r'(?:"[^"]*"?|[^\s,;|"])(?:[^"\r\n]++|"[^"]*"?)*+')
_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*[\r\n]*', re.IGNORECASE)
_SPACED_CELL = {
    "  ": re.compile(r"\S+(?: \S+)*"),
    # A PDF may spell the price £££ as "£ £ £".
    " ": re.compile(r'"[^"]*"(?!\S)|[$£€](?: [$£€])+(?!\S)|\S+'),
}
_SPACED_SIGNS = re.compile(r"(?<=[$£€]) (?=[$£€])")
_END = "\ue000\ue001"  # private-use characters


def splitting(text: str, source: str) -> Work[Sheet]:
    """The sheet in a text, whichever separator it uses."""
    return splitting_pieces([text.removeprefix("\ufeff")], source)


def splitting_pieces(pieces: Sequence[str], source: str) -> Work[Sheet]:
    """The same, for a text in pieces that end where lines do."""
    line_count = yield from counting_lines(pieces)
    lines = lines_of(pieces, source)
    first = next(lines, "")
    declared = _DECLARATION.fullmatch(first)
    separator = declared[1] if declared else _find_separator(pieces[0][:50_000], source)
    yield 0.0
    width = len(list(filter(None, first.strip().split(separator)))) * ('"' not in first)
    if line_count > MAX_ROWS or line_count * width > MAX_CELLS:
        yield from _checking_size(pieces, width, source)
    records = _records(chain(["" if declared else first], lines), separator, source)
    return (
        yield from collecting(
            records,
            source,
            lambda line: min(1.0, line / (line_count + 1)),
            decimal=_DECIMAL_WITH.get(separator, ""),
        )
    )


def _checking_size(pieces: Sequence[str], width: int, source: str) -> Work[None]:
    """Refuse a file that is too long, by counting its rows without splitting them into cells."""
    rows, in_quotes = -1, 0  # The header is not a row.
    for piece in pieces:
        piece = '"' * in_quotes + piece
        found, rows = _FILLED_ROW.finditer(piece), rows - in_quotes
        while some := len(list(islice(found, 10_000))):
            rows += some
            check_shape(rows, width, source)
            yield 0.0
        in_quotes = piece.count('"') % 2


def counting_lines(pieces: Sequence[str]) -> Work[int]:
    count = 0
    for piece in pieces:
        count += max(piece.count("\n"), piece.count("\r"))
        yield 0.0
    return count


def lines_of(pieces: Sequence[str], source: str) -> Iterator[str]:
    """Each line with its ending. A Markdown fence counts as an empty line."""
    for number, found in enumerate(chain.from_iterable(map(_LINE.finditer, pieces)), 1):
        line = found[0]
        if len(line) > MAX_LINE:
            raise InputError(f"{source}, line {number}: longer than {MAX_LINE:,} characters.")
        yield "\n" if line.startswith("```") else line


def _find_separator(start: str, source: str) -> str:
    """The separator that gives most lines the same number of cells, and more than one."""
    lines = list(islice((line for line in lines_of([start], source) if line.strip()), 60))
    best, best_share = ",", 0.0
    for separator in _SEPARATORS:
        if separator.isspace() and separator != "\t":
            widths = [len(_spaced_cells(line, separator)) for line in lines]
        else:
            widths = [len(cells) for cells in _reader(lines, separator)]
        split = Counter(width for width in widths if width > 1)
        if not split or 2 * split.total() < len(widths):
            continue
        width, times = split.most_common(1)[0]
        share = times / len(widths)
        # Spaces also occur inside cells, so they need better evidence.
        if separator in _SPACED_CELL:
            if best_share and (share < 1 or best in lines[0]):
                continue
            if width == 2 and share < 1:
                continue
        if share > best_share:
            best, best_share = separator, share
    return best


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _spaced_cells(line: str, separator: str) -> list[str]:
    cells = _SPACED_CELL[separator].findall(line)
    return [_SPACED_SIGNS.sub("", cell.strip('"')) for cell in cells]


def _records(lines: Iterable[str], separator: str, source: str) -> Iterator[Record]:
    if separator in _SPACED_CELL:
        yield from enumerate((_spaced_cells(line, separator) for line in lines), 1)
        return
    # A quotation mark that is never closed swallows all that follows, and so the end mark too.
    reader = _reader(chain(lines, [_END]), separator)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                raise InputError(f"{source}, line {line}: a quotation mark is never closed.")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{source}, line {line}: a quotation mark is never closed, or a cell is longer than "
            f"{csv.field_size_limit():,} characters."
        ) from None
