"""Growing all that is below a node from a panel's answers, when its classes are many."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import eq, mul
from typing import TypeAlias

from learning.tables.table import Value
from learning.trees.fast.masks import picker
from learning.trees.fast.panels import BYTE, Panel
from learning.trees.fast.stems import Stem
from learning.trees.fast.twigs import grow_twig
from learning.trees.impurity import ROUNDING
from learning.trees.tree import Node

_EFFORT_A_SLICE = 30_000  # rows and lanes
_SQUARE_LOW = bytes(n * n % 256 for n in range(256))
_SQUARE_HIGH = bytes(n * n // 256 for n in range(256))
_number = int.from_bytes

# A class's rows in a node: its label, their answers, and wide lanes of counts and of their squares.
Group: TypeAlias = tuple[Value, list[int], int, int]


class Boughs:
    """The growing of one tree's nodes. `ranks` is as for `Stem`."""

    def __init__(self, panel: Panel, ranks: list[int]) -> None:
        self.panel = panel
        self.ranks = ranks
        self.width = panel.width
        self.effort = 0
        self._lanes = list(range(self.width))
        follows = [False, *map(eq, panel.ends, panel.ends[1:])]
        self._chained = {
            size: _number(b"".join([bytes([255 * f]) * size for f in follows]), "little")
            for size in (2, 4)
        }

    def grow(self, top: Node, rows: Sequence[int]) -> Iterator[None]:
        """Grow from a node, given its rows' numbers in the table, with chances to pause."""
        yield from self.panel.fill()
        by_class: dict[Value, list[int]] = {label: [] for label in top.counts}
        pick = picker(rows)
        for label, row in zip(pick(self.panel.table.labels), pick(self.panel.answers)):  # noqa: B905
            by_class[label].append(row)
        waiting = [(top, len(rows), [(label, some, 0, 0) for label, some in by_class.items()])]
        while waiting:
            node, n, groups = waiting.pop()
            if len(groups) == 2 and n <= BYTE:
                ones, others = groups[0][1], groups[1][1]
                labels = b"\1" * len(ones) + bytes(len(others))
                yield from grow_twig(Stem(self.panel, self.ranks, ones + others), node, labels)
                self.effort += 40 * n
                continue
            for place, (label, some, counted, _) in enumerate(groups):
                if not counted:
                    groups[place] = (label, some, *self._count(some, 2 if n <= BYTE else 4))
                    self.effort += len(some) + self.width // 4
                if self.effort > _EFFORT_A_SLICE:
                    self.effort = 0
                    yield
            waiting += self._many_classes(node, n, groups)
            self.effort += n + self.width

    def _count(self, rows: list[int], lane_bytes: int) -> tuple[int, int]:
        """How many of some rows each question counts, and the square of that, in wide lanes."""
        wide = bytearray(lane_bytes * self.width)
        counts = 0
        for start in range(0, len(rows), BYTE):
            narrow = sum(rows[start : start + BYTE]).to_bytes(self.width, "little")
            wide[::lane_bytes] = narrow
            counts += _number(wide, "little")
        if len(rows) == 1:
            return counts, counts
        if len(rows) > BYTE:
            each = array("I", counts.to_bytes(len(wide), "little"))
            return counts, _number(array("I", map(mul, each, each)), "little")
        wide[::lane_bytes] = narrow.translate(_SQUARE_LOW)
        if len(rows) > 15:
            wide[1::lane_bytes] = narrow.translate(_SQUARE_HIGH)
        return counts, _number(wide, "little")

    def _many_classes(
        self, node: Node, n: int, groups: list[Group]
    ) -> list[tuple[Node, int, list[Group]]]:
        """Decide one node, and give those of its children that still have several classes.

        With L and T for the class counts on one side and in the node, the other side has the sum
        of squares ΣT² − 2·ΣTL + ΣL². A class that goes whole to a child keeps its lanes.
        """
        counted = own = shared = squares = 0
        for _, rows, counts, squared in groups:
            counted += counts
            own += squared
            shared += counts * len(rows)
            squares += len(rows) ** 2
        lane_bytes, kind = (2, "H") if n <= BYTE else (4, "I")
        length = lane_bytes * self.width
        everywhere = _number(squares.to_bytes(lane_bytes, "little") * self.width, "little")
        sizes = array(kind, counted.to_bytes(length, "little"))
        inside = array(kind, own.to_bytes(length, "little"))
        outside = array(kind, (everywhere + own - 2 * shared).to_bytes(length, "little"))
        floor, slack = 0.0, ROUNDING * n
        tied: list[int] = []
        # A lane can be skipped if it counts no rows, or is a threshold with no more than the last.
        news = counted ^ counted << 8 * lane_bytes & self._chained[lane_bytes]
        for lane in compress(self._lanes, array(kind, news.to_bytes(length, "little"))):
            size = sizes[lane]
            if size < n and (score := inside[lane] / size + outside[lane] / (n - size)) >= floor:
                if score - 2 * slack > floor:
                    floor, tied = score - slack, []
                tied.append(lane)
        if not tied:
            return []
        if len(tied) > 1:
            gap = min([abs(2 * sizes[lane] - n) for lane in tied])
            tied = [lane for lane in tied if abs(2 * sizes[lane] - n) == gap]
        lane = min(tied, key=self.ranks.__getitem__)
        node.question = question = self.panel.question(lane, sizes, n)
        gain = (floor + slack - squares / n) / n
        node.gain = gain if gain > ROUNDING else 0.0

        sides = _divided(groups, 1 << 8 * lane, 8 * lane_bytes * lane, (1 << 8 * lane_bytes) - 1)
        children: list[Node] = []
        unfinished = []
        for size, side in zip((sizes[lane], n - sizes[lane]), sides, strict=True):
            totals = {group[0]: len(group[1]) for group in side}
            impurity = (size * size - (outside if children else inside)[lane]) / (size * size)
            children.append(Node(totals, max(totals, key=totals.__getitem__), impurity))
            if len(side) > 1:
                if size <= BYTE < n:  # then narrower lanes will do
                    side = [(label, rows, 0, 0) for label, rows, _, _ in side]
                unfinished.append((children[-1], size, side))
        node.children = tuple(children if question.kind == "equals" else children[::-1])
        return unfinished


def _divided(
    groups: list[Group], bit: int, shift: int, full: int
) -> tuple[list[Group], list[Group]]:
    """The groups of the rows whose answers have a bit, and of the rest."""
    inside: list[Group] = []
    outside: list[Group] = []
    for group in groups:
        label, rows, counts, _ = group
        count = counts >> shift & full
        if count == len(rows):
            inside.append(group)
        elif not count:
            outside.append(group)
        else:
            yes: list[int] = []
            no: list[int] = []
            for row in rows:
                (yes if row & bit else no).append(row)
            inside.append((label, yes, 0, 0))
            outside.append((label, no, 0, 0))
    return inside, outside
