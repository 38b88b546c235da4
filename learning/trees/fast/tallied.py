"""Columns with many categories, such as an ID: too many for a mask each.

Their values are kept grouped by profile, and a child takes its parent's groups, less the rows that
went the other way. Here a profile is one integer, with a lane for each class and one for the size.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, repeat
from operator import add
from typing import Any

from learning.trees.fast.frames import Frame
from learning.trees.fast.masks import listing_members, mask_of, picker
from learning.trees.fast.profiles import Profile, multiway_offer, scored
from learning.trees.fast.scores import Offer, Scoring, Spot, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question

_CELLS_A_SLICE = 10_000
_LANE = 24  # bits: for a count of rows, or a value's number in its column
_FULL = (1 << _LANE) - 1


class Categories:
    """One such column in a frame. Its values are numbered as first seen, after earlier columns'."""

    def __init__(self, frame: Frame, column: int) -> None:
        self.column = column
        self.cells = frame.cells(column)
        self.values: list[int] = []
        self.commonest = 0  # the most rows that share a value
        self._rows: dict[int, list[int]] = defaultdict(list)

    def fill(self, numbers: Mapping[Any, int]) -> Iterator[None]:
        sharing: Counter[int] = Counter()
        first = self.column << _LANE
        for start in range(0, len(self.cells), _CELLS_A_SLICE):
            found = map(numbers.get, self.cells[start : start + _CELLS_A_SLICE], repeat(_FULL))
            self.values += map(add, found, repeat(first))
            sharing.update(self.values[start:])
            yield
        sharing[first + _FULL] = 0  # those that only test rows have
        self.commonest = max(sharing.values())

    @cached_property
    def _row_of(self) -> dict[int, int]:
        return dict(zip(self.values, count()))

    def rows_with(self, value: int) -> list[int]:
        if self.commonest == 1:
            return [self._row_of[value]]
        if not self._rows:
            for row, having in enumerate(self.values):
                self._rows[having].append(row)
        return self._rows[value]


class Tally:
    """Values grouped by their profiles. Once counted in, rows are only ever counted out."""

    def __init__(self) -> None:
        self.profiles: dict[int, int] = {}
        self.sizes: dict[int, int] = {}  # how many values have each profile
        self._groups: dict[int, list[int]] = defaultdict(list)  # heaps, with some that have left

    def change(self, changes: Mapping[int, int]) -> Iterator[None]:
        """Add to some values' profiles, with chances to pause."""
        profiles, sizes, groups = self.profiles, self.sizes, self._groups
        for done, (value, change) in enumerate(changes.items(), 1):
            if old := profiles.get(value, 0):
                if sizes[old] > 1:
                    sizes[old] -= 1
                else:
                    del sizes[old], groups[old]
            profiles[value] = new = old + change
            if new:
                sizes[new] = sizes.get(new, 0) + 1
                heappush(groups[new], value)
            if not done % _CELLS_A_SLICE:
                yield

    def first(self, profile: int) -> int:
        """The first value that has a profile."""
        group = self._groups[profile]
        while self.profiles[group[0]] != profile:
            heappop(group)
        return group[0]


class Unpacked(dict[int, Profile]):
    def __missing__(self, packed: int) -> Profile:
        lanes = enumerate(range(_LANE, packed.bit_length(), _LANE))
        self[packed] = [(code, rows) for code, shift in lanes if (rows := packed >> shift & _FULL)]
        return self[packed]


class Tallies:
    """What the nodes of a frame share, to search some of its columns together."""

    def __init__(self, frame: Frame, scoring: Scoring, columns: Sequence[Categories]) -> None:
        self.frame = frame
        self.scoring = scoring
        self.columns = {categories.column: categories for categories in columns}
        self.commonest = max([categories.commonest for categories in columns])
        self.steps = [1 + (1 << _LANE * (code + 1)) for code in range(len(frame.class_masks))]
        self.unpacked = Unpacked()

    def counted(self, rows: list[int], sign: int, changes: dict[int, int]) -> None:
        """Add some rows to their values' profiles, or with a sign of −1, take them away."""
        labels, steps = self.frame.labels, self.steps
        moves = [sign * steps[labels[row]] for row in rows]
        pick, so_far = picker(rows), changes.get
        for categories in self.columns.values():
            for value, move in zip(pick(categories.values), moves):  # noqa: B905
                changes[value] = so_far(value, 0) + move


