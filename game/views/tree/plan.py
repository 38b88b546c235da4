"""Where a tree's cards stand, and what each says."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import inf

from game.views.classes import answer_text, class_colour, number_colour
from learning.figures.tree_layout import laying_out
from learning.tables.table import Value
from learning.trees.tree import Address, Node, Tree
from learning.work import Work

CARD_HEIGHT = 58
ROW_HEIGHT = 112
_GAP = 14


@dataclass(eq=False)
class Card:
    """One node. Sizes are at a zoom of 1; `left`, `right` and `deepest` bound its whole subtree."""

    node: Node
    tree: Tree
    parent: "Card | None" = None
    branch: int = 0
    depth: int = 0
    folded: bool = False
    covered: bool = False  # its impurity and gain are for the student to work out
    children: "list[Card]" = field(default_factory=list)
    x: float = 0
    left: float = inf
    right: float = -inf
    deepest: int = 0
    room: float = inf  # how wide it could be, if its neighbours took their share too

    @cached_property
    def address(self) -> Address:
        branches, card = [], self
        while card.parent:
            branches.append(card.branch)
            card = card.parent
        return tuple(reversed(branches))

    @cached_property
    def title(self) -> str:
        return self.node.question.text if self.node.question else answer_text(self.node.prediction)

    @cached_property
    def answer(self) -> str:
        """What the branch that leads here is called."""
        question = self.parent.node.question if self.parent else None
        return question.label(self.branch) if question else ""

    @property
    def rows(self) -> str:
        size = self.node.size
        return f"{size:,} row{'s' * (size != 1)}" if size else "no rows"

    @cached_property
    def detail(self) -> str:
        node, rows = self.node, self.rows
        if not self.tree.root.size:  # a tree that was given, not learnt
            return ""
        if self.tree.regression:
            mean = f" · mean {answer_text(node.prediction)}"
            return rows + mean if node.question and not self.covered else rows
        if node.question is None:
            return f"{rows}, {node.errors:,} wrong" if node.errors else rows
        if self.covered:
            return rows
        impurity = "Gini {:.2f}" if self.tree.settings.measure == "gini" else "{:.2f} bits"
        return f"{rows} · {impurity.format(node.impurity)} · gain {node.gain:.2f}"

    @cached_property
    def width(self) -> float:
        if self.node.question:
            return min(264, max(184, 16 + 8.2 * len(self.title)))
        return min(168, max(96, 50 + 8 * len(self.title), 46 + 5.2 * len(self.detail)))

    @cached_property
    def content(self) -> str:
        """All that the card's picture depends on, so that a regrown tree can use it again."""
        node = self.node
        colours = self.colour({}) if self.tree.regression else hash(self.tree.classes)
        return repr((self.title, self.detail, node.counts, node.prediction, colours))

    def colour(self, indexes: Mapping[Value, int]) -> str:
        """That of its class, or of its number."""
        if self.tree.regression:
            return number_colour(self.node.prediction, self.tree.root)
        return class_colour(indexes.get(self.node.prediction, 0))

    def spoken(self, undecided: Collection[Address]) -> str:
        lead = f"{self.answer}: " if self.parent else ""
        if undecided and self.address in undecided:
            return f"{lead}undecided ({self.rows})"
        return f"{lead}{self.title}" + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, eq=False)
class Plan:
    tree: Tree
    rows: list[list[Card]]
    count: int

    @property
    def root(self) -> Card:
        return self.rows[0][0]

    @cached_property
    def indexes(self) -> dict[Value, int]:
        return {label: index for index, label in enumerate(self.tree.classes)}

    def text(self, undecided: Collection[Address]) -> str:
        """The start of the tree, a node a line, for screen readers."""
        lines: list[str] = []
        waiting = [self.root]
        while waiting and len(lines) < 120:
            card = waiting.pop()
            under = f"{card.parent.title} " if card.parent else ""
            lines.append(f"{under}{card.spoken(undecided)}.")
            waiting += card.children[:120][::-1]
        more = ["The arrow keys walk through the rest."] if waiting else []
        return "\n".join(lines + more)

    def along(self, address: Address) -> list[Card]:
        """The cards from the root towards an address, as far as they are shown."""
        cards = [self.root]
        for branch in address:
            if branch >= len(cards[-1].children):
                break
            cards.append(cards[-1].children[branch])
        return cards


def planning(
    tree: Tree, folded: frozenset[Address] = frozenset(), covered: bool = False
) -> Work[Plan]:
    def children(card: Card) -> Iterator[Card]:
        card.folded = bool(folded and card.node.children) and card.address in folded
        for branch, node in enumerate(() if card.folded else card.node.children):
            card.children.append(Card(node, tree, card, branch, card.depth + 1, covered=covered))
            yield card.children[-1]

    layout = yield from laying_out(
        Card(tree.root, tree, covered=covered), children, lambda c: c.width, _GAP
    )
    rows: list[list[Card]] = []
    for places in reversed(layout.rows):  # each card before its parent
        for place in places:
            card = place.node
            card.x, card.left = place.x, min(card.left, place.left)
            card.right, card.deepest = max(card.right, place.right), max(card.deepest, card.depth)
            if parent := card.parent:
                parent.left, parent.right = (
                    min(parent.left, card.left),
                    max(parent.right, card.right),
                )
                parent.deepest = max(parent.deepest, card.deepest)
        rows.append([place.node for place in places])
        for left, right in pairwise(rows[-1]):
            gap = right.x - left.x - (left.width + right.width) / 2
            left.room, right.room = min(left.room, left.width + gap), right.width + gap
        yield 1
    rows.reverse()
    for card in (card for row in rows[:3] for card in row[:1] + row[-1:] if card.children):
        # A question that is enlarged must not reach past the tree's sides.
        card.room = min(card.room, 2 * min(card.x, rows[0][0].right - card.x))
    return Plan(tree, rows, len(layout.places))
