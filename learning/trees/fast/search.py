"""The search for classes: which finder takes which column, and when a node gets its own masks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from learning.tables.table import Table
from learning.trees.fast import few_values
from learning.trees.fast.branch_and_bound import BranchAndBound, Digits
from learning.trees.fast.encoding import FEW_CLASSES, MOST_PRESORTED, Encoding
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.many_categories import category_finders
from learning.trees.fast.many_classes import search_rows
from learning.trees.fast.masks import chosen, first, mask_of
from learning.trees.fast.presorted import presort
from learning.trees.fast.regression import RegressionSearch
from learning.trees.fast.scores import Candidate, Finder, NodeRows, Scoring
from learning.trees.fast.shortlist import MANY_QUESTIONS, MOST_ANSWERS, Answers, Shortlist
from learning.trees.fast.subtables import Subtable
from learning.trees.induction import Search
from learning.trees.questions import Question
from learning.trees.sampling import Without
from learning.trees.splits import Splitter
from learning.trees.tree import Node
from learning.work import Work

_MOST_PRESORTED_OF_MANY = 640  # rows of three or more classes; with more, bounds are quicker
_LEAST_MOVED = 20  # rows; a smaller node stays in its parent's subtable
_SHORT = 500  # rows; a subtable with no more is never left
_LONG = 200  # rows; a node with more pauses after each finder

_column = attrgetter("column")


class Shortcuts:
    """Makes the searches of one table, which share its encoding."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.shapes = Shapes()
        self.whole: Subtable | None = None

    def search(self, plain: Splitter) -> Search:
        """A quicker search with the same results, or the plain one if there is none."""
        if self.table.regression:
            return RegressionSearch(plain) if plain.settings.measure == "squared-error" else plain
        scoring = Scoring(plain.settings, len(plain.rows), self.shapes)
        return MaskSearch(plain, scoring, self) if scoring.stands_for(plain.settings) else plain

    @cached_property
    def answers(self) -> Answers:
        assert self.whole
        return Answers(self.whole.encoding)

    def encoding(self) -> Work[Subtable]:
        """The whole table, encoded a column at a time."""
        if not self.whole:
            encoding = Encoding(self.table)
            for _ in encoding.fill():
                yield 0.0
            self.whole = Subtable(encoding)
        return self.whole


