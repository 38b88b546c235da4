"""Scoring listed questions by Gini. Most nodes of most trees come here, so the loops are tight.

Each function gives the best score, the questions that tie for it, and those that still split the
rows: the only ones that the node's children need try.
"""

from collections.abc import Sequence
from typing import TypeAlias

from learning.trees.fast.values import Listing, Name
from learning.trees.impurity import ROUNDING

Tied: TypeAlias = list[tuple[int, Name]]  # with the number of rows that each holds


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
    previous = 0
    for question in questions:
        some = question[0] & rows
        if some != previous and 0 < (size := some.bit_count()) < n:
            live.append(question)
            previous = some
            excess = (some & one_class).bit_count() * n - size * total
            score = excess * excess / (size * (n - size))
            if score >= floor:
                if score == perfect:
                    return 2 * score / n, [(size, question[1])], []
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                tied.append((size, question[1]))
    return 2 * best / n, tied, live


def many_class_gini(
    questions: Listing, rows: int, n: int, classes: Sequence[tuple[int, int]]
) -> tuple[float, Tied, Listing]:
    """`classes` has each one's rows and their number. The last one's count is what is left."""
    *others, (_, last) = classes
    squares = sum([total * total for _, total in classes])
    slack, best, floor = ROUNDING * n, -1.0, -1.0
    previous = 0
    live: Listing = []
    tied: Tied = []
    for question in questions:
        some = question[0] & rows
        if some and some != rows and some != previous:
            live.append(question)
            previous = some
            size = rest = some.bit_count()
            own = shared = 0
            for mask, total in others:
                if both := some & mask:
                    count = both.bit_count()
                    rest -= count
                    own += count * count
                    shared += count * total
            own += rest * rest
            other_side = squares - 2 * (shared + rest * last) + own
            score = own / size + other_side / (n - size)
            if score >= floor:
                if score - slack > best:
                    best, floor, tied = score, score - slack, []
                tied.append((size, question[1]))
    return best - squares / n, tied, live


def most_even(tied: Tied, n: int) -> tuple[int, Name]:
    """The first of the tied questions that split the rows most evenly."""
    best = tied[0]
    for other in tied:
        if other[0] * (n - other[0]) > best[0] * (n - best[0]):
            best = other
    return best
