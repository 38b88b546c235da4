"""From a file's records to a `Sheet`: its header, if it has one, and then its rows."""

import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from learning.errors import InputError
from learning.tables import header as headers
from learning.tables.cells import clean, quoted
from learning.tables.column import Column
from learning.tables.limits import check_shape
from learning.tables.margins import Record, count_totals, is_rule, without_footnotes
from learning.tables.names import ROW_LABEL, check_names, numbered
from learning.tables.notes import Advice, counted
from learning.tables.sheet import Sheet, decimal_mark_in
from learning.work import Work

_SAMPLE_ROWS = 60
_MOST_EMPTY_ROWS = 10_000  # among those
_CELLS_A_BATCH = 40_000


@dataclass(frozen=True)
class Request:
    """What is being read, and what the user has settled about it."""

    source: str  # what messages call it
    header: bool | None = None  # None: judge by the cells
    like: Sequence[Column] = ()  # if these are new rows: the columns that they should have


@dataclass
class _Heading:
    """What the first rows of a file show."""

    names: list[str]  # "" for a column that is passed over
    start: int  # the rows come after this line
    line: int | None = None  # the header's, if there is one
    notes: list[str] = field(default_factory=list)
    remarks: headers.Remarks = field(default_factory=headers.Remarks)


def collecting(
    records: Iterable[Record],
    request: Request,
    share_done: Callable[[int], float],
    *,
    decimal: str = "",
    workbook: bool = False,
    hidden: Collection[int] = (),
) -> Work[Sheet]:
    """The sheet in these records. `decimal` is the mark to assume if the numbers prove neither.

    In a workbook a row simply stops after its last value; in text, a short row is a mistake.
    Among new rows, an empty one is kept, so that each prediction can be pasted beside its row.
    """
    source, word = request.source, "row" if workbook else "line"
    footnotes: list[Record] = []
    records = without_footnotes(records, footnotes, new_rows=bool(request.like))
    first = _first_records(records, source)
    sample = [(line, cells) for line, cells in first if "".join(cells).strip()]
    heading = _heading(sample, request, word)
    width = len(heading.names)
    named = [n for n, name in enumerate(heading.names) if name]
    if heading.remarks.target in named:  # Orange marks the class; ours is the last column
        named.sort(key=lambda n: n == heading.remarks.target)
    unnamed = [n for n, name in enumerate(heading.names) if not name and n not in hidden]
    reshaped = named != list(range(width))
    repeated_header = next((cells for line, cells in sample if line == heading.line), None)
    if width == 1:
        repeated_header = None

    rows: list[tuple[str, ...]] = []
    lines = array("l")
    same: dict[str, str] | None = {}  # equal texts share their memory, if many are equal
    records = chain([record for record in first if record[0] > heading.start], records)
    step = _CELLS_A_BATCH // (width + 4) // (8 if workbook else 1) + 1  # a workbook is slower
    while batch := list(islice(records, step)):
        for line, cells in batch:
            if not (cells and (cells[0].strip() or "".join(cells).strip())):
                if not (request.like and (workbook or len(cells) > 1 or width == 1)):
                    continue
                cells = [""] * width
            elif cells == repeated_header:  # as when two files are joined
                continue
            elif len(cells) != width:
                if is_rule(cells):
                    continue
                cells = _fitted(cells, heading, workbook, f"{source}, {word} {line}")
            if reshaped:
                for n in unnamed:
                    if cells[n].strip():
                        place = f"{source}, {word} {heading.line or line}"
                        raise InputError(f"{place}: column {n + 1} has values but no name.")
                cells = [cells[n] for n in named]
            rows.append(tuple(cells if same is None else map(same.setdefault, cells, cells)))
            lines.append(line)
        if same and len(same) > _CELLS_A_BATCH:
            same = None if 3 * len(same) > len(rows) * width else {}
        check_shape(len(rows), width, source)
        yield share_done(batch[-1][0])
    count = len(rows)
    while rows and not any(rows[-1]):
        del rows[-1], lines[-1]
    if len(rows) < count and width > 1 and not workbook:
        heading.notes.append(f"Left out at the end: {counted(count - len(rows), 'empty row')}.")
    for line, cells in footnotes:
        remark = quoted(clean("".join(cells)))
        heading.notes.append(f"The table ends before {word} {line}; {remark} is left out.")
    for _ in range(count_totals(rows) if width > 1 and not request.like else 0):
        heading.notes.append(f"{word.title()} {lines[-1]} holds totals, so it is left out.")
        del rows[-1], lines[-1]
    if not rows:
        raise InputError(Advice(f"{source} has a header but no rows.", "header"))

    names = heading.names
    return Sheet(
        tuple(names[n] for n in named),
        tuple(rows),
        source,
        lines,
        word,
        decimal_mark_in(rows) or (decimal if width > 1 else ""),
        categorical=frozenset(names[n] for n in named if n in heading.remarks.categorical),
        notes=tuple(heading.notes),
        headed=heading.line is not None,
        header_line=heading.line,
        units=tuple(zip(names, heading.remarks.units, strict=False)),
        hidden=frozenset(names[n] for n in named if n in hidden or n in heading.remarks.hidden),
    )


