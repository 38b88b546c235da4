"""The commonest ending: two classes are left, the questions are few, and nothing limits growth.

Such nodes are small and many, so the grower's offers and searchers would cost more than the search.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from learning.trees.fast.gini import most_even, two_class_gini
from learning.trees.fast.listed import YesOrNo
from learning.trees.fast.scores import Searcher, Spot
from learning.trees.fast.strips import Sorted
from learning.trees.fast.sweeps import IS_OPEN
from learning.trees.fast.values import Listing
from learning.trees.settings import Settings
from learning.trees.tree import Node

_QUESTIONS_A_SLICE = 3_000
_MOST_CUTS = 150  # listing a strip never pays with more cuts than these


def has_twigs(settings: Settings) -> bool:
    limited = settings.max_depth is not None or settings.min_leaf > 1 or settings.stop_at_zero_gain
    return settings.algorithm == "cart" and settings.measure == "gini" and not limited


def twig_questions(searchers: Sequence[Searcher], spot: Spot) -> Listing | None:
    """All of a node's questions as one list, if they are listed already or are few enough."""
    if len(searchers) == 1 and isinstance(searchers[0], YesOrNo):
        return searchers[0].questions
    lists, strips = [], []
    for searcher in searchers:
        if isinstance(searcher, YesOrNo):
            lists.append(searcher.questions)
        elif isinstance(searcher, Sorted):
            strips.append(searcher.strip)
        else:
            return None
    cuts = sum([strip.tags.translate(IS_OPEN).count(1) for strip in strips])
    rarer = min(spot.totals)  # about as many nodes are still to come
    if cuts * (3 + rarer) >= _MOST_CUTS * rarer:
        return None
    lists += [strip.listing() for strip in strips]
    return sorted(chain.from_iterable(lists), key=lambda question: question[1][0].column)


def grow_twig(questions: Listing, top: Node, spot: Spot) -> Iterator[None]:
    """Grow all that is below a node, as CART does by Gini, with chances to pause."""
    (one, one_class), (other, _) = spot.masks.items()
    waiting, effort = [(top, spot.rows, spot.size, spot.totals[0], questions)], 0
    while waiting:
        node, rows, n, total, questions = waiting.pop()
        score, tied, questions = two_class_gini(questions, rows, n, one_class, total)
        if not tied:
            continue
        size, (values, code, side) = most_even(tied, n) if len(tied) > 1 else tied[0]
        node.question, parts = values.divide(code, side, rows, size, n)
        node.gain = score / n
        children = []
        for part in parts:
            size, a = part.bit_count(), (part & one_class).bit_count()
            if a == size:
                child = Node({one: a}, one)
            elif not a:
                child = Node({other: size}, other)
            else:
                b = size - a
                child = Node({one: a, other: b}, one if a >= b else other, 2 * a * b / size**2)
                waiting.append((child, part, size, a, questions))
            children.append(child)
        node.children = tuple(children)
        if (effort := effort + len(questions) + 20) > _QUESTIONS_A_SLICE:
            effort = 0
            yield
