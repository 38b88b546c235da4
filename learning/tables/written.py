"""One column of a sheet, and its cells as a `Column` reads them.

Training rows and new rows both come through here. Each different text is looked at once, however
many rows hold it.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

from learning.errors import InputError
from learning.tables.cells import MISSING, Value, clean, is_gap, quoted
from learning.tables.dates import Date, Dates, read_date
from learning.tables.numbers import Number, Numbers, read_number
from learning.tables.sheet import Sheet
from learning.tables.table import Cells

T = TypeVar("T")

_PLAIN_NUMBERS = re.compile(r"[-+0-9.eE ]*")
_PADDED = re.compile(r" 0[0-9]")


class WrittenColumn:
    def __init__(self, sheet: Sheet, number: int) -> None:
        self.sheet, self.name = sheet, sheet.names[number]
        self.texts = list(map(itemgetter(number), sheet.rows))

    @cached_property
    def counts(self) -> Counter[str]:
        """How many rows hold each text."""
        return Counter(self.texts)

    @cached_property
    def filled(self) -> list[str]:
        """The different texts, less those that mean a missing number."""
        return [text for text in self.counts if not is_gap(clean(text))]

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The texts that are numbers."""
        return self._parsed(read_number)

    @cached_property
    def dates(self) -> dict[str, Date]:
        """The texts that are dates."""
        return self._parsed(read_date)

    def plain_numbers(self, decimal: str) -> Cells | None:
        """The quick way for numbers such as 12 and -0.5e3; None if any needs a closer look."""
        varied = len(set(self.texts[:1000])) > 500
        texts = self.texts if varied else list(dict.fromkeys(self.texts))
        values = _plain_numbers(texts, decimal)
        if values is None or varied:
            return None if values is None else tuple(values)
        return self.meaning(dict(zip(texts, values, strict=True)))

    def read(self, reader: Numbers | Dates) -> Cells:
        """The cells as numbers or dates. One that does not fit is reported with its place."""
        meanings: dict[str, Value] = dict.fromkeys(self.counts)
        for text in self.filled:
            try:
                if isinstance(reader, Numbers):
                    meanings[text] = reader.settle(clean(text), self.numbers.get(text))
                else:
                    meanings[text] = reader.settle(clean(text), self.dates.get(text))
            except InputError as error:
                raise InputError(f"{self.place(text)}: {error}") from None
        return self.meaning(meanings)

    def meaning(self, meanings: dict[str, Value]) -> Cells:
        """The cells, given what each text means."""
        return tuple(map(meanings.__getitem__, self.texts))

    def place(self, text: str) -> str:
        """Where a text first is, as a message begins."""
        return self.sheet.place(self.texts.index(text))

    def cell(self, text: str) -> str:
        """A text with its place: cars.csv, line 7: "3O"."""
        return f"{self.place(text)}: {quoted(clean(text))}"

    def _parsed(self, parse: Callable[[str], T | None]) -> dict[str, T]:
        """Gives up on a column that is plainly words."""
        parsed: dict[str, T] = {}
        for tried, text in enumerate(self.filled):
            if found := parse(clean(text)):
                parsed[text] = found
            elif tried > 100 + 10 * len(parsed):
                break
        return parsed


def _plain_numbers(texts: Sequence[str], decimal: str) -> Sequence[Value] | None:
    filled = texts if MISSING.isdisjoint(texts) else [t for t in texts if t not in MISSING]
    joined = " " + " ".join(filled)
    if decimal == "," and "." in joined:
        return None
    if decimal == "," and "," in joined:
        filled, joined = [text.replace(",", ".") for text in filled], joined.replace(",", ".")
    if not filled or not _PLAIN_NUMBERS.fullmatch(joined) or _PADDED.search(joined):
        return None
    whole = not any(sign in joined for sign in ".eE")
    try:
        values: list[float] = list(map(int if whole else float, filled))
    except ValueError:
        return None
    if not -1e15 < min(values) <= max(values) < 1e15:
        return None
    if len(filled) == len(texts):
        return values
    found = iter(values)
    return [None if text in MISSING else next(found) for text in texts]
