"""Deciding what a column of a sheet holds: numbers, dates or categories. It is decided once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from learning.errors import InputError
from learning.tables.categories import case_may_matter, category_name
from learning.tables.cells import MISSING, Value, clean, fold, quoted, show
from learning.tables.column import Column
from learning.tables.dates import Date, Dates, show_date
from learning.tables.notes import Advice, Note
from learning.tables.numbers import UNITS, Numbers, is_money, unit_key
from learning.tables.sheet import decimal_mark
from learning.tables.table import Cells, distinct
from learning.tables.task import Task, are_class_codes
from learning.tables.written import WrittenColumn

_OPEN_ENDED = r"(?i)[<>≤≥].*|.*(\+|more|less|over|under)"  # 3+ and 5more are categories
_TIME_OF_DAY = r"(?i)\d\d?(:\d\d){1,2}( ?[ap]m)?"
_LIKE_A_DATE = (  # with no year, in quarters, or with a month in another language
    r"(?i)\d\d?[./]\d\d?[./]\d\d|\d\d?\.? (de )?[^\W\d]{3,}\.? (de )?\d{4}|\d\d?/\d{4}"
    r"|\d{4}[- ]?q[1-4]|q[1-4][- ]\d{4}"
    r"|(?=.*\d)(\d\d?[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([- ]\d\d?)?"
)


def read_column(written: WrittenColumn, order: str, note: Note) -> tuple[Column, Cells]:
    """A column, and its cells. `order` settles dates such as 1/5/24, if the column does not."""
    return (
        _as_numbers(written, note)
        or _as_dates(written, order, note)
        or as_categories(written, note)
    )


def read_target(
    written: WrittenColumn, task: Task | None, declared: bool, note: Note
) -> tuple[Column, Cells]:
    """The column to predict: numbers if they are more than class codes, and otherwise classes."""
    name = quoted(written.name)
    if task == "regress":
        if word := next((text for text in written.filled if text not in written.numbers), None):
            message = f"{written.cell(word)} is not a number, so {name} can only be classified."
            raise InputError(Advice(message, "task", written.name))
        return _numbers(written, note)
    is_number = task is None and not declared and not _holds_class_codes(written)
    return (is_number and _as_numbers(written, note)) or as_categories(written, note, declared)


def as_categories(
    written: WrittenColumn, note: Note, declared: bool = False
) -> tuple[Column, Cells]:
    """The column as categories, in which "Yes", "yes" and "YES" are one: the commonest is kept.

    Where a column is `declared` to hold categories, NA is one of them.
    """
    missing = MISSING - {"NA"} if declared else MISSING
    names = {text: category_name(text) for text in written.counts}
    counts: Counter[str] = Counter()
    for text, name in names.items():
        counts[name] += written.counts[text]
    spellings: dict[str, list[str]] = {}
    for name in counts:
        if name not in missing:
            spellings.setdefault(fold(name), []).append(name)

    usual: dict[str, Value] = dict.fromkeys(missing)
    examples: dict[str, list[str]] = {}
    for group in (group for group in spellings.values() if len(group) > 1):
        if case_may_matter(group):
            examples.setdefault("different values", group)
        else:
            examples.setdefault("the same value", group)
            usual |= dict.fromkeys(group, max(group, key=counts.__getitem__))
    place = f"In column {quoted(written.name)}"
    for verdict, (one, other, *_) in examples.items():
        note(f"{place}, {quoted(one)} and {quoted(other)} count as {verdict}.")
    if "NA" in counts and "" in counts and not declared:
        note(Advice(f'{place}, "NA" counts as missing.', "categorical", written.name))
    meanings = {text: usual.get(name, name) for text, name in names.items()}
    return Column(written.name, categories=distinct(meanings.values())), written.meaning(meanings)


def date_order(dates: Iterable[Date]) -> str:
    """The order that these dates prove, or "" if they prove neither or both."""
    orders = {date.proves for date in dates} - {""}
    return orders.pop() if len(orders) == 1 else ""


def check_date_order(written: WrittenColumn) -> None:
    """Refuse a column in which some dates have the day first, and others the month."""
    first = {date.proves: text for text, date in reversed(written.dates.items())}
    if "dmy" in first and "mdy" in first:
        raise InputError(
            f"{written.cell(first['mdy'])} has the month first, but {quoted(first['dmy'])} in "
            f"column {quoted(written.name)} has the day first. Write them in one way."
        )


def _holds_class_codes(written: WrittenColumn) -> bool:
    """Judged by the column's numbers, passing over any words. £5 and 5 kg are never codes."""
    decimal = written.sheet.decimal
    if cells := written.plain_numbers(decimal):
        return are_class_codes(cells)
    units = {unit_key(number.unit) for number in written.numbers.values()}
    is_amount = len(units) == 1 and len(written.numbers) == len(written.filled)
    if is_amount and any(number.unit in UNITS for number in written.numbers.values()):
        return False
    values = {text: number.value(decimal) for text, number in written.numbers.items()}
    return are_class_codes(map(values.get, written.texts))


def _as_numbers(written: WrittenColumn, note: Note) -> tuple[Column, Cells] | None:
    decimal = written.sheet.decimal
    if cells := written.plain_numbers(decimal):
        has_fractions = any(isinstance(cell, float) for cell in cells[:100])
        return Column(written.name, True, decimal=(decimal or ".") * has_fractions), cells
    if not _is_all(written, _amounts(written), "number", note):
        return None
    if code := _code(written):
        note(f"{written.cell(code)} starts with 0, so column {quoted(written.name)} holds codes.")
        return None
    return _numbers(written, note)


