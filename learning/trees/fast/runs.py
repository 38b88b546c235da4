"""At most 255 rows, in the order of each column with many numbers. A row is then one byte."""

from collections.abc import Sequence
from operator import ne
from typing import NamedTuple

from learning.trees.fast.frames import Encoding
from learning.trees.fast.keys import MISSING
from learning.trees.fast.masks import picker
from learning.trees.fast.strips import Run, Strip
from learning.trees.fast.sweeps import IS_OPEN
from learning.trees.questions import NO, YES

SORTING_COST = 130  # rough nanoseconds for a cell; picking it from a strip costs a tenth

_FULL = b"\xff" * 256
_ONLY_FULL = bytes(255) + b"\xff"
_number = int.from_bytes


class Runs(NamedTuple):
    names: Sequence[Run] = ()
    order: bytes = b""  # each run in turn, with rows numbered from 0
    is_open: bytes = b""  # a 1 for each row that starts a value


def runs_of(encoding: Encoding, numbers: Sequence[int], rows: int, above: list[Strip]) -> Runs:
    """The runs of some rows, given their numbers, their mask, and the strips of a node above."""
    n, columns = len(numbers), len(encoding.many_numbers)
    if not above or 14 * sum([len(s.tags) for s in above]) > SORTING_COST * columns * (n + 15):
        return _sorted(encoding, numbers)
    strips = [strip.keeping(rows) for strip in above]
    return Runs(
        [run for strip in strips for run in strip.runs],
        b"".join([strip.renumbered(rows) for strip in strips]),
        b"".join([strip.tags for strip in strips]).translate(IS_OPEN),
    )


def _sorted(encoding: Encoding, numbers: Sequence[int]) -> Runs:
    pick, n = picker(numbers), len(numbers)
    names, orders, changes, rows, no_ties = [], [], [], range(n), b"\1" * n
    for column, keys in encoding.many_numbers.items():
        values = pick(keys.numbers)
        if (distinct := len(set(values))) == 1:
            continue
        order, is_open = bytes(sorted(rows, key=values.__getitem__)), no_ties
        if distinct < n:
            rising = picker(order)(values)
            is_open = b"\1" + bytes(map(ne, rising, rising[1:]))
        names.append(Run(column, NO))
        orders.append(order)
        changes.append(is_open)
        if keys.gaps and (gaps := values.count(MISSING)):
            names.append(Run(column, YES))
            orders.append(order[gaps:] + order[:gaps])
            changes.append(is_open[gaps:] + is_open[:gaps])
    return Runs(names, b"".join(orders), b"".join(changes))


def opens_of(is_open: bytes) -> int:
    """A lane for each cut, with 1 if it is open. If all are open, this is 0, and needs no care."""
    return _number(is_open, "little") if 0 in is_open else 0


def marks_on(order: bytes, rows: bytes) -> int:
    """Lanes with 255 wherever these rows are."""
    marking = bytes.maketrans(rows, _FULL[: len(rows)]).translate(_ONLY_FULL)
    return _number(order.translate(marking), "little")


def opens_left(opens: int, marks: int, width: int) -> int:
    """The open cuts once the marked rows go. A change of value carries to the next that stays."""
    carried = (opens | marks + (opens & marks) | marks).to_bytes(width + 1, "little")
    return opens_of(carried[:-1].translate(None, b"\xff"))
