"""Solve and count every position of the endgame: `python -m tests.benchmarks.chess_counts`."""

import sys
from time import process_time

from learning.applications.endgame.board import all_positions
from learning.applications.endgame.solver import is_lost

EXPECTED = (1_347_906, 473_968)


def main():
    start, legal, lost = process_time(), 0, 0
    for position in all_positions():
        legal += 1
        lost += is_lost(position)
    print("| Legal positions | Lost within 3 plies | Share | CPU time |\n|---|---|---|---|")
    print(f"| {legal:,} | {lost:,} | {lost / legal:.1%} | {process_time() - start:.0f} s |")
    if (legal, lost) != EXPECTED:
        sys.exit(f"Expected {EXPECTED[0]:,} and {EXPECTED[1]:,}.")


if __name__ == "__main__":
    main()
