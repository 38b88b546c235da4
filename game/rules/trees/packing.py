"""A user's table or saved tree as short text, for a link or the browser's storage.

The text is pieces made by `links.pack`, joined by full stops, so that making and reading it can
be paused. A table's first piece is its header as a JSON object; each other is a JSON list of rows.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from game import links
from learning.errors import InputError
from learning.tables.limits import check_shape
from learning.tables.sheet import Sheet
from learning.work import Work

T = TypeVar("T")

_VERSION = 2
_CELLS_A_PIECE = 3_000
_LETTERS_A_PIECE = 30_000
_MOST_LETTERS = 60_000_000


@dataclass(eq=False)
class Own(Generic[T]):
    """Something that the user brought. It has an `id` once it is among their things."""

    name: str
    content: T
    packed: str = ""
    id: str = ""


def packing_sheet(sheet: Sheet) -> Work[str]:
    head = {
        "version": _VERSION,
        "names": sheet.names,
        "source": sheet.source,
        "decimal": sheet.decimal,
        "categorical": sorted(sheet.categorical),
        # How its file was read, if there is anything to say.
        **({} if sheet.headed else {"headed": False}),
        **({"line": [sheet.line_word, sheet.header_line]} if sheet.header_line else {}),
        **({"first": sheet.lines[0]} if _has_no_gaps(sheet.lines) else {}),
        **({"hidden": sorted(sheet.hidden)} if sheet.hidden else {}),
        **({"units": dict(sheet.units)} if sheet.units else {}),
        **({"worksheets": [sheet.worksheet, *sheet.worksheets]} if sheet.worksheet else {}),
        **({"notes": sheet.notes} if sheet.notes else {}),
    }
    pieces, step = [_packed(head)], _CELLS_A_PIECE // len(sheet.names) + 1
    # A table that might fit a link is packed tightly, and one that no browser stores, quickly.
    cells = len(sheet) * len(sheet.names)
    level = 9 if cells < 50_000 else 5 if cells < 2_000_000 else 1
    for start in range(0, len(sheet), step):
        pieces.append(_packed(sheet.rows[start : start + step], level))
        yield start / len(sheet)
    return ".".join(pieces)


def unpacking_sheet(packed: str) -> Work[Sheet]:
    pieces = _pieces(packed, "sheet")
    rows: list[tuple[str, ...]] = []
    same: dict[str, str] = {}  # one copy of each text
    try:
        sheet = _empty_sheet(json.loads(next(pieces)[0]))
        names, source = sheet.names, sheet.source
        for text, share in pieces:
            for row in json.loads(text):
                if len(cells := _texts(row)) != len(names):
                    raise ValueError
                rows.append(tuple(map(same.setdefault, cells, cells)))
            check_shape(len(rows), len(names), source)
            yield share
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InputError("This link is damaged: its 'sheet' should be a table.") from None
    lines = range(sheet.lines[0], sheet.lines[0] + len(rows)) if sheet.lines else ()
    return replace(sheet, rows=tuple(rows), lines=lines)


def is_version_1(packed: str) -> bool:
    """Of a sheet that unpacks."""
    return "version" not in json.loads(next(_pieces(packed, "sheet"))[0])


def _has_no_gaps(lines: Sequence[int]) -> bool:
    return bool(lines) and lines[-1] - lines[0] == len(lines) - 1


def _empty_sheet(head: dict[str, Any]) -> Sheet:
    names, (source, decimal) = _texts(head["names"]), _texts([head["source"], head["decimal"]])
    if head.get("version", 1) > _VERSION:
        raise InputError("This table is from a newer release. Reload the game to get that.")
    word, line = head.get("line", ("line", None))
    if not names or decimal not in ("", ".", ",") or not isinstance(line, int | None):
        raise ValueError
    check_shape(0, len(names), source)
    worksheet, *worksheets = _texts(head.get("worksheets", [""]))
    units = head.get("units", {})
    return Sheet(
        names,
        (),
        source,
        lines=[int(head["first"])] if "first" in head else (),
        line_word=_texts([word])[0],
        decimal=decimal,
        categorical=frozenset(_texts(head["categorical"])),
        notes=_texts(head.get("notes", [])),
        headed=bool(head.get("headed", True)),
        header_line=line,
        hidden=frozenset(_texts(head.get("hidden", []))),
        units=tuple(zip(units, _texts([*units.values()]), strict=True)),
        worksheet=worksheet,
        worksheets=tuple(worksheets),
    )


def pack_text(text: str) -> str:
    starts = range(0, len(text), _LETTERS_A_PIECE)
    return ".".join(links.pack(text[start : start + _LETTERS_A_PIECE]) for start in starts)


def unpack_text(packed: str) -> str:
    return "".join(text for text, _ in _pieces(packed, "tree"))


def _packed(value: object, level: int = 9) -> str:
    return links.pack(json.dumps(value, ensure_ascii=False, separators=(",", ":")), level)


def _pieces(packed: str, field: str) -> Iterator[tuple[str, float]]:
    pieces, letters = packed.split("."), 0
    for number, piece in enumerate(pieces):
        text = links.unpack({field: piece}, field)
        if (letters := letters + len(text)) > _MOST_LETTERS:
            raise InputError(f"This link's '{field}' is too large.")
        yield text, number / len(pieces)


def _texts(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise TypeError
    "".join(value).encode()  # fails unless each is text, with no half letters
    return tuple(value)
