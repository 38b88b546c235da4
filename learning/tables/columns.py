"""Giving one column of a sheet its type: numbers, or categories.

Each different text is looked at once, however many rows hold it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from operator import itemgetter
from typing import TypeAlias, TypeVar

from learning.errors import InputError
from learning.tables.cells import MISSING, NO_NUMBER, Number, clean, decimal_mark, fold, read_number
from learning.tables.sheet import CELLS_A_SLICE, Sheet, quoted
from learning.tables.table import Value, show
from learning.work import Work

T = TypeVar("T")

Meanings: TypeAlias = dict[str, Value]  # what each written text stands for
Note: TypeAlias = Callable[[str], None]  # is told what the user should know

_PLAIN_NUMBERS = re.compile(r"[-+0-9.eE ]*")
_WHOLE_WITH_ZEROS = re.compile(r"(-?[0-9]+)[.,]0{1,2}")
_TEXTS_A_SLICE = 1000


class WrittenColumn:
    """One column's texts. Run `gathering` first. Its work reports no progress of its own."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.sheet, self.number, self.name = sheet, number, quoted(sheet.names[number])
        self.texts: list[str] = []
        self.counts: Counter[str] = Counter()

    def gathering(self) -> Work[None]:
        for rows in _slices(self.sheet.rows, 2 * CELLS_A_SLICE):
            texts = list(map(itemgetter(self.number), rows))
            self.texts += texts
            self.counts.update(texts)
            yield 0.0

    def translating(self, meanings: Meanings) -> Work[tuple[Value, ...]]:
        """The column's cells."""
        cells: list[Value] = []
        for texts in _slices(self.texts, 4 * CELLS_A_SLICE):
            cells += map(meanings.__getitem__, texts)
            yield 0.0
        return tuple(cells)

    def numbers(self, note: Note, required: bool = False) -> Work[Meanings | None]:
        """The column as numbers, or None if it holds categories.

        A few words among many numbers are more likely slips than categories, so they are refused.
        """
        meanings: Meanings = {}
        written: dict[str, Number] = {}
        words: list[str] = []
        for texts in _slices(list(self.counts), _TEXTS_A_SLICE):
            plain = _plain_numbers(texts, self.sheet.decimal)
            meanings.update(zip(texts, plain, strict=False))
            for text in () if plain else texts:
                cleaned = clean(text)
                if cleaned in MISSING or cleaned.lower() in NO_NUMBER:
                    meanings[text] = None
                elif number := read_number(cleaned):
                    written[text] = number
                else:
                    words.append(text)
            yield 0.0

        units = Counter(number.unit for number in written.values() if number.unit)
        if len(units) > 1:  # 2 kg and 500 g cannot be compared as they stand
            unit = units.most_common(1)[0][0]
            words += [text for text, number in written.items() if number.unit not in ("", unit)]
        different = len(written) + len(meanings) - list(meanings.values()).count(None)
        if words:
            self._object_to(words, different, note, required)
        if words or not (different or required):
            return None
        proved = decimal_mark(written.values())
        mark = proved or self.sheet.decimal
        for texts in _slices(list(written), 5 * _TEXTS_A_SLICE):
            meanings.update((text, self._settle(text, written[text], mark)) for text in texts)
            yield 0.0
        for text, (point, comma, _) in islice(() if proved else written.items(), 100):
            if point and comma and point != comma and meanings[text] == max(point, comma, key=abs):
                note(f"In column {self.name}, {quoted(text)} is read as {show(meanings[text])}.")
                break
        return meanings

    def categories(self, note: Note, known: Iterable[Value] = ()) -> Work[Meanings]:
        """The column as categories, in which "Yes", "yes" and "YES" are one.

        The commonest spelling is kept, unless another table's values are `known`: then theirs is.
        """
        theirs = {category_name(show(value)): value for value in known if value is not None}
        spellings: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for some in _slices(list(theirs), _TEXTS_A_SLICE):
            for name in some:
                spellings[fold(name)][name] = inf
            yield 0.0
        names: dict[str, str] = {}
        for texts in _slices(list(self.counts), _TEXTS_A_SLICE):
            for text in texts:
                name = names[text] = category_name(text)
                if name not in MISSING:
                    counts = spellings[fold(name)]
                    counts[name] = counts.get(name, 0) + self.counts[text]
            yield 0.0

        # A whole column in another case, as y and n for Y and N, is still the same codes.
        own = set(names.values()) - MISSING
        recased = len(own) > 1 and own.isdisjoint(theirs)
        usual: dict[str, Value] = dict.fromkeys(MISSING)
        examples: dict[str, list[str]] = {}
        for counts in spellings.values():
            one_each = len(counts) == 2 and list(counts.values()).count(inf) == 1
            if len(counts) > 1 and _case_may_matter(counts) and not (recased and one_each):
                examples.setdefault("different values", list(counts))
            elif len(counts) > 1:
                examples.setdefault("the same value", list(counts))
                kept = max(counts, key=counts.__getitem__)
                usual.update(dict.fromkeys(counts, theirs.get(kept, kept)))
        for verdict, (one, other, *_) in examples.items():
            note(f"In column {self.name}, {quoted(one)} and {quoted(other)} count as {verdict}.")
        usual.update(theirs)
        return {text: usual.get(name, name) for text, name in names.items()}

    def _object_to(self, words: list[str], different: int, note: Note, required: bool) -> None:
        """Refuse words in a column that looks numeric, and mention them in one that might be."""
        if not (required or different >= 5):
            return
        slips = sum(self.counts[word] for word in words)
        found = f"{self._place(words[0])}: {quoted(words[0])} is not a number"
        if required:
            raise InputError(f"{found}, but column {self.name} holds numbers.")
        if slips == 1 or (different >= 8 and 10 * slips <= len(self.texts)):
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
        return self.sheet.place(self.texts.index(text))


def plain_column(sheet: Sheet, number: int) -> Work[tuple[Value, ...] | None]:
    """A column's cells if they are all plain numbers or gaps, which needs no counting of texts."""
    cells: list[Value] = []
    while len(cells) < len(sheet):
        rows = sheet.rows[len(cells) : min(2 * len(cells) + 50, len(cells) + CELLS_A_SLICE)]
        plain = _plain_numbers(list(map(itemgetter(number), rows)), sheet.decimal)
        if not plain:
            return None
        cells += plain
        if len(rows) > _TEXTS_A_SLICE:
            yield 0.0
    yield 0.0
    return tuple(cells) if any(cell is not None for cell in cells) else None


def category_name(text: str) -> str:
    """The category in a cell. The code 2.0 is the code 2."""
    name = clean(text)
    whole = _WHOLE_WITH_ZEROS.fullmatch(name)
    return whole[1] if whole else name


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
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _case_may_matter(spellings: Iterable[str]) -> bool:
    """Codes such as a and A, or the genes AaBb and AABB, are not slips of the shift key."""
    return any(
        (len(text) <= 2 and text.isascii() and text.lower() not in ("no", "ok"))
        or text not in (text.lower(), text.upper(), text.title(), text.capitalize())
        for text in spellings
    )


def _slices(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
