"""Send many random inputs across all places: `python -m tests.benchmarks.monkey [INPUTS [SEED]]`.

Each run of 1,000 inputs starts a new game. Every different exception is printed once.
"""

import sys
import traceback
from collections import Counter
from itertools import cycle

from game.scenes.places import PLACES
from tests.game.monkey import Monkey

RUN = 1000


def main(inputs=100_000, first_seed=0):
    faults = Counter()
    seeds = range(first_seed, first_seed + inputs // RUN)
    for seed, place in zip(seeds, cycle([None, *PLACES])):
        try:
            Monkey(seed, place).play(RUN)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            faults[frame.filename, frame.lineno] += 1
            if faults[frame.filename, frame.lineno] == 1:
                print(f"Monkey({seed}, {place!r}):", flush=True)
                traceback.print_exception(error, limit=-5)
    print(f"{len(seeds) * RUN:,} inputs, {faults.total()} exceptions")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
