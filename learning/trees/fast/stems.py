"""The rows of a small node, each as one byte, and the questions on them.

A set of rows is then a string, and `bytes.translate` deletes one from another. Every question is
a lane: first those of the panel, then every cut of every run.
"""

from collections.abc import Sequence
from typing import TypeAlias

from learning.trees.fast.panels import Panel
from learning.trees.fast.runs import Runs
from learning.trees.fast.scores import threshold_question
from learning.trees.questions import YES, Question

# Some rows; the same in the order of each run; and a lane for each cut, with 1 if it is open. If
# all cuts are open, that is 0, and needs no care.
Part: TypeAlias = tuple[bytes, bytes, int]

IS_ZERO = b"\1" + bytes(255)

_NO_RUNS = Runs()
_ROWS = bytes(range(256))
_FULL = b"\xff" * 256
_ONLY_FULL = bytes(255) + b"\xff"
_number = int.from_bytes


class Stem:
    """At most 255 rows. `ranks` has each of the panel's lanes' turn in a tie."""

    __slots__ = ("answers", "listed", "numbers", "panel", "ranks", "runs", "whole")

    def __init__(
        self,
        panel: Panel,
        ranks: list[int],
        answers: Sequence[int],
        runs: Runs = _NO_RUNS,
        numbers: Sequence[int] = (),
    ) -> None:
        self.panel = panel
        self.listed = panel.width
        self.ranks = ranks
        self.answers = answers
        self.numbers = numbers  # each row's, in the table; only runs need them
        self.runs = runs.names
        self.whole: Part = _ROWS[: len(numbers or answers)], runs.order, _opens(runs.is_open)

    def cuts(self, part: Part, is_class: bytes, total: int) -> tuple[bytes, int]:
        """How many rows are below each open cut, and how many of a class's `total` rows."""
        rows, order, opens = part
        sizes = _ROWS[: len(rows)] * len(self.runs)
        ends = _number(sizes.translate(IS_ZERO), "little") << 8 * len(rows)
        members = _number(order.translate(is_class), "little")
        below = (ends * total - (members << 8)) // 255  # as `Lanes.sums_before` does
        if allowed := 255 * opens:
            sizes = (_number(sizes, "little") & allowed).to_bytes(len(sizes), "little")
            below &= allowed
        return sizes, below

    def first(self, tied: list[int], n: int) -> int:
        """Of tied lanes, the first in the first column."""
        listed, ranks = self.listed, self.ranks
        tied.sort()
        first = tied[0]
        for lane in tied:
            if lane >= listed:
                column = self.runs[(lane - listed) // n].column
                return first if first < listed and self.panel.lanes[first][0] < column else lane
            if ranks[lane] < ranks[first]:
                first = lane
        return first

    def question(self, lane: int, sizes: bytes, order: bytes, n: int) -> Question:
        if lane < self.listed:
            return self.panel.question(lane, sizes, n)
        table, numbers, size, cut = self.panel.table, self.numbers, sizes[lane], lane - self.listed
        column, side = self.runs[cut // n]
        cells = table.cells[column]
        low, high = cells[numbers[order[cut - 1]]], cells[numbers[order[cut]]]
        missing = side if side == YES or cells[numbers[order[cut - size]]] is None else None
        return threshold_question(column, table.names[column], low, high, missing, size, n)

    def sides(self, lane: int, size: int, part: Part) -> tuple[bytes, bytes]:
        """The `size` rows that a lane counts, and the rest."""
        rows, order, _ = part
        if (cut := lane - self.listed) < 0:
            answers, bit = self.answers, 1 << 8 * lane
            inside = bytes([row for row in rows if answers[row] & bit])
        else:
            inside = order[cut - size : cut]
        return inside, rows.translate(None, inside)


def narrowed(part: Part, staying: bytes, going: bytes) -> Part:
    """One side of a part. A change of value at a row that goes carries to the next that stays."""
    _, order, opens = part
    if opens:
        marking = bytes.maketrans(going, _FULL[: len(going)]).translate(_ONLY_FULL)
        marks = _number(order.translate(marking), "little")
        carried = (opens | marks + (opens & marks) | marks).to_bytes(len(order) + 1, "little")
        opens = _opens(carried[:-1].translate(None, b"\xff"))
    return staying, order and order.translate(None, going), opens


def _opens(is_open: bytes) -> int:
    return _number(is_open, "little") if 0 in is_open else 0
