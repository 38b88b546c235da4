"""A column with few values, as a mask for each, and the yes-or-no questions that it gives."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from learning.trees.fast.masks import first
from learning.trees.fast.scores import threshold_question
from learning.trees.questions import NO, YES, Question

# A question's column, a value's code, and for a threshold just above it, the side of missing cells.
Name: TypeAlias = tuple["Values", int, int | None]
Listing: TypeAlias = list[tuple[int, Name]]  # with the rows that have the value, or are below it


class Values:
    """A column's values and the rows that have each. Numbers rise, with missing first."""

    __slots__ = ("_firsts", "column", "gaps", "masks", "name", "questions", "values")

    def __init__(self, column: int, name: str, values: Sequence[Any], masks: Sequence[int]) -> None:
        self.column = column
        self.name = name
        self.values = values
        self.masks = masks
        self.gaps = masks[0] if values[0] is None else 0
        self.questions: dict[int, Question] = {}  # those made so far, by code
        self._firsts = 0  # the first row with each value

    def order(self, rows: int) -> list[int]:
        """The codes of a whole table's categories, in the order in which some rows show them."""
        if not self._firsts:
            self._firsts = sum([1 << first(mask) for mask in self.masks])
        if self._firsts & rows == self._firsts:
            return list(range(len(self.masks)))
        firsts = [(first(some), code) for code, m in enumerate(self.masks) if (some := m & rows)]
        return [code for _, code in sorted(firsts)]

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
        if gaps := self.gaps:
            return questions[:-1] + [(m ^ gaps, (self, c, YES)) for m, (_, c, _) in questions[1:-1]]
        return questions[:-1]

    def divide(
        self, code: int, side: int | None, some: int, rows: int, size: int, n: int
    ) -> tuple[Question, Sequence[int]]:
        """The question that holds `some` of a node's rows, `size` of `n`, and its two branches."""
        masks, values = self.masks, self.values
        while side is not None and not masks[code] & rows:  # its own value may not be here
            code -= 1
        if side is None or values[code] is None:
            if code not in self.questions:
                self.questions[code] = Question(self.column, values[code], self.name, "equals")
            return self.questions[code], (some, rows ^ some)
        above = code + 1
        while not masks[above] & rows:
            above += 1
        missing = side if self.gaps & rows else None
        low, high = values[code], values[above]
        question = threshold_question(self.column, self.name, low, high, missing, size, n)
        return question, (rows ^ some, some)
