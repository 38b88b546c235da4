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
