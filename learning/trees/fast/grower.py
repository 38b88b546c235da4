"""Grows whole trees: at each node, collect the searchers' offers, take the best, and divide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from learning.tables.table import Table
from learning.trees.fast.frames import Encoding, Frame
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.masks import mask_of, members, picker
from learning.trees.fast.scores import Offer, Scoring, Searcher, Spot
from learning.trees.fast.searchers import Numbers, Searchers, outgrown
from learning.trees.fast.sorted_rows import shortlisting
from learning.trees.impurity import ROUNDING, gain
from learning.trees.questions import Question
from learning.trees.settings import Settings
from learning.trees.splits import Splitter, winner
from learning.trees.tree import Node, Tree
from learning.work import Work

MOST_CLASSES = 100  # in a frame


class Grower:
    """Grows unpruned trees on a table, or on some of its rows. The table is encoded only once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.shapes = Shapes()
        self.encoding: Encoding | None = None
        self.whole: Numbers | None = None

    def growing(self, settings: Settings, rows: Sequence[int] | None = None) -> Work[Tree]:
        """The tree of these rows, in rising order, as if the table had no others."""
        table, splitter = self.table, Splitter(self.table, settings, rows)
        root = yield from _Growth(self, splitter).run(splitter.rows, 0)
        return Tree(root, table.columns, tuple(splitter.class_order), table.target, settings)

    def branching(self, settings: Settings, rows: Sequence[int], depth: int) -> Work[Node]:
        """What grows below a node of the whole table's tree, given its rows and its depth."""
        return _Growth(self, Splitter(self.table, settings)).run(rows, depth)

    def framing(self, rows: Sequence[int], root: bool) -> Iterator[Numbers | None]:
        """A frame that holds these rows, after some chances to pause."""
        if not self.encoding:
            encoding = Encoding(self.table)
            yield from encoding.fill()
            self.encoding = encoding
        shared = (
            root and 2 * len(rows) > len(self.table) and len(self.table.classes) <= MOST_CLASSES
        )
        if shared and self.whole:
            yield self.whole
            return
        numbers = Numbers(Frame(self.encoding, range(len(self.table)) if shared else rows))
        yield from numbers.fill()
        if shared:
            self.whole = numbers
        yield numbers


class _Framed(NamedTuple):
    """A node that is still to be decided, within a frame."""

    node: Node
    depth: int
    frame: Frame
    spot: Spot
    inherited: Sequence[Searcher]


class _Loose(NamedTuple):
    """A node that is still to be decided, with its rows' numbers in the table."""

    node: Node
    depth: int
    rows: Sequence[int]


@dataclass
class _Finalist:
    gain: float
    sizes: Sequence[int]
    place: int


