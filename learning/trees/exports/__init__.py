"""A tree in other forms: to read, to look at, to load again, or to run without this library."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from learning.errors import InputError
from learning.trees.tree import Tree
from learning.work import Work, finish


class Format(NamedTuple):
    title: str
    extension: str
    media_type: str
    module: str  # its `lines(tree)` gives the file line by line, and None where it can pause


FORMATS = {
    "text": Format("Indented text", ".txt", "text/plain", "text"),
    "rules": Format("Rules", ".rules", "text/plain", "rules"),
    "svg": Format("SVG picture", ".svg", "image/svg+xml", "svg"),
    "dot": Format("Graphviz", ".dot", "text/vnd.graphviz", "graphviz"),
    "json": Format("Saved tree", ".json", "application/json", "saved"),
    "python": Format("Python", ".py", "text/x-python", "python"),
    "c": Format("C", ".c", "text/x-c", "c"),
}


def export(tree: Tree, form: str = "text") -> str:
    """The tree in one of the `FORMATS`."""
    return finish(exporting(tree, form))


def exporting(tree: Tree, form: str = "text") -> Work[str]:
    """`export`, as work that can be paused."""
    if form not in FORMATS:
        raise InputError(f'There is no format "{form}". Choose: {", ".join(FORMATS)}.')
    source: Iterator[str | None] = import_module(f"{__name__}.{FORMATS[form].module}").lines(tree)
    lines = []
    for count, line in enumerate(source, 1):
        if line is not None:
            lines.append(line)
        if line is None or count % 200 == 0:
            yield count / (count + tree.node_count / (1 if line else 50))
    return "\n".join(lines) + "\n"
