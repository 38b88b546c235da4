"""What a reload loses after random input: `python -m tests.benchmarks.reloads [RUNS [PLACE…]]`."""

import sys

from game.scenes.places import PLACES
from tests.game.monkey import reload_faults


def main(runs="10", *places):
    found = 0
    for place in places or PLACES:
        faults, compared = reload_faults(place, range(int(runs)))
        print(*faults, f"{place}: {len(faults)} of {compared} reloads differ", sep="\n", flush=True)
        found += len(faults)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
