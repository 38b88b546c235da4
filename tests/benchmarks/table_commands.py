"""`tree`, `predict` and `evaluate` from file to answer, beside a pandas and scikit-learn script.

    python -m tests.benchmarks.table_commands [--quick] [--cpu] [FILE.csv ...]

Each side is a whole process, and the best of three runs counts. Without files, it runs on generated
tables of 1,000 and 100,000 rows. `--cpu` adds up processor time, for a machine that is busy; that
hides what `evaluate` gains from several cores.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from learning.tables.readers import read_table

OURS = "import sys; from sweet_sorter import main; sys.exit(main())"
THEIRS = """
import pickle, sys
import pandas
command, path, saved, task = sys.argv[1:]
frame = pandas.read_csv(path, na_values="?")
X, y = pandas.get_dummies(frame.iloc[:, :-1]), frame.iloc[:, -1]
if command == "predict":
    tree = pickle.load(open(saved, "rb"))
    print(*tree.predict(X.reindex(columns=tree.feature_names_in_, fill_value=0)), sep="\\n")
    sys.exit()
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
tree = (DecisionTreeRegressor if task == "regress" else DecisionTreeClassifier)(random_state=0)
if command == "tree":
    pickle.dump(tree.fit(X, y), open(saved, "wb"))
else:
    from sklearn.model_selection import KFold, cross_val_score
    print(cross_val_score(tree, X, y, cv=KFold(10, shuffle=True, random_state=0)).mean())
"""


def census(random):
    """Whole numbers and categories, with one row in ten of a random class."""
    age, hours, pay = random.randint(17, 90), random.randint(1, 80), random.randint(0, 300) * 50
    words = [random.randrange(values) for values in (8, 16, 7, 14, 6, 5, 2)]
    rich = (age > 35) + (hours > 40) + (words[1] > 9) + (words[2] == 0) + (pay > 12_000) > 2
    label = random.random() < 0.5 if random.random() < 0.1 else rich
    return [age, hours, pay, *(f"kind {word}" for word in words), "high" if label else "low"]


def measurements(random):
    """Decimals from three overlapping bell curves."""
    label = random.randrange(3)
    return [*(round(random.gauss(2 * (n % 3 == label), 1), 3) for n in range(8)), f"c{label}"]


def amounts(random):
    """Decimals, and a number to predict."""
    cells = [round(random.gauss(0, 1), 2) for _ in range(6)]
    return [*cells, round(3 * cells[0] + cells[1] * cells[2] + random.gauss(0, 0.5), 2)]


def generated(folder, sizes):
    for size in sizes:
        for make in (census, measurements, amounts):
            random, path = Random(0), folder / f"{make.__name__}-{size}.csv"
            rows = [make(random) for _ in range(size)]
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([[f"x{n}" for n in range(len(rows[0]))], *rows])
            yield path


def seconds(words, runs, cpu):
    def now():
        return sum(os.times()[2:4]) if cpu else time.perf_counter()

    times = []
    for _ in range(runs):
        start = now()
        subprocess.run([sys.executable, "-c", *map(str, words)], check=True, capture_output=True)
        times.append(now() - start)
    return min(times)


def compared(path, folder, runs, cpu):
    table, ours, theirs = read_table(path), folder / "tree.json", folder / "tree.pickle"
    cells = [path.name, f"{len(table):,}"]
    for words in (["tree", path, "--output", ours], ["predict", ours, path], ["evaluate", path]):
        mine = seconds([OURS, *words], runs, cpu)
        peer = seconds([THEIRS, words[0], path, theirs, table.task], runs, cpu)
        cells.append(f"{peer / mine:.1f}× ({mine:.2f} s)")
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--quick", action="store_true", help="one run, and no large tables")
    parser.add_argument("--cpu", action="store_true", help="processor time, not the clock's")
    options = parser.parse_args()
    print("| Table | Rows | tree | predict | evaluate |\n|---|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder, sizes = Path(name), [1000] if options.quick else [1000, 100_000]
        for path in options.files or generated(folder, sizes):
            print(compared(path, folder, 1 if options.quick else 3, options.cpu), flush=True)


if __name__ == "__main__":
    main()
