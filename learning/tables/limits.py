"""How large a table may be. Anything larger is refused before it fills the memory."""

from learning.errors import InputError

MAX_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_LINE = 1_000_000  # characters
MAX_UNPACKED_BYTES = 250_000_000  # a workbook is a zip archive


def check_bytes(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{source} is larger than the limit of {MAX_BYTES // 10**6} MB.")


def check_shape(rows: int, columns: int, source: str) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"{source} has more than the limit of {limit:,} {unit}.")
