"""The tables that the tree benchmarks run on: generated ones, and a folder of CSV files."""

import csv
from pathlib import Path
from random import Random

from learning.tables.readers import read_table
from learning.tables.table import Table

CODED = ("monks", "zoo")  # well-known tables whose numbers are codes for categories


def blobs(rows, columns, classes, noise=0.0, whole=0, seed=0):
    """Overlapping bell curves, one for each class, in up to 8 columns; the others are noise.

    `whole` rounds every column to about that many whole numbers.
    """
    random = Random(seed)
    centres = [[random.gauss(0, 1) * (n < 8) for n in range(columns)] for _ in range(classes)]
    for _ in range(rows):
        label = random.randrange(classes)
        cells = [random.gauss(centre, 1) for centre in centres[label]]
        if whole:
            cells = [max(0, min(whole - 1, int((cell / 8 + 0.5) * whole))) for cell in cells]
        yield [*cells, f"c{random.randrange(classes) if random.random() < noise else label}"]


def words(rows, columns, values, classes, noise=0.0, seed=0):
    """Categories, of which the first four decide the class."""
    random = Random(seed)
    weights = [[random.random() for _ in range(values)] for _ in range(4)]
    for _ in range(rows):
        codes = [random.randrange(values) for _ in range(columns)]
        label = int(classes * sum(w[code] for w, code in zip(weights, codes, strict=False)) / 2)
        label = random.randrange(classes) if random.random() < noise else label % classes
        yield [*(f"v{code}" for code in codes), f"c{label}"]


def slopes(rows, columns, whole=0, seed=0):
    """A number to predict: a noisy sum of the first four columns, which `whole` rounds."""
    random = Random(seed)
    for _ in range(rows):
        cells = [random.random() for _ in range(columns)]
        target = sum(n * cell for n, cell in enumerate(cells[:4], 1)) + random.gauss(0, 0.5)
        yield [*(int(cell * whole) if whole else cell for cell in cells), target]


def with_id(rows):
    return ([f"id{number}", *row] for number, row in enumerate(rows))


def mixed(rows, noise):
    for numbers, labels in zip(blobs(rows, 6, 2, noise), words(rows, 6, 5, 2), strict=True):
        yield [*labels[:-1], *numbers]


GENERATED = {
    "words, tall": lambda: words(50_000, 10, 4, 2),
    "words, wide": lambda: words(1_000, 300, 3, 2, 0.05),
    "words, noisy": lambda: words(10_000, 15, 4, 2, 0.3),
    "words, 10 classes": lambda: words(5_000, 12, 5, 10, 0.05),
    "words, 300 values": lambda: words(3_000, 5, 300, 2, 0.05),
    "words and an ID": lambda: with_id(words(3_000, 8, 4, 2, 0.1)),
    "reals": lambda: blobs(1_500, 20, 2, 0.05),
    "reals, tall": lambda: blobs(30_000, 10, 2),
    "reals, wide": lambda: blobs(500, 300, 2, 0.05),
    "reals, narrow": lambda: blobs(5_000, 3, 2, 0.05),
    "reals, noisy": lambda: blobs(10_000, 20, 2, 0.3),
    "mixed": lambda: mixed(5_000, 0.1),
    "reals, 3 classes": lambda: blobs(1_500, 20, 3, 0.05),
    "reals, 10 classes": lambda: blobs(5_000, 20, 10, 0.05),
    "reals, 5 classes, tall": lambda: blobs(30_000, 10, 5),
    "16 levels, 10 classes": lambda: blobs(2_000, 60, 10, whole=16),
    "100 levels, 10 classes": lambda: blobs(8_000, 16, 10, whole=100),
}


def generated():
    for name, make in GENERATED.items():
        yield name, Table.from_rows(make())


def stored(folder):
    """Each CSV file in a folder that has at least 20 rows."""
    for path in sorted(Path(folder).glob("*.csv")):
        with path.open(encoding="utf-8", errors="replace", newline="") as file:
            if sum(1 for _ in csv.reader(file)) > 20:
                table = read_table(path)
                if path.stem.startswith(CODED):
                    table = Table.from_rows([*map(str, row)] for row in table.rows)
                yield path.stem, table
