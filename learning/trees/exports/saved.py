"""A tree as JSON that loads again. docs/commands.md describes the format.

The nodes are one flat list, in the order of `Tree.nodes`, so that no depth troubles a parser.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from math import isfinite
from typing import Any, TypeVar

from learning.errors import InputError
from learning.tables.limits import check_bytes
from learning.tables.table import Column, Value
from learning.trees.questions import NO, YES, Question
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, Tree
from learning.work import Work, finish

T = TypeVar("T")

FORMAT = "sweet-sorter-tree"
VERSION = 1

_HALF_LETTER = re.compile("[\ud800-\udfff]")  # JSON can spell these, but UTF-8 cannot
_NODES = '\n  "nodes": [\n'
_LETTERS_A_SLICE = 200_000
_BRANCHES = {"yes": YES, "no": NO}


def plain(value: Any) -> Value:
    """A value as one of Python's own types, even if it came from NumPy or is a Decimal."""
    if value is None or type(value) in (str, int, float, bool):
        return value  # type: ignore[no-any-return]
    if hasattr(value, "item"):
        return plain(value.item())
    return float(value) if hasattr(value, "__float__") else str(value)


def lines(tree: Tree) -> Iterator[str]:
    dump = json.JSONEncoder(ensure_ascii=False, default=plain).encode
    head = {
        "format": FORMAT,
        "version": VERSION,
        "target": tree.target,
        "classes": tree.classes,
        "columns": [{"name": column.name, "numeric": column.numeric} for column in tree.columns],
        "settings": asdict(tree.settings),
    }
    yield "{"
    for key, value in head.items():
        yield f'  "{key}": {dump(value)},'
    yield '  "nodes": ['
    for count, node in enumerate(tree.nodes(), 1):
        yield f"    {dump(_described(node))}{',' if count < tree.node_count else ''}"
    yield "  ]"
    yield "}"


def _described(node: Node) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if question := node.question:
        entry = {"column": question.name, "kind": question.kind}
        if question.kind == "multiway":
            entry["values"] = question.values
        else:
            entry["value"] = question.value
        if question.kind == "threshold":
            entry["missing"] = question.label(question.missing)
        entry["gain"] = node.gain
    counts = list(node.counts.items())
    return {**entry, "class": node.prediction, "counts": counts, "impurity": node.impurity}


def load_tree(saved: str | bytes, name: str = "The saved tree") -> Tree:
    """The tree that `export(tree, "json")` saved."""
    return finish(loading(saved, name))


def loading(saved: str | bytes, name: str = "The saved tree") -> Work[Tree]:
    """`load_tree`, as work that can be paused."""
    document = yield from _parsing(saved, name)
    place = name
    try:
        listed = _get(document, "columns", list)
        columns = tuple(Column(_get(c, "name", str), _get(c, "numeric", bool)) for c in listed)
        numbers = {column.name: number for number, column in enumerate(columns)}
        _require(len(numbers) == len(columns), "two columns have the same name")
        classes = _values(_get(document, "classes", list), "classes")
        _require(None not in classes, "a class is null")
        target, settings = _get(document, "target", str), _settings(document)
        entries = _get(document, "nodes", list)
        known = set(classes)

        # Read backwards, a node's children are the subtrees finished last.
        finished: list[Node] = []
        for number in reversed(range(count := len(entries))):
            place = f"{name}, node {number + 1}"
            finished.append(_node(entries.pop(), finished, columns, numbers, known))
            if number % 500 == 0:
                yield 1 - number / count
        place = name
        _require(len(finished) == 1, "its nodes do not make one tree")
    except InputError as error:
        raise InputError(f"{place} is damaged: {str(error).rstrip('.')}.") from None
    return Tree(finished[0], columns, classes, target, settings)


def _decoding(saved: str | bytes) -> Work[Any]:
    """`json.loads`. If the nodes start on lines of their own, it takes some of them at a time."""
    text = saved.removeprefix("\ufeff") if isinstance(saved, str) else saved
    if len(text) > _LETTERS_A_SLICE:
        with suppress(ValueError, LookupError, TypeError):  # another layout, or damage
            whole = text if isinstance(text, str) else text.decode("utf-8-sig")
            nodes, first = [], whole.index(_NODES) + len(_NODES)
            start = first
            while (end := whole.find(",\n    {", start + _LETTERS_A_SLICE)) > 0:
                yield 0.0
                nodes += json.loads(f"[{whole[start:end]}]")
                start = end + 1
            document = json.loads(whole[:first] + whole[start:])
            document["nodes"][:0] = nodes
            return document
    return json.loads(text)


