"""A `Splitter`'s counts and splits as work that can be paused, for very many rows or branches."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum

from learning.portions import gathering, portions
from learning.tables.table import Value
from learning.trees.impurity import gain, remainder
from learning.trees.questions import NO, YES, Question
from learning.trees.splits import Split, Splitter
from learning.trees.tree import Counts
from learning.work import Work

_ROWS_A_SLICE, _BRANCHES_A_SLICE = 20_000, 1_000


def counting(splitter: Splitter, rows: Sequence[int]) -> Work[Counts]:
    if len(rows) <= _ROWS_A_SLICE:
        return splitter.counts(rows)
    found: Counter[Value] = Counter()
    for some in portions(rows, _ROWS_A_SLICE):
        yield 0.0
        found.update(splitter.counts(some))
    return splitter.in_order(found)


def partitioning(
    splitter: Splitter, rows: Sequence[int], question: Question
) -> Work[list[list[int]]]:
    cells = splitter.table.cells[question.column]
    parts: dict[Value, list[int]] = defaultdict(list)  # by branch; if multiway, by its value
    for some in portions(rows, _ROWS_A_SLICE // 2):
        yield 0.0
        if question.values:
            for n in some:
                parts[cells[n]].append(n)
        else:
            for branch, taking in enumerate(question.partition(cells, some)):
                parts[branch] += taking
    return (yield from gathering(parts.pop(key, []) for key in question.values or (YES, NO)))


def splitting(splitter: Splitter, rows: Sequence[int], question: Question) -> Work[Split]:
    parts = yield from partitioning(splitter, rows, question)
    impurity, branches, weighted = splitter.settings.impurity, [], []
    total, effort = sum(map(len, parts)), 0
    for some in portions(parts, _BRANCHES_A_SLICE):
        for part in some:
            branches.append((yield from counting(splitter, part)))
            if (effort := effort + len(part) + 20) > _ROWS_A_SLICE:
                effort = 0
                yield 0.0
        share = sum(map(len, some)) / (total or 1)
        weighted.append(share * remainder([c.values() for c in branches[-len(some) :]], impurity))
    before, after = impurity((yield from counting(splitter, rows)).values()), fsum(weighted)
    return Split(question, tuple(branches), after, gain(before, after))
