"""A tree in other forms: to read, to look at, to load again, or to run without this library."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.exports.gaps import with_gaps_named
from learning.trees.tree import Tree


class Format(NamedTuple):
    title: str
    extension: str
    module: str  # its `lines(tree)` gives the file line by line
    for_reading: bool = True  # or else for a machine


FORMATS = {
    "text": Format("Indented text", ".txt", "text"),
    "rules": Format("Rules", ".rules", "rules"),
    "svg": Format("SVG picture", ".svg", "svg"),
    "dot": Format("Graphviz", ".dot", "graphviz"),
    "json": Format("Saved tree", ".json", "saving", for_reading=False),
    "python": Format("Python", ".py", "python", for_reading=False),
    "c": Format("C", ".c", "c", for_reading=False),
}


def export(tree: Tree, form: str = "text", table: Table | None = None) -> str:
    """The tree in one of the `FORMATS`. Given its training table, it shows where gaps go."""
    return "".join(export_lines(tree, form, table))


def export_lines(tree: Tree, form: str = "text", table: Table | None = None) -> Iterator[str]:
    """The same line by line, each with its ending."""
    if form not in FORMATS:
        raise InputError(f'There is no format "{form}". Choose: {", ".join(FORMATS)}.')
    if not isinstance(tree, Tree):
        raise InputError("Only a tree can be exported. For a forest, choose one of its trees.")
    if table is not None and FORMATS[form].for_reading:
        tree = with_gaps_named(tree, table)
    return (line + "\n" for line in import_module(f"{__name__}.{FORMATS[form].module}").lines(tree))
