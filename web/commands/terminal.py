"""What commands show while they work, and how they hand over their results."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import TypeVar
from unicodedata import combining, east_asian_width

from learning.errors import InputError
from learning.work import Work, finish

T = TypeVar("T")

_PATIENCE = 0.3  # seconds before a bar appears
_BAR = 24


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


def check_output(path: str | None, inputs: Iterable[str | None]) -> None:
    """Before the work starts, refuse a place that cannot be written, or must not be."""
    if path is None:
        return
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"{path} cannot be written: it is a folder, or its folder is not there.")
    for source in filter(None, inputs):
        if os.path.isfile(source) and os.path.isfile(path) and os.path.samefile(source, path):
            raise InputError(f"--output would overwrite {source}, which is being read.")


def save(path: str, text: str, encoding: str = "utf-8") -> None:
    data = text.encode(encoding)
    try:
        with open(path, "wb") as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    remark(f"Wrote {path}")


def _width(text: str) -> int:
    """How many of a terminal's cells a text takes."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
