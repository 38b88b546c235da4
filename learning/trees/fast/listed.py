"""Columns with few values: each question is a mask, and a count is one `&` and one `bit_count`."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import or_
from typing import TypeAlias

from learning.trees.fast.frames import Frame
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.impurity import ROUNDING
from learning.trees.questions import NO, YES, Question
from learning.trees.splits import MOST_BRANCHES

# A column, a value's code, and for a threshold just above that value, the side of missing cells.
Name: TypeAlias = tuple[int, int, int | None]
Listing: TypeAlias = list[tuple[int, Name]]  # with the rows that have the value, or are below
Tied: TypeAlias = list[tuple[int, Name]]  # with the number of those rows at the node


def listing(frame: Frame, column: int, order: Sequence[int]) -> Listing:
    """A column's yes-or-no questions, in the order that breaks ties."""
    masks = frame.value_masks(column)
    if not frame.table.columns[column].numeric:
        present = [(masks[code], (column, code, None)) for code in order if masks[code]]
        return [*present] if len(present) > 2 else [*present[:1]]  # the second is the same split
    below = list(accumulate(masks, or_))
    codes = [code for code in range(len(masks) - 1) if masks[code]]
    questions: Listing = [(below[code], (column, code, NO)) for code in codes]
    if frame.encoding.few[column].values[0] is None and masks[0]:
        questions += [(below[code] ^ masks[0], (column, code, YES)) for code in codes[1:]]
    return questions


class YesOrNo:
    """Searches listed questions. Children inherit only those that still split something."""

    __slots__ = ("frame", "questions", "scoring")

    def __init__(self, frame: Frame, scoring: Scoring, questions: Listing) -> None:
        self.frame = frame
        self.scoring = scoring
        self.questions = questions

    def narrowed(self, spot: Spot) -> "YesOrNo":
        return YesOrNo(self.frame, self.scoring, self.questions)

    def search(self, spot: Spot) -> Iterable[None]:
        scoring, n = self.scoring, spot.size
        if not scoring.gini or scoring.min_leaf > 1:
            score, tied = self._any_criterion(spot)
        elif len(spot.totals) == 2:
            score, tied = self._two_class_gini(spot)
        else:
            score, tied = self._many_class_gini(spot)
        if tied and score >= spot.floor:
            size, name = tied[0]
            if scoring.binary:
                for other, its_name in tied:
                    if other * (n - other) > size * (n - size):  # more even
                        size, name = other, its_name
            spot.take(Offer(score, (size, n - size), name[0], name), self, scoring)
        return ()

    def _two_class_gini(self, spot: Spot) -> tuple[float, Tied]:
        """Most nodes of most trees come here, so `Scoring.two_classes` is written out in place."""
        rows, n, total = spot.rows, spot.size, spot.totals[0]
        one_class, _ = spot.masks.values()
        slack, best, floor = ROUNDING * n * n / 2, -1.0, -1.0
        live: Listing = []
        tied: Tied = []
        for question in self.questions:
            some = question[0] & rows
            if some and some != rows:
                live.append(question)
                size = some.bit_count()
                excess = (some & one_class).bit_count() * n - size * total
                score = excess * excess / (size * (n - size))
                if score >= floor:
                    if score - slack > best:
                        best, floor, tied = score, score - slack, []
                    tied.append((size, question[1]))
        self.questions = live
        return 2 * best / n, tied

    def _many_class_gini(self, spot: Spot) -> tuple[float, Tied]:
        rows, n = spot.rows, spot.size
        *classes, (_, last) = zip(spot.masks.values(), spot.totals)  # noqa: B905
        squares = sum([total * total for total in spot.totals])
        slack, best, floor = ROUNDING * n, -1.0, -1.0
        live: Listing = []
        tied: Tied = []
        previous = 0
        for question in self.questions:
            some = question[0] & rows
            if some and some != rows and some != previous:
                live.append(question)
                previous = some
                size = rest = some.bit_count()
                own = shared = 0
                for mask, total in classes:
                    if both := some & mask:
                        count = both.bit_count()
                        rest -= count
                        own += count * count
                        shared += count * total
                own += rest * rest
                score = own / size + (squares - 2 * (shared + rest * last) + own) / (n - size)
                if score >= floor:
                    if score - slack > best:
                        best, floor, tied = score, score - slack, []
                    tied.append((size, question[1]))
        self.questions = live
        return best - squares / n, tied

    def _any_criterion(self, spot: Spot) -> tuple[float, Tied]:
        rows, n, least = spot.rows, spot.size, self.scoring.min_leaf
        live, sizes = [], []
        for mask, name in self.questions:
            if least <= (size := (some := mask & rows).bit_count()) <= n - least:
                live.append((some, name))
                sizes.append(size)
        self.questions = live
        if not live:
            return 0.0, []
        masks = list(spot.masks.values())
        if len(masks) == 2:
            counts = [(some & masks[0]).bit_count() for some, _ in live]
            scores = self.scoring.two_classes(zip(sizes, counts, strict=True), spot.totals[0], n)
        else:
            each = [[(some & mask).bit_count() for some, _ in live] for mask in masks]
            scores = self.scoring.many_classes(zip(*each, strict=True), spot.totals)
        return max(scores), [(sizes[place], live[place][1]) for place in top(scores, n)]

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        return divide_listed(self.frame, spot, offer)


