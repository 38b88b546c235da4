"""The commonest ending: two classes are left, the questions are few, and nothing limits growth.

Such nodes are small and many, so the grower's offers and searchers would cost more than the search.
"""

from collections.abc import Iterator, Sequence

from learning.trees.fast.gini import most_even, two_class_gini
from learning.trees.fast.listed import YesOrNo
from learning.trees.fast.scores import Searcher, Spot
from learning.trees.fast.strips import Sorted
from learning.trees.fast.sweeps import IS_OPEN
from learning.trees.fast.values import Listing
from learning.trees.tree import Node

_QUESTIONS_A_SLICE = 3_000
_MOST_CUTS = 150  # listing a strip never pays with more cuts than these


def twig_questions(searchers: Sequence[Searcher], spot: Spot) -> Listing | None:
    """All of a node's questions as one list, if they are listed already or are few enough."""
    rarer = min(spot.totals)  # about as many nodes are still to come
    questions: Listing = []
    for searcher in reversed(searchers):
        if isinstance(searcher, YesOrNo):
            questions = searcher.questions + questions
        elif not isinstance(searcher, Sorted):
            return None
        elif searcher.strip.tags.translate(IS_OPEN).count(1) * (3 + rarer) < _MOST_CUTS * rarer:
            questions = searcher.strip.listing() + questions
        else:
            return None
    return sorted(questions, key=lambda q: q[1][0].column) if len(searchers) > 1 else questions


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
