"""How fast files are read, and the longest that a page would wait between two slices.

python -m tests.benchmarks.tables [FILE ...]
"""

import gc
import sys
import time
from itertools import pairwise
from pathlib import Path

from learning.tables.convert import converting
from learning.tables.readers import reading
from learning.work import finish
from tests.benchmarks.table_files import USUAL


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
    for name, data in given or ((name, make()) for name, make in USUAL.items()):
        print(measure(name, data), flush=True)


if __name__ == "__main__":
    main()
