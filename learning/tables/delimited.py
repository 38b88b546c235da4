"""Tables in plain text: CSV, TSV, and what people paste from spreadsheets, PDFs and Markdown."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice
from typing import TYPE_CHECKING

from learning.errors import InputError
from learning.tables.cells import clean
from learning.tables.limits import MAX_CELLS, MAX_LINE, MAX_ROWS, check_shape
from learning.tables.margins import Record
from learning.tables.names import match_names
from learning.tables.numbers import read_number
from learning.tables.records import Request, collecting
from learning.tables.sheet import Sheet
from learning.work import Work

if TYPE_CHECKING:
    from _csv import Reader

# In order of preference. The last two stand for a run of spaces: at least two, or any.
_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_DECIMAL_WITH = {";": ",", ",": "."}

_PIECE = 250_000  # characters that are cut into lines at once
_LINE_END = re.compile(r"\r\n?|\n")
_MARKDOWN_RULE = re.compile(r"[ :|+]*+-[-:|+ ]*+\s*+")
_FILLED_ROW = re.compile(r'(?:"[^"]*"?|[^\s,;|"])(?:[^"\r\n]++|"[^"]*"?)*+')
_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*[\r\n]*', re.IGNORECASE)
_SPACED_CELL = {
    "  ": re.compile(r"\S+(?: \S+)*"),
    # A PDF may spell the price £££ as "£ £ £".
    " ": re.compile(r'"[^"]*"(?!\S)|[$£€](?: [$£€])+(?!\S)|\S+'),
}
_SPACED_SIGNS = re.compile(r"(?<=[$£€]) (?=[$£€])")
_END = "\ue000\ue001"  # private-use characters


def reading_delimited(text: str, request: Request) -> Work[Sheet]:
    """The sheet in a text, whichever separator it uses."""
    source, line_count = request.source, count_lines(text)
    lines = lines_of(text, source)
    first = next(lines, "")
    declared = _DECLARATION.fullmatch(first)
    separator = declared[1] if declared else _find_separator(text[:50_000], request)
    width = len(list(filter(None, first.strip().split(separator)))) * ('"' not in first)
    if line_count > MAX_ROWS or line_count * width > MAX_CELLS:
        # Refuse a file that is too long before its rows are split. The header is not a row.
        filled = sum(1 for _ in islice(_FILLED_ROW.finditer(text), MAX_ROWS + 2))
        check_shape(filled - 1, width, source)
    lines = chain(["" if declared else first], lines)
    if separator == "|":
        lines = _without_rule(lines)
    return collecting(
        _records(lines, separator, source),
        request,
        lambda line: min(1.0, line / (line_count + 1)),
        decimal=_DECIMAL_WITH.get(separator, ""),
    )


def count_lines(text: str) -> int:
    return max(text.count("\n"), text.count("\r"))


def lines_of(text: str, source: str) -> Iterator[str]:
    """Each line with its ending. A Markdown fence counts as an empty line."""
    return chain.from_iterable(_batches_of_lines(text, source))


def _batches_of_lines(text: str, source: str) -> Iterator[list[str]]:
    start = done = 0
    while start < len(text):
        end = _LINE_END.search(text, start + _PIECE, start + _PIECE + MAX_LINE + 3)
        piece = text[start : end.end() if end else start + _PIECE + MAX_LINE + 1]
        lines = StringIO(piece, newline="").readlines()
        if len(longest := max(lines, key=len)) > MAX_LINE:
            number = done + lines.index(longest) + 1
            raise InputError(f"{source}, line {number}: longer than {MAX_LINE:,} characters.")
        if "```" in piece:
            lines = ["\n" if line.startswith("```") else line for line in lines]
        yield lines
        start, done = start + len(piece), done + len(lines)


def _without_rule(lines: Iterator[str]) -> Iterator[str]:
    """The lines of a Markdown table, with an empty one for the rule under its header."""
    for line in lines:
        yield line
        if "|" in line:
            following = next(lines, "")
            yield "\n" if _MARKDOWN_RULE.fullmatch(following) else following
            yield from lines


def _find_separator(start: str, request: Request) -> str:
    """The separator that gives most lines the same number of cells, and more than one."""
    filled = (line for line in lines_of(start, request.source) if line.strip(" \t\r\n+-="))
    lines = list(islice(filled, 60))
    if _is_one_column([clean(line) for line in lines], request):
        return "\t"
    best, best_share = ",", 0.0
    for separator in _SEPARATORS:
        if separator in _SPACED_CELL:
            widths = [len(_spaced_cells(line, separator)) for line in lines]
            if widths[1:] and widths[1] - 1 == widths[0] > 1:  # row labels have no heading
                widths[0] += 1
        else:
            widths = [len(cells) for cells in _reader(lines, separator)]
        split = Counter(width for width in widths if width > 1)
        if not split or 2 * split.total() < len(widths):
            continue
        width, times = split.most_common(1)[0]
        share = times / len(widths)
        # Spaces also occur inside cells, so they need better evidence.
        if separator in _SPACED_CELL:
            if best_share and (share < 1 or (best not in _SPACED_CELL and best in lines[0])):
                continue
            if width == 2 and share < 1:
                continue
        if share > best_share:
            best, best_share = separator, share
    return best


def _is_one_column(lines: list[str], request: Request) -> bool:
    """Under one name, the comma in 1,5 and the space in 2 kg separate nothing."""
    if not lines or re.search(r"[,;|\t]", lines[0]):
        return False
    if len(request.like) == 2:  # new rows for one column, perhaps with no header
        number = read_number(lines[0])
        if lines[0] in request.like[0].categories or (number and number.unit):
            return True
    if len(lines) < 2:
        return False
    names = [column.name for column in request.like]
    if match_names([lines[0]], names) != [None]:
        return not any(re.search(r"[;|\t]", line) for line in lines) and (
            match_names(names, re.split("[, ]+", lines[1])).count(None) == len(names)
        )
    return " " not in lines[0] and all(map(read_number, lines[1:]))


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
