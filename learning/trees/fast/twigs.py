"""Growing all that is below a node of two classes and at most 255 rows."""

from collections.abc import Iterator, Sequence

from learning.trees.fast.scores import node_of
from learning.trees.fast.stems import IS_ZERO, Stem, narrowed
from learning.trees.tree import Node

_EFFORT_A_SLICE = 100_000  # lanes, or as long


def grow_twig(stem: Stem, top: Node, is_one: bytes) -> Iterator[None]:
    """Grow from a node, with chances to pause. `is_one` has 1 for each row of its first class."""
    (one, other), part, is_one = top.counts, stem.whole, is_one.ljust(256)
    is_other = is_one.translate(IS_ZERO)
    sift, listed, answers, effort = stem.panel.sieve.sift, stem.listed, stem.answers, 0
    sums = _sums(part[0], is_one, answers) if listed else (0, 0)
    waiting = [(top, part, top.counts[one], *sums)]
    while waiting:
        node, part, total, of_one, of_other = waiting.pop()
        n, order, sizes = len(part[0]), part[1], b""
        if 2 * total <= n:
            few, rarer, is_rarer = total, of_one, is_one
        else:
            few, rarer, is_rarer = n - total, of_other, is_other
        if order:
            sizes, below = stem.cuts(part, is_rarer, few)
            rarer = rarer | below << 8 * listed if listed else below
        if listed:
            sizes = (of_one + of_other).to_bytes(listed, "little") + sizes
        if (effort := effort + len(sizes) + 1_000) > _EFFORT_A_SLICE:
            effort = 0
            yield
        node.gain, tied = sift(rarer, sizes, few, n)
        if not tied:
            continue

        lane = tied[0] if len(tied) == 1 else stem.first(tied, n)
        node.question = question = stem.question(lane, sizes, order, n)
        size, a = sizes[lane], rarer >> 8 * lane & 255
        a = a if is_rarer is is_one else size - a
        first = node_of(one, a, other, size - a)
        second = node_of(one, total - a, other, n - size - total + a)
        node.children = (first, second) if question.kind == "equals" else (second, first)
        if not (first.impurity or second.impurity):
            continue

        inside, outside = stem.sides(lane, size, part)
        if 2 * size > n:  # only the smaller side is counted
            first, second, inside, outside, a = second, first, outside, inside, total - a
        in_one, in_other = _sums(inside, is_one, answers) if listed else (0, 0)
        if first.impurity:
            waiting.append((first, narrowed(part, inside, outside), a, in_one, in_other))
        if second.impurity:
            of_one, of_other = of_one - in_one, of_other - in_other
            waiting.append((second, narrowed(part, outside, inside), total - a, of_one, of_other))


def _sums(rows: bytes, is_one: bytes, answers: Sequence[int]) -> tuple[int, int]:
    """The answers of some rows, added up for each class."""
    of_one = of_other = 0
    for row in rows:
        if is_one[row]:
            of_one += answers[row]
        else:
            of_other += answers[row]
    return of_one, of_other
