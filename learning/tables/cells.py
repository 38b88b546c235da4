"""What the text in a cell means: a missing value, a number, or a category's name."""

import re
from collections.abc import Iterable
from math import isfinite
from typing import NamedTuple
from unicodedata import normalize

MISSING = frozenset({"", "?", "NA"})

# Among numbers, these too can only mean that there is none. Among words they are words.
NO_NUMBER = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "-", "--", "–", "—", "."}
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?"}
)

FORMULA_SIGNS = ("=", "+", "-", "@")

_PADDING = " \t\r\n\0\xa0\u2009\u200b\u202f\u3000\ufeff"
_WRITTEN_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?P<before>[$£€¥]?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?"
    r"(?P<after> ?[%$£€¥]| ?°[CF]?| [^\W\d_]{1,3})?"
)
_DIGITS = {
    ".": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+)(?:\.[0-9]*)?"),
    ",": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?"),
}
_PLAIN_DIGITS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Number(NamedTuple):
    """A written number, read with a decimal point and with a decimal comma.

    1.5 has only the first reading, 1,5 only the second, and 1,500 has two that differ.
    """

    with_point: float | None
    with_comma: float | None
    unit: str  # such as %, £ or kg

    @property
    def proves(self) -> str:
        """The decimal mark, if only one gives a reading."""
        return "." if self.with_comma is None else "," if self.with_point is None else ""


def clean(text: str) -> str:
    """A cell without its padding, and with each accented letter stored in one way."""
    text = text.strip(_PADDING)
    if text[:1] == "'" and text[1:].startswith(FORMULA_SIGNS):  # how spreadsheets mark text
        text = text[1:]
    return text if text.isascii() else normalize("NFC", text)


def fold(text: str) -> str:
    """What stays the same when a word is typed in another case or width, or with a full stop."""
    folded = " ".join(normalize("NFKC", text).casefold().split())
    return folded.removesuffix(".") or folded


def read_number(text: str) -> Number | None:
    """The number in a cleaned cell, if it holds one."""
    if len(text) > 60:
        return None
    if not text.isascii():
        text = normalize("NFKC", text).replace("−", "-").replace("’", "'")
    found = _WRITTEN_NUMBER.fullmatch(text)
    if not found or (found["sign"] and found["late_sign"]):
        return None

    def reading(mark: str) -> float | None:
        if not _DIGITS[mark].fullmatch(found["digits"]):
            return None
        digits = found["digits"].translate(_PLAIN_DIGITS[mark])
        value = float(found["sign"] + found["late_sign"] + digits + (found["power"] or ""))
        return value if isfinite(value) else None

    number = Number(reading("."), reading(","), found["before"] + (found["after"] or "").strip())
    return None if number.with_point is None and number.with_comma is None else number


def decimal_mark(numbers: Iterable[Number | None]) -> str:
    """The decimal mark that these numbers prove, or "" if they prove neither or both."""
    return only_mark({number.proves for number in numbers if number})


def only_mark(proved: set[str]) -> str:
    marks = proved - {""}
    return marks.pop() if len(marks) == 1 else ""
