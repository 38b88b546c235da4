"""Columns with few values: each question is a mask, and a count is one `&` and one `bit_count`."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter, mul
from typing import Any, TypeAlias

from learning.trees.fast.scores import Candidate, NodeRows, cut_question, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question, equality, multiway
from learning.trees.splits import MOST_BRANCHES

# The rows that have a value, or are at or below it; the column; the value's code; and for a
# threshold just above it, the side of the missing cells.
Listed: TypeAlias = tuple[int, int, int, int | None]
Tied: TypeAlias = list[tuple[int, Listed]]  # each with how many of the node's rows are in its mask


def equalities(column: int, masks: Sequence[int], order: Sequence[int]) -> list[Listed]:
    """A question for each category, in the table's order. Of two, one will do."""
    present: list[Listed] = [(masks[code], column, code, None) for code in order if masks[code]]
    return present if len(present) > 2 else present[:1]


def thresholds(column: int, masks: Sequence[int], has_gaps: bool) -> list[Listed]:
    """The questions on a numeric column, in the plain search's order."""
    questions: list[Listed] = []
    below = 0
    for code, mask in enumerate(masks):
        if mask:
            below |= mask
            questions.append((below, column, code, NO))
    if gaps := has_gaps and masks[0]:
        return questions[:-1] + [(m ^ gaps, column, code, YES) for m, _, code, _ in questions[1:-1]]
    return questions[:-1]


class YesOrNo:
    """Scores listed questions. A node's children inherit only those that still split something."""

    __slots__ = ("by_column", "questions")

    def __init__(self, questions: list[Listed]) -> None:
        self.questions = questions
        self.by_column: dict[int, list[Listed]] | None = None

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "YesOrNo":
        questions, n = self.questions, node.size
        if columns is not None:
            if self.by_column is None:
                self.by_column = {c: list(same) for c, same in groupby(questions, itemgetter(1))}
            questions = []
            for column in columns:
                questions += self.by_column.get(column, ())
        if not node.scoring.gini or node.scoring.min_leaf > 1:
            live = self._any_criterion(questions, node)
        else:
            by_gini = _two_class_gini if len(node.totals) == 2 else _many_class_gini
            score, tied, live = by_gini(questions, node)
            for size, question in tied:
                node.offer(score, (size, n - size), question[1], self, question)
        return YesOrNo(live) if columns is None else self

    def _any_criterion(self, questions: list[Listed], node: NodeRows) -> list[Listed]:
        rows, n, scoring = node.mask, node.size, node.scoring
        live, sides, sizes, least = [], [], [], scoring.min_leaf
        for question in questions:
            if (some := question[0] & rows) and least <= (size := some.bit_count()) <= n - least:
                live.append(question)
                sides.append(some)
                sizes.append(size)
        masks = list(node.class_masks.values())
        if len(masks) == 2:
            counts = [(some & masks[0]).bit_count() for some in sides]
            scores = scoring.two_classes(zip(sizes, counts, strict=True), node.totals[0], n)
        else:
            each = [[(some & mask).bit_count() for some in sides] for mask in masks]
            scores = scoring.many_classes(zip(*each, strict=True), node.totals)
        groups = [len(live)] if live else []
        if scoring.by_column:
            groups = [len(list(same)) for _, same in groupby(live, itemgetter(1))]
        start = 0
        for length in groups:
            for place in top(scores[start : start + length], n):
                question, size = live[start + place], sizes[start + place]
                node.offer(scores[start + place], (size, n - size), question[1], self, question)
            start += length
        return live

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        mask, column, code, side = best.detail
        rows, encoding = node.mask, node.subtable.encoding
        some = mask & rows
        if side is None:
            if not (question := encoding.questions.get((column, code))):
                question = equality(encoding.table, column, encoding.few[column].values[code])
                encoding.questions[column, code] = question
            return question, (some, rows ^ some)
        masks, values = node.subtable.value_masks[column], encoding.few[column].values
        above = code + 1
        while not masks[code] & rows:  # its own value may not be at this node
            code -= 1
        while not masks[above] & rows:
            above += 1
        missing = side if values[0] is None and masks[0] & rows else None
        return cut_question(node, best, values[code], values[above], missing, some)


