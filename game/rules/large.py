"""Trees and tables that may be large: they are measured and freed in slices, never in one frame."""

from collections.abc import Sequence

from game.leftovers import LARGE, leave
from learning.portions import emptying
from learning.trees.tree import Node, Tree
from learning.work import Work


def measuring(tree: Tree) -> Work[Tree]:
    """Count a tree's parts now, and see to their freeing later."""
    if (yield from tree.measuring()).node_count > LARGE:
        leave(tree, tree.node_count, _felling([tree.root]))
    return tree


def free_slowly(owner: object, *sequences: Sequence[object]) -> None:
    """See to the freeing of some sequences of one length, once their owner has gone."""
    if len(sequences[0]) > LARGE:
        leave(owner, len(sequences[0]), _shredding([*sequences]))


def _felling(waiting: list[Node]) -> Work[None]:
    """Let go of some nodes and all below them, each before its children."""
    while waiting:
        for _ in range(min(len(waiting), 1_000)):
            waiting += waiting.pop().children
        yield 0.0


def _shredding(sequences: list[Sequence[object]]) -> Work[None]:
    while sequences:
        yield from emptying(list(sequences.pop()), size=2_000)
