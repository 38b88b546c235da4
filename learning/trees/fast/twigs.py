"""The commonest ending: two classes are left, and nothing limits growth.

Such nodes are small and many, so the grower's offers and searchers would cost more than the search.
The costs that choose a method here are rough nanoseconds. They never change the tree.
"""

from collections.abc import Iterator, Sequence

from learning.trees.fast.frames import SMALL_FRAME
from learning.trees.fast.gini import borders, most_even, two_class_gini
from learning.trees.fast.listed import YesOrNo
from learning.trees.fast.rarities import around_rarer
from learning.trees.fast.scores import Searcher, Spot
from learning.trees.fast.strips import Sorted, Strip
from learning.trees.fast.sweeps import IS_CLASS, IS_OPEN, Cut, two_classes
from learning.trees.impurity import ROUNDING
from learning.trees.settings import Settings
from learning.trees.tree import Node

LISTED_CUTS = 600  # listing a strip never pays with more open cuts than these
MANY_QUESTIONS = 30  # in a list that is worth thinning
LANES_COST = 10_000  # to start on any node

_EFFORT_A_SLICE = 3_000  # questions, or as long


def has_twigs(settings: Settings) -> bool:
    limited = settings.max_depth is not None or settings.min_leaf > 1 or settings.stop_at_zero_gain
    return settings.algorithm == "cart" and settings.measure == "gini" and not limited


def suits_twig(searchers: Sequence[Searcher]) -> bool:
    """Whether the questions are in one list, or one strip, or one of each."""
    return list(map(type, searchers)) in ([YesOrNo], [Sorted], [YesOrNo, Sorted])


def grow_twig(
    searchers: Sequence[Searcher], top: Node, spot: Spot, numeric: bool
) -> Iterator[None]:
    """Grow all that is below a node, as CART does by Gini, with chances to pause.

    `numeric` says whether the table has any column of numbers.
    """
    (one, one_class), (other, other_class) = spot.masks.items()
    questions = searchers[0].questions if isinstance(searchers[0], YesOrNo) else []
    strip: Strip | None = None
    if isinstance(last := searchers[-1], Sorted):
        strip, by_strip = last.strip, last
    waiting, effort = [(top, spot.rows, spot.size, spot.totals[0], questions, strip)], 0
    while waiting:
        if effort > _EFFORT_A_SLICE:
            effort = 0
            yield
        node, rows, n, total, questions, strip = waiting.pop()
        effort += len(questions) + 20
        few, rarer = (total, one) if 2 * total < n else (n - total, other)
        if strip:
            effort += 20 + len(strip.tags) // 8
            if len(strip.tags) != n * len(strip.runs):
                strip = strip.keeping(rows)
            is_open = strip.tags.translate(IS_OPEN)
            sample = is_open[:: 1 + len(is_open) // 500]
            tying = sample.count(0) / len(sample)
            cuts = (1 - tying) * len(is_open)
            # Where many values are equal, cuts are few; and about `few` nodes will use the list.
            if cuts * (3 + few) + len(is_open) < LISTED_CUTS * tying * (few - 1):
                questions = sorted(questions + strip.listing(), key=lambda q: q[1][0].column)
                strip = None

        score, tied, cut = 0.0, None, None
        if questions:
            counted = one_class if rarer is one else other_class  # often none, and so quick
            if numeric and len(questions) > MANY_QUESTIONS and 5 * few + 5 < n <= SMALL_FRAME:
                questions = borders(questions, counted & rows)
            score, tied, questions = two_class_gini(questions, rows, n, counted, few)
        if tied:
            size, some, (values, code, side) = most_even(tied, n) if len(tied) > 1 else tied[0]
        if strip:
            floor = score - ROUNDING * n if tied else 0.0
            is_rarer = strip.tags.translate(IS_CLASS[strip.frame.code_of[rarer]])
            cut = _best_cut(by_strip, strip.tags, is_rarer, is_open, tying, n, few, floor)
            if cut and tied and cut[0] <= score + ROUNDING * n:
                rival = abs(2 * cut[2] - n), strip.runs[cut[1]].column
                cut = cut if rival < (abs(2 * size - n), values.column) else None
        if strip and cut:
            score, run, size = cut
            node.question, parts = strip.divide(run, size, rows, n)
        elif tied:
            node.question, parts = values.divide(code, side, some, rows, size, n)
        else:
            continue

        node.gain = score / n
        size, a = parts[0].bit_count(), (parts[0] & one_class).bit_count()
        children = []
        for part in parts:
            if a == size:
                child = Node({one: a}, one)
            elif not a:
                child = Node({other: size}, other)
            else:
                b = size - a
                child = Node({one: a, other: b}, one if a >= b else other, 2 * a * b / size**2)
                waiting.append((child, part, size, a, questions, strip))
            children.append(child)
            size, a = n - size, total - a
        node.children = tuple(children)


def _best_cut(
    by: Sorted,
    tags: bytes,
    rarer: bytes,
    is_open: bytes,
    tying: float,
    n: int,
    few: int,
    floor: float,
) -> Cut | None:
    """A strip's best cut, if it reaches the floor. `tying` is the share of cuts that are closed."""
    runs = len(tags) // n
    cuts: list[Cut] | None
    if few * (runs * (80 + 400 * tying) + 700) < LANES_COST + n * (18 * runs + 40):
        cuts = around_rarer(rarer, is_open, n, few, floor)
    else:
        cuts = two_classes(tags, rarer, n, few, floor, by.scoring, by.shapes)
    if not cuts and floor <= 0:  # nothing gains, so all open cuts tie
        cuts = [(0.0, *divmod(at, n)) for at, flag in enumerate(is_open) if flag and at % n]
    if not cuts:
        return None
    return cuts[0] if len(cuts) == 1 else min(cuts, key=lambda c: (abs(2 * c[2] - n), c[1], c[2]))
