"""A tree in other forms: to read, to look at, to load again, or to run without this library."""

from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.exports.gaps import naming_gaps
from learning.trees.tree import Tree
from learning.work import Work, finish, part


class Format(NamedTuple):
    title: str
    extension: str
    module: str  # its `lines(tree)` gives the file line by line, and None where it can pause
    for_reading: bool = True  # or else for a machine


FORMATS = {
    "text": Format("Indented text", ".txt", "text"),
    "rules": Format("Rules", ".rules", "rules"),
    "svg": Format("SVG picture", ".svg", "svg"),
    "dot": Format("Graphviz", ".dot", "graphviz"),
    "json": Format("Saved tree", ".json", "saved", for_reading=False),
    "python": Format("Python", ".py", "python", for_reading=False),
    "c": Format("C", ".c", "c", for_reading=False),
}


def export(tree: Tree, form: str = "text", table: Table | None = None) -> str:
    """The tree in one of the `FORMATS`. Given its training table, it shows where gaps go."""
    return finish(exporting(tree, form, table))


def exporting(tree: Tree, form: str = "text", table: Table | None = None) -> Work[str]:
    """`export`, as work that can be paused."""
    return "".join((yield from exporting_pieces(tree, form, table)))


def exporting_pieces(tree: Tree, form: str, table: Table | None = None) -> Work[list[str]]:
    """The same in small pieces, since even to join a very large file takes a while."""
    if form not in FORMATS:
        raise InputError(f'There is no format "{form}". Choose: {", ".join(FORMATS)}.')
    yield from part(tree.measuring(), 0, 0)
    if table is not None and FORMATS[form].for_reading:
        tree = yield from part((yield from naming_gaps(tree, table)).measuring(), 0, 0)
    source: Iterator[str | None] = import_module(f"{__name__}.{FORMATS[form].module}").lines(tree)
    pieces, lines = [], []
    for count, line in enumerate(chain(source, [None]), 1):
        if line is not None:
            lines.append(line + "\n")
        if line is None or count % 200 == 0:
            pieces.append("".join(lines))
            lines.clear()
            yield count / (count + tree.node_count)
    return pieces
