"""What a workbook's archive shows beyond its cells: its size, merged cells and hidden columns.

openpyxl tells of the last two only if it loads every cell at once, which large files cannot afford.
"""

import re
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from learning.errors import InputError
from learning.tables.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES

if TYPE_CHECKING:
    from zipfile import ZipFile

_MAX_PART_BYTES = 40_000_000  # for the parts that are read whole, such as the list of all texts
_PIECE = 1_000_000
_UNCALCULATED = rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f><v(?: ?/>|></v>)'


class Layout(NamedTuple):
    """Columns are numbered from 0 and rows from 1."""

    rows: int
    hidden: set[int]
    merged: dict[int, list[tuple[int, int, int]]]  # by first row: first and last column, last row
    uncalculated: str  # the first cell, such as B2, whose formula has no saved value


def check_archive(data: bytes, source: str) -> None:
    """A few kilobytes can unpack to gigabytes, so look before unpacking."""
    from zipfile import ZipFile

    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.startswith("xl/") for part in parts):
            raise InputError(f"{source} is not an Excel workbook. Save it as .xlsx or CSV.")
        parts = [part for part in parts if "/media/" not in part.filename]
        whole = sum(part.file_size for part in parts if "/worksheets/" not in part.filename)
        unpacked = sum(part.file_size for part in archive.infolist())
        # Real tables pack to a tenth or a twentieth of their size.
        too_dense = unpacked > 10_000_000 + 100 * len(data)
        if whole > _MAX_PART_BYTES or unpacked > MAX_UNPACKED_BYTES or too_dense:
            raise InputError(
                f"{source} unpacks to {unpacked // 10**6} MB, which is past the limit. "
                "Save the table as CSV."
            )
        for part in parts:
            with archive.open(part) as file:
                if b"<!DOCTYPE" in file.read(4096).replace(b"\0", b""):  # entities multiply too
                    raise InputError(f"{source} defines XML entities, which no workbook needs.")


def layout_of(data: bytes, title: str) -> Layout:
    """The layout of the worksheet with this title."""
    from zipfile import ZipFile

    from openpyxl.utils import range_boundaries

    rows, rest, uncalculated = 0, b"", ""
    hidden: set[int] = set()
    merged: dict[int, list[tuple[int, int, int]]] = {}
    with ZipFile(BytesIO(data)) as archive, archive.open(_path_of(archive, title)) as part:
        while piece := part.read(_PIECE):
            whole_tags, end, rest = (rest[-_PIECE:] + piece).rpartition(b">")
            rows += whole_tags.count(b"row ")
            if found := not uncalculated and re.search(_UNCALCULATED, whole_tags):
                uncalculated = found[1].decode()
            for tag, text in re.findall(rb"[<:](col|mergeCell)\s([^<>]*)", whole_tags + end):
                given = dict(re.findall(r"""(\w+)=["']([^"']*)""", text.decode(errors="replace")))
                if tag == b"col" and given.get("hidden") in ("1", "true"):
                    hidden.update(range(int(given["min"]) - 1, min(int(given["max"]), MAX_COLUMNS)))
                elif tag == b"mergeCell":
                    left, top, right, bottom = (n or 1 for n in range_boundaries(given["ref"]))
                    merged.setdefault(top, []).append((left - 1, right - 1, bottom))
    return Layout(rows, hidden, merged, uncalculated)


def _path_of(archive: "ZipFile", title: str) -> str:
    """Where in the archive a worksheet is: the workbook names a link, and the link a file."""
    from xml.etree.ElementTree import fromstring

    book = next(name for name in archive.namelist() if re.fullmatch(r"xl/workbook\w*\.xml", name))
    entries = fromstring(archive.read(book)).iterfind(".//{*}sheet")
    entry = next(entry for entry in entries if entry.get("name") == title)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = fromstring(archive.read(f"xl/_rels/{book.removeprefix('xl/')}.rels"))
    target = next(found.attrib["Target"] for found in links if found.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"
