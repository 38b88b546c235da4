"""10-fold accuracy, or pooled R² for a number, on each CSV file in a folder, over several seeds.

python -m tests.benchmarks.accuracy FOLDER [--seeds 5] [--trees 100] [--tables NAME ...]
"""

import argparse
from pathlib import Path
from statistics import fmean
from time import process_time

from learning.tables.readers import read_table
from learning.trees.evaluation import cross_validate
from learning.trees.settings import PRUNERS, Settings


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=5, help="how many, counting from 0")
    parser.add_argument("--prune", choices=PRUNERS, default="auto")
    parser.add_argument("--trees", type=int, help="score a forest in place of a pruned tree")
    parser.add_argument("--tables", nargs="+", help="file names without .csv; all by default")
    options = parser.parse_args()
    names = options.tables or sorted(path.stem for path in options.folder.glob("*.csv"))

    print("| Table | Score, % | Lowest to highest seed | Seconds a seed |\n|---|---|---|---|")
    means, prune = [], "none" if options.trees else options.prune
    for name in names:
        table, start = read_table(options.folder / f"{name}.csv"), process_time()
        scores = [
            100 * cross_validate(table, Settings(prune=prune, seed=seed), 10, options.trees).score
            for seed in range(options.seeds)
        ]
        means.append(fmean(scores))
        spread = f"{min(scores):.2f} to {max(scores):.2f}"
        seconds = (process_time() - start) / options.seeds
        print(f"| {name} | {means[-1]:.2f} | {spread} | {seconds:.1f} |", flush=True)
    print(f"| **mean of {len(means)}** | **{fmean(means):.2f}** | | |")


if __name__ == "__main__":
    main()
