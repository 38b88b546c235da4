"""A case to classify: a row of the table, with any cells typed over it."""

from contextlib import suppress
from dataclasses import dataclass

from game.rules.trees.source import Data
from learning.errors import InputError
from learning.tables.names import match_names
from learning.tables.table import Value, show
from learning.trees.routing import Trace, trace
from learning.trees.tree import Address, Tree

_MOST_VALUES = 40
_LONGEST_CELL = 200


@dataclass(frozen=True, eq=False)
class Case:
    tree: Tree
    title: str
    texts: list[str]  # one for each of the tree's columns
    trace: Trace | None = None  # its way through the tree, unless there is a `problem`
    truth: Value = None  # its target in the table, unless it was changed
    problem: str = ""

    @property
    def address(self) -> Address:
        return self.trace.address if self.trace else ()

    @property
    def rule(self) -> str:
        """Its path, with any value for which a question had no branch, and the answer."""
        assert self.trace
        conditions, question = self.trace.conditions, self.trace.nodes[-1].question
        if question:
            conditions.append(f"{question.name} = {self.texts[question.column] or 'missing'}")
        return f"{' ∧ '.join(conditions) or 'always'} → {self.tree.show(self.trace.prediction)}"


def with_cell(typed: tuple[str, ...], name: str, text: str) -> tuple[str, ...]:
    """Typed cells are kept flat, as a link has them: name, text, name, text…"""
    cells = dict(zip(typed[::2], typed[1::2], strict=False)) | {name: text[:_LONGEST_CELL]}
    return tuple(part for pair in cells.items() for part in pair)


def follow(tree: Tree, data: Data, row: int, typed: tuple[str, ...]) -> Case:
    """Read the cells by the tree's own columns, and send them down the tree."""
    wanted = (*tree.columns, tree.target_column)
    changes = dict(zip(typed[::2], typed[1::2], strict=False))
    found = match_names([c.name for c in wanted], data.names) if row >= 0 else [None] * len(wanted)
    texts = [
        changes.get(column.name, "" if number is None else data.text(row, number))
        for column, number in zip(wanted, found, strict=True)
    ]
    title = "Your case" if changes or found.count(None) == len(found) else f"Row {row + 1:,}"
    if not changes and data.table and tree.columns is data.table.columns:
        cells = list(data.table.row(row))
    else:
        cells = [None] * len(wanted)
        try:
            for number in tree.asked:
                cells[number] = wanted[number].read(texts[number])
        except InputError as error:
            return Case(tree, title, texts, problem=str(error))
        with suppress(InputError):
            cells[-1] = wanted[-1].read(texts[-1])
    return Case(tree, title, texts, trace(tree, cells[:-1]), None if changes else cells[-1])


def known_values(tree: Tree, column: int) -> list[str]:
    """The first few categories of one of a tree's columns."""
    questions = [node.question for node in tree.question_nodes if node.question]
    asked = [v for q in questions if q.column == column for v in q.values or [q.value]]
    values = dict.fromkeys([*tree.columns[column].categories[:_MOST_VALUES], *asked])
    return [show(value) for value in values if value is not None][:_MOST_VALUES]
