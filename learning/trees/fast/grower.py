"""Grows whole trees: at each node, collect the searchers' offers, take the best, and divide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import inf
from typing import TypeAlias

from learning.portions import gathering
from learning.tables.table import Table
from learning.trees.fast.endings import Endings
from learning.trees.fast.frames import FEW_CLASSES, SMALL_FRAME, Encoding, Frame
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.masks import chosen, first, mask_of
from learning.trees.fast.panels import Panel
from learning.trees.fast.scores import Offer, Scoring, Searcher, Spot
from learning.trees.fast.searchers import Numbers, Reframing, Searchers
from learning.trees.fast.sorted_rows import shortlisting
from learning.trees.impurity import ROUNDING, gain
from learning.trees.portioned import counting, partitioning
from learning.trees.questions import Question
from learning.trees.sampling import Without
from learning.trees.settings import Settings
from learning.trees.splits import Splitter, winner
from learning.trees.tree import Node, Tree
from learning.work import Work, pausing

_ROWS_A_SLICE = 400  # of small nodes between pauses; each also pays a toll for its frame's size
_NUMBERS_A_SLICE = 100_000

# A node to be decided, with its depth: in a frame, or *loose* with its rows' numbers in the table.
Framed: TypeAlias = tuple[Node, int, Spot, Sequence[Searcher]]
Loose: TypeAlias = tuple[Node, int, Sequence[int]]
Parted: TypeAlias = tuple[Node, int, Numbers, int]  # its mask in a frame that it is to leave


class Grower:
    """Grows unpruned trees on a table, or on some of its rows. The table is encoded only once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.shapes = Shapes()
        self.encoding = Encoding(table)
        self._encoded = False
        self.whole: Numbers | None = None  # the frame of the whole table, once a tree has used it

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.encoding)

    def growing(self, settings: Settings, rows: Sequence[int] | None = None) -> Work[Tree]:
        """The tree of these rows, in rising order, as if the table had no others."""
        table, splitter = self.table, Splitter(self.table, settings, rows)
        root = yield from self._run(splitter, splitter.rows, 0)
        return Tree(root, table.columns, tuple(root.counts), table.target, settings)

    def branching(self, settings: Settings, rows: Sequence[int], depth: int) -> Work[Node]:
        """What grows below a node of the whole table's tree, given its rows and its depth."""
        return self._run(Splitter(self.table, settings), rows, depth)

    def _run(self, splitter: Splitter, rows: Sequence[int], depth: int) -> Work[Node]:
        if not self._encoded:
            for _ in self.encoding.fill():
                yield 0.0
            self._encoded = True
        growth = _Growth(self, splitter)
        yield from growth.scoring.fill(len(splitter.rows))
        # Trees on most of the table, such as those of folds, all start in one shared frame.
        if rows is splitter.rows and self.encoding.labels and 2 * len(rows) > len(self.table):
            if not self.whole:
                every = yield from gathering(range(len(self.table)), size=_NUMBERS_A_SLICE)
                numbers = Numbers(Frame(self.encoding, every), len(self.encoding.labels.values))
                for _ in numbers.fill():
                    yield 0.0
                self.whole = numbers
            root, start = growth.root_in(self.whole, _mask(rows, len(self.table)))
        else:
            root = splitter.leaf((yield from counting(splitter, rows)))
            growth.wait(root, depth, rows)
            start = iter(())
        size = len(rows)
        for _ in chain(start, growth.rest()):
            yield growth.placed / size
        return root


@dataclass(slots=True)
class _Finalist:
    gain: float
    sizes: Sequence[int]
    place: int