class _Growth:
    """The growing of one tree."""

    def __init__(self, grower: Grower, splitter: Splitter) -> None:
        self.grower = grower
        self.splitter = splitter
        self.settings = splitter.settings
        self.impurity = self.settings.impurity
        self.scoring = Scoring(self.settings, len(splitter.rows))
        self.searchers = Searchers(splitter, self.scoring, grower.shapes)
        self.waiting: list[_Framed | _Loose] = []
        self.placed = 0  # rows that have reached a leaf

    def run(self, rows: Sequence[int], depth: int) -> Work[Node]:
        root = self.splitter.leaf(self.splitter.counts(rows))
        if self._goes_on(root, len(rows), depth):
            self.waiting.append(_Loose(root, depth, rows))
        while self.waiting:
            task = self.waiting.pop()
            if isinstance(task, _Framed):
                steps = self._decide(task)
            elif len(task.node.counts) <= MOST_CLASSES:
                steps = self._frame(task.node, task.depth, task.rows, share=task.node is root)
            else:
                steps = self._decide_loose(task)
            for _ in steps:
                yield self.placed / len(rows)
            yield self.placed / len(rows)
        return root

    def _goes_on(self, node: Node, size: int, depth: int) -> bool:
        limit = self.settings.max_depth
        if len(node.counts) > 1 and (limit is None or depth < limit):
            return True
        self.placed += size
        return False

    def _frame(
        self, node: Node, depth: int, rows: Sequence[int], share: bool = False
    ) -> Iterator[None]:
        """Give a node a frame, and searchers in it."""
        numbers = None
        for numbers in self.grower.framing(rows, share):  # noqa: B007
            yield
        assert numbers
        frame = numbers.frame
        mask = (1 << frame.size) - 1 if frame.size == len(rows) else mask_of(rows, frame.size)
        if rows is self.splitter.rows:
            self.searchers.see(frame, mask)
        searchers = []
        for searcher in self.searchers.make(numbers):
            if searcher:
                searchers.append(searcher)
            yield
        classes = [frame.labels.values.index(label) for label in node.counts]
        masks = [frame.class_masks[code] & mask for code in classes]
        spot = Spot(mask, classes, masks, list(node.counts.values()))
        yield from self._decide(_Framed(node, depth, frame, spot, searchers), fresh=True)

    def _decide(self, task: _Framed, fresh: bool = False) -> Iterator[None]:
        node, depth, frame, spot, inherited = task
        if not fresh and outgrown(frame, spot, inherited):
            yield from self._frame(node, depth, picker(members(spot.rows))(frame.rows))
            return
        searchers: list[Searcher] = []
        offers, makers = [], []
        for searcher in inherited:
            if searchers and spot.size > 100:
                yield
            searchers.append(searcher := searcher.narrowed(spot))
            for offer in searcher.search(spot):
                if offer is None:
                    yield
                elif offer.score >= spot.floor:
                    offers.append(offer)
                    makers.append(searcher)
                    if not self.scoring.by_column:
                        spot.floor = max(spot.floor, offer.score - ROUNDING * spot.size)
        best = self._choose(node, offers, spot.totals)
        if best is None:
            return
        question, parts = makers[best].divide(spot, offers[best])
        if not parts:
            rows = picker(members(spot.rows))(frame.rows)
            question = self.splitter.multiway(rows, question.column)
            yield from self._divide_loose(_Loose(node, depth, rows), question)
            return
        children, labels = [], frame.labels.values
        for part in parts:
            classes, masks, totals, counts = [], [], [], {}
            for code, mask in zip(spot.classes, spot.masks, strict=True):
                if mask := mask & part:
                    classes.append(code)
                    masks.append(mask)
                    totals.append(total := mask.bit_count())
                    counts[labels[code]] = total
            if len(totals) < 2:
                children.append(Node(counts, labels[classes[0]] if totals else node.prediction))
                self.placed += sum(totals)
                continue
            child = Node(counts, labels[classes[totals.index(max(totals))]], self.impurity(totals))
            children.append(child)
            below = Spot(part, classes, masks, totals)
            if self._goes_on(child, below.size, depth + 1):
                self.waiting.append(_Framed(child, depth + 1, frame, below, searchers))
        node.question, node.children = question, tuple(children)

    def _decide_loose(self, task: _Loose) -> Iterator[None]:
        offers: list[Offer] = []

        def search() -> Iterator[float]:
            offers.extend((yield from shortlisting(self.splitter, self.scoring, task.rows)))

        for _ in search():
            yield
        best = self._choose(task.node, offers, list(task.node.counts.values()))
        if best is not None:
            yield from self._divide_loose(task, offers[best].detail)

    def _divide_loose(self, task: _Loose, question: Question) -> Iterator[None]:
        node, children = task.node, []
        for done, rows in enumerate(self.splitter.partition(task.rows, question)):
            children.append(self.splitter.leaf(self.splitter.counts(rows), node.prediction))
            if self._goes_on(children[-1], len(rows), task.depth + 1):
                self.waiting.append(_Loose(children[-1], task.depth + 1, rows))
            if done % 500 == 0:
                yield
        node.question, node.children = question, tuple(children)

    def _choose(self, node: Node, offers: list[Offer], totals: list[int]) -> int | None:
        """The place of the winning offer, whose gain the node then has; None makes it a leaf."""
        size = sum(totals)
        if offers:
            before, place = self.scoring.purity(totals) / size, 0
            if len(offers) > 1:
                by_column = sorted(range(len(offers)), key=lambda place: offers[place].column)
                finalists = [
                    _Finalist(gain(offers[n].score / size, before), offers[n].sizes, n)
                    for n in by_column
                ]
                place = winner(finalists, self.settings).place
            node.gain = gain(offers[place].score / size, before)
            if node.gain or not self.settings.stop_at_zero_gain:
                return place
        self.placed += size
        return None