class Tallied:
    """A searcher. A node takes over a tally of under twice its rows, less the others."""

    __slots__ = ("rows", "shared", "tally")

    def __init__(self, shared: Tallies, tally: Tally | None = None, rows: int = 0) -> None:
        self.shared = shared
        self.tally = tally or Tally()
        self.rows = rows  # those in the tally

    def narrowed(self, spot: Spot) -> "Tallied":
        if 0 < self.rows.bit_count() < 2 * spot.size:
            return Tallied(self.shared, self.tally, self.rows)
        return Tallied(self.shared)

    def search(self, spot: Spot) -> Iterator[None]:
        shared = self.shared
        if self._hopeless(spot):
            return
        changed = yield from listing_members(self.rows ^ spot.rows)
        step = _CELLS_A_SLICE // len(shared.columns) + 1
        changes: dict[int, int] = {}
        for start in range(0, len(changed), step):
            if len(changed) > step:
                yield
            shared.counted(changed[start : start + step], -1 if self.rows else 1, changes)
        yield from self.tally.change(changes)
        self.rows = spot.rows
        codes = [shared.frame.code_of[label] for label in spot.masks]
        if offer := self._offer(spot, dict(zip(codes, spot.totals))):  # noqa: B905
            spot.take(offer, self, shared.scoring)

    def _offer(self, spot: Spot, totals: dict[int, int]) -> Offer | None:
        """The best question. A yes-or-no one has its value as the detail."""
        tally, scoring, unpack = self.tally, self.shared.scoring, self.shared.unpacked.__getitem__
        if not scoring.binary:
            (column,) = self.shared.columns
            profiles = zip(map(unpack, tally.sizes), tally.sizes.values(), strict=True)
            return multiway_offer(column, profiles, totals, scoring)
        n, least, (code, *others) = spot.size, scoring.min_leaf, totals
        allowed = list(tally.sizes)
        if least > 1 or self.shared.commonest >= n:
            allowed = [profile for profile in allowed if least <= profile & _FULL <= n - least]
        if not allowed:
            return None
        if len(others) == 1:
            shift = _LANE * (code + 1)
            sides = [(profile & _FULL, profile >> shift & _FULL) for profile in allowed]
            scores = scoring.two_classes(sides, totals[code], n)
        else:
            _, scores = scored(map(unpack, allowed), totals, scoring)
        tied = [
            (abs(2 * (allowed[place] & _FULL) - n), tally.first(allowed[place]), place)
            for place in top(scores, n)
        ]
        _, value, place = min(tied)
        size = allowed[place] & _FULL
        return Offer(scores[place], (size, n - size), value >> _LANE, value)

    def _hopeless(self, spot: Spot) -> bool:
        """Whether even the commonest value, all of the rarest class, would lose by Gini."""
        n, most, scoring = spot.size, self.shared.commonest, self.shared.scoring
        if not (scoring.gini and scoring.binary and most < n and spot.offers):
            return False
        stray = 1 - 2 * min(spot.totals) / n + sum([total**2 for total in spot.totals]) / n**2
        return stray * most * n / (n - most) < spot.floor - ROUNDING * n

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        categories, name = (
            self.shared.columns[offer.column],
            self.shared.frame.table.names[offer.column],
        )
        if not self.shared.scoring.binary:
            return Question(offer.column, None, name, "multiway"), ()
        rows = categories.rows_with(offer.detail)
        yes = mask_of(rows, rows[-1] + 1) & spot.rows
        question = Question(offer.column, categories.cells[rows[0]], name, "equals")
        return question, (yes, spot.rows ^ yes)
