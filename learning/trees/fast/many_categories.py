"""Columns with many categories, such as an ID: too many for a mask each.

A value's *profile* is the class counts of its rows. Values with the same profile score the same,
and profiles are few: an ID column has one for each class. So values are kept grouped by profile,
and a child takes over its parent's groups, less the rows that went the other way. A packed profile
is one integer, with a lane for the size and one for each class.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import TypeAlias

from learning.trees.fast.masks import mask_of, members, picker
from learning.trees.fast.scores import Candidate, NodeRows, Scoring, top
from learning.trees.fast.subtables import Subtable
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question, equality, multiway
from learning.trees.splits import Splitter

Profile: TypeAlias = Sequence[tuple[int, int]]  # (class, count)

_LANE = 24  # bits: for a count of rows, or a value's number in its column
_FULL = (1 << _LANE) - 1


def category_finders(subtable: Subtable, plain: Splitter) -> Iterator["ManyCategories"]:
    """Columns share a finder if they can. Those like an ID, which lose early, get their own."""
    settings, sharing = plain.settings, defaultdict(list)
    apart = settings.algorithm == "id3" or settings.measure == "gain-ratio" or settings.max_features
    for column in subtable.encoding.many_categories:
        order, first = plain.value_order(column), column << _LANE
        cells = subtable.pick(plain.table.cells[column])
        values = [first + order.get(cell, _FULL) for cell in cells]
        rows_each = Counter(values)
        rows_each[first + _FULL] = 0  # those that only test rows have
        commonest = max(rows_each.values())
        sharing[column if apart else commonest > 2].append((column, values, commonest))
    for columns in sharing.values():
        values_of = {column: values for column, values, _ in columns}
        yield ManyCategories(Categories(subtable, values_of, max([most for *_, most in columns])))


class Categories:
    """Some such columns. Each row's value is numbered as first seen, after earlier columns'."""

    def __init__(self, subtable: Subtable, values: dict[int, list[int]], commonest: int) -> None:
        self.values = values
        self.commonest = commonest  # the most rows that share a value
        steps = [1 + (1 << _LANE * (code + 1)) for code in range(len(subtable.labels.values))]
        self.steps = picker(subtable.labels.codes)(steps)  # what each row adds to its profile
        self.unpacked = Unpacked()

    @cached_property
    def rows_with(self) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for values in self.values.values():
            for row, value in enumerate(values):
                rows[value].append(row)
        return rows


class Tally:
    """Values grouped by their profiles. Once counted in, rows are only ever counted out."""

    def __init__(self) -> None:
        self.profiles: dict[int, int] = {}
        self.sizes: dict[int, int] = {}  # how many values have each profile
        self._groups: dict[int, list[int]] = defaultdict(list)  # heaps, with some that have left

    def change(self, changes: Mapping[int, int]) -> None:
        """Add to some values' profiles."""
        profiles, sizes, groups = self.profiles, self.sizes, self._groups
        for value, change in changes.items():
            if old := profiles.get(value, 0):
                if sizes[old] > 1:
                    sizes[old] -= 1
                else:
                    del sizes[old], groups[old]
            profiles[value] = new = old + change
            if new:
                sizes[new] = sizes.get(new, 0) + 1
                heappush(groups[new], value)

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


class ManyCategories:
    """A finder. Only a child with over half of the tally's rows takes it over, so only one can."""

    __slots__ = ("categories", "rows", "tally")

    def __init__(self, categories: Categories, tally: Tally | None = None, rows: int = 0) -> None:
        self.categories = categories
        self.tally = tally or Tally()
        self.rows = rows  # those in the tally

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "ManyCategories":
        categories = self.categories
        if (columns and categories.values.keys().isdisjoint(columns)) or self._hopeless(node):
            return self
        inherits = 0 < self.rows.bit_count() < 2 * node.size
        own = ManyCategories(categories, self.tally if inherits else None, node.mask)
        changes: dict[int, int] = {}
        steps, columns_values = categories.steps, categories.values.values()
        for row in members(self.rows ^ node.mask if inherits else node.mask):
            step = -steps[row] if inherits else steps[row]
            for values in columns_values:
                value = values[row]
                changes[value] = changes.get(value, 0) + step
        own.tally.change(changes)
        own._offer(node)
        return own

    def _offer(self, node: NodeRows) -> None:
        """A yes-or-no question has its value as the detail."""
        tally, scoring, n = self.tally, node.scoring, node.size
        unpack, least = self.categories.unpacked.__getitem__, scoring.min_leaf
        if not scoring.binary:
            profiles = zip(map(unpack, tally.sizes), tally.sizes.values(), strict=True)
            if found := multiway_score(profiles, _totals_by_code(node), scoring):
                node.offer(*found, min(self.categories.values), self, None)
            return
        if not (allowed := [p for p in tally.sizes if least <= p & _FULL <= n - least]):
            return
        if len(node.totals) == 2:
            shift = _LANE * (node.subtable.code_of[next(iter(node.class_masks))] + 1)
            sides = [(profile & _FULL, profile >> shift & _FULL) for profile in allowed]
            scores = scoring.two_classes(sides, node.totals[0], n)
        else:
            _, scores = scored(map(unpack, allowed), _totals_by_code(node), scoring)
        if max(scores) >= node.floor:
            for value, place in sorted([(tally.first(allowed[p]), p) for p in top(scores, n)]):
                size = allowed[place] & _FULL
                node.offer(scores[place], (size, n - size), value >> _LANE, self, value)

    def _hopeless(self, node: NodeRows) -> bool:
        """Whether even the commonest value, all of the rarest class, would lose by Gini."""
        n, most, scoring = node.size, self.categories.commonest, node.scoring
        if not (scoring.gini and scoring.binary and most < n and node.found):
            return False
        stray = 1 - 2 * min(node.totals) / n + sum([total**2 for total in node.totals]) / n**2
        return stray * most * n / (n - most) < node.floor - ROUNDING * n

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        table = node.subtable.table
        if not node.scoring.binary:
            return multiway(table, best.column, ()), ()
        rows = self.categories.rows_with[best.detail]
        yes = mask_of(rows, rows[-1] + 1) & node.mask
        value = node.subtable.cell(best.column, rows[0])
        return equality(table, best.column, value), (yes, node.mask ^ yes)


def _totals_by_code(node: NodeRows) -> dict[int, int]:
    codes = map(node.subtable.code_of.__getitem__, node.class_masks)
    return dict(zip(codes, node.totals, strict=True))


def multiway_score(
    profiles: Iterable[tuple[Profile, int]],
    totals: Mapping[int, int],
    scoring: Scoring,
) -> tuple[float, list[int]] | None:
    """The score and sizes of a branch a value, given each profile and how many values have it."""
    n, term, purity = sum(totals.values()), scoring.term, scoring.purity_of_sum
    score, sizes = -purity(sum(map(term, totals.values())), n), []
    for profile, values in profiles:
        size = sum([rows for _, rows in profile])
        score += values * purity(sum([term(rows) for _, rows in profile]), size)
        sizes += [size] * values
    return (score, sizes) if scoring.min_leaf <= min(sizes) < n else None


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
