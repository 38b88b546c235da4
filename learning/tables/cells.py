"""A cell's text: tidying it, comparing it, and writing it in a message.

This module, `categories`, `numbers` and `dates` are copied into a tree's Python export, so they
import only each other, `InputError` and the standard library.
"""

import re
from typing import Any, TypeAlias
from unicodedata import normalize

Value: TypeAlias = str | int | float | bool | None

MISSING = frozenset({"", "?", "NA"})

# Among numbers or dates, these too can only mean that there is none. Among words they are words.
NO_NUMBER = frozenset(
    {"na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "-", "--", "–", "—", "."}
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?"}
)

FORMULA_SIGNS = ("=", "+", "-", "@")

_PADDING = " \t\r\n\0\xa0\u2009\u200b\u202f\u3000\ufeff"


def clean(text: str) -> str:
    """A cell without its padding, and with each accented letter stored in one way."""
    text = text.strip(_PADDING)
    if text[:1] == "'" and text[1:].startswith(FORMULA_SIGNS):  # how spreadsheets mark text
        text = text[1:]
    return text if text.isascii() else normalize("NFC", text)


def narrow(text: str) -> str:
    """Text with ordinary letters and spaces for wide ones and ligatures. 10³ is left as it is."""
    if text.isascii():
        return text
    unusual = "[\xa0\u2000-\u200a\u202f\u2103\u2109\ufb00-\ufb06\uff01-\uffee]+"
    return re.sub(unusual, lambda found: normalize("NFKC", found[0]), text)


def fold(text: str) -> str:
    """What stays the same when a word is typed in another case or width, or with a full stop."""
    folded = " ".join(narrow(text).casefold().split())
    return folded.removesuffix(".") or folded


def is_gap(text: str) -> bool:
    """Whether a cleaned cell among numbers or dates says that there is none."""
    return text in MISSING or text.lower() in NO_NUMBER


def is_missing(cell: Any) -> bool:
    """Whether a Python value is None, NaN, or pandas' NA or NaT."""
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def show(value: Value) -> str:
    """A cell as people write it: 51 for 51.0, and ? for a missing one."""
    if value is None:
        return "?"
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def quoted(text: str) -> str:
    """A user's text for a message: in quotes, short, and on one line."""
    short = text if len(text) <= 40 else text[:39] + "…"
    return '"' + "".join(c if c.isprintable() else repr(c)[1:-1] for c in short) + '"'
