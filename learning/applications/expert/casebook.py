"""The lessons that users taught, as a file. The rules follow from the table and these, in order.

{"format": "sweet-sorter-cases", "version": 1,
 "cases": [{"answers": {"Patrons": "Some", "Bar": null}, "class": "No"}]}
"""

import json
from collections.abc import Sequence
from math import isfinite
from typing import Any
from zlib import crc32

from learning.applications.expert.knowledge import Answers, Knowledge, Lesson
from learning.applications.expert.teaching import teaching
from learning.errors import InputError
from learning.tables.table import Table, Value, is_number, show
from learning.work import Work, part

FORMAT, VERSION = "sweet-sorter-cases", 1
MAX_CHARACTERS = 5_000_000


def shelf_mark(name: str, table: Table) -> str:
    """What a table's lessons are kept under: its name and columns, so that its rows may change."""
    heading = name, [(column.name, column.numeric) for column in table.columns], table.target
    return f"{crc32(json.dumps(heading).encode()):08x}"


def write_lessons(lessons: Sequence[Lesson], table: Table) -> str:
    cases = [{"answers": by_name(answers, table), "class": label} for answers, label in lessons]
    return json.dumps({"format": FORMAT, "version": VERSION, "cases": cases}, indent=1) + "\n"


def read_lessons(text: str, table: Table, source: str = "The file") -> list[Lesson]:
    """The lessons in a file, checked against the table that they add to."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source} is larger than the limit of {MAX_CHARACTERS // 10**6} MB.")
    try:
        book = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not a file of taught cases: {error}.") from None
    match book:
        case {"format": "sweet-sorter-cases", "version": int(version)} if version > VERSION:
            raise InputError(f"{source} is from a newer Sweet Sorter (version {version}).")
        case {"format": "sweet-sorter-cases", "version": 1, "cases": list(cases)}:
            return [_lesson(case, table, f"{source}, case {n}") for n, case in enumerate(cases, 1)]
    raise InputError(f"{source} is not a file of taught cases.")


def _lesson(case: object, table: Table, place: str) -> Lesson:
    match case:
        case {"answers": dict(named), "class": label} if _is_value(label):
            return Lesson(numbered(named, table, place), label)
    raise InputError(f'{place}: it needs "answers" and a "class".')


def by_name(answers: Answers, table: Table) -> dict[str, Value]:
    """Answers under their columns' names, as files and links keep them."""
    return {table.columns[column].name: answer for column, answer in answers.items()}


def numbered(named: dict[str, Any], table: Table, place: str) -> Answers:
    """The reverse of `by_name`, for answers that may be damaged."""
    answers: Answers = {}
    for name, answer in named.items():
        if name not in table.names:
            raise InputError(f'{place}: the table has no column "{name}".')
        column = table.index(name)
        fits = _is_value(answer) and (is_number(answer) or not table.columns[column].numeric)
        if answer is not None and not fits:
            raise InputError(f'{place}: "{show(answer)[:40]}" is no answer for "{name}".')
        answers[column] = answer
    return answers


def _is_value(value: object) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and isfinite(value))


def revising(knowledge: Knowledge, lessons: Sequence[Lesson]) -> Work[Knowledge]:
    """Learn kept lessons again."""
    for done, lesson in enumerate(lessons):
        span = done / len(lessons), (done + 1) / len(lessons)
        knowledge = (yield from part(teaching(knowledge, lesson), *span)).knowledge
    return knowledge
