"""A tree, or a forest, as JSON that `saved.py` loads again. docs/commands.md describes the format.

The nodes are one flat list, in the order of `Tree.nodes`, so that no depth troubles a parser.
"""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from learning.tables.table import Column, Value
from learning.trees.exports.saved import FORMAT, VERSION
from learning.trees.tree import Node, Tree

if TYPE_CHECKING:
    from learning.trees.forests import Forest


def plain(value: Any) -> Value:
    """A value as one of Python's own types, even if it came from NumPy or is a Decimal."""
    if value is None or type(value) in (str, int, float, bool):
        return value  # type: ignore[no-any-return]
    if hasattr(value, "item"):
        return plain(value.item())
    return float(value) if hasattr(value, "__float__") else str(value)


_dump = json.JSONEncoder(ensure_ascii=False, default=plain).encode


def lines(tree: Tree) -> Iterator[str]:
    yield from _opening(tree, tree.classes)
    yield '  "nodes": ['
    yield from _nodes(tree)
    yield "  ]"
    yield "}"


def forest_lines(forest: "Forest") -> Iterator[str]:
    """The same, with a list of nodes for each tree."""
    score = forest.out_of_bag.score if forest.out_of_bag else None
    facts = {"guess": forest.guess, "out_of_bag": score, "importances": forest.importances}
    yield from _opening(forest.trees[0], forest.classes, **facts)
    yield '  "trees": [['
    for number, tree in enumerate(forest.trees, 1):
        yield from _nodes(tree)
        yield "  ], [" if number < len(forest.trees) else "  ]]"
    yield "}"


def _opening(tree: Tree, classes: tuple[Value, ...], **more: Any) -> Iterator[str]:
    settings = {field.name: getattr(tree.settings, field.name) for field in fields(tree.settings)}
    if callable(settings["criterion"]):
        settings["criterion"] = "custom"
    target = _column(tree.target_column)
    target.pop("categories", None)  # those are the classes
    head = {
        "format": FORMAT,
        "version": VERSION,
        "task": "regress" if tree.regression else "classify",
        "target": tree.target,
        "classes": classes,
        "columns": list(map(_column, tree.columns)),
        "target_column": target,
        "settings": settings,
    }
    yield "{"
    for key, value in (head | more).items():
        yield f'  "{key}": {_dump(value)},'


def _column(column: Column) -> dict[str, Any]:
    entry = {"name": column.name, "numeric": column.numeric, "kind": column.kind}
    keys = "unit", "decimal", "order", "timed", "categories", "position"
    entry |= {key: getattr(column, key) for key in keys if getattr(column, key)}
    return entry if column.recorded else entry | {"recorded": False}


def _nodes(tree: Tree) -> Iterator[str]:
    for count, node in enumerate(tree.nodes(), 1):
        yield f"    {_dump(_node(node, tree))}{',' if count < tree.node_count else ''}"


def _node(node: Node, tree: Tree) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if question := node.question:
        entry = {"column": question.name, "kind": question.kind}
        if question.kind == "multiway":
            entry["values"] = question.values
        else:
            entry["value"] = question.value
        if question.kind == "threshold":
            entry["missing"] = question.label(question.missing)
            if tree.columns[question.column].date:
                entry["date"] = question.shown
        entry["gain"] = node.gain
    if tree.regression:
        entry |= {"mean": node.prediction, "rows": node.size, "squares": node.squares}
    else:
        entry |= {"class": node.prediction, "counts": list(node.counts.items())}
    entry["impurity"] = node.impurity
    return entry
