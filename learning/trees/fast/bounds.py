"""How high a cut can score inside a stretch, judged from the class counts at the stretch's ends.

Each kind of bound makes a *point* of the class counts below a cut: a tuple that starts with the
cut's score, its number of rows and those counts. `within` then takes two points.
"""

from math import dist, hypot, inf, log2, sqrt
from operator import mul
from typing import Any, Protocol, TypeAlias

from learning.trees.fast.scores import Scoring

Point: TypeAlias = tuple[Any, ...]


class Bounds(Protocol):
    def point(self, counts: list[int]) -> Point:
        """The point of a cut with these class counts below it."""

    def within(self, start: Point, end: Point) -> float:
        """A score that no cut between two points can beat, unless one of those points does."""


def bounds_for(scoring: Scoring, totals: list[int]) -> Bounds:
    if len(totals) == 2:
        return TwoClassBounds(scoring, totals)
    return GiniBounds(totals) if scoring.gini else EntropyBounds(totals)


class TwoClassBounds:
    """Two classes. The score is convex in the counts, so nothing in a box beats all its corners.

    Two of the corners are the stretch's ends. The others put one class first.
    """

    def __init__(self, scoring: Scoring, totals: list[int]) -> None:
        self.scoring = scoring
        self.ones, self.others = totals
        self.n = sum(totals)

    def score(self, a: int, b: int) -> float:
        if not self.scoring.gini:
            return self.scoring.two_classes([(a + b, a)], self.ones, self.n)[0]
        excess, n = a * self.others - b * self.ones, self.n
        return 2 * excess * excess / (n * (a + b) * (n - a - b)) if excess else 0.0

    def point(self, counts: list[int]) -> Point:
        a, b = counts
        return self.score(a, b), a + b, counts

    def within(self, start: Point, end: Point) -> float:
        (a, b), (c, d) = start[2], end[2]
        if self.scoring.min_leaf > 1:  # then the ends may be cuts that were not allowed
            return max(self.score(a, b), self.score(c, d), self.score(a, d), self.score(c, b))
        if a == c or b == d:  # a cut among rows of one class is never the best
            return -inf
        low, high = self.score(a, d), self.score(c, b)
        return low if low > high else high


class GiniBounds:
    """Gini and many classes.

    A cut with s of n rows below it scores e²·n / (s·(n − s)), where its *excess* e is the distance
    from its class counts to their fair shares. Inside a stretch, e is at most its mean at the two
    ends plus half a detour, which has two limits. Each row moves the counts by a step whose length
    depends only on its class. And the counts stay in the ball that has the ends as its diameter,
    which taking away the fair shares widens by no more than a known factor.
    """

    def __init__(self, totals: list[int]) -> None:
        self.totals = totals
        self.n = n = sum(totals)
        squares = sum(map(mul, totals, totals))
        self.before = squares / n
        self.steps = [sqrt(1 - 2 * total / n + squares / n**2) for total in totals]
        self.longest = max(self.steps)
        self.widening = sqrt(len(totals) * squares) / n

    def point(self, counts: list[int]) -> Point:
        n, size, score = self.n, sum(counts), 0.0
        if 0 < size < n:
            purity = hypot(*counts) ** 2 / size + dist(counts, self.totals) ** 2 / (n - size)
            score = abs(purity - self.before)
        excess = sqrt(score * size * (n - size) / n) + 1e-6 * n  # with room for rounding
        return score, size, counts, excess, sum(map(mul, counts, self.steps))

    def within(self, start: Point, end: Point) -> float:
        _, low, first, first_excess, first_way = start
        _, high, last, last_excess, last_way = end
        n, way, across = self.n, last_way - first_way, self.widening * dist(first, last)
        excess: float = (first_excess + last_excess + (way if way < across else across)) / 2
        side: float = low if low < n - high else n - high  # the smallest that a side can be
        if side * self.longest < excess:  # so few rows cannot have strayed so far
            side = min(excess / self.longest, n / 2)
        return excess * excess * n / (side * (n - side))


class EntropyBounds:
    """Entropy and many classes.

    The score is a sum over classes of how far each strays from its fair share of a side. Each
    part is convex, so it is largest with its class's rows all first, or all last, or at an end.
    """

    def __init__(self, totals: list[int]) -> None:
        self.totals = totals
        self.n = sum(totals)

    def _stray(self, below: int, size: int, total: int) -> float:
        above, n = total - below, self.n
        return (below * log2(below * n / (total * size)) if below else 0.0) + (
            above * log2(above * n / (total * (n - size))) if above else 0.0
        )

    def point(self, counts: list[int]) -> Point:
        size = sum(counts)
        parts = [self._stray(a, size, total) for a, total in zip(counts, self.totals, strict=True)]
        return sum(parts), size, counts, parts

    def within(self, start: Point, end: Point) -> float:
        (_, low, first, first_parts), (_, high, last, last_parts) = start, end
        stray, limit = self._stray, 0.0
        for a, b, total, *ends in zip(
            first, last, self.totals, first_parts, last_parts, strict=True
        ):
            limit += max(*ends, stray(b, low + b - a, total), stray(a, high - b + a, total))
        return limit
