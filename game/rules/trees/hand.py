"""A tree built by hand, as the turns that were taken, so that a link can replay them."""

import json
from collections.abc import Sequence
from math import isfinite
from typing import Literal, NamedTuple, get_args

from game import links
from learning.errors import InputError
from learning.tables.table import Table, Value, is_number
from learning.trees.drafts import Draft
from learning.trees.questions import NO, YES, Kind, Question
from learning.trees.routing import finding_rows
from learning.trees.settings import ID3, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Address
from learning.work import Work


class Turn(NamedTuple):
    """Ask a question of some kind, make a leaf, or let the algorithm take one step or finish."""

    what: Kind | Literal["leaf", "step", "finish"]
    address: Address = ()
    column: str = ""
    value: Value = None
    missing: int = NO

    @staticmethod
    def asking(address: Address, question: Question) -> "Turn":
        return Turn(question.kind, address, question.name, question.value, question.missing)


class Hand:
    """Remembers the draft after each turn, so that one more turn, or an undo, is quick."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.settings = table, settings
        self._drafts: dict[tuple[Turn, ...], Draft] = {}

    def playing(self, turns: tuple[Turn, ...]) -> Work[Draft]:
        if not self._drafts:
            self._drafts[()] = Draft.start(self.table, self.settings)
        self._drafts = {done: d for done, d in self._drafts.items() if turns[: len(done)] == done}
        for taken in range(max(map(len, self._drafts)), len(turns)):
            yield taken / len(turns)
            draft = yield from self._taking(self._drafts[turns[:taken]], turns[taken])
            self._drafts[turns[: taken + 1]] = draft
        return self._drafts[turns]

    def _taking(self, draft: Draft, turn: Turn) -> Work[Draft]:
        if turn.what == "finish":
            return (yield from draft.finishing())
        if turn.what == "step":
            return (yield from draft.stepping(turn.address))
        if turn.what == "leaf":
            return draft.settle(turn.address)
        column = self.table.index(turn.column)
        question = Question(column, turn.value, kind=turn.what, missing=turn.missing)
        if turn.what == "multiway" and not self.table.columns[column].numeric:
            # The very branches that ID3 would make, which for an ID column are far fewer than all.
            splitter, cells = Splitter(self.table, ID3), self.table.cells[column]
            rows = yield from finding_rows(draft.tree, self.table, turn.address)
            yield from splitter.ordering(column)
            if any(cells[n] != cells[rows[0]] for n in rows):
                question = splitter.multiway(rows, column)
        return (yield from draft.asking(turn.address, question))


def write_turns(turns: Sequence[Turn]) -> str:
    return links.pack(json.dumps(turns, ensure_ascii=False, separators=(",", ":")))


def read_turns(fields: links.Fields, name: str) -> tuple[Turn, ...]:
    if name not in fields:
        return ()
    text = links.unpack(fields, name)
    try:
        turns = tuple(Turn(what, tuple(at), *rest) for what, at, *rest in json.loads(text))
        if len(turns) <= 2_000 and all(map(_sound, turns)):
            return turns
    except (ValueError, TypeError, RecursionError, OverflowError):
        pass
    raise InputError(f"This link is damaged: its '{name}' should be a list of moves.")


def _sound(turn: Turn) -> bool:
    number = isinstance(turn.value, int | float) and is_number(turn.value) and isfinite(turn.value)
    return (
        turn.what in (*get_args(Kind), "leaf", "step", "finish")
        and all(type(branch) is int for branch in (*turn.address, turn.missing))
        and isinstance(turn.column, str)
        and turn.missing in (YES, NO)
        and (number or (turn.what != "threshold" and isinstance(turn.value, str | None)))
    )
