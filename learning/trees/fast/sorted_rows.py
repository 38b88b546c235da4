"""Searching a plain list of rows, with nothing kept between nodes.

This is for a small node's working, and for nodes with so many classes that masks would not pay.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from learning.tables.table import Value
from learning.trees.fast.keys import keying, sorted_runs
from learning.trees.fast.masks import picker
from learning.trees.fast.profiles import multiway_offer, scored
from learning.trees.fast.scores import Offer, Scoring, threshold_question, top
from learning.trees.fast.sweeps import Scan
from learning.trees.questions import Question
from learning.trees.splits import Splitter


def shortlisting(
    splitter: Splitter, scoring: Scoring, rows: Sequence[int], offers: list[Offer]
) -> Iterator[None]:
    """Add each column's best offer, if it has one, to a list. Its question is the detail."""
    if len(rows) < 2:
        return
    table, pick, n = splitter.table, picker(rows), len(rows)
    labels = picker(pick(table.labels))(splitter.class_order)
    totals = Counter(labels)
    scan = Scan(scoring, totals)

    def thresholds(column: int, name: str) -> Iterator[Offer | None]:
        cells = pick(table.cells[column])
        runs = sorted_runs((yield from keying(cells)))
        for side, order, is_open in runs:
            yield None
            if best := scan.best(picker(order)(labels), is_open):
                score, size = best
                low, high = cells[order[size - 1]], cells[order[size]]
                if high is not None:
                    missing = side if len(runs) > 1 else None
                    question = threshold_question(column, name, low, high, missing, size, n)
                    yield Offer(score, (size, n - size), column, question)

    def categories(column: int, name: str) -> Iterator[Offer | None]:
        yield None
        by_value: dict[Value, list[tuple[int, int]]] = {}
        for (value, label), count in Counter(
            zip(pick(table.cells[column]), labels, strict=True)
        ).items():
            by_value.setdefault(value, []).append((label, count))
        yield None
        if not scoring.binary:
            profiles = Counter(map(tuple, by_value.values())).items()
            if offer := multiway_offer(column, profiles, totals, scoring):
                yield Offer(offer.score, offer.sizes, column, splitter.multiway(rows, column))
            return
        sizes, scores = scored(by_value.values(), totals, scoring)
        if max(scores) > -1:
            values, tied = list(by_value), scoring.most_even(top(scores, n), sizes, n)
            best = min(tied, key=lambda place: splitter.value_order(column)[values[place]])
            question = Question(column, values[best], name, "equals")
            yield Offer(scores[best], (sizes[best], n - sizes[best]), column, question)

    for number, column in enumerate(table.columns):
        found = []
        for offer in (thresholds if column.numeric else categories)(number, column.name):
            if offer:
                found.append(offer)
            else:
                yield
        if found:
            tied = top([offer.score for offer in found], n)
            offers.append(found[scoring.most_even(tied, [o.sizes[0] for o in found], n)[0]])
