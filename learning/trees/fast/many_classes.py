"""Nodes with so many classes that a mask for each would not pay: sort a list of rows, and scan."""

from collections import Counter
from collections.abc import Iterator, Sequence

from learning.tables.table import Value
from learning.trees.fast.cuts import Scan
from learning.trees.fast.keys import keys_of, sorted_runs
from learning.trees.fast.many_categories import multiway_score, scored
from learning.trees.fast.masks import picker
from learning.trees.fast.scores import Candidate, Scoring, top
from learning.trees.impurity import gain
from learning.trees.questions import Question, equality, threshold
from learning.trees.splits import Splitter

Found = Iterator[tuple[float, Sequence[int], Question]]  # each with its score and its sizes


def search_rows(
    splitter: Splitter, scoring: Scoring, rows: Sequence[int], columns: Sequence[int] | None
) -> Iterator[list[Candidate]]:
    """Each column's best candidates. Their questions are their details."""
    table, pick, n = splitter.table, picker(rows), len(rows)
    labels = picker(pick(table.labels))(splitter.target.order)
    totals = Counter(labels)
    scan = Scan(scoring, totals)

    def thresholds(column: int) -> Found:
        cells = pick(table.cells[column])
        runs = sorted_runs(keys_of(cells))
        for side, order, is_open in runs:
            for score, size in scan.best(picker(order)(labels), is_open):
                low, high, sizes = cells[order[size - 1]], cells[order[size]], (size, n - size)
                if low is None:
                    yield score, sizes, equality(table, column, None)
                elif high is not None:
                    missing = side if len(runs) > 1 else None
                    yield score, sizes, threshold(table, column, low, high, missing, *sizes)

    def categories(column: int) -> Found:
        profiles: dict[Value, list[tuple[int, int]]] = {}
        pairs = Counter(zip(pick(table.cells[column]), labels, strict=True))
        for (value, label), count in pairs.items():
            profiles.setdefault(value, []).append((label, count))
        if not scoring.binary:
            alike = Counter(map(tuple, profiles.values())).items()
            if found := multiway_score(alike, totals, scoring):
                yield *found, splitter.multiway(rows, column)
            return
        values = sorted(profiles, key=splitter.value_order(column).__getitem__)
        sizes, scores = scored([profiles[value] for value in values], totals, scoring)
        seen = set()
        for place in top(scores, n):
            if scores[place] > -1 and (size := sizes[place]) not in seen:
                seen.add(size)
                yield scores[place], (size, n - size), equality(table, column, values[place])

    for column in range(len(table.columns)) if columns is None else columns:
        found = (thresholds if table.columns[column].numeric else categories)(column)
        yield [Candidate(gain(score / n, 0), sizes, column, None, q) for score, sizes, q in found]
