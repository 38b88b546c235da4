"""Opening a workbook by openpyxl's own steps, with pauses. Its `load_workbook` is one long call."""

import warnings
from io import BytesIO
from typing import IO, Any

from learning.portions import sealing
from learning.work import Work

_TEXTS_A_SLICE = 100


def opening(data: bytes) -> Work[list[Any]]:
    """A workbook's worksheets, read-only. Each has a `share_read()`, for progress."""
    # Here, so that the page fetches the library only for a file.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

    class Worksheet(ReadOnlyWorksheet):
        _worksheet_path: str
        _stream: IO[bytes]

        def _get_size(self) -> None:
            """The stated size is often wrong, and the search for a missing one reads every row."""

        def _get_source(self) -> Any:
            self._stream = reader.archive.open(self._worksheet_path)
            return self._stream

        def share_read(self) -> float:
            size = reader.archive.getinfo(self._worksheet_path).file_size
            return 1.0 if self._stream.closed else self._stream.tell() / size

    reader: Any = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    yield 0.0
    texts = yield from _shared_texts(reader)
    with warnings.catch_warnings(action="ignore"):  # of features that the library drops
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        found = list(reader.parser.find_sheets())
    pages = []
    for entry, link in found:
        if link.target in reader.valid_files and "chartsheet" not in link.Type:
            pages.append(Worksheet(reader.wb, entry.name, link.target, texts))
            pages[-1].sheet_state = entry.state
    return pages


def _shared_texts(reader: Any) -> Work[tuple[str, ...]]:
    """The list of the workbook's texts, in which its cells look theirs up."""
    from openpyxl.cell.text import Text
    from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
    from openpyxl.xml.functions import iterparse

    texts: list[str] = []
    if (entry := reader.package.find(SHARED_STRINGS)) is None:
        return ()
    with reader.archive.open(entry.PartName[1:]) as stream:
        events = iterparse(stream, ("start", "end"))
        _, root = next(events)
        for event, node in events:
            if event == "end" and node.tag == f"{{{SHEET_MAIN_NS}}}si":
                text: Any = Text.from_tree(node)
                texts.append(text.content.replace("x005F_", ""))
                if len(texts) % _TEXTS_A_SLICE == 0:
                    root.clear()
                    yield 0.0
    return (yield from sealing(texts))
