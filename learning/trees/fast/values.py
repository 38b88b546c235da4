"""A column with few values, as a mask for each, and the yes-or-no questions that it gives."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from learning.trees.fast.scores import threshold_question
from learning.trees.questions import NO, YES, Question

# A question's column, a value's code, and for a threshold just above it, the side of missing cells.
Name: TypeAlias = tuple["Values", int, int | None]
Listing: TypeAlias = list[tuple[int, Name]]  # with the rows that have the value, or are below it


class Values:
    """A column's values and the rows that have each. Numbers rise, with missing first."""

    __slots__ = ("column", "masks", "name", "questions", "values")

    def __init__(self, column: int, name: str, values: Sequence[Any], masks: Sequence[int]) -> None:
        self.column = column
        self.name = name
        self.values = values
        self.masks = masks
        self.questions: dict[int, Question] = {}  # those made so far, by code

    def equalities(self, order: Sequence[int]) -> Listing:
        """A question for each value, in the order that breaks ties. Of two values, one will do."""
        present: Listing = [(self.masks[c], (self, c, None)) for c in order if self.masks[c]]
        return present if len(present) > 2 else present[:1]

    def thresholds(self) -> Listing:
        """The questions on a numeric column, in the order that breaks ties."""
        questions: Listing = []
        below = 0
        for code, mask in enumerate(self.masks):
            if mask:
                below |= mask
                questions.append((below, (self, code, NO)))
        if self.values[0] is None and (gaps := self.masks[0]):
            return questions[:-1] + [(m ^ gaps, (self, c, YES)) for m, (_, c, _) in questions[1:-1]]
        return questions[:-1]

    def divide(
        self, code: int, side: int | None, rows: int, size: int, n: int
    ) -> tuple[Question, Sequence[int]]:
        """A question that holds `size` of a node's `n` rows, and the rows on its two branches."""
        masks, values = self.masks, self.values
        some = masks[code] & rows
        if side is None or values[code] is None:
            if code not in self.questions:
                self.questions[code] = Question(self.column, values[code], self.name, "equals")
            return self.questions[code], (some, rows ^ some)
        for mask in masks[1 if side == YES else 0 : code]:
            some |= mask
        some &= rows
        above = code + 1
        while not masks[above] & rows:
            above += 1
        missing = side if values[0] is None and masks[0] & rows else None
        low, high = values[code], values[above]
        question = threshold_question(self.column, self.name, low, high, missing, size, n)
        return question, (rows ^ some, some)
