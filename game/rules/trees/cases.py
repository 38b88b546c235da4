"""A case to classify: a row of the table, with any cells typed over it."""

from dataclasses import dataclass

from game.rules.trees.source import Data
from learning.errors import InputError
from learning.tables.convert import find_column
from learning.tables.sheet import Sheet
from learning.tables.table import Value, show
from learning.trees.prediction import preparing
from learning.trees.tree import Address, Tree
from learning.work import Work

_MOST_VALUES = 40
_LONGEST_CELL = 200


@dataclass(frozen=True, eq=False)
class Case:
    tree: Tree
    title: str
    texts: list[str]  # one for each of the tree's columns
    address: Address = ()  # where it ends
    truth: Value = None  # its class in the table, unless it was changed
    problem: str = ""


def with_cell(typed: tuple[str, ...], name: str, text: str) -> tuple[str, ...]:
    """Typed cells are kept flat, as a link has them: name, text, name, text…"""
    cells = dict(zip(typed[::2], typed[1::2], strict=False)) | {name: text[:_LONGEST_CELL]}
    return tuple(part for pair in cells.items() for part in pair)


def following(tree: Tree, data: Data, row: int, typed: tuple[str, ...]) -> Work[Case]:
    """Read the cells as `predict` would read a file's, and send them down the tree."""
    names = (*(column.name for column in tree.columns), tree.target)
    changes = dict(zip(typed[::2], typed[1::2], strict=False))
    columns = [_column(name, data) if row >= 0 else None for name in names]
    texts = [
        changes.get(name, "" if column is None else data.text(row, column))
        for name, column in zip(names, columns, strict=True)
    ]
    title = "Your case" if changes or columns.count(None) == len(names) else f"Row {row + 1:,}"
    yield 0
    if not changes and data.table and tree.columns == data.table.columns:
        cells = data.table.row(row)
    else:
        decimal = data.sheet.decimal if data.sheet else ""
        sheet = Sheet(names, (tuple(texts),), title, decimal=decimal)
        try:
            cells = (yield from preparing(sheet, tree)).row(0)
        except InputError as error:
            return Case(tree, title, texts, problem=str(error).removeprefix(f"{title}, row 1: "))
    return Case(tree, title, texts, tree.address_of(cells), None if changes else cells[-1])


def known_values(tree: Tree, data: Data, column: int) -> list[str]:
    """The first few categories of one of a tree's columns."""
    if data.table and tree.columns == data.table.columns:
        values = data.table.values(column)
    else:
        asked = [n.question for n in tree.nodes() if n.question and n.question.column == column]
        values = tuple(dict.fromkeys(v for q in asked for v in q.values or [q.value]))
    return [show(value) for value in values[:_MOST_VALUES] if value is not None]


def _column(name: str, data: Data) -> int | None:
    try:
        return find_column(name, data.names, "")
    except InputError:
        return None
