"""The tree that the Warehouse's robot has learnt."""

from learning.resources import DATA
from learning.tables.builtin import builtin_table
from learning.trees.exports.saved import load_tree
from learning.trees.tree import Tree

SAVED = DATA / "robot-tree.json"
"""The site's build grows the tree and puts it here, so the first frame needs no tree engine."""


def robot_tree() -> Tree:
    if SAVED.exists():
        return load_tree(SAVED.read_bytes())
    from learning.trees.growing import grow

    return grow(builtin_table("sweets"))
