"""The expert's desk: the table in use, its rules, the dialogue, and which rules can still apply."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from game.rules.large import free_slowly, measuring
from learning.applications.expert.casebook import revising, shelf_mark
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.knowledge import Answers, Knowledge, Lesson, Rule, studying
from learning.portions import portions
from learning.tables.table import Table
from learning.trees.tree import Node
from learning.work import Work, part

MOST_KEPT_CELLS = 100_000  # A browser stores about 5 MB for the whole game.
_NODES_A_SLICE = 5_000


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
        places: dict[Node, int] = {}
        for nodes in portions(knowledge.tree.nodes(), _NODES_A_SLICE):
            leaves = [node for node in nodes if node.is_leaf]
            places.update(zip(leaves, count(len(knowledge.exceptions) + len(places))))
            yield 1.0
        if knowledge is self.knowledge:
            free_slowly(knowledge, rules)
            self.rules, self._places, self._listed = rules, places, knowledge

    def possible_rules(self) -> list[Rule]:
        """Those that no answer has ruled out. The rules below a node stand side by side."""
        if self._listed is not self.knowledge:
            return []
        consultation = self.dialogue.consultation
        exceptions = self.knowledge.exceptions
        rules = [
            self.rules[n] for n, lesson in enumerate(exceptions) if consultation.allows(lesson)
        ]
        for _, first, _ in (self.dialogue.change or consultation).reached:
            if not (last := first).children:
                rules.append(self.rules[self._places[first]])
                continue
            while first.children:
                first = first.children[0]
            while last.children:
                last = last.children[-1]
            rules += self.rules[self._places[first] : self._places[last] + 1]
        return rules


def opening(source: Source, lessons: list[Lesson]) -> Work[Desk]:
    """Learn a table's rules, and then the cases that were taught for it."""
    knowledge = yield from part(studying(source.table), 0, 0.7)
    yield from part(measuring(knowledge.tree), 0.7, 0.7)
    free_slowly(source.table, source.table.labels, *source.table.cells)
    desk = Desk(source, (yield from part(revising(knowledge, lessons), 0.7, 0.8)))
    yield from part(desk.listing(), 0.8, 1)
    return desk