def _two_class_gini(questions: list[Listed], node: NodeRows) -> tuple[float, Tied, list[Listed]]:
    """The best score, those that tie for it, and those that still split the rows.

    The score depends only on a side's excess of one class over its fair share. The first perfect
    split ends the search: any other has the same sizes, and no child needs a list.
    """
    rows, n, (total, others), masks = node.mask, node.size, node.totals, node.class_masks.values()
    one_class, other_class = masks
    if others < total:  # a side often has none of the rarer class, and that is quick to count
        total, others, one_class = others, total, other_class
    perfect = float(total * others)
    slack, best, floor = ROUNDING * n * n / 2, -1.0, -1.0
    live: list[Listed] = []
    tied: Tied = []
    previous = rest = tied_product = 0
    for question in questions:
        if (some := question[0] & rows) and some != previous and some != rows:
            size = some.bit_count()
            if size == rest and not some & previous:  # the last split, with its sides swapped
                continue
            live.append(question)
            previous, rest = some, n - size
            excess = (some & one_class).bit_count() * n - size * total
            score = excess * excess / (size * rest)
            if score >= floor:
                if score == perfect:
                    return 2 * score / n, [(size, question)], []
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                elif size * rest == tied_product:  # the same sizes as the last
                    continue
                tied.append((size, question))
                tied_product = size * rest
    return 2 * best / n, tied, live


def _many_class_gini(questions: list[Listed], node: NodeRows) -> tuple[float, Tied, list[Listed]]:
    """The same for more classes. The largest class's count is what is left of a side."""
    rows, n, totals = node.mask, node.size, node.totals
    others = list(zip(node.class_masks.values(), totals))  # noqa: B905
    _, last = others.pop(totals.index(max(totals)))
    squares = sum(map(mul, totals, totals))
    slack, best, floor = ROUNDING * n, -1.0, -1.0
    previous = opposite = tied_product = 0
    live: list[Listed] = []
    tied: Tied = []
    for question in questions:
        if (some := question[0] & rows) and some != rows and some != previous:
            size = rest = some.bit_count()
            if size == opposite and not some & previous:
                continue
            live.append(question)
            previous, opposite = some, n - size
            own = shared = 0
            for mask, total in others:
                if both := some & mask:
                    count = both.bit_count()
                    rest -= count
                    own += count * count
                    shared += count * total
            own += rest * rest
            score = own / size + (squares - 2 * (shared + rest * last) + own) / opposite
            if score >= floor:
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                elif size * opposite == tied_product:
                    continue
                tied.append((size, question))
                tied_product = size * opposite
    return best - squares / n, tied, live


class Multiway:
    """Scores ID3's questions, which have a branch for each value."""

    __slots__ = ("columns", "orders")

    def __init__(self, orders: dict[int, list[int]], columns: dict[int, Any]) -> None:
        self.orders = orders  # each column's codes, in the table's order
        self.columns = columns  # the rows of each of their values

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "Multiway":
        scoring, rows, classes = node.scoring, node.mask, node.class_masks.values()
        before, live = scoring.purity(node.totals), {}
        for column in self.columns if columns is None else columns:
            branches = [some for mask in self.columns.get(column, ()) if (some := mask & rows)]
            if len(branches) > 1:
                live[column] = branches
                counts = [[(some & mask).bit_count() for mask in classes] for some in branches]
                if min(sizes := list(map(sum, counts))) >= scoring.min_leaf:
                    node.offer(sum(map(scoring.purity, counts)) - before, sizes, column, self, None)
        return Multiway(self.orders, live) if columns is None else self

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        subtable, codes = node.subtable, self.orders[best.column]
        masks, values = subtable.value_masks[best.column], subtable.encoding.few[best.column].values
        if len(codes) > MOST_BRANCHES:
            codes = [code for code in codes if masks[code] & node.mask]
        question = multiway(subtable.table, best.column, [values[code] for code in codes])
        return question, [masks[code] & node.mask for code in codes]
