"""The commonest ending: two classes are left, every question is listed, and nothing limits growth.

Such nodes are small and many, so the grower's offers and searchers would cost more than the search.
"""

from collections.abc import Iterator

from learning.trees.fast.frames import Frame
from learning.trees.fast.gini import Listing, most_even, two_class_gini
from learning.trees.fast.listed import divide_listed
from learning.trees.fast.scores import Spot
from learning.trees.tree import Node

_QUESTIONS_A_SLICE = 3_000


def grow_twig(frame: Frame, questions: Listing, top: Node, spot: Spot) -> Iterator[None]:
    """Grow all that is below a node, as CART does by Gini, with chances to pause."""
    (one, one_class), (other, _) = spot.masks.items()
    waiting, effort = [(top, spot.rows, spot.size, spot.totals[0], questions)], 0
    while waiting:
        node, rows, n, total, questions = waiting.pop()
        score, tied, questions = two_class_gini(questions, rows, n, one_class, total)
        if not tied:
            continue
        size, name = most_even(tied, n) if len(tied) > 1 else tied[0]
        node.question, parts = divide_listed(frame, rows, name, size, n)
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
