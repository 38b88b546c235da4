"""A tree in two numeric columns: each question is a straight cut, and each leaf a rectangle."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, TypeAlias

from learning.tables.table import Table, Value
from learning.trees.growing import growing
from learning.trees.questions import NO, YES
from learning.trees.settings import Settings
from learning.trees.tree import Tree
from learning.work import Work

Span: TypeAlias = tuple[float, float]  # from the first, up to but not including the second

_ALL = (-inf, inf)


class Region(NamedTuple):
    across: Span
    up: Span
    prediction: Value


@dataclass(frozen=True, eq=False)
class Plane:
    tree: Tree  # learnt from the two columns alone
    regions: list[Region]
    points: list[tuple[float, float, Value]]  # some rows, evenly spread through the table
    classes: tuple[Value, ...]
    token: object = field(default_factory=object)  # names this plane in a cache, and weighs nothing


def regions(tree: Tree) -> list[Region]:
    """The rectangles of a tree that has two numeric columns. Together they cover the plane."""
    found, waiting = [], [(tree.root, [_ALL, _ALL])]
    while waiting:
        node, spans = waiting.pop()
        question = node.question
        if question is None:
            found.append(Region(spans[0], spans[1], node.prediction))
        elif question.kind != "threshold":  # "is it missing?": a point in the plane is not
            waiting.append((node.children[NO], spans))
        else:
            cut: Any = question.value
            low, high = spans[question.column]
            for branch, span in ((YES, (max(low, cut), high)), (NO, (low, min(high, cut)))):
                if span[0] < span[1]:
                    narrowed = [span if n == question.column else s for n, s in enumerate(spans)]
                    waiting.append((node.children[branch], narrowed))
    return found


def step_function(tree: Tree) -> list[tuple[float, float, Value]]:
    """A tree on one numeric column: each stretch's two ends and its prediction, from the left."""
    return sorted([(*found.across, found.prediction) for found in regions(tree)])


def mapping(table: Table, settings: Settings, across: str, up: str, most: int = 600) -> Work[Plane]:
    """Learn from two numeric columns, and give the regions with at `most` so many points."""
    table = table.select([across, up])
    tree = yield from growing(table, settings)
    yield 1
    classes = () if table.regression else table.classes
    rows: list[Any] = [table.row(n) for n in range(0, len(table), -(-len(table) // most))]
    return Plane(tree, regions(tree), [row for row in rows if None not in row], classes)
