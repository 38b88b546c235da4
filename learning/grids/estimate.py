"""What a solver or an agent believes about a world, and how far that is from the truth."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from math import fsum, sqrt
from operator import mul, sub
from typing import NamedTuple

from learning.grids.world import Cell


@dataclass(frozen=True)
class Estimate:
    """Tables by cell. A cell of which nothing is known is left out."""

    utilities: Mapping[Cell, float] = field(default_factory=dict)
    policy: Mapping[Cell, int] = field(default_factory=dict)
    q_values: Mapping[Cell, Sequence[float | None]] = field(default_factory=dict)  # None: untried
    visits: Mapping[Cell, int] = field(default_factory=dict)

    @cached_property
    def extent(self) -> float:
        """How far from 0 its utilities reach."""
        return max(map(abs, self.utilities.values()), default=0.0)


class Error(NamedTuple):
    rms: float  # the root of the mean squared difference
    largest: float


def error(learnt: Estimate, truth: Estimate, cells: Collection[Cell]) -> Error:
    """The error over some cells. One that is not yet visited counts as an estimate of 0."""
    believed = map(learnt.utilities.get, cells, repeat(0.0))
    gaps = [*map(abs, map(sub, believed, map(truth.utilities.__getitem__, cells)))]
    return Error(sqrt(fsum(map(mul, gaps, gaps)) / len(gaps)), max(gaps))


def difference(learnt: Estimate, truth: Estimate) -> Estimate:
    """Learnt minus true, where both are known. Its policy has only the actions that are wrong."""
    utilities = {
        c: u - truth.utilities[c] for c, u in learnt.utilities.items() if c in truth.utilities
    }
    q_values = {
        cell: [
            None if q is None or true is None else q - true
            for q, true in zip(row, truth.q_values[cell], strict=True)
        ]
        for cell, row in learnt.q_values.items()
        if cell in truth.q_values
    }
    wrong = {
        cell: action
        for cell, action in learnt.policy.items()
        if cell in truth.q_values
        and (truth.q_values[cell][action] or 0.0) < truth.utilities[cell] - 1e-6
    }
    return Estimate(utilities, wrong, q_values, learnt.visits)
