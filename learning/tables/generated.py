"""Tables that are made from a size and a seed.

Links and saves hold only those two numbers, so the rows that they give must never change.
"""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random

from learning.tables.builtin import sweets
from learning.tables.table import Row, Table, Value
from learning.work import Work

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_ROWS_A_BATCH = 1000


def generating(size: int, names: Sequence[str], row: Callable[[int], Row]) -> Work[Table]:
    """A table of `size` rows, each made from its number."""
    rows = []
    for number in range(size):
        rows.append(row(number))
        if number % _ROWS_A_BATCH == _ROWS_A_BATCH - 1:
            yield 0.9 * number / size
    return Table.from_rows(rows, names, task="classify")


def deliveries(size: int, seed: int, noise: float = 0.05) -> Work[Table]:
    """Each sweet in turn, as imperfect sensors report it.

    With chance `noise`, each of colour, shape and size is misread as another value. The scales
    are out by up to four times `noise`, though mostly by much less.
    """
    random, catalogue = Random(seed), sweets()
    values = [catalogue.values(column) for column in range(len(catalogue.columns))]

    def sense(truth: Value, column: int) -> Value:
        if isinstance(truth, int):
            return max(1, round(truth * (1 + 4 * noise * (random.random() - random.random()))))
        if random.random() < noise:
            return random.choice([value for value in values[column] if value != truth])
        return truth

    def delivery(number: int) -> Row:
        *features, name = catalogue.rows[number % len(catalogue)]
        return (*(sense(truth, column) for column, truth in enumerate(features)), name)

    return generating(size, (*catalogue.names, catalogue.target), delivery)


def dice(size: int, seed: int) -> Work[Table]:
    """Fair rolls, no two at the same time, so that a tree can learn them all by heart."""
    random = Random(seed)
    times = random.sample(list(product(range(24), DAYS, MONTHS)), size)
    names = ("hour", "day", "month", "roll")
    return generating(size, names, lambda number: (*times[number], random.choice("123456")))


def parity(inputs: int, seed: int = 0) -> Work[Table]:
    """1 for an even number of ones, and 0 for an odd one, as in the lecture."""
    return _truth_table(inputs, "even", lambda ones: ones % 2 == 0)


def majority(inputs: int, seed: int = 0) -> Work[Table]:
    """1 if more than half of the inputs are 1."""
    return _truth_table(inputs, "majority", lambda ones: ones > inputs / 2)


def _truth_table(inputs: int, name: str, holds: Callable[[int], bool]) -> Work[Table]:
    def row(number: int) -> Row:
        return (*f"{number:0{inputs}b}", "1" if holds(number.bit_count()) else "0")

    return generating(2**inputs, [*(f"x{n + 1}" for n in range(inputs)), name], row)
