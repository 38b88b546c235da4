"""Growing all that is below a node of two classes, when every question is a mask.

Small nodes are sifted instead, if they have enough questions for the panel to pay.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from learning.trees.fast.frames import SMALL_FRAME, Frame
from learning.trees.fast.gini import borders, most_even, two_class_gini
from learning.trees.fast.panels import BYTE, Panel
from learning.trees.fast.scores import node_of
from learning.trees.fast.values import Listing
from learning.trees.tree import Node

MANY_QUESTIONS = 30  # in a list that is worth thinning
SIFTING_COST = 8_000  # rough nanoseconds, at any node

_EFFORT_A_SLICE = 3_000  # questions, or as long


class Sprigs:
    """The growing of one tree's sprigs in a frame. `orders` is as for `Panel.ranks`."""

    def __init__(self, frame: Frame, panel: Panel, orders: dict[int, list[int]]) -> None:
        self.frame = frame
        self.panel = panel
        self.orders = orders
        self.numeric = len(frame.encoding.few_categories) < len(frame.table.columns)
        self.effort = 0

    @cached_property
    def _sifting(self) -> tuple[Sequence[int], list[int]]:
        return self.frame.pick(self.panel.answers), self.panel.ranks(self.orders)

    def grow(self, top: Node, rows: int, questions: Listing, placed: float) -> Iterator[None]:
        """Grow from a node of two classes, given its mask, with chances to pause."""
        frame, panel, (one, other) = self.frame, self.panel, top.counts
        one_class, other_class = [frame.class_masks[frame.code_of[label]] for label in top.counts]
        waiting = [(top, rows, top.size, top.counts[one], questions)]
        # Thresholds thin out fast in the nodes below, so that listing them costs less.
        each, sifting = 130 if self.numeric else 300, SIFTING_COST + 20 * panel.width
        while waiting:
            if self.effort > _EFFORT_A_SLICE:
                self.effort = 0
                yield
            node, rows, n, total, questions = waiting.pop()
            saving = each * len(questions) - sifting
            if n <= BYTE and saving > 0 and panel.pays(saving, placed):
                yield from panel.fill()
                yield from self._sifted(node, rows, n, total)
                continue
            self.effort += len(questions) + 20
            # A question often counts none of the rarer class, and that is quick.
            few, rarer = (total, one_class) if 2 * total < n else (n - total, other_class)
            if self.numeric and len(questions) > MANY_QUESTIONS and 5 * few + 5 < n <= SMALL_FRAME:
                questions = borders(questions, rarer & rows)
            score, tied, questions = two_class_gini(questions, rows, n, rarer, few)
            if not tied:
                continue
            size, some, (values, code, side) = most_even(tied, n) if len(tied) > 1 else tied[0]
            node.gain = score / n
            if side is None and code in values.questions:  # the usual case, without a call
                node.question, yes, no = values.questions[code], some, rows ^ some
            else:
                node.question, (yes, no) = values.divide(code, side, some, rows, size, n)
                size = size if yes is some else n - size
            a = (yes & one_class).bit_count()
            first = node_of(one, a, other, size - a)
            second = node_of(one, total - a, other, n - size - total + a)
            node.children = first, second
            if first.impurity:
                waiting.append((first, yes, size, a, questions))
            if second.impurity:
                waiting.append((second, no, n - size, total - a, questions))

    def _sifted(self, top: Node, rows: int, n: int, total: int) -> Iterator[None]:
        """Each child's counts come from its parent's, and the answers of the smaller child."""
        frame, panel, (one, other) = self.frame, self.panel, top.counts
        sift, width, (answers, ranks) = panel.sieve.sift, panel.width, self._sifting
        having, one_class = frame.lane_masks, frame.class_masks[frame.code_of[one]]
        of_one = _sum(answers, rows & one_class, 0)
        waiting = [(top, rows, n, total, of_one, _sum(answers, rows & ~one_class, of_one))]
        while waiting:
            node, rows, n, total, of_one, of_all = waiting.pop()
            sizes = of_all.to_bytes(width, "little")
            if 2 * total <= n:
                node.gain, tied = sift(of_one, sizes, total, n)
            else:
                node.gain, tied = sift(of_all - of_one, sizes, n - total, n)
            if not tied:
                continue
            lane = min(tied, key=ranks.__getitem__) if len(tied) > 1 else tied[0]
            node.question = question = panel.question(lane, sizes, n)
            size, a = sizes[lane], of_one >> 8 * lane & 255
            first = node_of(one, a, other, size - a)
            second = node_of(one, total - a, other, n - size - total + a)
            node.children = (first, second) if question.kind == "equals" else (second, first)
            if not (first.impurity or second.impurity):
                continue
            some = rows & (having.get(lane) or panel.mask(frame, lane))
            if 2 * size > n:
                first, second, some, size, a = second, first, rows ^ some, n - size, total - a
            ones = some & one_class
            in_one = _sum(answers, ones, 0) if a else 0
            in_all = _sum(answers, some ^ ones, in_one) if a < size else in_one
            if first.impurity:
                waiting.append((first, some, size, a, in_one, in_all))
            if second.impurity:
                rest = of_one - in_one, of_all - in_all
                waiting.append((second, rows ^ some, n - size, total - a, *rest))
            self.effort += 30 + width // 20
            if self.effort > _EFFORT_A_SLICE:
                self.effort = 0
                yield


def _sum(answers: Sequence[int], rows: int, total: int) -> int:
    while rows:
        row = rows.bit_length() - 1
        total += answers[row]
        rows ^= 1 << row
    return total
