"""Loading a saved tree or forest, of any version so far. `saving.py` writes them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from math import isfinite
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, cast

from learning.errors import InputError
from learning.tables.limits import check_bytes
from learning.tables.table import Column, Value, distinct
from learning.trees.questions import NO, YES, Question
from learning.trees.settings import Settings
from learning.trees.tree import Counts, Node, Tree

if TYPE_CHECKING:
    from learning.trees.forests import Forest

T = TypeVar("T")

FORMAT = "sweet-sorter-tree"
VERSION = 2

_HALF_LETTER = re.compile("[\ud800-\udfff]")  # JSON can spell these, but UTF-8 cannot
_BRANCHES = {"yes": YES, "no": NO}


def load_tree(saved: str | bytes | PathLike[str], name: str = "The saved tree") -> Tree:
    """The tree that `export(tree, "json")` saved: its text, or the `Path` of its file."""
    model = load_model(saved, name)
    if not isinstance(model, Tree):
        raise InputError(f"{name} holds a forest of {len(model.trees):,} trees, not one tree.")
    return model


def load_model(saved: str | bytes | PathLike[str], name: str = "The saved tree") -> "Tree | Forest":
    """A saved tree, or a saved forest."""
    if isinstance(saved, PathLike):
        from learning.tables.readers import read_bytes

        saved, name = read_bytes(saved), str(saved)
    document = _parsed(saved, name)
    with _reported(name):
        shell = _without_nodes(document)
        is_forest = document["version"] > 1 and "trees" in document
        listed = _get(document, "trees", list) if is_forest else [_get(document, "nodes", list)]
        _require(bool(listed) and all(type(nodes) is list for nodes in listed), "it has no trees")
        guess = document.get("guess")
        _require(_is_value(guess), '"guess" is not text or a number')
    if not is_forest:
        tree = _with_nodes(shell, listed[0], name)
        return tree if document["version"] > 1 else _with_asked_categories(tree)

    from learning.trees.forests import Forest

    trees = (_with_nodes(shell, nodes, f"{name}, tree {n}") for n, nodes in enumerate(listed, 1))
    return Forest(tuple(trees), shell.classes, guess, ())


def _parsed(saved: str | bytes, name: str) -> dict[str, Any]:
    check_bytes(len(saved), name)
    try:
        document = json.loads(saved.removeprefix("\ufeff") if isinstance(saved, str) else saved)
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


@contextmanager
def _reported(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _damaged(place, error) from None


def _damaged(place: str, error: InputError) -> InputError:
    return InputError(f"{place} is damaged: {str(error).rstrip('.')}.")


def _without_nodes(document: dict[str, Any]) -> Tree:
    """All that a tree knows of its table, over an empty root."""
    version, target = document["version"], _get(document, "target", str)
    columns = tuple(_column(entry, version) for entry in _get(document, "columns", list))
    _require(len({c.name for c in columns}) == len(columns), "two columns have the same name")
    target_column = Column(target, recorded=False)
    if version > 1:
        target_column = _column(_get(document, "target_column", dict), version)
        _require(not target_column.date, "its target is a date")
    classes = () if target_column.numeric else _values(_get(document, "classes", list), "classes")
    _require(None not in classes, "a class is null")
    target_column = replace(target_column, categories=classes)
    return Tree(Node({}, None), columns, classes, target, _settings(document), target_column)


def _column(entry: Any, version: int) -> Column:
    name, numeric = _get(entry, "name", str), _get(entry, "numeric", bool)
    if version == 1:
        return Column(name, numeric, recorded=False)
    given = {"unit": "", "decimal": "", "order": "", "timed": False, "recorded": True} | entry
    kind, position = _get(entry, "kind", str), entry.get("position")
    _require(kind in (("number", "date") if numeric else ("category",)), "a kind is unknown")
    _require(given["decimal"] in ("", ".", ","), "a decimal mark is unknown")
    _require(given["order"] in ("", "dmy", "mdy"), "a date order is unknown")
    if position is not None:
        whole = type(position) is list and list(map(type, position)) == [int, int]
        _require(whole and 0 <= position[0] < position[1] <= 10**6, "a position is out of range")
    listed = _get(entry, "categories", list) if "categories" in entry else []
    return Column(
        name,
        numeric,
        date=kind == "date",
        unit=_get(given, "unit", str),
        decimal=given["decimal"],
        order=given["order"],
        timed=_get(given, "timed", bool),
        categories=_values(listed, "categories") if listed else (),
        position=(position[0], position[1]) if position else None,
        recorded=_get(given, "recorded", bool),
    )


def _with_nodes(shell: Tree, entries: list[Any], name: str) -> Tree:
    numbers = {column.name: number for number, column in enumerate(shell.columns)}
    classes = set(shell.classes)
    finished: list[Node] = []  # read backwards, a node's children are the subtrees finished last
    try:
        while entries:
            entry = entries.pop()
            node = _mean_node(entry) if shell.regression else _class_node(entry, classes)
            if "column" in entry:
                node.question = _question(entry, shell.columns, numbers)
                branches = len(node.question.values) or 2
                _require(branches <= len(finished), "some of its branches are missing")
                node.children = tuple([finished.pop() for _ in range(branches)])
                node.gain = _measure(entry, "gain")
            finished.append(node)
    except InputError as error:
        raise _damaged(f"{name}, node {len(entries) + 1}", error) from None
    with _reported(name):
        _require(len(finished) == 1, "its nodes do not make one tree")
    return replace(shell, root=finished[0])


def _with_asked_categories(tree: Tree) -> Tree:
    """Version 1 did not list a column's categories, but its questions show some of them."""
    known: list[dict[Value, None]] = [{} for _ in tree.columns]
    for node in tree.question_nodes:
        if (question := node.question) and question.kind != "threshold":
            known[question.column].update(dict.fromkeys(question.values or [question.value]))
    pairs = zip(tree.columns, known, strict=True)
    return replace(tree, columns=tuple(replace(c, categories=distinct(v)) for c, v in pairs))


def _class_node(entry: Any, classes: set[Value]) -> Node:
    counts: Counts = {}
    for pair in _get(entry, "counts", list):
        _require(type(pair) is list and len(pair) == 2, "a count is not a class and a number")
        label, count = pair
        _require(type(label) not in (list, dict) and label in classes, "it counts an unknown class")
        _require(type(count) is int and 0 < count < 2**53, "a count is not a positive whole number")
        counts[label] = count
    label = entry.get("class")
    _require(type(label) not in (list, dict) and label in classes, "its class is unknown")
    return Node(counts, label, _measure(entry, "impurity"))


def _mean_node(entry: Any) -> Node:
    rows = _get(entry, "rows", int)
    _require(0 <= rows < 2**53, '"rows" is out of range')
    mean, impurity, squares = (_measure(entry, key) for key in ("mean", "impurity", "squares"))
    return Node({}, mean, impurity, size=rows, squares=squares)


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
    _require(not columns[number].date or abs(cast(float, value)) < 1e7, "its date is out of range")
    return Question(number, value, name, "threshold", (), _BRANCHES[missing], columns[number])


def _settings(document: dict[str, Any]) -> Settings:
    given = _get(document, "settings", dict)
    known = {field.name: given[field.name] for field in fields(Settings) if field.name in given}
    if known.get("criterion") == "custom":  # a function cannot be saved
        del known["criterion"]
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