def _parsing(saved: str | bytes, name: str) -> Work[dict[str, Any]]:
    check_bytes(len(saved), name)
    try:
        document = yield from _decoding(saved)
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not a saved tree: line {error.lineno} is not JSON.") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'{name} is not a saved tree: it lacks "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{name} is damaged: it has no version number.")
    if version > VERSION:
        raise InputError(
            f"{name} was saved by a newer Sweet Sorter (version {version} of the format; "
            f"this one reads {VERSION}). Update to open it."
        )
    return document


def _node(
    entry: Any,
    finished: list[Node],
    columns: tuple[Column, ...],
    numbers: dict[str, int],
    classes: set[Value],
) -> Node:
    counts: Counts = {}
    for pair in _get(entry, "counts", list):
        _require(type(pair) is list and len(pair) == 2, "a count is not a class and a number")
        label, count = pair
        _require(_is_value(label) and label in classes, "it counts an unknown class")
        _require(type(count) is int and 0 < count < 2**53, "a count is not a positive whole number")
        counts[label] = count
    prediction = entry.get("class")
    _require(_is_value(prediction) and prediction in classes, "its class is not among the classes")
    if "column" not in entry:
        return Node(counts, prediction, _measure(entry, "impurity"))
    question = _question(entry, columns, numbers)
    branches = len(question.values) or 2
    _require(branches <= len(finished), "some of its branches are missing")
    children = tuple([finished.pop() for _ in range(branches)])
    impurity, gain = _measure(entry, "impurity"), _measure(entry, "gain")
    return Node(counts, prediction, impurity, question, children, gain)


def _question(entry: Any, columns: tuple[Column, ...], numbers: dict[str, int]) -> Question:
    name, kind = _get(entry, "column", str), _get(entry, "kind", str)
    _require(name in numbers, "it asks about an unknown column")
    number, value = numbers[name], entry.get("value")
    asks_if_missing = kind == "equals" and value is None
    suits = asks_if_missing or columns[number].numeric == (kind == "threshold")
    _require(suits, "its kind does not suit its column")
    if kind == "multiway":
        values = _values(_get(entry, "values", list), "values")
        return Question(number, None, name, "multiway", values)
    if kind == "equals":
        _require("value" in entry and _is_value(value), "its value is not text or a number")
        return Question(number, value, name, "equals")
    _require(kind == "threshold", "its kind is unknown")
    _require(type(value) in (int, float) and _is_value(value), "its threshold is not a number")
    missing = _get(entry, "missing", str)
    _require(missing in _BRANCHES, '"missing" is not "yes" or "no"')
    return Question(number, value, name, "threshold", missing=_BRANCHES[missing])


def _settings(document: dict[str, Any]) -> Settings:
    given = _get(document, "settings", dict)
    known = {field.name: given[field.name] for field in fields(Settings) if field.name in given}
    try:
        _require(all(map(_is_value, known.values())), "its settings are not plain values")
        return Settings(**known)
    except TypeError:
        raise InputError("a setting is of the wrong kind") from None


def _values(listed: list[Any], key: str) -> tuple[Value, ...]:
    sound = bool(listed) and all(map(_is_value, listed)) and len(set(listed)) == len(listed)
    _require(sound, f'"{key}" is not a list of different values')
    return tuple(listed)


def _is_value(value: Any) -> bool:
    if type(value) is int:
        return abs(value) < 10**308
    if type(value) is str:
        return not _HALF_LETTER.search(value)
    return value is None or (type(value) in (float, bool) and value == value)


def _measure(entry: Any, key: str) -> float:
    value = entry.get(key)
    sound = type(value) in (int, float) and _is_value(value) and isfinite(value)
    _require(sound, f'"{key}" is not a number')
    return float(value)


def _get(entry: Any, key: str, kind: type[T]) -> T:
    value = entry.get(key) if isinstance(entry, dict) else None
    if not isinstance(value, kind) or (kind is str and not _is_value(value)):
        raise InputError(f'"{key}" is missing, or of the wrong kind')
    return value


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)
