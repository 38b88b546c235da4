"""Where the nodes of a tree go, so that the picture is tidy.

Tidy means: nodes of one depth share a row and never overlap, a parent is centred over its
children, and subtrees stand as close as their outlines allow. This is Walker's method in the
linear-time form of Buchheim, Jünger and Leipert (2002), with loops in place of recursion.

    contour  the leftmost or rightmost node of a subtree at each depth
    thread   a shortcut from a leaf to the next node on a contour
    offset   how far all of a node's descendants have yet to be moved
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, TypeVar

from learning.work import Work, finish

N = TypeVar("N")

_NODES_BETWEEN_PAUSES = 500


@dataclass(slots=True, eq=False)
class Place(Generic[N]):
    """One node's position: `x` is its centre, and `depth` its row. The root's row is 0."""

    node: N
    width: float
    depth: int
    parent: "Place[N] | None" = field(repr=False)
    branch: int  # which of its parent's children it is
    x: float = 0.0
    children: "list[Place[N]]" = field(default_factory=list, repr=False)

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Layout(Generic[N]):
    """All positions. The picture runs from x = 0 to `width`."""

    places: list[Place[N]]  # row after row, so parents come before their children
    rows: list[list[Place[N]]]  # the places of each depth, from left to right
    width: float

    def between(self, depth: int, left: float, right: float) -> list[Place[N]]:
        """The places of one row that touch a stretch: those in view, or under the pointer."""
        if not 0 <= depth < len(self.rows):
            return []
        row = self.rows[depth]
        first = bisect_left(row, left, key=lambda place: place.right)
        return row[first : bisect_right(row, right, key=lambda place: place.left)]


def tidy_layout(
    root: N,
    children: Callable[[N], Iterable[N]],
    width: Callable[[N], float] = lambda node: 1.0,
    gap: float = 0.5,
) -> Layout[N]:
    """Lay out any tree, with `gap` between neighbours. To collapse a node, give it no children."""
    return finish(laying_out(root, children, width, gap))


def laying_out(
    root: N,
    children: Callable[[N], Iterable[N]],
    width: Callable[[N], float] = lambda node: 1.0,
    gap: float = 0.5,
) -> Work[Layout[N]]:
    """The same as `tidy_layout`, as work that pauses between batches of nodes."""
    places = [Place(root, width(root), 0, None, 0)]
    nodes = [_Node(places[0].width, None, 0)]
    for done, (place, node) in enumerate(zip(places, nodes, strict=True), 1):  # both grow
        for branch, child in enumerate(children(place.node)):
            place.children.append(Place(child, width(child), place.depth + 1, place, branch))
            node.children.append(_Node(place.children[-1].width, node, branch))
        places += place.children
        nodes += node.children
        if done % _NODES_BETWEEN_PAUSES == 0:
            yield 0.0

    for done, node in enumerate(reversed(nodes), 1):
        if node.children:
            _arrange_children(node, gap)
        if done % _NODES_BETWEEN_PAUSES == 0:
            yield done / len(nodes)

    rows: list[list[Place[N]]] = [[] for _ in range(places[-1].depth + 1)]
    for place, node in zip(places, nodes, strict=True):
        inherited = node.parent.offset if node.parent else 0.0
        place.x = node.x + inherited
        node.offset += inherited
        rows[place.depth].append(place)
    margin = min(row[0].left for row in rows)
    for place in places:
        place.x -= margin
    return Layout(places, rows, max(row[-1].right for row in rows))


class _Node:
    """The method's notes on one node. Here `x` is relative to the node's siblings."""

    __slots__ = (
        *("ancestor", "branch", "change", "children", "offset"),
        *("parent", "shift", "thread", "width", "x"),
    )

    def __init__(self, width: float, parent: "_Node | None", branch: int) -> None:
        self.width, self.parent, self.branch = width, parent, branch
        self.children: list[_Node] = []
        self.x = self.offset = self.shift = self.change = 0.0
        self.thread: _Node | None = None
        self.ancestor: _Node | None = None

    def next_left(self) -> "_Node | None":
        return self.children[0] if self.children else self.thread

    def next_right(self) -> "_Node | None":
        return self.children[-1] if self.children else self.thread


def _arrange_children(parent: _Node, gap: float) -> None:
    """Put finished subtrees side by side, and centre their parent over them."""
    children = parent.children
    deepest = children[0]
    for before, child in pairwise(children):
        x = before.x + (before.width + child.width) / 2 + gap
        if child.children:
            child.offset = x - child.x
        child.x = x
        deepest = _push_clear(child, before, children[0], deepest, gap)

    # Small subtrees that lie between two that were pushed apart share the room evenly.
    shift = change = 0.0
    for child in reversed(children):
        child.x += shift
        child.offset += shift
        change += child.change
        shift += child.shift + change
    parent.x = (children[0].x + children[-1].x) / 2


def _push_clear(new: _Node, before: _Node, first: _Node, deepest: _Node, gap: float) -> _Node:
    """Move a subtree right until it clears its elder siblings' at every depth.

    Four contours are walked downwards together: both sides of the elders, and both of the new
    subtree. The result is the sibling whose subtree now reaches deepest.
    """
    old_left, old_right, new_left, new_right = first, before, new, new
    at_old_left, at_old_right = first.offset, before.offset
    at_new_left = at_new_right = new.offset
    while True:
        old_next, new_next = old_right.next_right(), new_left.next_left()
        if old_next is None or new_next is None:
            break
        old_right, new_left = old_next, new_next
        old_left = old_left.next_left() or old_left
        new_right = new_right.next_right() or new_right
        new_right.ancestor = new
        room = (new_left.x + at_new_left) - (old_right.x + at_old_right)
        push = (old_right.width + new_left.width) / 2 + gap - room
        if push > 0:
            owner = old_right.ancestor
            blocker = owner if owner and owner.parent is new.parent else deepest
            share = push / (new.branch - blocker.branch)
            blocker.change += share
            new.change -= share
            new.shift += push
            new.x += push
            new.offset += push
            at_new_left += push
            at_new_right += push
        at_old_left += old_left.offset
        at_old_right += old_right.offset
        at_new_left += new_left.offset
        at_new_right += new_right.offset

    if old_next:
        new_right.thread = old_next
        new_right.offset += at_old_right - at_new_right
    elif new_next:
        old_left.thread = new_next
        old_left.offset += at_new_left - at_old_left
        return new
    return deepest
