"""Searching a plain list of rows, with nothing kept between nodes.

This is for a small node's working, and for nodes with so many classes that masks would not pay.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from learning.trees.fast.keys import keying, sorted_runs
from learning.trees.fast.masks import picker
from learning.trees.fast.scores import Offer, Scoring, threshold_question, top
from learning.trees.fast.sweeps import Scan
from learning.trees.fast.tallied import Tally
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
        runs = sorted_runs((yield from keying(cells, rank_ties=False)))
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
        tally, numbers = Tally(), splitter.value_order(column)
        yield None
        yield from tally.change(picker(pick(table.cells[column]))(numbers), labels, 1)
        if offer := tally.offer(column, totals, scoring):
            if scoring.binary:
                question = Question(column, splitter.values(column)[offer.detail], name, "equals")
            else:
                question = splitter.multiway(rows, column)
            yield Offer(offer.score, offer.sizes, column, question)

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
