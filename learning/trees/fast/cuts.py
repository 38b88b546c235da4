"""Scoring every cut of rows that are already sorted, in three ways from general to quick.

A *run* is a node's rows in the order of one column. A *cut* at place p has p rows below it, and is
*open* if the value changes there. The lane methods take many runs at once, end to end, as *tags*:
a byte for each row that holds twice its class's code, plus one if the cut before it is open.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, compress, cycle
from operator import add, sub, truediv
from typing import Any, TypeAlias

from learning.trees.fast.scores import NodeRows, Scoring, top
from learning.trees.fast.two_class_gini import best_cuts
from learning.trees.impurity import ROUNDING

Cut: TypeAlias = tuple[float, int, int]  # its score, its run and its place

# Tables for `bytes.translate`.
IS_OPEN = b"\0\1" * 128
CLASS_OF = bytes(tag // 2 for tag in range(256))
IS_CLASS = [(bytes(2 * code) + b"\1\1").ljust(256, b"\0") for code in range(128)]


class Scan:
    """Any criterion and any classes, a run at a time.

    When a row moves below the cut, one class's count changes on each side. The k-th row of a class
    always changes the sums by the same amount, so each class is a cycle of steps.
    """

    def __init__(self, scoring: Scoring, totals: Mapping[Any, int]) -> None:
        self.scoring = scoring
        self.size = n = sum(totals.values())
        if scoring.gini:
            self._whole = sum([total * total for total in totals.values()])
            self._below = {c: cycle(range(1, 2 * total, 2)) for c, total in totals.items()}
            self._above = {c: cycle(range(1 - 2 * total, 0, 2)) for c, total in totals.items()}
        else:
            term = scoring.c_ld_c
            rise = list(map(sub, term[1 : n + 1], term))
            self._sizes = list(map(sub, reversed(rise), rise))
            self._both = {
                c: cycle(map(sub, rise, rise[total - 1 :: -1])) for c, total in totals.items()
            }

    def best(self, labels: Sequence[Any], is_open: bytes) -> list[tuple[float, int]]:
        """The scores and places of one run's best open cuts."""
        n, least = self.size, self.scoring.min_leaf
        is_open = bytes(least) + is_open[least : max(0, n - least + 1)]
        if 1 not in is_open:
            return []
        places = list(compress(range(n), is_open))

        def sums(steps: Iterable[float], start: float) -> Iterable[float]:
            return compress(list(accumulate(steps, initial=start)), is_open)

        if self.scoring.gini:
            below = sums(map(next, map(self._below.__getitem__, labels)), 0)
            above = sums(map(next, map(self._above.__getitem__, labels)), self._whole)
            rests = [n - place for place in places]
            gains = list(map(add, map(truediv, below, places), map(truediv, above, rests)))
            before = self._whole / n
        else:
            steps = map(next, map(self._both.__getitem__, labels))
            gains, before = list(sums(map(add, steps, self._sizes), 0.0)), 0.0
        return [(gains[best] - before, places[best]) for best in top(gains, n)]


