"""What commands show while they work, and how they hand over their results."""

import json
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar
from unicodedata import combining, east_asian_width

from learning.errors import InputError
from learning.tables.cells import quoted
from learning.tables.notes import Advice
from learning.work import Work, finish

T = TypeVar("T")

_PATIENCE = 0.3  # seconds before a bar appears
_BAR = 24
_MOST_NOTES = 8
_OPTIONS = {  # for each choice that a message may point to
    "keep": "--keep {} brings it back.",
    "categorical": "(--categorical {})",
    "task": "(--task classify or regress)",
    "header": "(--header or --no-header)",
    "dates": "(--dates dmy or mdy)",
    "worksheet": "(--sheet NAME)",
}


def with_progress(label: str, work: Work[T]) -> T:
    """Do the work. If it is slow and someone is watching, show how far it has come."""
    if not sys.stderr.isatty():
        return finish(work)
    due, shown = monotonic() + _PATIENCE, False

    def draw(share: float) -> None:
        nonlocal due, shown
        if monotonic() >= due:
            due, shown = monotonic() + 0.1, True
            bar = "█" * round(share * _BAR)
            print(f"\r{label} {bar:░<{_BAR}} {share:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        return finish(work, draw)
    finally:
        if shown:
            print("\r" + " " * (len(label) + _BAR + 6), end="\r", file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """Say something that is no part of the result, so that it stays out of pipes."""
    sys.stdout.flush()
    print(text, file=sys.stderr)


def with_option(message: str) -> str:
    """A note or an error, with the option that would settle it."""
    if not isinstance(message, Advice):
        return message
    name = message.column if message.column.isidentifier() else quoted(message.column)
    return f"{message} {_OPTIONS[message.choice].format(name)}"


def tell(notes: Sequence[str]) -> None:
    """Print the first few notes, and each one that tells of a column left out or of the task."""
    shown = [
        note
        for number, note in enumerate(notes)
        if number < _MOST_NOTES or (isinstance(note, Advice) and note.choice in ("keep", "task"))
    ]
    for note in shown:
        remark(f"Note: {with_option(note)}")
    if len(notes) > len(shown):
        remark(f"Note: and {len(notes) - len(shown)} more.")


@contextmanager
def taking_notes() -> Iterator[Callable[[str], None]]:
    """Gather notes, and print them if the work succeeds. A failure stays one line."""
    notes: list[str] = []
    yield notes.append
    tell(notes)


def print_json(facts: dict[str, object]) -> None:
    """One JSON object, with a line for each key."""
    entries = (f'  "{key}": {json.dumps(fact, ensure_ascii=False)}' for key, fact in facts.items())
    print("{\n" + ",\n".join(entries) + "\n}")


def print_columns(rows: Sequence[Sequence[str]], alignment: str) -> None:
    """Rows of text, lined up. `alignment` has < or > for each column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for text, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - _width(text))
            cells.append(text + padding if side == "<" else padding + text)
        print("  ".join(cells).rstrip())


def ending_of(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def check_output(
    path: str | None, inputs: Iterable[str | None], endings: Collection[str] = ()
) -> None:
    """Before the work starts, refuse a place that cannot be written, or must not be.

    If `endings` are given, a file with another one is refused, since its name would mislead.
    """
    if path is None:
        return
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"{path} cannot be written: it is a folder, or its folder is not there.")
    for source in filter(None, inputs):
        if _is_same_file(source, path):
            raise InputError(f"--output would overwrite {path}, which is being read.")
    if endings and ending_of(path) not in ("", *endings):
        raise InputError(f"{path} is not written. End --output in one of: {', '.join(endings)}.")


def save(path: str, content: str | bytes, encoding: str = "utf-8") -> None:
    data = content.encode(encoding) if isinstance(content, str) else content
    try:
        with open(path, "wb") as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    remark(f"Wrote {path}")


def _is_same_file(source: str, path: str) -> bool:
    with suppress(OSError):
        read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return os.path.isfile(path) and os.path.samestat(read, os.stat(path))
    return False


def _width(text: str) -> int:
    """How many of a terminal's cells a text takes."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
