"""The expert's desk: the table in use, its rules, the dialogue, and which rules can still apply."""

from dataclasses import dataclass
from typing import Any

from learning.applications.expert.casebook import revising, shelf_mark
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.knowledge import Answers, Knowledge, Lesson, Rule, studying
from learning.tables.table import Table
from learning.trees.tree import Node
from learning.work import Work, part

MOST_KEPT_CELLS = 100_000  # A browser stores about 5 MB for the whole game.


@dataclass(frozen=True)
class Source:
    """A table, under a built-in name or the name of the user's file."""

    name: str
    table: Table
    own: bool

    @property
    def key(self) -> str:
        """Where the cases taught for it are stored."""
        return f"cases-{shelf_mark(self.name, self.table)}"

    @property
    def can_be_kept(self) -> bool:
        return len(self.table) * len(self.table.columns) <= MOST_KEPT_CELLS

    def record(self) -> dict[str, Any]:
        table = self.table
        return {
            "name": self.name,
            "columns": [*table.names, table.target],
            "categorical": [column.name for column in table.columns if not column.numeric],
            "rows": table.rows,
        }

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Source":
        names = [str(name) for name in record["columns"]]
        table = Table.from_rows(record["rows"], names, categorical=record["categorical"])
        return Source(str(record["name"]), table, own=True)


class Desk:
    """Make one with `opening`."""

    def __init__(self, source: Source, knowledge: Knowledge) -> None:
        self.source = source
        self.dialogue = Dialogue(knowledge)
        self.rules: list[Rule] = []
        self._listed = knowledge
        self._places: dict[Node, int] = {}  # of each leaf among the rules

    @property
    def knowledge(self) -> Knowledge:
        return self.dialogue.knowledge

    def restart(self, answers: Answers | None = None) -> None:
        self.dialogue = Dialogue(self.knowledge, answers)

    def listing(self) -> Work[None]:
        """Bring the rules up to date with the knowledge."""
        knowledge = self.knowledge
        rules = yield from knowledge.listing()
        if knowledge is self.knowledge:
            first = len(knowledge.exceptions)
            self._places = {leaf: n for n, leaf in enumerate(knowledge.tree.leaves(), first)}
            self.rules, self._listed = rules, knowledge

    def possible_rules(self) -> list[Rule]:
        """Those that no answer has ruled out. The rules below a node stand side by side."""
        if self._listed is not self.knowledge:
            return []
        consultation = self.dialogue.consultation
        if self.dialogue.change:
            consultation = Dialogue(self.knowledge, consultation.answers).consultation
        exceptions = self.knowledge.exceptions
        rules = [
            self.rules[n] for n, lesson in enumerate(exceptions) if consultation.allows(lesson)
        ]
        for reached in sorted([*consultation.ended, *consultation.open], key=lambda r: r.address):
            first = last = reached.node
            while first.children:
                first = first.children[0]
            while last.children:
                last = last.children[-1]
            rules += self.rules[self._places[first] : self._places[last] + 1]
        return rules


def opening(source: Source, lessons: list[Lesson]) -> Work[Desk]:
    """Learn a table's rules, and then the cases that were taught for it."""
    knowledge = yield from part(studying(source.table), 0, 0.7)
    desk = Desk(source, (yield from part(revising(knowledge, lessons), 0.7, 0.8)))
    yield from part(desk.listing(), 0.8, 1)
    return desk
