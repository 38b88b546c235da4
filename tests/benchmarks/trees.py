"""Growing trees beside scikit-learn: speed, scaling and memory.

    python -m tests.benchmarks.trees [FOLDER of CSV files | generated]… [--only WORD] [--scaling]
                                     [--through grow|build_tree]

Both sides start from the same list of rows and end with a whole CART tree, so each pays for its
own encoding. Times are CPU time, the best of several turns taken alternately.
"""

import argparse
import gc
import resource
from statistics import geometric_mean
from time import process_time

from learning.tables.table import Table
from learning.trees.evaluation import cross_validate
from learning.trees.growing import grow, growing
from learning.trees.report import build_tree
from learning.trees.settings import Settings
from tests.benchmarks.tree_tables import blobs, generated, slopes, stored, with_id

CATEGORIES, FOLDS = "Tables of categories", "10-fold cross-validation on those"
TWO, MANY = "Numbers or mixed, two classes", "Numbers or mixed, many classes"
SMALL = 500  # rows; on fewer, scikit-learn's time is mostly its checks of the input
THROUGH = {"grow": lambda rows: grow(Table.from_rows(rows)), "build_tree": build_tree}


def encode(rows, numeric, sparse):
    """Rows as scikit-learn needs them: numbers as they are, categories one-hot, classes coded."""
    import numpy as np
    from scipy.sparse import hstack
    from sklearn.preprocessing import OneHotEncoder

    codes = {}
    labels = np.array([codes.setdefault(row[-1], len(codes)) for row in rows])
    if all(numeric):
        return np.array([row[:-1] for row in rows], dtype=np.float32), labels
    cells, is_number = np.array(rows, dtype=object)[:, :-1], np.array(numeric)
    encoder = OneHotEncoder(sparse_output=sparse, dtype=np.float32)
    if not any(numeric):
        return encoder.fit_transform(cells), labels
    parts = [cells[:, is_number].astype(np.float32), encoder.fit_transform(cells[:, ~is_number])]
    return (hstack if sparse else np.hstack)(parts), labels


def race(*works):
    """The best time of each, over up to 7 turns or about a second."""
    times, start = [[] for _ in works], process_time()
    while len(times[0]) < 2 or (len(times[0]) < 7 and process_time() - start < 1):
        for work, taken in zip(works, times, strict=True):
            before = process_time()
            work()
            taken.append(process_time() - before)
    return [min(taken) for taken in times]


def races(table, through):
    """The kind of work, our time and scikit-learn's."""
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.tree import DecisionTreeClassifier

    rows, numeric = [list(row) for row in table.rows], [c.numeric for c in table.columns]
    peer, folds = DecisionTreeClassifier(random_state=0), KFold(10, shuffle=True, random_state=0)
    kind = CATEGORIES if not any(numeric) else TWO if len(table.classes) == 2 else MANY
    # With many values to a column, scikit-learn is far quicker on a sparse matrix.
    width = sum(1 if is_number else len(table.values(n)) for n, is_number in enumerate(numeric))
    sparse = width > 20 * len(numeric)
    gc.collect()
    yield kind, *race(lambda: through(rows), lambda: peer.fit(*encode(rows, numeric, sparse)))
    if kind == CATEGORIES:
        yield (
            FOLDS,
            *race(
                lambda: cross_validate(Table.from_rows(rows)),
                lambda: cross_val_predict(peer, *encode(rows, numeric, sparse), cv=folds),
            ),
        )


def speed(sources, through):
    """Each table's times, and then each kind of work's geometric mean for each source."""
    ratios = []
    print("| Table | Rows × columns | Work | Ours, ms | scikit-learn, ms | Times its speed |")
    print("|---|---|---|---|---|---|")
    for source, tables in sources.items():
        for name, table in tables:
            for kind, ours, theirs in races(table, through):
                ratios.append((kind, source, len(table), theirs / ours))
                shape = f"{len(table)} × {len(table.columns)}"
                work = "10-fold" if kind == FOLDS else "grow"
                times = f"{ours * 1000:.1f} | {theirs * 1000:.1f} | {theirs / ours:.2f}"
                print(f"| {name} | {shape} | {work} | {times} |", flush=True)
    print(f"\n| Work | Source | Tables | Geometric mean | Over {SMALL} rows | Worst |")
    print("|---|---|---|---|---|---|")
    for kind in CATEGORIES, FOLDS, TWO, MANY:
        for source in [*sources, "all"] if len(sources) > 1 else sources:
            found = [(n, r) for k, s, n, r in ratios if k == kind and source in (s, "all")]
            if every := [ratio for _, ratio in found]:
                large = [ratio for rows, ratio in found if rows > SMALL]
                means = [f"{geometric_mean(some):.2f}" if some else "" for some in (every, large)]
                print(f"| {kind}", source, len(every), *means, f"{min(every):.2f} |", sep=" | ")


def scaling():
    """Time, the longest stretch without a pause, and the process's peak memory so far."""
    print("| Table | Seconds | Longest slice, ms | Peak memory, MB |\n|---|---|---|---|")
    auto, plain = Settings(prune="auto"), Settings()
    for name, rows, settings in [
        ("1,500 × 20, pruned by auto", blobs(1_500, 20, 3, 0.1), auto),
        ("9,000 × 20, 2 classes", blobs(9_000, 20, 2, 0.05), plain),
        ("9,000 × 20, 5 classes", blobs(9_000, 20, 5, 0.05), plain),
        ("90,000 × 20, 2 classes", blobs(90_000, 20, 2, 0.05), plain),
        ("90,000 × 20, 5 classes", blobs(90_000, 20, 5, 0.05), plain),
        ("90,000 × 20, a number", slopes(90_000, 20), plain),
        ("90,000 × 5 and an ID, CART", with_id(blobs(90_000, 5, 2, 0.01)), plain),
        ("90,000 × 5 and an ID, ID3", with_id(blobs(90_000, 5, 2, 0.01)), Settings("id3")),
    ]:
        table, longest = Table.from_rows(rows), 0.0
        start = last = process_time()
        for _ in growing(table, settings):
            now = process_time()
            longest, last = max(longest, now - last), now
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"| {name} | {last - start:.2f} | {longest * 1000:.0f} | {peak:.0f} |", flush=True)
        del table


def chosen(source, word):
    tables = generated() if source == "generated" else stored(source)
    return ((name, table) for name, table in tables if word in name and not table.regression)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "sources", nargs="*", default=["generated"], help='folders of CSV files, or "generated"'
    )
    parser.add_argument("--only", default="", help="run only tables with this in their name")
    parser.add_argument("--scaling", action="store_true", help="measure scaling and memory instead")
    parser.add_argument("--through", choices=THROUGH, default="grow", help="the function to time")
    options = parser.parse_args()
    if options.scaling:
        scaling()
    else:
        sources = {source: chosen(source, options.only) for source in options.sources}
        speed(sources, THROUGH[options.through])


if __name__ == "__main__":
    main()
