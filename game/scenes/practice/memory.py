"""What is remembered of a student: how each topic is going, and their homework's answers.

Every change reads the stored record first, so that two tabs keep each other's work.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.links import Fields
from game.storage import Record, Store
from learning.exercises.assignment import Worksheet
from learning.grids.world import REWARD_RULES

RUN = 3  # exercises in a row, each right at the first try, that master a topic


class Standing(NamedTuple):
    tried: int = 0  # the number of the last exercise that was answered or given up
    run: int = 0
    mastered: bool = False


class Homework(NamedTuple):
    fields: Fields  # of its link
    answers: dict[str, str]


class Memory:
    def __init__(self, store: Store) -> None:
        self._store = store

    def standings(self) -> dict[str, Standing]:
        return self._store.read("practice", _standings, "your practice") or {}

    def note_try(self, topic: str, number: int, right: bool | None) -> None:
        """Only the first try of a new exercise counts. None is a look at the working instead."""
        standings = self.standings()
        old = standings.get(topic, Standing())
        if number > old.tried:
            run = old.run if right is None else old.run + 1 if right else 0
            standings[topic] = Standing(number, run, old.mastered or run >= RUN)
            record = {"topics": {name: each._asdict() for name, each in standings.items()}}
            self._store.write("practice", record, "your practice")

    def rewards(self) -> str:
        """The reward rule of the student's course."""
        rule = self._store.read("course", lambda record: str(record["rewards"]))
        return rule if rule in REWARD_RULES else "state"

    def note_rewards(self, rule: str) -> None:
        self._store.write("course", {"rewards": rule})

    def homeworks(self) -> dict[str, Homework]:
        return self._store.read("homework", _homeworks, "your answers") or {}

    def answers(self, sheet: Worksheet) -> dict[str, str]:
        homework = self.homeworks().get(_name(sheet))
        return homework.answers if homework else {}

    def note_answer(self, sheet: Worksheet, fields: Fields, question: str, typed: str) -> None:
        self._put(sheet, Homework(fields, {**self.answers(sheet), question: typed}))

    def forget(self, sheet: Worksheet) -> Callable[[], None]:
        """For a computer that others use too. It gives the undo."""
        undo = partial(self._put, sheet, self.homeworks().get(_name(sheet)))
        self._put(sheet, None)
        return undo

    def _put(self, sheet: Worksheet, homework: Homework | None) -> None:
        homeworks = {**self.homeworks(), _name(sheet): homework}
        record = {"homeworks": {name: each._asdict() for name, each in homeworks.items() if each}}
        self._store.write("homework", record, "your answers")

    @property
    def answers_are_kept(self) -> bool:
        return self._store.is_kept("homework")


def _name(sheet: Worksheet) -> str:
    return f"{sheet.assignment} {sheet.student.id} {sheet.variants}"


def _standings(record: Record) -> dict[str, Standing]:
    return {
        topic: Standing(int(each["tried"]), int(each["run"]), bool(each["mastered"]))
        for topic, each in record["topics"].items()
    }


def _homeworks(record: Record) -> dict[str, Homework]:
    def texts(record: Record) -> dict[str, str]:
        return {name: str(text) for name, text in record.items()}

    return {
        name: Homework(texts(each["fields"]), texts(each["answers"]))
        for name, each in record["homeworks"].items()
    }
