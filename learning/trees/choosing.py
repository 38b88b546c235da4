"""Which of a node's candidate questions wins. Every tie is broken here."""

from collections.abc import Sequence
from itertools import groupby
from math import fsum
from typing import Protocol, TypeVar

from learning.trees import impurity
from learning.trees.impurity import ROUNDING
from learning.trees.settings import Settings


class Scored(Protocol):
    """All that the choice depends on. Candidates come column by column, low thresholds first."""

    @property
    def column(self) -> int: ...
    @property
    def gain(self) -> float: ...
    @property
    def sizes(self) -> Sequence[int]: ...


S = TypeVar("S", bound=Scored)


def winner(candidates: Sequence[S], settings: Settings, rounding: float = ROUNDING) -> S:
    """The candidate that the algorithm asks."""
    if len(candidates) == 1:
        return candidates[0]
    if settings.criterion != "gain-ratio":
        return break_tie(leaders(candidates, rounding), settings)
    columns = groupby(candidates, lambda candidate: candidate.column)
    finalists = [break_tie(leaders(list(same)), settings) for _, same in columns]
    return break_tie(leaders_by_ratio(finalists), settings)


def leaders(candidates: Sequence[S], rounding: float = ROUNDING) -> list[S]:
    """The candidates that share the highest gain."""
    least = max([candidate.gain for candidate in candidates]) - rounding
    return [candidate for candidate in candidates if candidate.gain >= least]


def leaders_by_ratio(finalists: Sequence[S]) -> list[S]:
    """Of each column's best candidate, those that share the highest gain ratio.

    As in C4.5, only those with at least the average gain compete: the ratio alone would favour a
    question that splits off one row.
    """
    average = fsum([finalist.gain for finalist in finalists]) / len(finalists)
    fair = [finalist for finalist in finalists if finalist.gain >= average - ROUNDING]
    ratios = [gain_ratio(finalist) for finalist in fair]
    least = max(ratios) - ROUNDING
    return [finalist for finalist, ratio in zip(fair, ratios, strict=True) if ratio >= least]


def gain_ratio(candidate: Scored) -> float:
    """The gain for each bit that is needed to name a row's branch."""
    return candidate.gain / impurity.entropy(candidate.sizes) if candidate.gain else 0.0


def break_tie(tied: Sequence[S], settings: Settings) -> S:
    """ID3 takes the first candidate. CART takes the most even split, and then the first."""
    if settings.algorithm == "id3" or len(tied) == 1:
        return tied[0]
    smaller_sides = [min(candidate.sizes) for candidate in tied]
    return tied[smaller_sides.index(max(smaller_sides))]
