"""Columns with few values: each question is a mask, and a count is one `&` and one `bit_count`."""

from collections.abc import Iterable, Sequence

from learning.trees.fast.frames import Frame
from learning.trees.fast.gini import Tied, many_class_gini, most_even, two_class_gini
from learning.trees.fast.scores import Offer, Scoring, Spot, top
from learning.trees.fast.values import Listing, Values
from learning.trees.questions import Question
from learning.trees.splits import MOST_BRANCHES


class YesOrNo:
    """Searches listed questions. Children inherit only those that still split something."""

    __slots__ = ("questions", "scoring")

    def __init__(self, scoring: Scoring, questions: Listing) -> None:
        self.scoring = scoring
        self.questions = questions

    def narrowed(self, spot: Spot) -> "YesOrNo":
        return YesOrNo(self.scoring, self.questions)

    def search(self, spot: Spot) -> Iterable[None]:
        scoring, n, masks = self.scoring, spot.size, spot.masks.values()
        if not scoring.gini or scoring.min_leaf > 1:
            found = self._any_criterion(spot)
        elif len(masks) == 2:
            one_class, _ = masks
            found = two_class_gini(self.questions, spot.rows, n, one_class, spot.totals[0])
        else:
            classes = list(zip(masks, spot.totals))  # noqa: B905
            found = many_class_gini(self.questions, spot.rows, n, classes)
        score, tied, self.questions = found
        if tied and score >= spot.floor:
            size, _, name = best = (
                most_even(tied, n) if len(tied) > 1 and scoring.binary else tied[0]
            )
            spot.take(Offer(score, (size, n - size), name[0].column, best), self, scoring)
        return ()

    def _any_criterion(self, spot: Spot) -> tuple[float, Tied, Listing]:
        rows, n, least = spot.rows, spot.size, self.scoring.min_leaf
        live, sizes = [], []
        for mask, name in self.questions:
            if least <= (size := (some := mask & rows).bit_count()) <= n - least:
                live.append((some, name))
                sizes.append(size)
        if not live:
            return 0.0, [], live
        masks = list(spot.masks.values())
        if len(masks) == 2:
            counts = [(some & masks[0]).bit_count() for some, _ in live]
            scores = self.scoring.two_classes(zip(sizes, counts, strict=True), spot.totals[0], n)
        else:
            each = [[(some & mask).bit_count() for some, _ in live] for mask in masks]
            scores = self.scoring.many_classes(zip(*each, strict=True), spot.totals)
        return max(scores), [(sizes[place], *live[place]) for place in top(scores, n)], live

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        size, some, name = offer.detail
        values: Values = name[0]
        return values.divide(name[1], name[2], some, spot.rows, size, spot.size)


class Multiway:
    """Searches ID3's questions, which have a branch for each value."""

    __slots__ = ("columns", "frame", "orders", "scoring")

    def __init__(
        self,
        frame: Frame,
        scoring: Scoring,
        orders: dict[int, list[int]],
        columns: Sequence[tuple[int, Sequence[int]]],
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
        column, codes = self.frame.values(offer.column), self.orders[offer.column]
        if len(codes) > MOST_BRANCHES:
            codes = [code for code in codes if column.masks[code] & spot.rows]
        values = tuple([column.values[code] for code in codes])
        question = Question(offer.column, None, column.name, values=values)
        return question, [column.masks[code] & spot.rows for code in codes]