class _Growth:
    """The growing of one tree. Its generators yield at each chance to pause."""

    def __init__(self, grower: Grower, splitter: Splitter) -> None:
        self.encoding = grower.encoding
        self.splitter = splitter
        self.settings = settings = splitter.settings
        self.max_depth = inf if settings.max_depth is None else settings.max_depth
        self.impurity = settings.impurity
        self.scoring = Scoring(settings)
        self.searchers = Searchers(splitter, self.scoring, grower.shapes)
        plain = self.scoring.plain and not self.encoding.many_categories
        self.endings = Endings(grower.panel, self.searchers.orders) if plain else None
        self.loose: list[Loose] = []
        self.parted: list[Parted] = []
        # Folds share frames, unless columns of many numbers would make those heavy to keep.
        self.keep = isinstance(splitter.rows, Without) and not self.encoding.many_numbers
        self.placed = 0  # rows that have reached a leaf

    def root_in(self, numbers: Numbers, rows: int) -> tuple[Node, Iterator[None]]:
        """The root of a tree on some rows of a frame, and its growth within that frame."""
        frame = numbers.frame
        masks = {label: frame.class_masks[code] & rows for label, code in frame.code_of.items()}
        classes = sorted([c for c in masks if masks[c]], key=lambda label: first(masks[label]))
        root = self.splitter.leaf({label: masks[label].bit_count() for label in classes})
        if len(classes) < 2 or not self.max_depth:
            return root, iter(())
        return root, chain(self.searchers.see(frame, rows), self._within(numbers, root, 0, rows))

    def wait(self, node: Node, depth: int, rows: Sequence[int]) -> None:
        if len(node.counts) > 1 and depth < self.max_depth:
            self.loose.append((node, depth, rows))
        else:
            self.placed += len(rows)

    def rest(self) -> Iterator[None]:
        """Decide every waiting node: in a frame of its own, unless it has too many classes."""
        while self.loose or self.parted:
            if self.parted:
                node, depth, numbers, mask = self.parted.pop()
                numbers, mask = yield from numbers.part(mask, len(node.counts), self.keep)
                yield from self._within(numbers, node, depth, mask)
                continue
            node, depth, rows = self.loose.pop()
            if len(node.counts) <= FEW_CLASSES:
                numbers = Numbers(Frame(self.encoding, rows), len(node.counts))
                yield from numbers.fill()
                yield from self._within(numbers, node, depth, (1 << len(rows)) - 1)
                continue
            offers: list[Offer] = []
            yield from shortlisting(self.splitter, self.scoring, rows, offers)
            if (best := self._choose(node, offers, len(rows))) is not None:
                yield from self._divide_loose(node, depth, rows, offers[best].detail)

    def _within(self, numbers: Numbers, node: Node, depth: int, rows: int) -> Iterator[None]:
        """Grow from a node, depth first, for as long as its frame suits."""
        frame, searchers = numbers.frame, []
        for made in self.searchers.make(numbers):
            if made:
                searchers.append(made)
            if not made or len(searchers) > 1:
                yield
        masks = {label: frame.class_masks[frame.code_of[label]] & rows for label in node.counts}
        spot = Spot(rows, masks, list(node.counts.values()), node.size)
        waiting: list[Framed] = [(node, depth, spot, searchers)]
        reframing = Reframing(numbers, searchers, self.keep)
        effort, toll = 0, 10 + frame.size // 100
        staying = reframing.size if reframing.size and frame.size > SMALL_FRAME else frame.size
        endings, whole = self.endings, len(self.splitter.rows)
        while waiting:
            node, depth, spot, inherited = waiting.pop()
            stays, placed = spot.size <= staying, self.placed / whole
            if endings and (rest := endings.growth(frame, node, spot, inherited, stays, placed)):
                yield from rest
                self.placed += spot.size
                if (effort := effort + spot.size + toll) > _ROWS_A_SLICE:
                    effort = 0
                    yield
                continue
            searchers = []
            for searcher in inherited:
                searchers.append(searcher.narrowed(spot))
                if (effort := effort + spot.size + toll) > _ROWS_A_SLICE:
                    effort = 0
                    yield
            for searcher in searchers:
                yield from searcher.search(spot)
                if spot.size + toll > _ROWS_A_SLICE or len(searchers) > 8:
                    yield
            offers = spot.offers
            if len(offers) == 1 and offers[0][0].score > ROUNDING * spot.size:  # the usual case
                offer, searcher = offers[0]
                node.gain = offer.score / spot.size
            elif (best := self._choose(node, [o for o, _ in offers], spot.size)) is not None:
                offer, searcher = offers[best]
            else:
                continue
            question, parts = searcher.divide(spot, offer)
            if not parts:
                loose = chosen(frame.rows, spot.rows)
                yield
                question = self.splitter.multiway(loose, question.column)
                yield from self._divide_loose(node, depth, loose, question)
                continue
            children = []
            for rows in parts:
                child, below = self._child(node, spot, rows)
                children.append(child)
                if not below or depth + 1 >= self.max_depth:
                    self.placed += child.size
                elif (
                    below.size <= reframing.size
                    and reframing.pays(below.size, below.totals)
                    and not (endings and endings.is_twig(below))
                ):
                    self.parted.append((child, depth + 1, numbers, rows))
                else:
                    waiting.append((child, depth + 1, below, searchers))
            node.question, node.children = question, tuple(children)

    def _child(self, parent: Node, spot: Spot, rows: int) -> tuple[Node, Spot | None]:
        """The node for some of a parent's rows, and its spot if it has more than one class."""
        masks, counts, size, most, commonest = {}, {}, 0, 0, parent.prediction
        for label, mask in spot.masks.items():
            if mask := mask & rows:
                masks[label] = mask
                counts[label] = count = mask.bit_count()
                size += count
                if count > most:
                    most, commonest = count, label
        if size == most:
            return Node(counts, commonest), None
        totals = list(counts.values())
        return Node(counts, commonest, self.impurity(totals)), Spot(rows, masks, totals, size)

    def _divide_loose(
        self, node: Node, depth: int, rows: Sequence[int], question: Question
    ) -> Iterator[None]:
        children, splitter = [], self.splitter
        for done, some in enumerate((yield from pausing(partitioning(splitter, rows, question)))):
            if done % _ROWS_A_SLICE == 0:
                yield
            counts = yield from pausing(counting(splitter, some))
            children.append(splitter.leaf(counts, node.prediction))
            self.wait(children[-1], depth + 1, some)
        node.question, node.children = question, tuple(children)

    def _choose(self, node: Node, offers: list[Offer], size: int) -> int | None:
        """The place of the winning offer, whose gain the node then has; None makes it a leaf."""
        if offers:
            places = sorted(range(len(offers)), key=lambda place: offers[place].column)
            finalists = [
                _Finalist(gain(offers[n].score / size, 0), offers[n].sizes, n) for n in places
            ]
            best = winner(finalists, self.settings)
            if best.gain or not self.settings.stop_at_zero_gain:
                node.gain = best.gain
                return best.place
        self.placed += size
        return None


def _mask(rows: Sequence[int], size: int) -> int:
    if isinstance(rows, Without):
        return _mask(rows.rows, size) ^ rows.fold_mask
    return (1 << size) - 1 if len(rows) == size else mask_of(rows, size)
