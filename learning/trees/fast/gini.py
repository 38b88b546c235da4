"""Scoring listed questions by Gini. Most nodes of most trees come here, so the loops are tight.

Each function gives the best score, the questions that tie for it, and those that still split the
rows: the only ones that the node's children need try.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from learning.trees.fast.values import Listing, Name
from learning.trees.impurity import ROUNDING

Tied: TypeAlias = list[tuple[int, int, Name]]  # each after the size and the mask of its rows


def two_class_gini(
    questions: Listing, rows: int, n: int, one_class: int, total: int
) -> tuple[float, Tied, Listing]:
    """The score depends only on a side's excess of one class over its fair share.

    The first perfect split ends the search: any other is just as even, and no child needs a list.
    """
    perfect = float(total * (n - total))
    slack, best, floor = ROUNDING * n * n / 2, -1.0, -1.0
    live: Listing = []
    tied: Tied = []
    previous = rest = 0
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
                    return 2 * score / n, [(size, some, question[1])], []
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                tied.append((size, some, question[1]))
    return 2 * best / n, tied, live


def many_class_gini(
    questions: Listing, rows: int, n: int, classes: Sequence[tuple[int, int]]
) -> tuple[float, Tied, Listing]:
    """`classes` has each one's rows and their number. The largest one's count is what is left."""
    *others, (_, last) = sorted(classes, key=itemgetter(1))
    squares = sum([total * total for _, total in classes])
    slack, best, floor = ROUNDING * n, -1.0, -1.0
    previous = opposite = 0
    live: Listing = []
    tied: Tied = []
    for question in questions:
        some = question[0] & rows
        if some and some != rows and some != previous:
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
            other_side = squares - 2 * (shared + rest * last) + own
            score = own / size + other_side / opposite
            if score >= floor:
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                tied.append((size, some, question[1]))
    return best - squares / n, tied, live


def borders(questions: Listing, rarer: int) -> Listing:
    """The questions, less thresholds with none of the `rarer` rows between their two neighbours.

    A cut among rows of one class is never the best, here or in any node below.
    """
    held = [mask & rarer for mask, _ in questions]
    names = [name for _, name in questions]
    kept = [
        question
        for question, below, above, a, b in zip(questions[1:], held, held[2:], names, names[2:])  # noqa: B905
        if below != above or a[0] is not b[0] or a[2] != b[2] or a[2] is None
    ]
    return [questions[0], *kept, questions[-1]]


def most_even(tied: Tied, n: int) -> tuple[int, int, Name]:
    """The first of the tied questions that split the rows most evenly."""
    best = tied[0]
    for other in tied:
        if other[0] * (n - other[0]) > best[0] * (n - best[0]):
            best = other
    return best
