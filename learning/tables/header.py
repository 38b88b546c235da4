"""Finding the table among a file's rows: under a title, between empty rows, or off to one side."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice

from learning.errors import InputError
from learning.portions import sealing
from learning.tables.cells import clean, read_number
from learning.tables.limits import check_shape
from learning.tables.sheet import CELLS_A_SLICE, Sheet, decimal_mark, quoted
from learning.work import Work, part

Record = tuple[int, list[str]]  # a line's number, and its cells

_SAMPLE_ROWS = 60
_YEAR = re.compile(r"(19|20)[0-9]{2}")


def collecting(
    records: Iterable[Record],
    source: str,
    share_done: Callable[[int], float],
    *,
    decimal: str = "",
    workbook: bool = False,
) -> Work[Sheet]:
    """The sheet in these records. `decimal` is the mark to assume if the numbers prove neither.

    In a workbook a row simply stops after its last value; in text, a short row is a mistake.
    """
    word = "row" if workbook else "line"
    records = iter(records)
    sample: list[Record] = []
    for count, (line, cells) in enumerate(records, 1):
        if "".join(cells).strip():
            check_shape(0, len(cells), source)
            if not _is_rule(cells):
                sample.append((line, cells))
            if len(sample) == _SAMPLE_ROWS or len(sample) > max(8, CELLS_A_SLICE // len(cells)):
                break
        if count % 1000 == 0 or len(cells) > 200:
            yield share_done(line)
    if not sample:
        raise InputError(f"{source} is empty.")

    texts = [[clean(cell) for cell in cells] for _, cells in sample]
    yield share_done(sample[-1][0])
    top = _find_header(texts)
    yield share_done(sample[-1][0])
    header, notes = texts[top], []
    if top:
        skipped = quoted(next(filter(None, texts[0])))
        notes.append(f"The header is on {word} {sample[top][0]}; {skipped} above it is left out.")
    if _is_data(header, texts[top + 1 :]):
        notes.append(f"{word.title()} {sample[top][0]} holds data, so the columns are numbered.")
        header = [f"column {n + 1}" for n in range(len(header))]
        repeated_header = None
    else:
        repeated_header = sample[top][1] if len(header) > 1 else None
        top += 1
    place = f"{source}, {word} {sample[max(top - 1, 0)][0]}"
    header = header[: max(n for n, name in enumerate(header) if name) + 1]
    header = [" ".join(name.split()) for name in header]
    if _lacks_first_name(header, texts[top:]):
        header = ["", *header]
    width = len(header)
    check_names([name for name in header if name], place)
    if not header[0] and _holds_row_names(texts[top:]):
        notes.append("The first column has no name and labels the rows, so it is left out.")
        unnamed = [n for n, name in enumerate(header) if n and not name]
    else:
        unnamed = [n for n, name in enumerate(header) if not name]
    named = [n for n, name in enumerate(header) if name]
    yield share_done(sample[-1][0])

    rows: list[tuple[str, ...]] = []
    lines = array("l")
    same: dict[str, str] | None = {}  # equal texts share their memory, if many are equal
    step = CELLS_A_SLICE // (width + 4) // (20 if workbook else 1) + 1
    records = chain(sample[top:], records)
    while batch := list(islice(records, step)):
        for line, cells in batch:
            if not (cells and (cells[0].strip() or "".join(cells).strip())):
                continue
            if cells == repeated_header:  # as when two files are joined
                continue
            if len(cells) != width:
                cells = _fitted(cells, width, workbook, f"{source}, {word} {line}")
            if len(named) < width:
                for n in unnamed:
                    if cells[n].strip():
                        raise InputError(f"{place}: column {n + 1} has values but no name.")
                cells = [cells[n] for n in named]
            rows.append(tuple(cells if same is None else map(same.setdefault, cells, cells)))
            lines.append(line)
        if same and len(same) > CELLS_A_SLICE:
            same = None if 3 * len(same) > len(rows) * width else {}
        check_shape(len(rows), width, source)
        yield share_done(batch[-1][0])
    if not rows:
        raise InputError(f"{source} has a header but no rows.")

    marked = (text for row in texts[top:] for text in row if "," in text or "." in text)
    decimal = decimal_mark(map(read_number, islice(marked, 500))) or decimal
    names = tuple(header[n] for n in named)
    sealed = yield from part(sealing(rows), 1, 1)
    return Sheet(names, sealed, source, lines, word, decimal, notes=tuple(notes))


def check_names(names: Sequence[str], place: str) -> None:
    """Every column needs a name of its own."""
    if "" in names:
        raise InputError(f"{place}: column {names.index('') + 1} has no name.")
    for name, times in Counter(names).items():
        if times > 1:
            first = names.index(name)
            numbers = f"{first + 1} and {names.index(name, first + 1) + 1}"
            raise InputError(
                f"{place}: duplicate header: columns {numbers} are both named {quoted(name)}."
            )


def _is_rule(cells: list[str]) -> bool:
    """Whether this is a line drawn under a header, as in Markdown."""
    drawn = [cell.strip() for cell in cells if cell.strip()]
    return all(len(cell) >= 3 and not cell.strip("-=_:+| ") and "++" not in cell for cell in drawn)


def _find_header(rows: list[list[str]]) -> int:
    """The header is the first row with a name over every column that is in use.

    If that row turns out to be data, the header is a faulty row above it, and is reported.
    """
    body = rows[len(rows) // 3 :]
    filled = Counter(n for row in body for n, text in enumerate(row) if text)
    most = max(filled.values(), default=0)
    used = sorted(n for n, times in filled.items() if 2 * times >= most)
    needed = used[1:] if len(used) > 2 else used  # a column of row labels may have no name
    for top, row in enumerate(rows):
        if all(n < len(row) and row[n] for n in needed):
            above = [sum(map(bool, earlier)) for earlier in rows[:top]]
            if max(above, default=0) > 1 and _data_cells(row, rows[top + 1 :]):
                return max(range(top), key=lambda n: (above[n], n))
            return top
    return 0


def _data_cells(row: list[str], below: list[list[str]]) -> list[int]:
    """Which of a row's cells look like values: numbers, and words that recur in their column."""
    others = [other for other in below if other != row]
    return [
        n
        for n, text in enumerate(row)
        if text and (read_number(text) or any(other[n : n + 1] == [text] for other in others))
    ]


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether the file has no header. Years, or 0, 1, 2…, are fair names for columns."""
    if len(row) < 2 or not below or row == [str(n) for n in range(len(row))]:
        return False
    values = _data_cells(row, below)
    last_is_value = len(row) - 1 in values and not _YEAR.fullmatch(row[-1])
    return last_is_value and 3 * len(values) > 2 * len(row)


def _lacks_first_name(header: list[str], rows: list[list[str]]) -> bool:
    """Whether rows begin with X1, X2… under no heading at all, as R and textbooks write them."""
    return len(rows) > 1 and all(
        len(row) == len(header) + 1 and row[-1] and re.sub(r"\D", "", row[0]) == str(number)
        for number, row in enumerate(rows, 1)
    )


def _holds_row_names(rows: list[list[str]]) -> bool:
    labels = [row[0] for row in rows]
    return all(labels) and len(set(labels)) == len(labels)


def _fitted(cells: list[str], width: int, workbook: bool, place: str) -> list[str]:
    """A row of another length than the header, if it differs by empty cells only."""
    if (len(cells) < width and not workbook) or "".join(cells[width:]).strip():
        count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
        raise InputError(f"{place}: this row has {count}, but the header has {width}.")
    return cells[:width] + [""] * (width - len(cells))
