"""A synthetic table: which of a sweet factory's packing lines should take an order?

No real factory is behind it. An imaginary planner rules out the lines that cannot do the job, and
takes the one that suits it best. The learner sees only the orders and the choices.
"""

from random import Random
from typing import NamedTuple

from learning.tables.table import Table
from learning.work import Work

ORDERS = 8_000
FACTS = {
    "sweet": ("chocolate", "toffee", "jelly", "boiled", "fudge", "mint"),
    "pack": ("bag", "box", "tin", "tube"),
    "batch": ("small", "medium", "large"),
    "wrapper": ("foil", "paper", "film", "bare"),
    "fragile": ("yes", "no"),
    "nuts": ("yes", "no"),
    "weather": ("cold", "mild", "hot"),
    "customer": ("shop", "supermarket", "export", "online"),
    "deadline": ("today", "this week", "later"),
    "shift": ("day", "night"),
}


class Line(NamedTuple):
    """A packing line: what it is built for, what else suits it, and what it cannot take."""

    name: str
    best: str
    good: str
    never: str = ""


LINES = (
    Line("Bagger", "pack=bag", "sweet=jelly batch=large customer=supermarket", "fragile=yes"),
    Line("Boxer", "pack=box", "sweet=fudge batch=medium wrapper=paper", "pack=tube"),
    Line("Tin filler", "pack=tin", "sweet=boiled customer=export shift=day", "pack=bag"),
    Line("Tube roller", "pack=tube", "sweet=mint wrapper=foil batch=large", "nuts=yes"),
    Line("Cold room", "weather=hot", "sweet=chocolate sweet=fudge wrapper=bare", "weather=cold"),
    Line("Twist wrapper", "sweet=toffee", "wrapper=paper wrapper=film shift=night", "wrapper=bare"),
    Line("Hand bench", "fragile=yes", "batch=small customer=online", "batch=large"),
    Line("Nut room", "nuts=yes", "sweet=chocolate deadline=later", "nuts=no"),
    Line("Express", "deadline=today", "customer=shop wrapper=film batch=small", "deadline=later"),
)


def ordering(orders: int = ORDERS) -> Work[Table]:
    """The `packing` table."""
    random, rows = Random(0), []
    points = {
        f"{fact}={value}": [_suitability(line, f"{fact}={value}") for line in LINES]
        for fact, values in FACTS.items()
        for value in values
    }
    for number in range(orders):
        # The first orders go through the values in turn, so that they are listed in this order.
        order = [
            values[number] if number < len(values) else random.choice(values)
            for values in FACTS.values()
        ]
        earned = [points[f"{fact}={value}"] for fact, value in zip(FACTS, order, strict=True)]
        totals = list(map(sum, zip(*earned, strict=True)))
        rows.append([*order, LINES[totals.index(max(totals))].name])
        if number % 200 == 0:
            yield 0.9 * number / orders
    return Table.from_rows(rows, [*FACTS, "packing line"])


def _suitability(line: Line, fact: str) -> int:
    if fact == line.never:
        return -100
    return 5 if fact == line.best else 2 if fact in line.good.split() else 0