def _first_records(records: Iterator[Record], source: str) -> list[Record]:
    """Enough records to judge the header by, less any lines that are only drawn."""
    first: list[Record] = []
    filled = 0
    for line, cells in records:
        if "".join(cells).strip():
            check_shape(0, len(cells), source)
            if is_rule(cells):
                continue
            filled += 1
        elif not filled:
            continue
        first.append((line, cells))
        if len(first) > _MOST_EMPTY_ROWS:
            break
        if filled == _SAMPLE_ROWS or filled > max(8, 10_000 // (len(cells) + 1)):
            break
    if not first:
        raise InputError(f"{source} is empty.")
    return first


def _heading(sample: list[Record], request: Request, word: str) -> _Heading:
    lines = [line for line, _ in sample]
    widest = max(len(cells) for _, cells in sample)
    rows = [[*map(clean, cells), *[""] * (widest - len(cells))] for _, cells in sample]
    top, headed = _locate(rows, lines, request)
    if not headed:
        heading = _numbered(sample[top:], rows[top:], request, word)
    else:
        heading = _named(sample, rows, top, request, word)
    if top:
        start = f"The header is on {word}" if headed else f"The table starts on {word}"
        skipped = quoted(next(filter(None, rows[0]), ""))
        heading.notes.insert(0, f"{start} {lines[top]}; {skipped} above it is left out.")
    return heading


def _locate(rows: list[list[str]], lines: list[int], request: Request) -> tuple[int, bool]:
    """The row on which the table starts, and whether that is a header."""
    if request.like and request.header is not False:
        top = headers.row_with_names(rows, request.like)
        if top is not None and len(set(rows[top]) - {""}) == sum(map(bool, rows[top])):
            return top, True
    top = headers.first_full_row(rows)
    if request.header is not False:
        if top and headers.is_upper_tier(rows[top - 1], rows[top], rows[top + 1 :]):
            return top - 1, True
        while headers.is_title(rows[top], rows[top + 1 :], _stands_apart(lines[top:])):
            top += 1
    if request.header is not None:
        headed = request.header
    elif request.like:
        headed = len(rows) > top + 1 and not headers.fits(rows[top], request.like)
    else:
        headed = not headers.is_data(rows[top], rows[top + 1 :])
    while not headed and top and _is_row_with_gaps(rows[top - 1], rows[top:], request):
        top -= 1
    return top, headed


def _stands_apart(lines: list[int]) -> bool:
    """Whether an empty line follows the first of these, but not the second."""
    return len(lines) > 2 and lines[1] - lines[0] > lines[2] - lines[1]


def _is_row_with_gaps(row: list[str], below: list[list[str]], request: Request) -> bool:
    if request.like:
        return headers.fits(row, request.like)
    if request.header is False and sum(map(bool, row)) > 1:
        return True
    return headers.is_data(row, below)


def _numbered(sample: list[Record], rows: list[list[str]], request: Request, word: str) -> _Heading:
    """The heading of a file with no header. Empty columns at its sides are passed over."""
    line, cells = sample[0]
    used = [n for n in range(len(rows[0])) if any(row[n] for row in rows)] or [0]
    start, end = used[0], used[-1] + 1
    if word == "line":
        start, end = (0, len(cells)) if request.like else (start, min(end, len(cells)))
    heading = _Heading([*[""] * start, *numbered(end - start)], line - 1)
    if request.header is None and not request.like:
        note = f"{word.title()} {line} holds data, so the columns are numbered."
        heading.notes.append(Advice(note, "header"))
    return heading


def _named(
    sample: list[Record], rows: list[list[str]], top: int, request: Request, word: str
) -> _Heading:
    lines = [line for line, _ in sample]
    names, last = rows[top], top
    remarks = headers.remarks_under_header(rows[top + 1 :])
    if _has_two_tiers(rows[top:]) and not remarks.rows:
        names, last = headers.joined(names, rows[top + 1]), top + 1
    notes = [
        f"{word.title()} {lines[n]} describes the columns, so it is left out."
        for n in range(last + 1, last + 1 + remarks.rows)
    ]
    last += remarks.rows
    body = rows[last + 1 :]
    unsettled = request.header is None and not request.like
    if body and unsettled and headers.is_second_header(body[0], body[1:]):
        found = quoted(headers.words_over_numbers(body[0], body[1:])[0])
        message = (
            f"{request.source}, {word} {lines[last + 1]}: {found} is not a number, so this looks "
            f"like a second header. Correct or delete it, or delete {word} {lines[top]}."
        )
        raise InputError(Advice(message, "header"))
    if body and unsettled and headers.may_be_data(names, body):
        doubt = f"{word.title()} {lines[top]} is taken as the header, but it could be a row."
        notes.append(Advice(doubt, "header"))
    elif unsettled and len(body) > 1 and headers.chance_as_row(body[0], body[1:]) < 0.005:
        unlike = f"{word.title()} {lines[last + 1]} shares no word with the rows under it."
        notes.append(f"{unlike} If it is the header, delete {word} {lines[top]}.")

    names = [" ".join(name.split()) for name in names]
    while names and not names[-1]:
        names.pop()
    if _lacks_first_name(names, [cells for _, cells in sample[last + 1 :]]):
        names.insert(0, "")
    if names and not names[0] and _are_row_labels([row[0] for row in body]):
        names[0] = ROW_LABEL
    check_names([name for name in names if name], f"{request.source}, {word} {lines[top]}")
    return _Heading(names, lines[last], lines[top], notes, remarks)


def _has_two_tiers(rows: list[list[str]]) -> bool:
    """Whether the first row lacks some names, which the second supplies."""
    if len(rows) < 2:
        return False
    lacking = any(under and not over for over, under in zip(rows[0], rows[1], strict=True))
    return lacking and headers.is_upper_tier(rows[0], rows[1], rows[2:])


def _lacks_first_name(names: list[str], rows: list[list[str]]) -> bool:
    """Whether rows begin with labels under no heading at all, as R and textbooks write them."""
    if len(rows) < 2 or not all(len(row) == len(names) + 1 for row in rows):
        return False
    labels = [row[0].strip() for row in rows]
    if all(label.isdigit() for label in labels):
        counts = any(labels == [str(n + first) for n in range(len(rows))] for first in (0, 1))
        return counts and any(row[-1].strip() for row in rows)
    worded = all(re.search(r"[^\W\d]", label) for label in labels)
    return worded and len(set(labels)) == len(labels) and all(row[-1].strip() for row in rows)


def _are_row_labels(labels: list[str]) -> bool:
    """Whole numbers may come again, as they do when pandas joins two tables."""
    different = len(set(labels)) == len(labels)
    return bool(labels) and all(labels) and (different or all(map(str.isdigit, labels)))


def _fitted(cells: list[str], heading: _Heading, workbook: bool, place: str) -> list[str]:
    """A row of another length than the header, if it differs by empty cells only."""
    width = len(heading.names)
    if (len(cells) < width and not workbook) or "".join(cells[width:]).strip():
        model = "the first row" if heading.line is None else "the header"
        count = counted(len(cells), "cell")
        raise InputError(f"{place}: this row has {count}, but {model} has {width}.")
    return cells[:width] + [""] * (width - len(cells))
