"""Columns with many categories, such as an ID: too many for a mask each.

A value's *profile* is the class counts of its rows. Values with the same profile score the same,
and profiles are few: an ID column has one for each class.
"""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, TypeAlias

from learning.trees.fast.frames import Frame
from learning.trees.fast.masks import mask_of, members, picker
from learning.trees.fast.scores import Offer, Scoring, Spot, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question

Profile: TypeAlias = tuple[tuple[int, int], ...]  # (class, count), by class

_ROWS_A_SLICE = 2_000


class Tally:
    """Values, numbered as first seen, grouped by their profiles."""

    def __init__(self) -> None:
        self.profiles: dict[int, Profile] = {}
        self.groups: dict[Profile, list[int]] = {}  # each in rising order

    def change(self, values: Sequence[int], labels: Sequence[int], by: int) -> Iterator[None]:
        """Count some rows in (by 1) or out (by −1), with chances to pause."""
        profiles, groups = self.profiles, self.groups
        pairs = Counter(zip(values, labels, strict=True))
        for done, ((value, label), rows) in enumerate(pairs.items(), 1):
            if old := profiles.get(value):
                group = groups[old]
                del group[bisect_left(group, value)]
                if not group:
                    del groups[old]
                at = bisect_left(old, (label,))
                there = at < len(old) and old[at][0] == label
                left = (old[at][1] if there else 0) + by * rows
                new = old[:at] + (((label, left),) if left else ()) + old[at + there :]
            else:
                new = ((label, rows),)
            profiles[value] = new
            if new:
                insort(groups.setdefault(new, []), value)
            if done % _ROWS_A_SLICE == 0:
                yield

    def offer(self, column: int, totals: Mapping[int, int], scoring: Scoring) -> Offer | None:
        """The column's best question. A yes-or-no one has its value as the detail."""
        n, least, term = sum(totals.values()), scoring.min_leaf, scoring.term
        purity, whole = scoring.purity_of_sum, sum(map(term, totals.values()))
        before = purity(whole, n)
        if not scoring.binary:
            score, sizes = -before, []
            for profile, group in self.groups.items():
                size = sum([rows for _, rows in profile])
                score += len(group) * purity(sum([term(rows) for _, rows in profile]), size)
                sizes += [size] * len(group)
            return Offer(score, sizes, column, None) if least <= min(sizes) < n else None
        sizes, scores, values, gini, t = [], [], [], scoring.gini, scoring.c_ld_c
        for profile, group in self.groups.items():
            size = inside = shared = 0
            if gini:
                for label, rows in profile:
                    size += rows
                    inside += rows * rows
                    shared += rows * totals[label]
                if not least <= size <= n - least:
                    continue
                score = inside / size + (whole - 2 * shared + inside) / (n - size)
            else:
                score = whole
                for label, rows in profile:
                    size += rows
                    score += t[rows] + t[totals[label] - rows] - t[totals[label]]
                if not least <= size <= n - least:
                    continue
                score -= t[size] + t[n - size]
            scores.append(score)
            sizes.append(size)
            values.append(group[0])
        if not scores:
            return None
        best = min(scoring.most_even(top(scores, n), sizes, n), key=values.__getitem__)
        return Offer(scores[best] - before, (sizes[best], n - sizes[best]), column, values[best])


class Categories:
    """One such column in a frame."""

    def __init__(self, frame: Frame, column: int, numbers: Mapping[Any, int]) -> None:
        self.frame = frame
        self.column = column
        self.cells = frame.cells(column)
        self.values = list(map(numbers.get, self.cells, repeat(-1)))  # −1: only in test rows
        self.commonest = max(Counter(self.values).values())  # the most rows that share a value
        self._by_value: list[int] = []

    def rows_with(self, value: int) -> list[int]:
        key = self.values.__getitem__
        rows = self._by_value = self._by_value or sorted(range(len(self.values)), key=key)
        return rows[bisect_left(rows, value, key=key) : bisect_right(rows, value, key=key)]


class Tallied:
    """Searches one column. A node takes over a tally of under twice its rows, less the others."""

    def __init__(self, categories: Categories, scoring: Scoring) -> None:
        self.categories = categories
        self.scoring = scoring
        self.tally = Tally()
        self.rows = 0  # those in the tally

    def narrowed(self, spot: Spot) -> "Tallied":
        child = Tallied(self.categories, self.scoring)
        if 0 < self.rows.bit_count() < 2 * spot.size:
            child.tally, child.rows = self.tally, self.rows
        return child

    def search(self, spot: Spot) -> Iterator[None]:
        categories = self.categories
        if self._hopeless(spot):
            return
        changed = members(self.rows ^ spot.rows)
        for start in range(0, len(changed), 10 * _ROWS_A_SLICE):
            if len(changed) > _ROWS_A_SLICE:
                yield
            pick = picker(changed[start : start + 10 * _ROWS_A_SLICE])
            values, labels = pick(categories.values), pick(categories.frame.labels)
            yield from self.tally.change(values, labels, -1 if self.rows else 1)
        self.rows = spot.rows
        codes = [categories.frame.code_of[label] for label in spot.masks]
        totals = dict(zip(codes, spot.totals, strict=True))
        if offer := self.tally.offer(categories.column, totals, self.scoring):
            spot.take(offer, self, self.scoring)

    def _hopeless(self, spot: Spot) -> bool:
        """Whether even the commonest value, all of the rarest class, would lose by Gini."""
        n, most = spot.size, self.categories.commonest
        if not (self.scoring.gini and self.scoring.binary and most < n):
            return False
        stray = 1 - 2 * min(spot.totals) / n + sum([total**2 for total in spot.totals]) / n**2
        return stray * most * n / (n - most) < spot.floor - ROUNDING * n

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        categories, frame = self.categories, self.categories.frame
        name = frame.table.columns[offer.column].name
        if not self.scoring.binary:
            return Question(offer.column, None, name, "multiway"), ()
        rows = categories.rows_with(offer.detail)
        yes = mask_of(rows, rows[-1] + 1) & spot.rows
        return Question(offer.column, categories.cells[rows[0]], name, "equals"), (
            yes,
            spot.rows ^ yes,
        )
