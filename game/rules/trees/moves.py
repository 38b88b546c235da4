"""A tree built by hand, as the moves that were taken, so that a link can replay them."""

import json
from collections.abc import Sequence
from math import isfinite
from typing import Literal, NamedTuple, get_args

from game import links
from learning.errors import InputError
from learning.tables.table import Table, Value, is_number
from learning.trees.drafts import Draft
from learning.trees.questions import NO, YES, Kind, Question
from learning.trees.settings import ID3, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Address
from learning.work import Work


class Move(NamedTuple):
    """Ask a question of some kind, make a leaf, or let the algorithm take one step or finish."""

    what: Kind | Literal["leaf", "step", "finish"]
    address: Address = ()
    column: str = ""
    value: Value = None
    missing: int = NO

    @staticmethod
    def asking(address: Address, question: Question) -> "Move":
        return Move(question.kind, address, question.name, question.value, question.missing)


class Builder:
    """Remembers the draft after each move, so that one more move, or an undo, is quick."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.settings = table, settings
        self._drafts: dict[tuple[Move, ...], Draft] = {}

    def playing(self, moves: tuple[Move, ...]) -> Work[Draft]:
        if not self._drafts:
            self._drafts[()] = Draft.start(self.table, self.settings)
        self._drafts = {done: d for done, d in self._drafts.items() if moves[: len(done)] == done}
        for taken in range(max(map(len, self._drafts)), len(moves)):
            yield taken / len(moves)
            draft = yield from self._taking(self._drafts[moves[:taken]], moves[taken])
            self._drafts[moves[: taken + 1]] = draft
        return self._drafts[moves]

    def _taking(self, draft: Draft, move: Move) -> Work[Draft]:
        if move.what == "finish":
            return (yield from draft.finishing())
        if move.what == "step":
            return (yield from draft.stepping(move.address))
        if move.what == "leaf":
            return draft.settle(move.address)
        column = self.table.index(move.column)
        question = Question(column, move.value, kind=move.what, missing=move.missing)
        if move.what == "multiway" and not self.table.columns[column].numeric:
            # The very branches that ID3 would make, which for an ID column are far fewer than all.
            splitter, cells = Splitter(self.table, ID3), self.table.cells[column]
            rows = draft.rows(move.address)
            if any(cells[n] != cells[rows[0]] for n in rows):
                question = splitter.multiway(rows, column)
        return draft.ask(move.address, question)


def write_moves(moves: Sequence[Move]) -> str:
    return links.pack(json.dumps(moves, ensure_ascii=False, separators=(",", ":")))


def read_moves(fields: links.Fields, name: str) -> tuple[Move, ...]:
    if name not in fields:
        return ()
    text = links.unpack(fields, name)
    try:
        moves = tuple(Move(what, tuple(at), *rest) for what, at, *rest in json.loads(text))
        if len(moves) <= 2_000 and all(map(_sound, moves)):
            return moves
    except (ValueError, TypeError, RecursionError, OverflowError):
        pass
    raise InputError(f"This link is damaged: its '{name}' should be a list of moves.")


def _sound(move: Move) -> bool:
    number = isinstance(move.value, int | float) and is_number(move.value) and isfinite(move.value)
    return (
        move.what in (*get_args(Kind), "leaf", "step", "finish")
        and all(type(branch) is int for branch in (*move.address, move.missing))
        and isinstance(move.column, str)
        and move.missing in (YES, NO)
        and (number or (move.what != "threshold" and isinstance(move.value, str | None)))
    )
