"""What a teacher fills in to set homework. It is stored, so that a reload loses none of it."""

from typing import Any, NamedTuple

from learning.errors import InputError
from learning.exercises.course import SHOP, Course, read_pattern
from learning.exercises.students import Student, numbered_students, read_students
from learning.exercises.topics import TOPICS
from learning.notation import Notation


class Form(NamedTuple):
    title: str = ""
    topics: tuple[str, ...] = ("gain", "value-sweep")
    each: int = 1  # questions of each topic
    students: str = "30"  # how many, or a class list
    seed: str = "1"
    rewards: str = "state"
    table_name: str = ""
    table: str = ""  # its pattern, as text
    world_name: str = ""
    world: str = ""

    @property
    def questions(self) -> list[str]:
        return [topic for topic in TOPICS if topic in self.topics for _ in range(self.each)]

    def whole_seed(self) -> int:
        try:
            return int(self.seed)
        except ValueError:
            raise InputError("The seed must be a whole number, such as 1.") from None

    def class_list(self) -> tuple[list[Student], list[str]]:
        """The students, and notes on how they were read."""
        if (text := self.students.strip()).isdecimal() and len(text) < 6:
            return numbered_students(int(text)), []
        return read_students(self.students.encode(errors="replace"), "The class list")

    def course(self, notation: Notation) -> Course:
        table = read_pattern(self.table) if self.table else SHOP
        return Course(notation, self.rewards, table, self.world)


def read_form(record: dict[str, Any]) -> Form:
    return Form._make(type(usual)(record[name]) for name, usual in Form()._asdict().items())