def _amounts(written: WrittenColumn) -> Collection[str]:
    """The texts that are numbers. In "1 High" and "2 Low", the words are no units.

    Beside a known unit they are: "5 kg" and "2 stones".
    """
    units = {number.unit for number in written.numbers.values()}
    spelt_out = units & UNITS and all(len(word) > 2 for word in units - UNITS - {""})
    if spelt_out or len(set(map(unit_key, units))) == 1:
        return written.numbers
    return {
        text for text, number in written.numbers.items() if number.unit in UNITS or not number.unit
    }


def _numbers(written: WrittenColumn, note: Note) -> tuple[Column, Cells]:
    """The column as numbers, which must share a unit. Money and zero may do without it."""
    name, numbers = quoted(written.name), written.numbers
    rows: Counter[str] = Counter()
    for text, number in numbers.items():
        rows[number.unit] += written.counts[text]
    unit = next((unit for unit, _ in rows.most_common() if unit), "")
    for text, number in numbers.items() if len(rows) > 1 else ():
        harmless = not number.unit and (is_money(unit) or not number.value("."))
        if unit_key(number.unit) != unit_key(unit) and not harmless:
            example = quoted(clean(next(t for t, n in numbers.items() if n.unit == unit)))
            has = f"is in {number.unit}" if number.unit else "has no unit"
            message = (
                f"{written.cell(text)} {has}, but {example} in column {name} is in {unit}. "
                "Write them in one unit, or read the column as categories."
            )
            raise InputError(Advice(message, "categorical", written.name))

    proved = decimal_mark(numbers.values())
    decimal = proved or written.sheet.decimal
    cells = written.read(Numbers(written.name, unit, decimal))
    unsure = next((text for text, number in numbers.items() if number.ambiguous), None)
    if unsure and not proved and (decimal or ".") not in unsure:
        note(
            f"In column {name}, {quoted(unsure)} is read as {show(numbers[unsure].value(decimal))}."
        )
    return Column(written.name, True, unit=unit, decimal=decimal if proved or unsure else ""), cells


def _code(written: WrittenColumn) -> str | None:
    """A cell such as 00501, which is no amount. But months may be 01 to 12, if 1 is not there."""
    texts = {clean(text): text for text in written.numbers}
    padded = (text for text in texts if re.fullmatch("0[0-9]+", text))
    return next((texts[text] for text in padded if len(text) > 2 or text[1:] in texts), None)


def _as_dates(written: WrittenColumn, order: str, note: Note) -> tuple[Column, Cells] | None:
    if not _is_all(written, written.dates, "date", note):
        first = [clean(text) for text in written.filled[:20]]
        if first and all(re.fullmatch(_LIKE_A_DATE, text) for text in first):
            note(
                f"{written.cell(written.filled[0])} may be a date, but is taken as a category. "
                "For an order, write dates as 2024-05-03."
            )
        elif first and all(re.fullmatch(_TIME_OF_DAY, text) for text in first):
            note(
                f"{written.cell(written.filled[0])} is a time, and is taken as a category. "
                "For an order, write hours or minutes as a number."
            )
        return None
    check_date_order(written)
    _check_year_is_last(written)
    dates = written.dates
    unsure = next((text for text, date in dates.items() if date.ambiguous), None)
    proved = date_order(dates.values())
    if unsure and not (proved or order):
        readings = " or ".join(show_date((days or 0) // 1) for days in dates[unsure])
        message = (
            f"{written.cell(unsure)} in column {quoted(written.name)} could be {readings}. "
            "Say whether the day or the month comes first, or write the year first."
        )
        raise InputError(Advice(message, "dates", written.name))
    order = proved or (order if unsure else "")
    timed = any((date.day_first or date.month_first or 0) % 1 for date in dates.values())
    cells = written.read(Dates(written.name, order, timed))
    return Column(written.name, True, True, order=order, timed=timed), cells


def _check_year_is_last(written: WrittenColumn) -> None:
    """Refuse dates such as 24-05-03 if only the last number varies as days do."""
    parts = []
    for text in written.dates:
        found = re.match(r"(\d\d)[-/.](?:0\d|1[012])[-/.]([012]\d|3[01])\b", clean(text))
        if not found:
            return
        parts.append((int(found[1]), int(found[2])))
    first, last = (max(numbers) - min(numbers) for numbers in zip(*parts, strict=True))
    if last > 10 + 2 * first:
        raise InputError(
            f"{written.cell(written.filled[0])} in column {quoted(written.name)} could have its "
            "year first or last. Write the year in full."
        )


def _is_all(written: WrittenColumn, fitting: Collection[str], kind: str, note: Note) -> bool:
    """Whether every filled cell is a number, or a date.

    A few words among many of those are more likely slips than categories, so they are refused.
    """
    if not fitting or len(fitting) == len(written.filled):
        return bool(fitting)
    words = [text for text in written.filled if text not in fitting]
    slips = sum(map(written.counts.__getitem__, words))
    sound = sum(map(written.counts.__getitem__, fitting))
    found, name = f"{written.cell(words[0])} is not a {kind}", quoted(written.name)
    rare = (slips == 1 and sound >= 4 and len(fitting) > 1) or (
        9 * slips <= sound and len(fitting) > 2
    )
    if rare and not (len(fitting) < 8 and all(re.fullmatch(_OPEN_ENDED, clean(w)) for w in words)):
        message = (
            f"{found} like the rest of column {name}. Correct it, or read the column as categories."
        )
        raise InputError(Advice(message, "categorical", written.name))
    if sound > slips and not all(re.fullmatch(_OPEN_ENDED, clean(word)) for word in words):
        note(f"{found}, so column {name} is taken as categories.")
    return False
