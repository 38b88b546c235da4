"""Lines around a table that are not its rows: rules, footnotes and totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from learning.tables.cells import clean
from learning.tables.numbers import read_number

Record: TypeAlias = tuple[int, list[str]]  # a line's number, and its cells

_REMARK = r"(?i)#+ .*|(sources?|notes?):.*|[(\[]?\d+ rows?\b.*"  # the last is a database's count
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


def ends_in_totals(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the last row is a spreadsheet's sums or means: a word that says so, then numbers."""
    filled = [(n, text) for n, text in enumerate(map(clean, rows[-1])) if text]
    (column, label), *others = filled or [(0, "")]
    found = re.fullmatch(r"(?i)(?:(?:grand )?(?:totals?|sum)|(mean|average)):?", label)
    if not found or any(row[column] == rows[-1][column] for row in rows[:-1]):
        return False
    if found[1]:  # "Average" may also be a grade, between Poor and Good
        return bool(others) and all(_ends_in_mean([row[n] for row in rows]) for n, _ in others[:3])
    return all(read_number(text) for _, text in others)


def _ends_in_mean(texts: list[str]) -> bool:
    *above, last = (read_number(clean(text)) for text in texts)
    values = [number.value(".") for number in above if number]
    if not (last and values):
        return False
    decimals = len(re.findall(r"[.,](\d+)|$", texts[-1])[0])
    return bool(abs(sum(values) / len(values) - last.value(".")) <= 0.51 * 10 ** -min(decimals, 6))
