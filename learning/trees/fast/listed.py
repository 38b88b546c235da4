"""Columns with few values: each question is a mask, and a count is one `&` and one `bit_count`."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from operator import or_
from typing import TypeAlias

from learning.trees.fast.frames import Frame
from learning.trees.fast.scores import Offer, Scoring, Spot, threshold_question, top
from learning.trees.questions import NO, YES, Question
from learning.trees.splits import MOST_BRANCHES

# A column, a value's code, and for a threshold just above that value, the side of missing cells.
Name: TypeAlias = tuple[int, int, int | None]
Listing: TypeAlias = list[tuple[int, Name]]  # with the rows that have the value, or are below

_SHORT = 2_100  # masks of up to so many rows are cheap to hash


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


def question_named(frame: Frame, name: Name, spot: Spot, some: int) -> tuple[Question, list[int]]:
    """A listed question, and the rows on its two branches. `some` are those that its mask holds."""
    column, code, side = name
    values, title = frame.encoding.few[column].values, frame.table.columns[column].name
    rest = spot.rows ^ some
    if side is None or values[code] is None:
        return Question(column, values[code], title, "equals"), [some, rest]
    masks, above = frame.value_masks(column), code + 1
    while not masks[above] & rest:
        above += 1
    missing = side if values[0] is None and masks[0] & spot.rows else None
    low, high, below = values[code], values[above], some.bit_count()
    return threshold_question(column, title, low, high, missing, below, spot.size), [rest, some]


class YesOrNo:
    """Searches listed questions. Children inherit only those that still split something."""

    __slots__ = ("frame", "questions", "scoring")

    def __init__(self, frame: Frame, scoring: Scoring, questions: Listing) -> None:
        self.frame = frame
        self.scoring = scoring
        self.questions = questions

    def narrowed(self, spot: Spot) -> "YesOrNo":
        rows = spot.rows
        if self.frame.size > _SHORT or self.scoring.by_column:
            live = [
                (some, name) for mask, name in self.questions if 0 != (some := mask & rows) != rows
            ]
        else:  # a question that repeats an earlier one's split can never beat it
            firsts: dict[int, Name] = {}
            keep = firsts.setdefault
            for mask, name in self.questions:
                keep(mask & rows, name)
            firsts.pop(0, None)
            firsts.pop(rows, None)
            live = list(firsts.items())
        return YesOrNo(self.frame, self.scoring, live)

    def search(self, spot: Spot) -> Iterator[Offer | None]:
        scoring, questions, n = self.scoring, self.questions, spot.size
        if (least := scoring.min_leaf) > 1:
            questions = [q for q in questions if least <= q[0].bit_count() <= n - least]
        if not questions:
            return
        masks = [mask for mask, _ in questions]
        counts = []
        for of_class in spot.masks:
            counts.append([(mask & of_class).bit_count() for mask in masks])
            if self.frame.size > _SHORT:
                yield None
        scores = scoring.scores(zip(*counts, strict=True), spot.totals)
        spans = [len(masks)]
        if scoring.by_column:
            spans = [len(list(group)) for _, group in groupby([name[0] for _, name in questions])]
        start = 0
        for span in spans:
            tied = top(scores[start : start + span], n)
            place = start + tied[0]
            if len(tied) > 1 and scoring.binary:
                gaps = [abs(2 * masks[start + other].bit_count() - n) for other in tied]
                place = start + tied[gaps.index(min(gaps))]
            size = masks[place].bit_count()
            yield Offer(scores[place], (size, n - size), questions[place][1][0], questions[place])
            start += span

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        some, name = offer.detail
        return question_named(self.frame, name, spot, some)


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

    def search(self, spot: Spot) -> Iterator[Offer | None]:
        purity, least = self.scoring.purity, self.scoring.min_leaf
        for column, masks in self.columns:
            counts = [[(mask & of_class).bit_count() for of_class in spot.masks] for mask in masks]
            sizes = list(map(sum, counts))
            if min(sizes) >= least:
                yield Offer(sum(map(purity, counts)), sizes, column, None)

    def divide(self, spot: Spot, offer: Offer) -> tuple[Question, Sequence[int]]:
        column, frame = offer.column, self.frame
        masks, codes = frame.value_masks(column), self.orders[column]
        if len(codes) > MOST_BRANCHES:
            codes = [code for code in codes if masks[code] & spot.rows]
        values = tuple([frame.encoding.few[column].values[code] for code in codes])
        question = Question(column, None, frame.table.columns[column].name, values=values)
        return question, [masks[code] & spot.rows for code in codes]