class MaskSearch:
    def __init__(self, plain: Splitter, scoring: Scoring, shortcuts: Shortcuts) -> None:
        self.plain, self.table, self.settings = plain, plain.table, plain.settings
        self.scoring, self.shortcuts = scoring, shortcuts
        self.impurity = plain.settings.impurity
        self.orders: dict[int, list[int]] = {}  # category codes, as the search's rows show them
        self._all: NodeRows | None = None
        self._shares = False  # its subtables, with other folds
        self._eagerness = 1.0  # to make one: more if they are shared, less if few columns are read

    def start(self, rows: Sequence[int]) -> Work[tuple[Node, NodeRows]]:
        whole = yield from self.shortcuts.encoding()
        self._all = every = self._all or self._all_rows(whole)
        self._shares = isinstance(rows, Without) and not whole.encoding.many_numbers
        columns = len(self.table.columns) or 1
        self._eagerness = (
            (1.6 if self._shares else 0.7) * self.settings.sample_size(columns) / columns
        )
        if not whole.encoding.labels:
            return self.plain.leaf_of(rows), NodeRows(self.scoring, whole, listed=rows)
        subtable, mask = every.subtable, every.mask
        if rows is not self.plain.rows:
            subtable = Subtable(whole.encoding, rows)
            mask = subtable.everyone
        masks = {label: subtable.class_masks[label] for label in every.class_masks}
        ((node, own),) = self._children(None, NodeRows(self.scoring, subtable, 0, masks), [mask])
        return node, own

    def _all_rows(self, whole: Subtable) -> NodeRows:
        """Every row that the search knows. They settle the order of classes and of categories."""
        rows, subtable = self.plain.rows, whole
        if 2 * len(rows) > whole.size:  # as with folds, which then share their masks
            mask = _mask(rows, whole.size)
        else:
            subtable = Subtable(whole.encoding, rows)
            mask = subtable.everyone
        for column, masks in subtable.value_masks.items():
            if not self.table.columns[column].numeric:
                self.orders[column] = _as_first_seen(dict(enumerate(masks)), mask)
        classes = _as_first_seen(subtable.class_masks, mask) if whole.encoding.labels else []
        return NodeRows(self.scoring, subtable, mask, dict.fromkeys(classes, 0))

    def search(
        self, node: Node, rows: NodeRows, columns: Sequence[int] | None
    ) -> Iterable[Sequence[Candidate]]:
        if rows.listed:
            if len(node.counts) > FEW_CLASSES:
                return search_rows(self.plain, self.scoring, rows.listed, columns)
            subtable = Subtable(rows.subtable.encoding, rows.listed)
            rows.move(node, subtable, subtable.everyone)
        elif (
            rows.size > _LEAST_MOVED
            and rows.subtable.size > _SHORT
            and _worth_a_subtable(rows, self._eagerness)
        ):
            rows.move(node, *rows.subtable.part(rows.mask, self._shares))
        if rows.finders and len(rows.finders) == 1:  # then there is nowhere to pause
            rows.finders = [rows.finders[0].search(rows, columns)]
            return (rows.found,)
        return self._search_in_turn(rows, columns)

    def _search_in_turn(
        self, rows: NodeRows, columns: Sequence[int] | None
    ) -> Iterator[Sequence[Candidate]]:
        if rows.finders is None:
            rows.finders = []
            for finder in self._finders(rows):
                rows.finders.append(finder)
                yield ()
        narrowed = []
        for finder in rows.finders:
            narrowed.append(finder.search(rows, columns))
            if rows.size > _LONG:
                yield ()
        rows.finders = narrowed
        rows.found.sort(key=_column)
        yield rows.found

    def _finders(self, rows: NodeRows) -> Iterator[Finder]:
        subtable, encoding = rows.subtable, rows.subtable.encoding
        questions, branching = [], {}
        for column, masks in subtable.value_masks.items():
            if column not in self.orders:
                has_gaps = encoding.few[column].values[0] is None
                questions += few_values.thresholds(column, masks, has_gaps)
            elif self.scoring.binary:
                questions += few_values.equalities(column, masks, self.orders[column])
            else:
                branching[column] = masks
        usual = self.scoring.usual and not self.settings.max_features
        if usual and MANY_QUESTIONS <= len(questions) <= MOST_ANSWERS // len(self.table):
            yield Shortlist(few_values.YesOrNo(questions), self.shortcuts.answers)
        elif questions:
            yield few_values.YesOrNo(questions)
        if branching:
            yield few_values.Multiway(self.orders, branching)
        if subtable.number_finders is not None:
            yield from subtable.number_finders
        elif encoding.many_numbers:
            made: list[Finder] = []
            for finder in _number_finders(rows):
                made.append(finder)
                yield finder
            subtable.number_finders = made
        yield from category_finders(subtable, self.plain)  # last: they may see that they have lost

    def divide(
        self, node: Node, rows: NodeRows, best: Candidate
    ) -> tuple[Question, list[tuple[Node, Any]]]:
        question = best.detail
        if best.finder:
            question, masks = best.finder.divide(rows, best)
            if len(rows.totals) == 2 and masks:
                return question, self._children_of_two(node, rows, masks)
            if masks:
                return question, self._children(node.prediction, rows, masks)
        listed = rows.listed or chosen(rows.subtable.rows, rows.mask)
        if best.finder:  # too many branches for a mask each
            question = self.plain.multiway(listed, best.column)
        return question, [
            (leaf, leaf.is_mixed and NodeRows(self.scoring, rows.subtable, listed=part))
            for leaf, part in self.plain.branches(node, listed, question)
        ]

    def _children_of_two(
        self, node: Node, parent: NodeRows, parts: Sequence[int]
    ) -> list[tuple[Node, Any]]:
        """`_children` for two classes, as at most nodes of most trees."""
        children: list[tuple[Node, Any]] = []
        one, other = masks = parent.class_masks
        rows_left, ones_left = parent.size, parent.totals[0]
        for part in parts:
            rows_left -= (size := part.bit_count())
            ones_left -= (ones := (part & masks[one]).bit_count() if rows_left else ones_left)
            if 0 < ones < size:
                totals = [ones, others := size - ones]
                counts, commonest = {one: ones, other: others}, one if ones >= others else other
                leaf = Node(counts, commonest, self.impurity(totals), None, (), 0.0, size)
                own = NodeRows(
                    self.scoring, parent.subtable, part, masks, totals, size, parent.finders
                )
                children.append((leaf, own))
            elif size:
                label = one if ones else other
                children.append((Node({label: size}, label, 0.0, None, (), 0.0, size), None))
            else:
                children.append((Node({}, node.prediction), None))
        return children

    def _children(
        self, default: Any, parent: NodeRows, parts: Sequence[int]
    ) -> list[tuple[Node, Any]]:
        """A leaf for each of some masks, and its rows if it may be split."""
        children: list[tuple[Node, Any]] = []
        for part in parts:
            masks, counts, size, most, commonest = {}, {}, 0, 0, default
            for label, mask in parent.class_masks.items():
                if mask := mask & part:
                    masks[label] = mask
                    counts[label] = count = mask.bit_count()
                    size += count
                    if count > most:
                        most, commonest = count, label
            if size == most:
                children.append((Node(counts, commonest, 0.0, None, (), 0.0, size), None))
            else:
                totals = list(counts.values())
                leaf = Node(counts, commonest, self.impurity(totals), None, (), 0.0, size)
                own = NodeRows(
                    self.scoring, parent.subtable, part, masks, totals, size, parent.finders
                )
                children.append((leaf, own))
        return children


