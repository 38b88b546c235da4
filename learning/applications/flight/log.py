"""The flight log: the instruments and the pilot's action, at every tick."""

from learning.applications.flight.pilots import teacher_of
from learning.applications.flight.simulator import INSTRUMENTS, TICKS, Flight
from learning.tables.table import Row, Table
from learning.work import Work

EXAMPLES = 90_000
NAMES = (*INSTRUMENTS, "action")


def recording(examples: int = EXAMPLES) -> Work[Table]:
    """The `flight` table. Its courses are numbered from 0."""
    rows: list[Row] = []
    for seed in range(-(-examples // TICKS)):
        flight, pilot = Flight(seed), teacher_of(seed).pilot(seed)
        for _ in range(min(TICKS, examples - len(rows))):
            readings = flight.readings()
            action = pilot(readings)
            rows.append((*readings, action))
            flight.step(action)
        yield 0.8 * len(rows) / examples
    return Table.from_rows(rows, NAMES)