def two_classes(tags: bytes, node: NodeRows) -> list[Cut] | None:
    """The best cut of all the runs, if it can still win. None means that no cut gains anything.

    A cut is a point (rows below, rows of the rarer class below), and its score is convex. So the
    best is a corner of the points' hull: at its place it has the most, or the fewest, of the rarer
    class of any run, and it stands out from its neighbours.
    """
    n, scoring, (one, other), (few, many) = node.size, node.scoring, node.class_masks, node.totals
    if many < few:
        one, few = other, many
    runs, rarer = len(tags) // n, tags.translate(IS_CLASS[node.subtable.code_of[one]])
    if scoring.gini and scoring.min_leaf == 1:
        found = best_cuts(rarer, tags.translate(IS_OPEN), n, few, node.floor)
        if found is not None:
            return found
    lanes = scoring.shapes[runs, n, 1 if few < 63 else 2]
    ones = lanes.pack(tags) & (
        lanes.cuts if scoring.min_leaf == 1 else lanes.inside(scoring.min_leaf, n)
    )
    if not ones:
        return []
    below = lanes.sums_before(lanes.pack(rarer), few)
    below &= ones * lanes.full
    rich = below + ones  # these count from 1, since closed cuts have 0
    richest, poorest = lanes.highest(rich), lanes.highest(ones * (few + 1) - below)
    most, fewest = lanes.unpack(richest, 1), lanes.unpack(poorest, 1)
    high, low = richest, poorest
    # Closed cuts would make a peak of every open one, so they borrow from an open cut nearby.
    if most.count(0) > n // 8 + 8:
        high, low = lanes.climbed(richest, forward=True), lanes.climbed(poorest, forward=False)
    sides = [(p, most[p] - 1) for p in lanes.peaks(richest, high)]
    sides += [(p, few + 1 - fewest[p]) for p in lanes.peaks(poorest, low)]
    scores = scoring.two_classes(sides, few, n)
    best, slack = max(scores), ROUNDING * n
    if best < node.floor:
        return []
    if best <= slack:
        return None
    grid, least, cuts = lanes.unpack(rich, runs), best - slack, []
    for place, score in enumerate(scores):
        if score >= least:
            p, count = sides[place]
            cuts.append((score, grid[p::n].index(count + 1), p))
    return cuts


def many_classes(tags: bytes, node: NodeRows) -> list[Cut]:
    """The best cuts of all the runs by Gini, for up to 2,040 rows, if they can still win.

    With L and T for the class counts below a cut at place p and in the node, the score times
    p·(n − p) is the whole number n·ΣL² + p·(ΣT² − 2·ΣTL), at most n³/4.
    Both sums grow row by row: a row adds
    2r + 1 to the first if r of its class came before it, and its class's T to the second.
    """
    n, runs, scoring = node.size, len(tags) // node.size, node.scoring
    codes, shapes = node.subtable.code_of, scoring.shapes
    tags, length = _padded(tags, n)
    narrow = shapes[runs, length, 1 if max(node.totals) < 256 else 2]
    lanes = shapes[runs, length, 2 if length <= 50 else 3 if length <= 320 else 4]
    earlier, kin, squares = 0, narrow.ones, 0
    for label, total in zip(node.class_masks, node.totals, strict=True):
        squares += total * total
        if total > 1:
            member = narrow.pack(tags.translate(IS_CLASS[codes[label]]))
            earlier |= narrow.sums_before(member, total) & member * narrow.full
            kin += member * (total - 1)
    whole = squares + length - n  # each lane of padding counts as a class of one row
    own = lanes.sums_before(
        2 * lanes.pack(narrow.to_bytes(earlier), narrow.width) + lanes.ones, whole
    )
    shared = lanes.sums_before(lanes.pack(narrow.to_bytes(kin), narrow.width), whole)
    allowed = lanes.pack(tags) & lanes.cuts
    if scoring.min_leaf > 1:
        allowed &= lanes.inside(scoring.min_leaf, n)
    allowed *= lanes.full
    grid = n * (own & allowed) + (lanes.places & allowed) * squares
    grid -= 2 * lanes.times_place(shared & allowed)
    best = lanes.unpack(lanes.highest(grid), 1)
    scores = list(map(truediv, best[1:n], accumulate(range(n - 1, 2 - n, -2))))  # by p·(n − p)
    score, before = max(scores), squares / n
    if not score or score - before < node.floor:
        return []
    least, cells = score - ROUNDING * n, lanes.unpack(grid, runs)
    tied = [p for p, other in enumerate(scores, 1) if other >= least]
    return [(scores[p - 1] - before, cells[p::length].index(best[p]), p) for p in tied]


def _padded(tags: bytes, n: int) -> tuple[bytes, int]:
    """Runs made up to a round length with closed cuts, so that nodes can share their constants."""
    extra = -n % (1 << max(0, n.bit_length() - 4)) if n > 50 else 0
    if extra:
        runs = [tags[start : start + n] for start in range(0, len(tags) + 1, n)]
        tags = (b"\xfe" * extra).join(runs)
    return tags, n + extra
