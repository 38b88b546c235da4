"""From a file's bytes, or from pasted text, to a `Sheet`.

The content decides the format, not the name. Each library is imported when it is first needed.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from os import PathLike

from learning.errors import InputError
from learning.tables.convert import converting
from learning.tables.decoding import decode
from learning.tables.delimited import reading_delimited
from learning.tables.limits import MAX_BYTES, check_bytes
from learning.tables.new_rows import Model
from learning.tables.notes import Note, unheard
from learning.tables.records import Request
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.tables.task import Task
from learning.tables.weka import reading_arff
from learning.tables.workbook import reading_workbook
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
    keep: Collection[str] = (),
    task: Task | None = None,
    dates: str | None = None,
    header: bool | None = None,
    worksheet: str | None = None,
    note: Note = unheard,
) -> Table:
    """The table in a CSV, TSV, .xlsx or ARFF file. `note=print` shows what was decided."""
    sheet = finish(reading(read_bytes(path), str(path), worksheet, header))
    for text in sheet.notes:
        note(text)
    work = converting(
        sheet,
        target=target,
        ignore=ignore,
        categorical=categorical,
        keep=keep,
        task=task,
        dates=dates,
        note=note,
    )
    return finish(work)


def read_bytes(path: str | PathLike[str]) -> bytes:
    """A file's content, unless it is past the limit."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    check_bytes(len(data), str(path))
    return data


def reading(
    data: bytes,
    name: str,
    worksheet: str | None = None,
    header: bool | None = None,
    like: Model | None = None,
) -> Work[Sheet]:
    """The sheet in a file, or a workbook's `worksheet`. Messages call the file by `name`.

    `header` settles whether it has one. If it holds new rows for a tree or a table, that is `like`.
    """
    check_bytes(len(data), name)
    if data.startswith(b"PK\x03\x04"):
        return (yield from reading_workbook(data, _request(name, header, like), worksheet))
    if worksheet is not None:
        raise InputError(f"{name} is not an .xlsx workbook, so it has no worksheets.")
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {description}.")
    yield 0.0
    text, encoding = decode(data, name)
    sheet = yield from reading_text(text, name, header, like)
    if not encoding.lower().startswith(("utf", "ascii")):
        note = f"The file is read as {encoding}. If some letters look wrong, save it as UTF-8."
        sheet = replace(sheet, notes=(note, *sheet.notes))
    return sheet


def reading_text(
    text: str, name: str = "The pasted text", header: bool | None = None, like: Model | None = None
) -> Work[Sheet]:
    """The sheet in text: with a spreadsheet's tabs, a PDF's spaces, or as in a file."""
    check_bytes(len(text), name)
    text = text.removeprefix("\ufeff")
    if _ARFF_START.search(text[:100_000].replace("\r", "\n")):
        return (yield from reading_arff(text, name))
    if re.match(r'\s*(\[\s*[{\[]|\{\s*"|<[?!]|<html|<table)', text[:200]):
        raise InputError(f"{name} holds JSON, XML or a web page, not a table. Save it as CSV.")
    return (yield from reading_delimited(text, _request(name, header, like)))


def _request(name: str, header: bool | None, like: Model | None) -> Request:
    return Request(name, header, () if like is None else (*like.columns, like.target_column))
