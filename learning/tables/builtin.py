"""The built-in tables, found by name and made only when asked for.

To add one, put a CSV file in `data/`, or write a function that returns a `Table` or a
`Work[Table]`, and list it here. If its entry has a `size`, the function is called with a size and
a seed; otherwise with nothing.
"""

import csv
import re
from importlib import import_module
from typing import NamedTuple

from learning.errors import InputError
from learning.resources import DATA
from learning.tables.table import Table, Value
from learning.work import Work, finish


class Builtin(NamedTuple):
    description: str
    maker: str  # "module:function", so that nothing is imported before it is needed
    size: int | None = None  # the default; None for a table that is always the same
    sizes: range = range(1, 200_001)
    unit: str = "rows"  # what the size counts
    note: str = ""  # a line that a student should see with this table
    credit: str = ""  # whose table it is, if it is not ours


_STORED = "data"  # a table that is a file there, under its own name
_GENERATED = "learning.tables.generated"

BUILTINS: dict[str, Builtin] = {
    "restaurant": Builtin(
        "The 12 visits of Kerber's lecture: will we wait for a table?",
        _STORED,
        note="Kerber's lecture prints Gain(Raining) = 0, but its own table, where it rains on the "
        "fourth visit, gives 0.020721.",
    ),
    "restaurant-sampled": Builtin(
        "Random visits to the restaurant, decided by the true tree.",
        "learning.tables.restaurant:sampled",
        size=100,
    ),
    "play-tennis": Builtin(
        "The textbooks' 14 days: is it weather for tennis?",
        _STORED,
        credit="J. R. Quinlan, Induction of Decision Trees (1986), as in T. Mitchell's "
        "Machine Learning (1997).",
    ),
    "hours-played": Builtin(
        "The same 14 days with a number to predict: for how many hours do people play?",
        _STORED,
        credit="Quinlan's days, with the hours from Saed Sayad's An Introduction to Data Science.",
    ),
    "iris": Builtin(
        "150 irises, measured in four ways: which of three species is each?",
        _STORED,
        credit="R. A. Fisher (1936), from E. Anderson's measurements. CC BY 4.0.",
    ),
    "penguins": Builtin(
        "344 penguins, with some cells missing: which of three species is each?",
        _STORED,
        credit="K. Gorman and the Palmer Station LTER. CC0.",
    ),
    "sweets": Builtin("The warehouse's 27 sweets, one row each.", _STORED),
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
    """The same with progress, for the showcases' tables, which take seconds to make."""
    if name not in BUILTINS:
        raise InputError(f'There is no built-in table "{name}". Try: {", ".join(BUILTINS)}.')
    entry = BUILTINS[name]
    if size is not None and entry.size is None:
        raise InputError(f'"{name}" always has the same rows, so it takes no size.')
    if size is not None and size not in entry.sizes:
        least, most = entry.sizes[0], entry.sizes[-1]
        raise InputError(f'"{name}" can have {least:,} to {most:,} {entry.unit}, not {size:,}.')
    if entry.maker == _STORED:
        return _stored(name)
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
    return Table.from_rows(([*map(_value, row)] for row in rows), names)


def _value(text: str) -> Value:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return int(text) if text.isdigit() else float(text)
    return None if text == "NA" else text
