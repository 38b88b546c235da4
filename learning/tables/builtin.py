"""The built-in tables, found by name and made only when asked for.

To add one, write a function that returns a `Table` or a `Work[Table]`, and list it here. If its
entry has a `size`, the function is called with a size and a seed; otherwise with nothing.
"""

import csv
from importlib import import_module
from typing import NamedTuple

from learning.errors import InputError
from learning.resources import DATA
from learning.tables.table import Table
from learning.work import Work, finish


class Builtin(NamedTuple):
    description: str
    maker: str  # "module:function", so that nothing is imported before it is needed
    size: int | None = None  # the default; None for a table that is always the same
    sizes: range = range(1, 200_001)
    unit: str = "rows"  # what the size counts
    note: str = ""  # a line that a student should see with this table


_GENERATED = "learning.tables.generated"

BUILTINS: dict[str, Builtin] = {
    "restaurant": Builtin(
        "The lecture's 12 visits: will we wait for a table?",
        f"{__name__}:restaurant",
        note="The lecture prints Gain(Raining) = 0, but its own table, where it rains on the "
        "fourth visit, gives 0.020721.",
    ),
    "restaurant-sampled": Builtin(
        "Random visits to the restaurant, decided by the true tree.",
        "learning.tables.restaurant:sampled",
        size=100,
    ),
    "sweets": Builtin("The warehouse's 27 sweets, one row each.", f"{__name__}:sweets"),
    "deliveries": Builtin(
        "The sweets as the robot's noisy sensors see them.", f"{_GENERATED}:deliveries", size=540
    ),
    "parity": Builtin(
        "Is an even number of the n inputs 1? Every input matters.",
        f"{_GENERATED}:parity",
        size=4,
        sizes=range(1, 15),
        unit="inputs",
    ),
    "majority": Builtin(
        "Are more than half of the n inputs 1?",
        f"{_GENERATED}:majority",
        size=5,
        sizes=range(1, 15),
        unit="inputs",
    ),
    "dice": Builtin(
        "Rolls of a fair die by hour, day and month: there is nothing to learn.",
        f"{_GENERATED}:dice",
        size=100,
        sizes=range(1, 24 * 7 * 12 + 1),
        note="Any gain here is luck. χ² prunes most of ID3's tree away, but less of CART's, "
        "whose questions are each the luckiest of many.",
    ),
    "flight": Builtin(
        "Three imperfect pilots fly a drone: 90,000 ticks of 20 instruments, and the action.",
        "learning.applications.flight.log:recording",
    ),
    "chess": Builtin(
        "20,000 positions of king and rook against king and knight: is Black lost in 3 plies?",
        "learning.applications.endgame.sample:designed_table",
    ),
    "packing": Builtin(
        "8,000 synthetic orders at a sweet factory: which packing line takes each?",
        "learning.applications.expert.packing:ordering",
        note="This table is synthetic: no real factory is behind it.",
    ),
}


def builtin_table(name: str, size: int | None = None, seed: int = 0) -> Table:
    """A built-in table. The same size and seed always give the same rows."""
    return finish(making(name, size, seed))


def making(name: str, size: int | None = None, seed: int = 0) -> Work[Table]:
    """`builtin_table`, as work that can be paused."""
    if name not in BUILTINS:
        raise InputError(f'There is no built-in table "{name}". Try: {", ".join(BUILTINS)}.')
    entry = BUILTINS[name]
    if size is not None and entry.size is None:
        raise InputError(f'"{name}" always has the same rows, so it takes no size.')
    if size is not None and size not in entry.sizes:
        least, most = entry.sizes[0], entry.sizes[-1]
        raise InputError(f'"{name}" can have {least:,} to {most:,} {entry.unit}, not {size:,}.')
    module, function = entry.maker.split(":")
    make = getattr(import_module(module), function)
    made = make() if entry.size is None else make(entry.size if size is None else size, seed)
    table: Table = made if isinstance(made, Table) else (yield from made)
    return table


def restaurant() -> Table:
    return _stored("restaurant")


def sweets() -> Table:
    return _stored("sweets")


def _stored(name: str) -> Table:
    """Our own files are clean, so they do without the readers, which are slow to load."""
    names, *rows = csv.reader((DATA / f"{name}.csv").read_text("utf-8").splitlines())
    return Table.from_rows(([int(c) if c.isdigit() else c for c in row] for row in rows), names)