def _most_presorted(rows: NodeRows) -> int:
    return MOST_PRESORTED if len(rows.totals) == 2 else _MOST_PRESORTED_OF_MANY


def _number_finders(rows: NodeRows) -> Iterator[Finder]:
    subtable = rows.subtable
    if subtable.size <= _most_presorted(rows):
        yield from presort(subtable)
    else:
        yield BranchAndBound([Digits(column, keys) for column, keys in subtable.keys()])  # noqa: SIM118


def _worth_a_subtable(rows: NodeRows, eagerness: float) -> bool:
    """Whether a node's subtree would grow sooner with masks of its own. It is the same tree."""
    size, length, encoding = rows.size, rows.subtable.size, rows.subtable.encoding
    if not rows.finders:
        return False
    if (numbers := rows.subtable.number_finders) and isinstance(numbers[0], BranchAndBound):
        return size <= _most_presorted(rows) or 3 * size <= length
    if (2 if len(rows.totals) > 8 else 4) * size > length:
        return False
    if not isinstance(listed := rows.finders[0], (few_values.YesOrNo, Shortlist)):
        return 16 * size < length and size - max(rows.totals) > 20
    # Rough nanoseconds: of counting in long masks at the nodes still to come, and of new masks.
    nodes = (size - max(rows.totals)) ** 0.75
    counting = nodes * len(listed.questions) * (len(rows.totals) + 1) * length / 50
    if eagerness * counting < 20_000:  # less than the making of any
        return False
    sorting = len(encoding.many_numbers) + 3 * len(encoding.many_categories)
    each_row = 200 + 8 * len(encoding.few) + 250 * sorting
    making = 20_000 + 2 * length + 5_000 * len(encoding.table.columns) + each_row * size
    return bool(eagerness * counting > making)


def _as_first_seen(masks: dict[Any, int], rows: int) -> list[Any]:
    firsts = {first(some): key for key, mask in masks.items() if (some := mask & rows)}
    return [firsts[row] for row in sorted(firsts)]


def _mask(rows: Sequence[int], size: int) -> int:
    if isinstance(rows, Without):
        return _mask(rows.rows, size) ^ mask_of(rows.fold, size)
    return (1 << size) - 1 if len(rows) == size else mask_of(rows, size)
