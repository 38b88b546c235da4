"""The restaurant's true tree: the one that the diner has in mind, and that learning seeks."""

from itertools import product
from math import prod
from random import Random
from typing import TypeAlias

from learning.tables.generated import generating
from learning.tables.table import Column, Row, Table
from learning.trees.impurity import entropy, gain, remainder
from learning.trees.questions import Question
from learning.trees.settings import ID3
from learning.trees.tree import Counts, Node, Tree, majority
from learning.work import Work

_YES_NO = ("Yes", "No")

TARGET = "WillWait"
VALUES = {
    "Alternate": _YES_NO,
    "Bar": _YES_NO,
    "Fri/Sat": _YES_NO,
    "Hungry": _YES_NO,
    "Patrons": ("None", "Some", "Full"),
    "Price": ("£", "££", "£££"),
    "Raining": _YES_NO,
    "Reservation": _YES_NO,
    "Type": ("French", "Italian", "Thai", "Burger"),
    "WaitEstimate": ("0-10", "10-30", "30-60", ">60"),
}
VISITS = prod(map(len, VALUES.values()))

# A class, or a column and what follows each of its values.
Outline: TypeAlias = "str | tuple[str, dict[str, Outline]]"

_SHORT_WAIT: Outline = (
    "Hungry",
    {
        "No": "Yes",
        "Yes": ("Alternate", {"No": "Yes", "Yes": ("Raining", {"No": "No", "Yes": "Yes"})}),
    },
)
_LONG_WAIT: Outline = (
    "Alternate",
    {
        "No": ("Reservation", {"No": ("Bar", {"No": "No", "Yes": "Yes"}), "Yes": "Yes"}),
        "Yes": ("Fri/Sat", {"No": "No", "Yes": "Yes"}),
    },
)
_FULL: Outline = (
    "WaitEstimate",
    {">60": "No", "30-60": _LONG_WAIT, "10-30": _SHORT_WAIT, "0-10": "Yes"},
)
_TRUE_TREE: Outline = ("Patrons", {"None": "No", "Some": "Yes", "Full": _FULL})


def true_tree() -> Tree:
    """The true tree, over the columns of `restaurant`. It counts every possible visit once."""
    columns = tuple(Column(name, categories=values) for name, values in VALUES.items())
    return Tree(_node(_TRUE_TREE, VISITS), columns, _YES_NO, TARGET, ID3)


def sampled(size: int, seed: int) -> Work[Table]:
    """Visits drawn at random, each value as likely as the next, and decided by the true tree."""
    random, tree = Random(seed), true_tree()

    def visit(number: int) -> Row:
        row = [random.choice(values) for values in VALUES.values()]
        return (*row, tree.predict(row))

    return generating(size, (*VALUES, TARGET), visit)


def every_visit() -> Work[Table]:
    """All 9,216 possible visits: on these, a learnt tree can be compared with the true one."""
    tree, visits = true_tree(), list(product(*VALUES.values()))
    return generating(VISITS, (*VALUES, TARGET), lambda n: (*visits[n], tree.predict(visits[n])))


def _node(outline: Outline, visits: int) -> Node:
    if isinstance(outline, str):
        return Node({outline: visits}, outline)
    name, branches = outline
    children = tuple(_node(branch, visits // len(branches)) for branch in branches.values())
    counts: Counts = {c: sum(child.counts.get(c, 0) for child in children) for c in _YES_NO}
    before = entropy(counts.values())
    after = remainder([child.counts.values() for child in children], entropy)
    question = Question(list(VALUES).index(name), name=name, values=tuple(branches))
    return Node(counts, majority(counts), before, question, children, gain(before, after))
