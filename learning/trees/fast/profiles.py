"""Scoring a column's many categories by their profiles.

A value's *profile* is the class counts of its rows. Values with the same profile score the same,
and profiles are few: an ID column has one for each class.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from learning.trees.fast.scores import Offer, Scoring

Profile: TypeAlias = Sequence[tuple[int, int]]  # (class, count)


def multiway_offer(
    column: int,
    profiles: Iterable[tuple[Profile, int]],
    totals: Mapping[int, int],
    scoring: Scoring,
) -> Offer | None:
    """A branch for each value, given each profile and how many values have it."""
    n, term, purity = sum(totals.values()), scoring.term, scoring.purity_of_sum
    score, sizes = -purity(sum(map(term, totals.values())), n), []
    for profile, values in profiles:
        size = sum([rows for _, rows in profile])
        score += values * purity(sum([term(rows) for _, rows in profile]), size)
        sizes += [size] * values
    return Offer(score, sizes, column, None) if scoring.min_leaf <= min(sizes) < n else None


def scored(
    profiles: Iterable[Profile], totals: Mapping[int, int], scoring: Scoring
) -> tuple[list[int], list[float]]:
    """The size and the score of asking for a value with each profile: −1 if a side is too small."""
    n, t, whole = sum(totals.values()), scoring.c_ld_c, sum(map(scoring.term, totals.values()))
    sizes, scores, before = [], [], scoring.purity_of_sum(whole, n)
    for profile in profiles:
        size = inside = shared = 0
        if scoring.gini:
            for label, rows in profile:
                size += rows
                inside += rows * rows
                shared += rows * totals[label]
            score = inside / size + (whole - 2 * shared + inside) / (n - size or 1)
        else:
            score = whole
            for label, rows in profile:
                size += rows
                score += t[rows] + t[totals[label] - rows] - t[totals[label]]
            score -= t[size] + t[n - size]
        sizes.append(size)
        scores.append(score - before if scoring.min_leaf <= size <= n - scoring.min_leaf else -1.0)
    return sizes, scores
