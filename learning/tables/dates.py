"""Dates as people write them. Each is held as the days since 1970, so they have an order."""

import re
from datetime import datetime, timedelta
from math import ceil, floor
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.tables.cells import clean, is_gap, is_missing, narrow, quoted

_EPOCH = datetime(1970, 1, 1)
_SECONDS_A_DAY = 86_400
_MONTHS = "january february march april may june july august september october november december"

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:t|,? +|,? at )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_DAY, _NAMED = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
_SPELLINGS = (
    r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
    r"(?P<day>\d\d?)(?P<either>/|-(?=\d\d?-\d{4}|\d\d-))(?P<month>\d\d?)[-/](?P<year>\d{4}|\d\d)",
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
    r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",  # but 1.2.10 is a version
    rf"{_DAY}[-/ ]?(?:of )?{_NAMED}(?:[-/]|,? ?)(?P<year>\d{{4}}|\d\d)",
    rf"{_NAMED}[-/ ]{_DAY}(?:[-/]|,? )(?P<year>\d{{4}}|\d\d)",
    rf"(?P<year>\d{{4}})[-/ ]{_NAMED}[-/ ]{_DAY}",
    rf"{_NAMED}[- ](?P<year>\d{{4}})",
    r"(?P<year>(?:19|20)\d\d)-(?P<month>\d\d)",
)


class Date(NamedTuple):
    """A written date, read with the day first and with the month first.

    13/5/24 has only the first reading, and 1/5/24 has two that differ.
    """

    day_first: float | None
    month_first: float | None

    @property
    def proves(self) -> str:
        """The order, "dmy" or "mdy", if only one gives a reading."""
        return "dmy" if self.month_first is None else "mdy" if self.day_first is None else ""

    @property
    def ambiguous(self) -> bool:
        return not self.proves and self.day_first != self.month_first


def read_date(text: str) -> Date | None:
    """The date in a cleaned cell, if it holds one."""
    text = narrow(text).lower()
    if not 6 <= len(text) <= 60 or not re.search(r"\d\d", text):
        return None
    for spelling in _SPELLINGS:
        if found := re.fullmatch(_WEEKDAY + spelling + _TIME, text):
            parts = found.groupdict()
            day, month = parts.get("day", "1"), parts["month"]
            first = _days(day, month, parts)
            date = Date(first, _days(month, day, parts) if "either" in parts else first)
            return None if date == (None, None) else date
    return None


def _days(day: str, month: str, parts: dict[str, Any]) -> float | None:
    named = [n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(month)]
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    if len(parts["year"]) == 2:  # as Excel has it
        year += 2000 if year < 30 else 1900
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    try:
        clock = hour, int(parts["minute"] or 0), int(parts["second"] or 0)
        moment = datetime(year, named[0] if named else int(month), int(day), *clock)
        if zone := parts["zone"]:
            minutes = int(zone[0] + (parts["zone_minutes"] or "0"))
            moment -= timedelta(hours=int(zone), minutes=minutes)
    except (ValueError, OverflowError):
        return None
    days = (moment - _EPOCH) / timedelta(days=1)
    return int(days) if days.is_integer() else days


def show_date(days: float, timed: bool = False) -> str:
    """The first date, or second, that is not before `days`. So a threshold stays exact."""
    seconds = round(days * _SECONDS_A_DAY) if timed else ceil(days) * _SECONDS_A_DAY
    seconds += seconds / _SECONDS_A_DAY < days
    try:
        moment = _EPOCH + timedelta(seconds=seconds)
    except OverflowError:
        return f"day {days:g}"
    return moment.isoformat(" ").removesuffix(":00") if timed else moment.date().isoformat()


class Dates(NamedTuple):
    """Reads the cells of a column of dates."""

    name: str
    order: str = ""  # "dmy" or "mdy": it settles 1/5/24
    timed: bool = False  # whether the time of day counts

    def read(self, cell: Any) -> float | None:
        """The days since 1970, or None if the cell is missing."""
        if is_missing(cell) or is_gap(text := clean(str(cell))):
            return None
        if type(cell) in (int, float):  # a cell of a table, which is already read
            return float(cell)
        return self.settle(text, read_date(text))

    def settle(self, text: str, date: Date | None) -> float:
        """The value of a written date, if it fits this column."""
        if date is None:
            holds = f"column {quoted(self.name)} holds dates"
            raise InputError(f"{quoted(text)} is not a date, but {holds}.")
        if date.ambiguous and not self.order:
            readings = " or ".join(show_date(floor(reading or 0)) for reading in date)
            found = f"{quoted(text)} in column {quoted(self.name)}"
            raise InputError(f"{found} could be {readings}. Write the year first.")
        days = date.month_first if (date.proves or self.order) == "mdy" else date.day_first
        assert days is not None
        return days if self.timed else floor(days)
