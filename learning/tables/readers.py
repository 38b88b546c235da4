"""From a file's bytes, or from pasted text, to a `Sheet`.

The content decides the format, not the name. Each library is imported when it is first needed.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from os import PathLike

from learning.errors import InputError
from learning.tables.convert import converting
from learning.tables.decoding import decoding
from learning.tables.delimited import splitting_pieces
from learning.tables.limits import MAX_BYTES, check_bytes
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.tables.weka import parsing
from learning.tables.workbook import unpacking
from learning.work import Work, finish

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx or CSV",
    b"%PDF-": "a PDF. Copy the table out of it, and paste it or save it as text",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"PAR1": "a Parquet file. Save it as CSV",
}
_ARFF_START = re.compile(r"^[ \t\ufeff]*@relation\s", re.IGNORECASE | re.MULTILINE)


def read_table(
    path: str | PathLike[str],
    *,
    target: str | None = None,
    ignore: Collection[str] = (),
    categorical: Collection[str] = (),
    worksheet: str | None = None,
) -> Table:
    """The table in a CSV, TSV, .xlsx or ARFF file."""
    sheet = finish(reading(read_bytes(path), str(path), worksheet))
    return finish(converting(sheet, target=target, ignore=ignore, categorical=categorical))


def read_bytes(path: str | PathLike[str]) -> bytes:
    """A file's content, unless it is past the limit."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    check_bytes(len(data), str(path))
    return data


def reading(data: bytes, name: str, worksheet: str | None = None) -> Work[Sheet]:
    """The sheet in a file, or a workbook's `worksheet`. Messages call the file by `name`."""
    check_bytes(len(data), name)
    if data.startswith(b"PK\x03\x04"):
        return (yield from unpacking(data, name, worksheet))
    if worksheet is not None:
        raise InputError(f"{name} is not an .xlsx workbook, so it has no worksheets.")
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {description}.")
    pieces, encoding = yield from decoding(data, name)
    sheet = yield from _reading_pieces(pieces, name)
    if not encoding.startswith(("utf", "ascii")):
        note = f"The file is read as {encoding}. If some letters look wrong, save it as UTF-8."
        sheet = replace(sheet, notes=(note, *sheet.notes))
    return sheet


def reading_text(text: str, name: str = "The pasted text") -> Work[Sheet]:
    """The sheet in text: with a spreadsheet's tabs, a PDF's spaces, or as in a file."""
    check_bytes(len(text), name)
    return (yield from _reading_pieces([text.removeprefix("\ufeff")], name))


def _reading_pieces(pieces: list[str], name: str) -> Work[Sheet]:
    start = pieces[0][:100_000]
    if _ARFF_START.search(start.replace("\r", "\n")):
        return (yield from parsing(pieces, name))
    if re.match(r'\s*(\[\s*[{\[]|\{\s*"|<[?!]|<html|<table)', start[:200]):
        raise InputError(f"{name} holds JSON, XML or a web page, not a table. Save it as CSV.")
    return (yield from splitting_pieces(pieces, name))
