"""Giving one column of a sheet its type: numbers, or categories.

Each different text is looked at once, however many rows hold it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import indexOf, itemgetter
from typing import TypeAlias

from learning.errors import InputError
from learning.portions import emptying, portions, sealing
from learning.tables.cells import MISSING, NO_NUMBER, clean
from learning.tables.numbers import Number, read_number
from learning.tables.sheet import CELLS_A_SLICE, TEXTS_A_SLICE, Sheet, only_mark, quoted
from learning.tables.spellings import categorising
from learning.tables.table import Value, show
from learning.work import Work

Meanings: TypeAlias = dict[str, Value]  # what each written text stands for
Note: TypeAlias = Callable[[str], None]  # is told what the user should know

_PLAIN_NUMBERS = re.compile(r"[-+0-9.eE ]*")


class WrittenColumn:
    """One column's texts. Run `gathering` first. Its work reports no progress of its own."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.sheet, self.number, self.name = sheet, number, quoted(sheet.names[number])
        self.counts: Counter[str] = Counter()

    def gathering(self) -> Work[None]:
        for texts in portions(self._texts(), 2 * CELLS_A_SLICE):
            self.counts.update(texts)
            yield 0.0

    def translating(self, meanings: Meanings) -> Work[tuple[Value, ...]]:
        """The column's cells. This is the last step: it empties the column, and `meanings`."""
        cells: list[Value] = []
        for texts in portions(self._texts(), 2 * CELLS_A_SLICE):
            cells += map(meanings.__getitem__, texts)
            yield 0.0
        yield from emptying(meanings, self.counts)
        return (yield from sealing(cells))

    def numbers(self, note: Note, required: bool = False) -> Work[Meanings | None]:
        """The column as numbers, or None if it holds categories.

        A few words among many numbers are more likely slips than categories, so they are refused.
        """
        meanings: Meanings = {}
        words: list[str] = []
        two_ways: list[str] = []  # such as 1,250
        units: Counter[str] = Counter()
        marks: set[str] = set()
        different = 0
        for texts in portions(self.counts, TEXTS_A_SLICE):
            plain = _plain_numbers(texts, self.sheet.decimal)
            meanings.update(zip(texts, plain, strict=False))
            different += len(plain) - plain.count(None)
            for text in () if plain else texts:
                cleaned = clean(text)
                if cleaned in MISSING or cleaned.lower() in NO_NUMBER:
                    meanings[text] = None
                elif number := read_number(cleaned):
                    different += 1
                    units[number.unit] += 1
                    marks.add(number.proves)
                    if number.proves or number.with_point == number.with_comma:
                        meanings[text] = self._settle(text, number, number.proves)
                    else:
                        two_ways.append(text)
                else:
                    words.append(text)
            yield 0.0

        del units[""]
        if len(units) > 1:  # 2 kg and 500 g cannot be compared as they stand
            usual = ("", units.most_common(1)[0][0])
            for texts in portions(self.counts, TEXTS_A_SLICE):
                words += [t for t in texts if (n := read_number(clean(t))) and n.unit not in usual]
                yield 0.0
        if words:
            yield from self._objecting_to(words, different, note, required)
        if words or not (different or required):
            yield from emptying(meanings, words)
            return None
        yield from self._settling(two_ways, only_mark(marks), meanings, note)
        return meanings

    def categories(self, note: Note, known: Iterable[Value] = ()) -> Work[Meanings]:
        """The column as categories, in which "Yes", "yes" and "YES" are one.

        The commonest spelling is kept, unless another table's values are `known`: then theirs is.
        """
        place = f"In column {self.name}"
        return categorising(self.counts, known, lambda remark: note(f"{place}, {remark}"))

    def _settling(
        self, two_ways: list[str], proved: str, meanings: Meanings, note: Note
    ) -> Work[None]:
        """Choose between the two readings of these numbers, and tell of a guess at thousands."""
        tell = not proved
        for texts in portions(two_ways, TEXTS_A_SLICE):
            for text in texts:
                number = read_number(clean(text))
                assert number
                value = meanings[text] = self._settle(text, number, proved or self.sheet.decimal)
                if tell and value == max(number.with_point or 0, number.with_comma or 0, key=abs):
                    note(f"In column {self.name}, {quoted(text)} is read as {show(value)}.")
                    tell = False
            yield 0.0

    def _objecting_to(
        self, words: list[str], different: int, note: Note, required: bool
    ) -> Work[None]:
        """Refuse words in a column that looks numeric, and mention them in one that might be."""
        if not (required or different >= 5):
            return
        slips = 0
        for some in portions(words, CELLS_A_SLICE):
            slips += sum(map(self.counts.__getitem__, some))
            yield 0.0
        found = f"{self._place(words[0])}: {quoted(words[0])} is not a number"
        if required:
            raise InputError(f"{found}, but column {self.name} holds numbers.")
        if slips == 1 or (different >= 8 and 10 * slips <= len(self.sheet)):
            raise InputError(
                f"{found} like the rest of column {self.name}. "
                "Correct it, or mark the column as categorical."
            )
        if different > len(words):
            note(f"{found}, so column {self.name} is taken as categories.")

    def _settle(self, text: str, number: Number, mark: str) -> Value:
        point, comma = number.with_point, number.with_comma
        if point is not None and comma is not None and point != comma and not mark and "," in text:
            raise InputError(
                f"{self._place(text)}: {quoted(text)} in column {self.name} could be "
                f"{show(comma)} or {show(point)}. Write it as one of those."
            )
        value = comma if point is None or (mark == "," and comma is not None) else point
        return None if value is None else _simplest(value)

    def _place(self, text: str) -> str:
        return self.sheet.place(indexOf(self._texts(), text))

    def _texts(self) -> Iterable[str]:
        return map(itemgetter(self.number), self.sheet.rows)


def plain_column(sheet: Sheet, number: int) -> Work[tuple[Value, ...] | None]:
    """A column's cells if they are all plain numbers or gaps, which needs no counting of texts."""
    cells: list[Value] = []
    while len(cells) < len(sheet):
        rows = sheet.rows[len(cells) : min(2 * len(cells) + 50, len(cells) + CELLS_A_SLICE)]
        plain = _plain_numbers(list(map(itemgetter(number), rows)), sheet.decimal)
        if not plain:
            return None
        cells += plain
        if len(rows) > TEXTS_A_SLICE:
            yield 0.0
    yield 0.0
    return (yield from sealing(cells)) if any(cell is not None for cell in cells) else None


def _plain_numbers(texts: Sequence[str], decimal: str) -> Sequence[Value]:
    """The quick way for numbers such as 12 and -0.5e3; nothing if any needs a closer look."""
    filled = [text for text in texts if text not in MISSING]
    joined = "".join(filled)
    if decimal == "," and "." in joined:
        return []
    if decimal == "," and "," in joined:
        filled, joined = [text.replace(",", ".") for text in filled], joined.replace(",", ".")
    if not _PLAIN_NUMBERS.fullmatch(joined):
        return []
    try:
        values: list[float] = list(map(float if re.search("[.eE]", joined) else int, filled))
    except ValueError:
        return []
    if max(map(abs, values), default=0) >= 1e15:
        return []
    if len(filled) == len(texts):
        return values
    found = iter(values)
    return [None if text in MISSING else next(found) for text in texts]


def _simplest(value: float) -> float:
    return value
