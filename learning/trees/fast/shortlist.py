"""Small nodes with hundreds of questions, by Gini: count them all at once, to shortlist columns.

A row's *answers* are one integer with a lane for each question, which holds 1 if the row is in that
question's mask. Adding up a class's answers gives its count for every question. Few questions then
differ in their counts, so few need scoring. Only the columns of the best go on to `few_values`.
"""

from array import array
from collections.abc import Sequence
from operator import getitem
from typing import Any

from learning.tables.table import Value
from learning.trees.fast.encoding import Encoding
from learning.trees.fast.few_values import Listed, YesOrNo, thresholds
from learning.trees.fast.masks import members
from learning.trees.fast.scores import Candidate, NodeRows, top
from learning.trees.questions import Question

MANY_QUESTIONS = 200
MOST_ANSWERS = 40_000_000  # bytes, for a whole table
_MOST_ROWS = 255  # that a lane of one byte can count

_SQUARE_LOW = bytes(n * n % 256 for n in range(256))
_SQUARE_HIGH = bytes(n * n // 256 for n in range(256))
_number = int.from_bytes


class Answers(dict[int, int]):
    """Each of a table's rows' answers, made when first needed."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.columns: list[int] = []  # of each lane
        self._lanes: list[list[bytes]] = []  # of each column, for each of its codes
        for column, (values, _) in encoding.few.items():
            masks = codes = [1 << code for code in range(len(values))]
            if encoding.table.columns[column].numeric:
                masks = [mask for mask, *_ in thresholds(column, codes, values[0] is None)]
            self._lanes.append([bytes([mask & code > 0 for mask in masks]) for code in codes])
            self.columns += [column] * len(masks)

    def __missing__(self, row: int) -> int:
        lanes = b"".join(map(getitem, self._lanes, self.encoding.row_codes[row]))
        self[row] = answers = _number(lanes, "little")
        return answers


class Shortlist:
    """A finder. A child takes a class's counts from its parent, less the rows that it lacks."""

    __slots__ = ("answers", "counted", "listed")

    def __init__(self, listed: YesOrNo, answers: Answers) -> None:
        self.listed = listed
        self.answers = answers
        self.counted: dict[Value, tuple[int, int]] = {}  # each class's rows, and their counts

    @property
    def questions(self) -> list[Listed]:
        return self.listed.questions

    def search(self, node: NodeRows, columns: Sequence[int] | None) -> "Shortlist":
        perfect_is_likely = node.size < 5 and len(node.totals) == 2  # which ends a search early
        if node.size > _MOST_ROWS or perfect_is_likely or len(self.questions) < MANY_QUESTIONS:
            return Shortlist(self.listed.search(node, None), self.answers)
        own, answers, numbers = (
            Shortlist(self.listed, self.answers),
            self.answers,
            node.subtable.rows,
        )
        for (label, mask), total in zip(node.class_masks.items(), node.totals, strict=True):
            mask &= node.mask
            above, counts = self.counted.get(label, (0, 0))
            if 0 < above.bit_count() < 2 * total:
                counts -= sum([answers[numbers[row]] for row in members(above ^ mask)])
            else:
                counts = sum([answers[numbers[row]] for row in members(mask)])
            own.counted[label] = mask, counts
        by_class = [counts for _, counts in own.counted.values()]
        best = _two_classes if len(by_class) == 2 else _many_classes
        lanes = best(by_class, node, len(answers.columns))
        self.listed.search(node, sorted({answers.columns[lane] for lane in lanes}))
        return own

    def divide(self, node: NodeRows, best: Candidate) -> tuple[Question, Sequence[int]]:
        return self.listed.divide(node, best)


def _two_classes(by_class: list[int], node: NodeRows, width: int) -> list[int]:
    """The first lane with each of the best pairs of counts."""
    n, pairs = node.size, bytearray(2 * width)
    pairs[::2] = sum(by_class).to_bytes(width, "little")
    pairs[1::2] = by_class[0].to_bytes(width, "little")
    keys = array("H", pairs)
    if not (different := [key for key in set(keys) if 0 < key & 255 < n]):
        return []
    sides = [(key & 255, key >> 8) for key in different]
    scores = node.scoring.two_classes(sides, node.totals[0], n)
    return [keys.index(different[place]) for place in top(scores, n)]


def _many_classes(by_class: list[int], node: NodeRows, width: int) -> list[int]:
    """The same. With class counts L on a side and T in the node, ΣL² and ΣTL settle a score."""
    n, squares, wide = node.size, sum([total**2 for total in node.totals]), bytearray(2 * width)
    own = shared = 0
    for counts, total in zip(by_class, node.totals, strict=True):
        wide[::2], wide[1::2] = (narrow := counts.to_bytes(width, "little")), bytes(width)
        shared += total * _number(wide, "little")
        wide[::2], wide[1::2] = narrow.translate(_SQUARE_LOW), narrow.translate(_SQUARE_HIGH)
        own += _number(wide, "little")
    sums = [array("H", lanes.to_bytes(2 * width, "little")) for lanes in (own, shared)]
    keys: list[Any] = list(zip(sum(by_class).to_bytes(width, "little"), *sums, strict=True))
    if not (different := [key for key in set(keys) if 0 < key[0] < n]):
        return []
    scores = [a / size + (squares - 2 * b + a) / (n - size) for size, a, b in different]
    return [keys.index(different[place]) for place in top(scores, n)]
