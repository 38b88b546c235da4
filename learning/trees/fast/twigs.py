"""Growing all that is below a node of two classes and at most 255 rows.

Here a row is one byte, a set of rows is a string, and `bytes.translate` deletes one from another.
Every question is a lane for the `sieve`: first those of the panel, then every cut of every run.
"""

from collections.abc import Iterator, Sequence

from learning.trees.fast.panels import Panel
from learning.trees.fast.runs import Runs, marks_on, opens_left, opens_of
from learning.trees.fast.scores import node_of, threshold_question
from learning.trees.fast.strips import Run
from learning.trees.questions import YES
from learning.trees.tree import Node

_EFFORT_A_SLICE = 200_000  # lanes, or as long
_ROWS = bytes(range(256))
_IS_ZERO = b"\1" + bytes(255)
_NO_RUNS = Runs()
_number = int.from_bytes


class Twigs:
    """The growing of one tree's twigs. `ranks` has each of the panel's lanes' turn in a tie."""

    def __init__(self, panel: Panel, ranks: list[int]) -> None:
        self.panel = panel
        self.ranks = ranks
        self.effort = 0

    def grow(
        self,
        top: Node,
        labels: bytes,
        answers: Sequence[int],
        runs: Runs = _NO_RUNS,
        numbers: Sequence[int] = (),
    ) -> Iterator[None]:
        """Grow from a node, with chances to pause.

        Each row has a label, which is 1 for the node's first class, and its number in the table.
        """
        panel, (one, other), count = self.panel, top.counts, len(runs.names)
        sift, table, listed = panel.sieve.sift, panel.table, panel.width
        rows, is_one = _ROWS[: len(labels)], labels.ljust(256)
        is_other = is_one.translate(_IS_ZERO)
        sums = _sums(rows, labels, answers) if listed else (0, 0)
        waiting = [(top, rows, top.counts[one], *sums, runs.order, opens_of(runs.is_open))]
        while waiting:
            node, rows, total, of_one, of_other, order, opens = waiting.pop()
            n = len(rows)
            if 2 * total <= n:
                few, rarer, is_rarer = total, of_one, is_one
            else:
                few, rarer, is_rarer = n - total, of_other, is_other

            sizes = _ROWS[:n] * count
            if count:  # count the rarer rows below each cut, as `Lanes.sums_before` does
                ends = _number(sizes.translate(_IS_ZERO), "little") << 8 * n
                below = (ends * few - (_number(order.translate(is_rarer), "little") << 8)) // 255
                if allowed := 255 * opens:
                    below &= allowed
                    sizes = (_number(sizes, "little") & allowed).to_bytes(count * n, "little")
                rarer = rarer | below << 8 * listed if listed else below
            if listed:
                sizes = (of_one + of_other).to_bytes(listed, "little") + sizes
            self.effort += len(sizes) + 1_000
            if self.effort > _EFFORT_A_SLICE:
                self.effort = 0
                yield
            node.gain, tied = sift(rarer, sizes, few, n)
            if not tied:
                continue

            lane = tied[0] if len(tied) == 1 else self._first(tied, runs.names, n)
            size, a = sizes[lane], rarer >> 8 * lane & 255
            if lane < listed:
                question, inside = panel.question(lane, sizes, n), b""
            else:
                column, side = runs.names[(cut := lane - listed) // n]
                cells, name, inside = (
                    table.cells[column],
                    table.names[column],
                    order[cut - size : cut],
                )
                low, high = cells[numbers[inside[-1]]], cells[numbers[order[cut]]]
                missing = side if side == YES or cells[numbers[inside[0]]] is None else None
                question = threshold_question(column, name, low, high, missing, size, n)
            a = a if is_rarer is is_one else size - a
            first = node_of(one, a, other, size - a)
            second = node_of(one, total - a, other, n - size - total + a)
            node.question = question
            node.children = (first, second) if question.kind == "equals" else (second, first)
            if not (first.impurity or second.impurity):
                continue

            if not inside:
                bit = 1 << 8 * lane
                inside = bytes([row for row in rows if answers[row] & bit])
            outside = rows.translate(None, inside)
            if 2 * size > n:  # only the smaller side is counted
                first, second, inside, outside, a = second, first, outside, inside, total - a
            in_one, in_other = _sums(inside, labels, answers) if listed else (0, 0)
            marks, width = opens and marks_on(order, inside), len(order)
            if first.impurity:
                left = opens and opens_left(opens, marks ^ (1 << 8 * width) - 1, width)
                kept = order.translate(None, outside)
                waiting.append((first, inside, a, in_one, in_other, kept, left))
            if second.impurity:
                left, kept = (
                    opens and opens_left(opens, marks, width),
                    order.translate(None, inside),
                )
                of_one, of_other = of_one - in_one, of_other - in_other
                waiting.append((second, outside, total - a, of_one, of_other, kept, left))

    def _first(self, tied: list[int], runs: Sequence[Run], n: int) -> int:
        """Of tied lanes, the first in the first column."""
        listed, ranks = self.panel.width, self.ranks
        tied.sort()
        first = tied[0]
        for lane in tied:
            if lane >= listed:
                later = (
                    first < listed and self.panel.lanes[first][0] < runs[(lane - listed) // n][0]
                )
                return first if later else lane
            if ranks[lane] < ranks[first]:
                first = lane
        return first


def _sums(rows: bytes, labels: bytes, answers: Sequence[int]) -> tuple[int, int]:
    """The answers of some rows, added up for each class."""
    of_one = of_other = 0
    for row in rows:
        if labels[row]:
            of_one += answers[row]
        else:
            of_other += answers[row]
    return of_one, of_other
