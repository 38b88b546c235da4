"""Finding the header among a file's first rows, or finding that there is none.

A header is told from data by the columns under it: a word above numbers is a name, and a word
that comes again further down is a value. If all is words, a row of new ones is a header where the
other rows keep repeating theirs.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple, TypeAlias

from learning.tables.cells import fold, is_gap
from learning.tables.column import Column
from learning.tables.dates import read_date
from learning.tables.names import match_names
from learning.tables.numbers import UNITS, read_number

Rows: TypeAlias = Sequence[Sequence[str]]  # cleaned, none empty, and all of one length

# What Orange, pandas and databases write under a header.
_CATEGORY_TYPES = frozenset({"d", "discrete", "nominal", "categorical", "category", "factor"})
_TYPE = (
    r"<?(c|s|t|continuous|numeric|number|real|double|dbl|(u?int|float)\d*|integer|string|str|text"
    r"|object|chr|fct|bool|boolean|time|date|datetime.*)>?"
)
_ROLES = frozenset({"class", "c", "meta", "m", "ignore", "i", ""})

_ANSWERS = frozenset({"yes", "no", "true", "false"})
_TARGET_NAMES = frozenset({"class", "label", "target"})
_ODDS_OF_NO_HEADER = 0.3  # before the words are looked at


class Remarks(NamedTuple):
    """Rows of units or types between a header and the data, and what they say of each column."""

    rows: int = 0
    categorical: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    target: int | None = None
    units: tuple[str, ...] = ()  # "" where there is none


def first_full_row(rows: Rows) -> int:
    """The first row with a cell in every column that is in use. Titles have fewer.

    If that row is plainly data, the table starts with a row above it that has gaps.
    """
    filled = Counter(n for row in rows[len(rows) // 3 :] for n, text in enumerate(row) if text)
    most = max(filled.values(), default=0)
    used = sorted(n for n, times in filled.items() if 2 * times >= most)
    needed = used[1:] if len(used) > 2 else used  # a column of row labels may have no name
    top = next((n for n, row in enumerate(rows) if all(row[column] for column in needed)), 0)
    above = [sum(map(bool, row)) for row in rows[:top]]
    if max(above, default=0) > 1 and _has_values(rows[top], rows[top + 1 :]):
        return max(range(top), key=lambda n: (above[n], n))
    if len(used) == 2 and top == 1 and not rows[0][0] and rows[1][0] in ("0", "1"):
        return 0  # one column, beside pandas' index
    return top


def row_with_names(rows: Rows, columns: Sequence[Column]) -> int | None:
    """The row that names the most of these columns, if any row names one."""
    names = [column.name for column in columns]
    values = {column.name for column in columns if _is_a_value(column.name, columns)}
    best, most = None, 0
    for number, row in enumerate(rows[:30]):
        matches = match_names(names, [" ".join(text.split()) for text in row])
        found = {name for name, at in zip(names, matches, strict=True) if at is not None}
        if len(found) > most and (found - values or len(found) >= max(2, len(names) - 1)):
            best, most = number, len(found)
        if most >= len(names) - 1 and most:
            break
    return best


def fits(row: Sequence[str], columns: Sequence[Column]) -> bool:
    """Whether a row that names none of these columns looks like their cells."""
    known = {fold(str(value)) for column in columns for value in column.categories}
    return any(_is_measure(text) or fold(text) in known for text in row if text)


def is_data(row: Sequence[str], below: Rows) -> bool:
    """Whether the first row is like the rest, so that the file has no header."""
    cells = [text for text in row if text]
    if cells == [str(n) for n in range(len(cells))] and (len(cells) > 2 or not row[0]):
        # These are pandas' own names, unless each comes again in its column.
        return all(_recurs(row, below, n) for n, text in enumerate(row) if text)
    below = [other for other in below if other != row]
    if not below:
        return 2 * sum(map(_is_measure, cells)) >= len(cells) > 1
    if words_over_numbers(row, below):
        return False
    measures = [n for n, text in enumerate(row) if text and _is_measure(text)]
    words = [n for n, text in enumerate(row) if text and n not in measures and not is_gap(text)]
    recurring = [n for n in words if _recurs(row, below, n)]
    if not measures:
        if recurring and len({row[n] for n in words}) < len(words):  # names would all differ
            return True
        return len(recurring) == len(words) or _odds_of_data(row, below) > 1
    if recurring:
        return True
    if any(row[n].lower() in _TARGET_NAMES for n in words):
        return False
    if not any(_holds_measures(below, n) for n in measures) or _are_periods(row, below, measures):
        return False
    # Under "400, 410, 420, class", every class comes again, but the word "class" does not.
    last = Counter(other[words[-1]] for other in below) if words else Counter()
    return not (len(below) >= 8 and min(last.values(), default=0) > 1 and _rise(row, measures))


def may_be_data(header: Sequence[str], below: Rows) -> bool:
    """Whether nothing tells a header from its rows, as in a short table of words."""
    if words_over_numbers(header, below) or not _TARGET_NAMES.isdisjoint(map(str.lower, header)):
        return False
    for n, name in enumerate(header):
        styles = {_style(row[n]) for row in below if not is_gap(row[n])}
        if not name or (len(styles) == 1 and _style(name) not in styles):
            return False
    return _odds_of_data(header, below) > 0.002


def chance_as_row(row: Sequence[str], below: Rows) -> float:
    """The chance that a row of this table has only new words; 1 if this one has a value."""
    if _has_values(row, below) or row in below:
        return 1
    return prod(_chance_of_new(below, n) for n, text in enumerate(row) if not is_gap(text))


def words_over_numbers(row: Sequence[str], below: Rows) -> list[str]:
    """The cells of a row that are words, where the column under them holds numbers or dates."""
    return [
        text
        for n, text in enumerate(row)
        if not (is_gap(text) or _is_measure(text) or _recurs(row, below, n))
        and _holds_measures(below, n)
    ]


def is_second_header(row: Sequence[str], below: Rows) -> bool:
    """Whether the row under a header has a name, and no value, over every column of numbers."""
    words = words_over_numbers(row, below)
    named = len(words) > 1 or any(not re.search(r"\d", word) for word in words)
    return len(below) > 1 and named and not _has_values(row, below)


def is_title(row: Sequence[str], below: Rows, apart: bool) -> bool:
    """Whether a full row is a title all the same: "Survey results, March 2024" over a header.

    `apart` says that an empty line follows it.
    """
    remark = r"# .*|.*:"  # a comment, or a detail such as "Exported:"
    if len(below) < 2:
        return False
    is_remark = re.fullmatch(remark, row[0]) and not re.fullmatch(remark, below[-1][0])
    if is_remark and (re.fullmatch(remark, below[0][0]) or is_second_header(below[0], below[1:])):
        return True
    if _has_values(below[0], below[1:]):
        return False
    if is_second_header(below[0], below[1:]) or chance_as_row(below[0], below[1:]) < 0.05:
        return apart or any(re.search(r"\d{4}|:$", text) or read_date(text) for text in row)
    return sum(map(bool, row)) == 2 and any(text[-1:] == ":" or read_date(text) for text in row)


def is_upper_tier(row: Sequence[str], lower: Sequence[str], below: Rows) -> bool:
    """Whether two rows make the names together: "Petal" over "length" and "width"."""
    names = [text for text in lower if text]
    lacks = any(text and not name for text, name in zip(row, lower, strict=True))
    lacks = lacks or len(set(names)) < len(names)
    return lacks and sum(map(bool, row)) > 1 and is_second_header(lower, below)


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """The names in a header of two tiers. An upper name stretches over the empty cells after it."""
    names, group = [], ""
    for over, under in zip(upper, lower, strict=True):
        group = over or (group if under else "")
        names.append(under if under == group else f"{group} {under}".strip())
    return names


def remarks_under_header(rows: Rows) -> Remarks:
    """The rows that start these, if they hold the columns' types or units and not their cells."""
    if len(rows) < 2 or _has_values(rows[0], rows[1:]):
        return Remarks()
    words = {n: text.lower() for n, text in enumerate(rows[0]) if text}
    codes = frozenset(n for n, word in words.items() if word in _CATEGORY_TYPES)
    typed = all(n in codes or re.fullmatch(_TYPE, word) for n, word in words.items())
    over_numbers = words_over_numbers(rows[0], rows[1:])
    if typed and len(words) > 1 and (over_numbers or min(map(len, words.values())) > 5):
        roles = [text.lower() for text in rows[1]]
        if len(rows) < 3 or not _ROLES.issuperset(roles):
            return Remarks(1, codes)
        hidden = frozenset(n for n, role in enumerate(roles) if role[:1] in ("m", "i"))
        target = next((n for n, role in enumerate(roles) if role[:1] == "c"), None)
        return Remarks(2, codes, hidden, target)
    units = [text for text in rows[0] if not is_gap(text)]
    are_units = all(text in UNITS or re.fullmatch(r"\(.*\)|\[.*\]", text) for text in units)
    if not (over_numbers and are_units):
        return Remarks()
    # Under a heading of %, a bare 0.5 is in no doubt, as it would be among cells such as 10%.
    bare = (text.strip("()[]") for text in rows[0])
    return Remarks(1, units=tuple(text if text in UNITS and text != "%" else "" for text in bare))


