"""How fast files are read, and the longest that a page would wait between two slices.

python -m tests.benchmarks.tables [FILE ...]
"""

import csv
import gc
import sys
import time
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from random import Random

from openpyxl import Workbook

from learning.tables.convert import converting
from learning.tables.readers import reading
from learning.work import finish


def generated_files():
    random = Random(0)
    header = [*(f"c{n}" for n in range(20)), "class"]
    words = [[random.choice(["red", "green", "blue"]) for _ in header] for _ in range(10_000)]
    numbers = [
        [*(round(random.gauss(0, 100), 3) for _ in range(20)), random.choice("ab")]
        for _ in range(90_000)
    ]

    def as_csv(rows):
        text = StringIO()
        csv.writer(text).writerows([header, *rows])
        return text.getvalue().encode()

    yield "words.csv", as_csv(words)
    yield "numbers.csv", as_csv(numbers)
    yield "decimal-commas.csv", as_csv(numbers[:10_000]).replace(b",", b";").replace(b".", b",")
    attributes = "".join(f"@attribute {name} {{red,green,blue}}\n" for name in header)
    yield (
        "words.arff",
        f"@relation r\n{attributes}@data\n".encode() + as_csv(words).split(b"\n", 1)[1],
    )
    book, file = Workbook(), BytesIO()
    for row in [header, *numbers[:10_000]]:
        book.active.append(row)
    book.save(file)
    yield "numbers.xlsx", file.getvalue()


def measure(name, data):
    gc.collect()
    gc.freeze()  # Else a slice would pay for going through this script's own rows.
    moments = [time.process_time()]

    def mark(share):
        moments.append(time.process_time())

    sheet = finish(reading(data, name), mark)  # kept, as the Tree Lab keeps it
    table = finish(converting(sheet), mark)
    mark(1)
    longest = max(b - a for a, b in pairwise(moments))
    size = f"{len(table):,} × {len(table.columns) + 1}"
    return f"| {name} | {size} | {moments[-1] - moments[0]:.3f} | {1000 * longest:.0f} |"


def main():
    finish(reading(b"a,b\n1,x\n", "loads the libraries"))
    print("| File | Rows × columns | Seconds | Longest slice, ms |\n|---|---|---|---|")
    given = [(Path(name).name, Path(name).read_bytes()) for name in sys.argv[1:]]
    for name, data in given or generated_files():
        print(measure(name, data), flush=True)


if __name__ == "__main__":
    main()
