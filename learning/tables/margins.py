"""Lines around a table that are not its rows: rules, footnotes and totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from learning.tables.cells import clean
from learning.tables.header import Rows
from learning.tables.numbers import read_number

Record: TypeAlias = tuple[int, list[str]]  # a line's number, and its cells

_REMARK = r"(?i)#+ .*|(sources?|notes?):.*|[(\[]?\d+ rows?\b.*"  # the last is a database's count
_TOTAL = r"(?i)((grand )?(totals?|sum)|mean|average):?"
_MOST_HELD = 50  # lines that may turn out to be footnotes


def is_rule(cells: Sequence[str]) -> bool:
    """Whether this is a line drawn under a header."""
    drawn = [cell.strip() for cell in cells if cell.strip()]
    return all(len(cell) >= 3 and not cell.strip("-=_:+| ") and "++" not in cell for cell in drawn)


def without_footnotes(
    records: Iterable[Record], footnotes: list[Record], new_rows: bool
) -> Iterator[Record]:
    """The records, less the last ones that are only a remark. Those are added to `footnotes`.

    A sentence after an empty line is one too, but among `new_rows` it may be a row with gaps.
    """
    held: list[Record] = []
    in_table = False
    for record in records:
        cells = record[1]
        if (len(cells) > 1 and cells[0] and cells[1]) or sum(map(bool, cells)) > 1:
            in_table = True
        elif in_table and len(held) < _MOST_HELD:
            held.append(record)
            continue
        if held:
            yield from held
            held = []
        yield record
    texts = [clean("".join(cells)) for _, cells in held]
    for n, text in enumerate(texts):
        apart = n and not texts[n - 1] and " " in text and not read_number(text)
        if re.fullmatch(_REMARK, text) or (apart and not new_rows):
            footnotes.append(held[n])
            return
        yield held[n]


def count_totals(rows: Rows) -> int:
    """How many of the last rows are a spreadsheet's sums or means: such a word, then numbers."""
    end = len(rows)
    while end > max(2, len(rows) - 3) and re.fullmatch(_TOTAL, clean(_first_filled(rows[end - 1]))):
        end -= 1
    are_totals = end < len(rows) and all(_sums_up(row, rows[:end]) for row in rows[end:])
    return (len(rows) - end) * are_totals


def _first_filled(row: Sequence[str]) -> str:
    return next(filter(str.strip, row), "")


def _sums_up(row: Sequence[str], above: Rows) -> bool:
    label, *others = (n for n, text in enumerate(row) if text.strip())
    if any(other[label] == row[label] for other in above):
        return False
    if re.search("(?i)mean|average", row[label]):  # it may be a grade, between Poor and Good
        return bool(others) and all(_is_mean(row[n], [r[n] for r in above]) for n in others[:3])
    return all(read_number(clean(row[n])) for n in others)


def _is_mean(text: str, above: list[str]) -> bool:
    """Whether a cell is the mean of those above it, to as many decimals as it shows."""
    values = [number.value(".") for cell in above if (number := read_number(clean(cell)))]
    if not (values and (mean := read_number(clean(text)))):
        return False
    decimals = len(re.findall(r"[.,](\d+)|$", text)[0])
    return abs(sum(values) / len(values) - mean.value(".")) <= 0.51 * 0.1 ** min(decimals, 6)
