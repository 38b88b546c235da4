"""Two trees side by side: the rows on which they disagree, and how trees grow with the inputs."""

from dataclasses import dataclass, replace
from math import fsum, isclose
from typing import Any

from learning.tables.builtin import making
from learning.tables.table import Table, Value
from learning.trees.growing import growing
from learning.trees.settings import ID3
from learning.trees.tree import Tree
from learning.work import Work, part


@dataclass(frozen=True, eq=False)
class Disagreement:
    table: Table
    first: list[Value]  # each tree's answer for every row of the table
    second: list[Value]
    rows: list[int]  # where the answers differ; for numbers, the furthest apart first
    mean_gap: float | None = None  # between two numbers, over all the rows


def disagreeing(
    first: Tree, second: Tree, table: Table, reread: Table | None = None
) -> Work[Disagreement]:
    """`reread` holds the same rows as the second tree's columns read them, if that differs."""
    ones: list[Any] = yield from part(first.predicting(table), 0, 0.5)
    others: list[Any] = yield from part(second.predicting(reread or table), 0.5, 1)
    pairs = enumerate(zip(ones, others, strict=True))
    if not first.regression:
        return Disagreement(table, ones, others, [n for n, (one, other) in pairs if one != other])
    gaps = {n: abs(one - other) for n, (one, other) in pairs if not isclose(one, other)}
    rows = sorted(gaps, key=gaps.__getitem__, reverse=True)
    return Disagreement(table, ones, others, rows, fsum(gaps.values()) / len(table))


def growing_with_inputs(name: str, most: int) -> Work[list[Tree]]:
    """ID3's tree for "parity" or "majority" of 1, 2, … and `most` inputs."""
    trees = []
    for inputs in range(1, most + 1):
        done = 2.0 ** (inputs - 1 - most)
        table = yield from part(making(name, inputs), done, done)
        tree = yield from part(growing(table, ID3), done, 2 * done)
        trees.append(replace(tree, classes=("0", "1")))
        yield 2 * done
    return trees
