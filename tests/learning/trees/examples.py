"""Tables for the tests of the tree engine, and the plain grower that is its oracle."""

import csv
from random import Random

from learning.resources import DATA
from learning.tables.table import Table
from learning.trees.learner import tree_of
from learning.trees.splits import Splitter


def stored(name):
    """The header and the rows of a file in data/."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        names, *rows = csv.reader(file)
    return names, [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def stored_table(name):
    names, rows = stored(name)
    return Table.from_rows(rows, names)


def noisy(rows=300, seed=0, noise=0.15):
    """Two numbers and a colour decide the class, but for some rows that are drawn by lot."""
    random, examples = Random(seed), []
    for _ in range(rows):
        x, y, colour = random.random(), random.random(), random.choice(["red", "green", "blue"])
        label = "a" if x > 0.6 else "b" if colour == "red" or y > 0.7 else "c"
        examples.append([x, y, colour, random.choice("abc") if random.random() < noise else label])
    return Table.from_rows(examples, ["x", "y", "colour", "class"])


def awkward(random, rows):
    """A random table, full of ties, twins, gaps and constant columns."""
    classes = random.choice([2, 2, 2, 3, 5, 12, rows])
    labels = [random.randrange(classes) for _ in range(rows)]
    columns = []
    for _ in range(random.randint(1, 6)):
        kind = random.choice(["whole", "whole", "real", "real", "text", "text", "twin"])
        if kind == "twin" and columns:
            columns.append(random.choice(columns))
            continue
        spread = random.choice([1, 2, 2, 3, 5, 20, 50, 10 * rows])
        signal, gaps = random.choice([0, 0, 0.5, 0.9]), random.choice([0, 0, 0, 0.1, 0.6])
        cells = [
            label * spread // classes if random.random() < signal else random.randrange(spread)
            for label in labels
        ]
        if kind == "real":
            cells = [cell + random.random() - 3 for cell in cells]
        elif kind == "text":
            cells = [f"v{cell}" for cell in cells]
        columns.append([None if random.random() < gaps else cell for cell in cells])
    if random.random() < 0.1:
        labels[1:] = [None if random.random() < 0.2 else label for label in labels[1:]]
    return Table.from_rows(zip(*columns, labels, strict=True), task="classify")


def plain_tree(table, settings):
    """The textbook's recursion, over the plain definition of the best question."""
    splitter = Splitter(table, settings)

    def below(rows, depth, default):
        leaf = splitter.leaf_of(rows, default)
        split = None if depth == settings.max_depth else splitter.best(rows)
        if not split or (settings.stop_at_zero_gain and not split.gain):
            return leaf
        parts = splitter.partition(rows, split.question)
        children = [below(part, depth + 1, leaf.prediction) for part in parts]
        return leaf.asking(split.question, children, split.gain)

    return tree_of(below(splitter.rows, 0, None), table, splitter.settings)


def with_numbers(table, random):
    """A table with a number to predict in place of each class, of any scale and offset."""
    scale, offset = random.choice([(1, 0), (0.1, 0), (1e-9, 0), (1e7, 0), (0.25, 1e9)])
    noise = random.choice([0, 1])
    numbers = [
        n if n is None else (n + noise * random.random()) * scale + offset for n in table.labels
    ]
    return Table.from_rows(zip(*table.cells, numbers, strict=True), task="regress")


def sloping(rows=300, seed=0, noise=1.5):
    """A number that rises with x, steps up with z, and has nothing to do with a third column."""
    random, examples = Random(seed), []
    for _ in range(rows):
        x, z, other = [random.randrange(1024) / 1024 for _ in range(3)]
        examples.append([x, z, other, 10 * x + 4 * (z > 0.5) + random.gauss(0, noise)])
    return Table.from_rows(examples, ["x", "z", "noise", "y"])
