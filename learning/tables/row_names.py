"""Columns that only name their rows. A tree can learn those by heart, and so learn nothing."""

import re
from collections.abc import Sequence
from typing import Any

from learning.tables.cells import MISSING, clean, show
from learning.tables.dates import read_date
from learning.tables.names import ROW_LABEL
from learning.tables.numbers import read_number

_LONG = 32  # rows: more than the hours of a day or the days of a month

_INDEX = rf"{ROW_LABEL}|Unnamed: \d+(\.\d+)?|\.\.\.1|rownames?"  # as pandas and R call it
_ID = r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|identifier)|.*[a-z](Id|ID)"
_COUNTER = (
    r"(?i)(.*[\W_])?(#|№|n[or°º]|num|lp|index|idx|row|serial|s/?no?|key)\.?"
    r"|(\w+[\W_])?number|(row|line|case|serial)(number|num|no)|case|example|ex|instance|obs"
    r"|observation|record|sample|subject|participant|respondent|patient|student|customer|person"
)


def names_rows(name: str, cells: Sequence[Any], first: bool) -> bool:
    """Whether a column plainly only names its rows. `first` says that it opens the table."""
    if re.fullmatch(_INDEX, name):
        return True
    rows, is_id = len(cells), re.fullmatch(_ID, name)
    if rows < 2 or not (is_id or len(set(cells[:100])) == len(cells[:100])):
        return False
    if not (is_id or re.search(r"[^\W\d]|^\s*\d+(\.0?)?\s*$", show(cells[0]))):
        return False  # measurements, which often all differ
    texts = {clean(show(cell)).removesuffix(".0").removesuffix(".") for cell in cells} - MISSING
    if is_id:
        measured = any(re.fullmatch(r"-?\d*[.,]\d+", text) for text in texts)
        return 10 * len(texts) >= 9 * rows and not measured
    if len(texts) < rows:
        return False
    if all(text.isdecimal() and len(text) < 20 for text in texts):
        return _is_counter(name, sorted(map(int, texts)), first)
    if any(read_number(text) or read_date(text) for text in sorted(texts)[:: rows // 20 + 1]):
        return False
    return rows >= _LONG or _are_labels(texts, first)


def _is_counter(name: str, numbers: list[int], first: bool) -> bool:
    """A long one may have lost some rows. A run of ages or of years is no counter."""
    low, long = numbers[0], len(numbers) >= _LONG
    span = numbers[-1] - low + 1
    if re.fullmatch(_COUNTER, name):
        return span <= len(numbers) * (2 if long else 1)
    starts = low <= 1 or (low > 100 and not 1500 < low < 2100)
    return first and long and starts and span <= 1.25 * len(numbers)


def _are_labels(texts: set[str], first: bool) -> bool:
    """D1 to D14, or X[1] to X[12]. Paper sizes such as A3, A4 and A5 are too few."""
    if len({re.sub(r"\d+", "#", text) for text in texts}) > 1:
        return False
    numbers = sorted(int(re.findall(r"\d{1,20}", text)[-1]) for text in texts)
    counts = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return len(texts) >= 8 or (counts and first and numbers[0] <= 1 and len(texts) >= 3)