def _is_measure(text: str) -> bool:
    return bool(read_number(text) or read_date(text))


def _holds_measures(rows: Rows, column: int) -> bool:
    texts = [row[column] for row in rows[:12] if not is_gap(row[column])]
    return 3 * sum(map(_is_measure, texts)) >= 2 * len(texts) > 0


def _recurs(row: Sequence[str], below: Rows, column: int) -> bool:
    """Whether a word comes again in its column. Yes over no counts too."""
    word = row[column]
    others = {other[column] for other in below if other != row}
    answers = {text.lower() for text in others if not is_gap(text)}
    return word in others or (word.lower() in _ANSWERS and set() < answers <= _ANSWERS)


def _style(text: str) -> tuple[bool, bool, bool]:
    """Whether a text has a capital, has a digit, and is yes or no."""
    return text[0].isupper(), any(map(str.isdigit, text)), text.lower() in _ANSWERS


def _chance_of_new(rows: Rows, column: int) -> float:
    """The chance that one more row has a new word here: Good and Turing's share of single words."""
    counts = Counter(row[column] for row in rows)
    return (list(counts.values()).count(1) + 0.5) / (len(rows) + 1)


def _odds_of_data(row: Sequence[str], below: Rows) -> float:
    """The odds that a row of words is data, and not a header."""
    odds = _ODDS_OF_NO_HEADER
    for n, word in enumerate(row[:50]):
        if is_gap(word):
            continue
        new = _chance_of_new(below, n)
        # A name is seldom one of its own values, as "windy" may be, unless both are letters.
        own_value = 0.1 if len(word) == 1 else 0.02
        odds *= (1 - new) / own_value if _recurs(row, below, n) else new
    return odds


def _has_values(row: Sequence[str], below: Rows) -> bool:
    """Whether any cell is a number, a date, or a word that comes again in its column."""
    filled = (n for n, text in enumerate(row) if not is_gap(text))
    return any(_is_measure(row[n]) or _recurs(row, below, n) for n in filled)


def _is_a_value(name: str, columns: Sequence[Column]) -> bool:
    return _is_measure(name) or any(name in column.categories for column in columns)


def _are_periods(row: Sequence[str], below: Rows, measures: list[int]) -> bool:
    """Years or dates that stand over other numbers are names."""

    def is_period(text: str) -> bool:
        return bool(re.fullmatch(r"(19|20)\d\d", text) or read_date(text))

    under = [other[n] for other in below for n in measures if not is_gap(other[n])]
    return all(is_period(row[n]) for n in measures) and 2 * sum(map(is_period, under)) < len(under)


def _rise(row: Sequence[str], measures: list[int]) -> bool:
    values = [number.value(".") for n in measures if (number := read_number(row[n]))]
    return all(low < high for low, high in pairwise(values))
