"""The lessons that users taught, as a file. The rules follow from the table and these, in order.

{"format": "sweet-sorter-cases", "version": 1,
 "cases": [{"answers": {"Patrons": "Some", "Bar": null}, "class": "No"}]}
"""

import json
from collections.abc import Sequence
from sys import float_info
from typing import Any
from zlib import crc32

from learning.applications.expert.knowledge import Answers, Knowledge, Lesson
from learning.applications.expert.teaching import teach
from learning.errors import InputError
from learning.tables.table import Table, Value, show
from learning.work import Work

FORMAT, VERSION = "sweet-sorter-cases", 1
MAX_CHARACTERS = 5_000_000


def table_marks(name: str, table: Table) -> list[str]:
    """What a table's lessons may be kept under: its name and columns, so that its rows may change.

    The first release read dates as categories, and kept a column that names the rows, as numbers
    or as text. So a table with such a column has two marks, of which new lessons take the first.
    """
    places = {column.position[0] for column in table.columns if column.position}
    places |= {table.target_column.position[0]} if table.target_column.position else set()
    vacant = [place for place in range(len(places) + len(table.left_out)) if place not in places]
    marks = []
    for numeric in (True, False):
        columns = [(column.name, column.kind == "number") for column in table.columns]
        for place, left_out in zip(vacant, table.left_out, strict=False):
            columns.insert(place, (left_out, numeric))
        marks.append(f"{crc32(json.dumps([name, columns, table.target]).encode()):08x}")
    return list(dict.fromkeys(marks))


def write_lessons(lessons: Sequence[Lesson], table: Table) -> str:
    return write_cases([as_case(lesson, table) for lesson in lessons])


def read_lessons(text: str, table: Table, source: str = "The file") -> list[Lesson]:
    """The lessons in a file, checked against the table that they add to."""
    cases = enumerate(cases_in(text, source), 1)
    return [read_case(case, table, f"{source}, case {n}") for n, case in cases]


def write_cases(cases: list[Any]) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "cases": cases}, indent=1) + "\n"


def cases_in(text: str, source: str) -> list[Any]:
    """A file's cases as they are written, not yet checked against any table."""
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
            return cases
    raise InputError(f"{source} is not a file of taught cases.")


def as_case(lesson: Lesson, table: Table) -> dict[str, Any]:
    return {"answers": by_name(lesson.answers, table), "class": lesson.label}


def read_case(case: object, table: Table, place: str) -> Lesson:
    match case:
        case {"answers": dict(named), "class": label} if is_value(label):
            return Lesson(numbered(named, table, place), label)
    raise InputError(f'{place}: it needs "answers" and a "class".')


def by_name(answers: Answers, table: Table) -> dict[str, Value]:
    """Answers under their columns' names, as files and links keep them."""
    return {table.columns[column].name: answer for column, answer in answers.items()}


def numbered(named: dict[str, Any], table: Table, place: str) -> Answers:
    """The reverse of `by_name`, for answers that may be damaged."""
    answers: Answers = {}
    for name, answer in named.items():
        if name in table.left_out:
            continue
        if name not in table.names:
            raise InputError(f'{place}: the table has no column "{name}".')
        if answer is not None and not is_value(answer):
            raise InputError(f'{place}: "{show(answer)[:40]}" is no answer for "{name}".')
        column = table.columns[table.index(name)]
        try:
            written = isinstance(answer, str) and column.numeric
            answers[table.index(name)] = column.read(answer) if written else answer
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return answers


def is_value(value: object) -> bool:
    return isinstance(value, str) or (
        isinstance(value, int | float) and abs(value) <= float_info.max
    )


def revising(knowledge: Knowledge, lessons: Sequence[Lesson]) -> Work[Knowledge]:
    """Learn kept lessons again."""
    for done, lesson in enumerate(lessons):
        knowledge = teach(knowledge, lesson).knowledge
        yield done / len(lessons)
    return knowledge
