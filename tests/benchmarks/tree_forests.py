"""Regression trees and forests beside scikit-learn, on one core.

    python -m tests.benchmarks.tree_forests [FOLDER of CSV files | generated]… [--only WORD]
                                            [--trees 100]

A table with a number to predict times one whole tree; a table of categories times a forest, with
no out-of-bag score on either side. As in `trees`, both sides start from the same list of rows.
"""

import argparse
from statistics import geometric_mean

from learning.tables.table import Table
from learning.trees.forests import grow_forest
from learning.trees.growing import grow
from tests.benchmarks.tree_tables import slopes, stored, words
from tests.benchmarks.trees import encode, race

REGRESSION, FOREST = "A regression tree", "A forest on categories"
GENERATED = {
    "slopes": lambda: slopes(2_000, 10),
    "slopes, tall": lambda: slopes(20_000, 8),
    "slopes, 10 levels": lambda: slopes(5_000, 12, whole=10),
    "words": lambda: words(3_000, 10, 4, 2, 0.05),
    "words, 10 classes": lambda: words(2_000, 12, 5, 10, 0.05),
}


def times(table, trees):
    """The kind of work, our time and scikit-learn's; or None if the table is of neither kind."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.tree import DecisionTreeRegressor

    rows, numeric = [list(row) for row in table.rows], [c.numeric for c in table.columns]
    if table.regression:
        peer = DecisionTreeRegressor(random_state=0)
        return REGRESSION, *race(
            lambda: grow(Table.from_rows(rows)),
            lambda: peer.fit(encode(rows, numeric, False)[0], [row[-1] for row in rows]),
        )
    if any(numeric):
        return None
    peer = RandomForestClassifier(trees, random_state=0)
    return FOREST, *race(
        lambda: grow_forest(Table.from_rows(rows), trees=trees, out_of_bag=False),
        lambda: peer.fit(*encode(rows, numeric, False)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="*", default=["generated"])
    parser.add_argument("--only", default="", help="run only tables with this in their name")
    parser.add_argument("--trees", type=int, default=100, help="fewer make a quick run")
    options = parser.parse_args()
    print("| Table | Rows × columns | Work | Ours, ms | scikit-learn, ms | Times its speed |")
    print("|---|---|---|---|---|---|")
    ratios = {REGRESSION: [], FOREST: []}
    for source in options.sources:
        made = ((name, Table.from_rows(make())) for name, make in GENERATED.items())
        for name, table in made if source == "generated" else stored(source):
            if options.only in name and (found := times(table, options.trees)):
                kind, ours, theirs = found
                ratios[kind].append(theirs / ours)
                figures = f"{ours * 1000:.1f} | {theirs * 1000:.1f} | {theirs / ours:.2f}"
                shape = f"{len(table)} × {len(table.columns)}"
                print(f"| {name} | {shape} | {kind} | {figures} |", flush=True)
    for kind, found in ratios.items():
        if found:
            print(f"{kind}: {geometric_mean(found):.2f} times its speed; at worst {min(found):.2f}")


if __name__ == "__main__":
    main()
