"""Which tight loop takes over all that is below a node, if CART grows by Gini with no limits.

Most nodes are small, and there the grower's offers and searchers would cost more than the search.
The costs that choose a loop are rough nanoseconds. They never change the tree.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from learning.trees.fast.boughs import Boughs
from learning.trees.fast.frames import Frame
from learning.trees.fast.listed import YesOrNo
from learning.trees.fast.masks import chosen, picker
from learning.trees.fast.panels import BYTE, Panel
from learning.trees.fast.runs import runs_of
from learning.trees.fast.scores import Searcher, Spot
from learning.trees.fast.sprigs import Sprigs
from learning.trees.fast.stems import Stem
from learning.trees.fast.strips import Sorted
from learning.trees.fast.twigs import grow_twig
from learning.trees.tree import Node

LEAST_CLASSES = 4  # for boughs
LEAST_COUNTS = 300  # questions times classes

_MOST_ROWS = 20_000  # in a bough, so that no step takes long


class Endings:
    """The loops for one tree. `orders` has category codes as that tree first saw them."""

    def __init__(self, panel: Panel, orders: dict[int, list[int]]) -> None:
        self.panel = panel
        self.orders = orders
        self.has_runs = bool(panel.encoding.many_numbers)
        self._sprigs: Sprigs | None = None

    @cached_property
    def _ranks(self) -> list[int]:
        return self.panel.ranks(self.orders)

    @cached_property
    def _boughs(self) -> Boughs:
        return Boughs(self.panel, self._ranks)

    def is_twig(self, spot: Spot) -> bool:
        """Whether a node is grown from its rows alone, and so needs no frame of its own."""
        return self.has_runs and spot.size <= BYTE and len(spot.totals) == 2 and self.panel.fits

    def growth(
        self,
        frame: Frame,
        node: Node,
        spot: Spot,
        above: Sequence[Searcher],
        stays: bool,
        placed: float,
    ) -> Iterator[None] | None:
        """The growth below a node, with chances to pause, if a loop suits it.

        `above` are its parent's searchers. `stays` says that no node below will want a smaller
        frame, and `placed` is the share of the tree's rows that are in leaves.
        """
        classes = len(spot.totals)
        if self.has_runs:
            return self._twig(frame, node, spot, above) if self.is_twig(spot) else None
        if classes == 2:
            if not (stays and len(above) == 1 and isinstance(above[0], YesOrNo)):
                return None
            if not self._sprigs or self._sprigs.frame is not frame:
                self._sprigs = Sprigs(frame, self.panel, self.orders)
            return self._sprigs.grow(node, spot.rows, above[0].questions, placed)
        counts = classes * self.panel.width
        wide = classes >= LEAST_CLASSES and counts >= LEAST_COUNTS
        pays = wide and self.panel.pays(counts * (80 + frame.size // 15), placed)
        if pays and spot.size <= _MOST_ROWS:
            return self._boughs.grow(node, chosen(frame.rows, spot.rows))
        return None

    def _twig(
        self, frame: Frame, node: Node, spot: Spot, above: Sequence[Searcher]
    ) -> Iterator[None]:
        numbers, one = chosen(frame.rows, spot.rows), next(iter(node.counts))
        labels = bytes([1 if label == one else 0 for label in picker(numbers)(frame.table.labels)])
        strips = [searcher.strip for searcher in above if isinstance(searcher, Sorted)]
        runs = runs_of(frame.encoding, numbers, spot.rows, strips)
        stem = Stem(self.panel, self._ranks, self.panel.answers_of(numbers), runs, numbers)
        return grow_twig(stem, node, labels)
