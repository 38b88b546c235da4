"""Random positions, labelled by the solver, as tables to learn from."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from learning.applications.endgame.board import Position, canonical, fault
from learning.applications.endgame.features import DESIGNED, RAW, designed_features, raw_squares
from learning.applications.endgame.solver import is_lost
from learning.tables.table import Table
from learning.work import Work

POSITIONS = 20_000
LOST, SAFE = "lost", "safe"
TARGET = "Black"


class Sample(NamedTuple):
    """The same positions, row for row, described in two ways."""

    designed: Table
    raw: Table


def random_positions(seed: int) -> Iterator[Position]:
    """Legal positions, of which no two are the same, even when turned or mirrored."""
    bits, seen = Random(seed).getrandbits, set()
    while True:
        position = Position(bits(6), bits(6), bits(6), bits(6))
        if not fault(position) and (key := canonical(position)) not in seen:
            seen.add(key)
            yield position


def label(position: Position) -> str:
    """The truth about a position, as a class."""
    return LOST if is_lost(position) else SAFE


def sampling(size: int = POSITIONS, seed: int = 0) -> Work[Sample]:
    """Draw and solve `size` positions."""
    designed, raw = [], []
    for number, position in enumerate(islice(random_positions(seed), size)):
        truth = label(position)
        designed.append([*designed_features(position), truth])
        raw.append([*raw_squares(position), truth])
        if number % 32 == 0:
            yield 0.96 * number / size
    return Sample(
        Table.from_rows(designed, [*DESIGNED, TARGET]),
        Table.from_rows(raw, [*RAW, TARGET]),
    )


def designed_table() -> Work[Table]:
    """The `chess` table."""
    return (yield from sampling()).designed