def divide_listed(frame: Frame, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
    """The question whose name is an offer's detail, and the rows on its two branches."""
    column, code, side = offer.detail
    rows, masks, few = spot.rows, frame.value_masks(column), frame.encoding.few[column]
    values, title = few.values, frame.table.columns[column].name
    some = masks[code] & rows
    if side is None or values[code] is None:
        if code not in few.questions:
            few.questions[code] = Question(column, values[code], title, "equals")
        return few.questions[code], (some, rows ^ some)
    for mask in masks[1 if side == YES else 0 : code]:
        some |= mask & rows
    above = code + 1
    while not masks[above] & rows:
        above += 1
    missing = side if values[0] is None and masks[0] & rows else None
    low, high, below = values[code], values[above], offer.sizes[0]
    question = threshold_question(column, title, low, high, missing, below, spot.size)
    return question, (rows ^ some, some)


class Multiway:
    """Searches ID3's questions, which have a branch for each value."""

    __slots__ = ("columns", "frame", "orders", "scoring")

    def __init__(
        self,
        frame: Frame,
        scoring: Scoring,
        orders: dict[int, list[int]],
        columns: list[tuple[int, list[int]]],
    ) -> None:
        self.frame = frame
        self.scoring = scoring
        self.orders = orders  # each column's codes, as first seen
        self.columns = columns  # each with the rows of its values

    def narrowed(self, spot: Spot) -> "Multiway":
        rows, live = spot.rows, []
        for column, masks in self.columns:
            if len(branches := [some for mask in masks if (some := mask & rows)]) > 1:
                live.append((column, branches))
        return Multiway(self.frame, self.scoring, self.orders, live)

    def search(self, spot: Spot) -> Iterable[None]:
        scoring, classes = self.scoring, spot.masks.values()
        before = scoring.purity(spot.totals)
        for column, masks in self.columns:
            counts = [[(mask & of_class).bit_count() for of_class in classes] for mask in masks]
            sizes = list(map(sum, counts))
            if min(sizes) >= scoring.min_leaf:
                score = sum(map(scoring.purity, counts)) - before
                spot.take(Offer(score, sizes, column, None), self, scoring)
            yield

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        column, frame = offer.column, self.frame
        masks, codes = frame.value_masks(column), self.orders[column]
        if len(codes) > MOST_BRANCHES:
            codes = [code for code in codes if masks[code] & spot.rows]
        values = tuple([frame.encoding.few[column].values[code] for code in codes])
        question = Question(column, None, frame.table.columns[column].name, values=values)
        return question, [masks[code] & spot.rows for code in codes]
