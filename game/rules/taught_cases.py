"""The cases that the user has taught the expert system, as one of their things.

They belong to a table and the column that is predicted. A newer file with the same name and
columns gets them too. A case that asks about a column that is now switched off is passed over,
and stays stored.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from game.rules.trees.source import Data
from game.storage import Store
from game.things import Thing, Things
from learning.applications.expert.casebook import (
    as_case,
    cases_in,
    read_case,
    table_marks,
    write_cases,
)
from learning.applications.expert.knowledge import Lesson
from learning.errors import InputError


class TaughtCases:
    def __init__(self, things: Things, store: Store, data: Data) -> None:
        assert data.table
        self._things, self._table, source = things, data.table, data.source
        self._name = f"{source.name}: cases of {data.table.target}"
        marks = table_marks(source.name, data.table)
        table = source.own.id if source.own else source.builtin
        self._owner = {"table": table, "target": data.table.target, "mark": marks[0]}
        for key in (f"cases-{mark}" for mark in marks):  # where the first release kept them
            if old := store.read(key, lambda record: list(record["cases"]), "your taught cases"):
                self._write(self._cases() + [case for case in old if case not in self._cases()])
                if self.are_kept:
                    store.remove(key)

    @property
    def are_kept(self) -> bool:
        return bool((thing := self._thing()) and self._things.is_kept(thing.id))

    def lessons(self) -> list[Lesson]:
        return [lesson for _, lesson in self._fitting()]

    def add(self, lessons: list[Lesson]) -> None:
        self._write(self._cases() + [as_case(lesson, self._table) for lesson in lessons])

    def forget_last(self) -> Callable[[], object]:
        """Gives the function that brings it back."""
        cases = self._cases()
        last = [cases.pop(number) for number, _ in self._fitting()[-1:]]
        self._write(cases)
        return lambda: self._write(self._cases() + last)

    def _fitting(self) -> list[tuple[int, Lesson]]:
        fitting = []
        for number, case in enumerate(self._cases()):
            with suppress(InputError):
                fitting.append((number, read_case(case, self._table, self._name)))
        return fitting

    def _thing(self) -> Thing | None:
        things = self._things.all("cases")
        for keys in (("table", "target"), ("mark",)):
            for thing in things:
                if all(thing.choices.get(key) == self._owner[key] for key in keys):
                    return thing
        return None

    def _cases(self) -> list[Any]:
        thing = self._thing()
        return cases_in(self._things.find(thing.id, "cases")[1], thing.name) if thing else []

    def _write(self, cases: list[Any]) -> None:
        # With its owner in it, this never equals another table's cases.
        content = json.dumps({**json.loads(write_cases(cases)), **self._owner})
        if thing := self._thing():
            self._things.change(thing.id, content, self._owner)
        else:
            self._things.keep("cases", self._name, content, self._owner)
