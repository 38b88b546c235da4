"""A class's homework: each student's own exercises, the fields of their link, and the key."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.exercises.course import Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import Answer, Exercise, WrongChoice
from learning.exercises.students import Student
from learning.exercises.topics import TOPICS, lacking, make_exercise, topic_named, variant
from learning.grids.text import read_world
from learning.marking import Slip
from learning.work import Work

VERSION = 1  # of `key.json` and of a hand-in
MOST_QUESTIONS, MOST_IN_ALL = 30, 20_000
LONGEST_TITLE = 80
TITLE = "Homework"


class Worksheet(NamedTuple):
    """What one student gets. It knows nothing of the others, nor of the class's seed."""

    assignment: str  # an id, which tells one homework's hand-ins from another's
    title: str
    student: Student
    course: Course
    exercises: Sequence[Exercise]

    @property
    def variants(self) -> str:
        """Such as "gain.81733,lms.5012": enough to make the exercises again."""
        return ",".join(f"{exercise.topic}.{exercise.variant}" for exercise in self.exercises)

    def numbered(self) -> Iterator[tuple[str, Exercise]]:
        """Each exercise with its id."""
        return ((f"q{n}", exercise) for n, exercise in enumerate(self.exercises, 1))

    def hand_in(self, answers: dict[str, str]) -> str:
        record = {
            "version": VERSION,
            "assignment": self.assignment,
            "title": self.title,
            "student": self.student.id,
            "name": self.student.name,
            "variants": self.variants,
            "answers": {id: answers.get(id, "") for id, _ in self.numbered()},
        }
        return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


class StudentKey(NamedTuple):
    student: Student
    variants: str
    questions: dict[str, tuple[str, Answer]]  # by id: the topic and the answer


class Key(NamedTuple):
    """What marking needs of `key.json`."""

    assignment: str
    title: str
    students: Sequence[StudentKey]


def setting(
    topics: Sequence[str], students: Sequence[Student], seed: int, course: Course, title: str = ""
) -> Work[list[Worksheet]]:
    """A student's exercises follow from their id, so a class list can grow and keep its links."""
    topics = [topic_named(topic) for topic in topics]
    if not 1 <= len(topics) <= MOST_QUESTIONS:
        raise InputError(f"Choose from 1 to {MOST_QUESTIONS} topics; there are {len(topics)}.")
    if (total := len(topics) * len(students)) > MOST_IN_ALL:
        raise InputError(f"That is {total:,} questions in all; the limit is {MOST_IN_ALL:,}.")
    title = " ".join(title.split()) or TITLE
    if len(title) > LONGEST_TITLE:
        raise InputError(f"The title has {len(title)} characters; the limit is {LONGEST_TITLE}.")
    dice = Dice(seed, *topics, course.rewards, course.table.text(), course.world)
    assignment, sheets = f"{dice.between(0, 16**8 - 1):08x}", list[Worksheet]()
    for student in students:
        exercises: list[Exercise] = []
        for n, topic in enumerate(topics):
            for attempt in range(20):  # a topic may come twice, but not the same exercise
                exercise = make_exercise(topic, f"{seed} {student.id} {n} {attempt}", course)
                if all(exercise.given != earlier.given for earlier in exercises):
                    break
            exercises.append(exercise)
            yield (len(sheets) + n / len(topics)) / len(students)
        sheets.append(Worksheet(assignment, title, student, course, exercises))
    return sheets


def pattern_notes(sheet: Worksheet) -> list[str]:
    """Where the variants depart from the teacher's own table or world."""
    topics = dict.fromkeys(exercise.topic for exercise in sheet.exercises)
    notes = [
        f"{TOPICS[topic].title} needs a pattern with {need}, so it uses the sweet shop's."
        for topic in topics
        if (need := lacking(topic, sheet.course))
    ]
    course = sheet.course
    if (world := course.own_world) and world != replace(
        read_world(course.world), reward_rule=course.rewards
    ):
        notes.append(
            "So that every slip shows in two decimal places, the variants multiply small rewards "
            "by a power of ten, and take 0.9 for a γ just under 1."
        )
    return notes


def exercises_of(variants: str, course: Course) -> list[Exercise]:
    """The opposite of `Worksheet.variants`."""
    found = [re.fullmatch(r"([a-z0-9-]+)\.([0-9]{1,9})", each) for each in variants.split(",")]
    if not all(found) or len(found) > MOST_QUESTIONS:
        raise InputError("This link is damaged: its list of questions is not whole.")
    return [variant(each[1], int(each[2]), course) for each in found if each]


def key_text(sheets: Sequence[Worksheet], seed: int) -> str:
    """`key.json`, with a line for each student."""
    first = sheets[0]
    top = {
        "version": VERSION,
        "assignment": first.assignment,
        "title": first.title,
        "seed": seed,
        "notation": first.course.notation.name,
        "rewards": first.course.rewards,
    }
    students = ",\n".join(json.dumps(_record(sheet), ensure_ascii=False) for sheet in sheets)
    return f'{json.dumps(top, ensure_ascii=False)[:-1]}, "students": [\n{students}\n]}}\n'


def read_key(content: bytes, name: str = "key.json") -> Key:
    try:
        record = json.loads(content)
        if (version := record["version"]) == VERSION:
            students = [_student_key(student) for student in record["students"]]
            if students and all(student.questions for student in students):
                return Key(str(record["assignment"]), str(record["title"]), students)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        version = VERSION
    if version != VERSION:
        raise InputError(f"{name} has version {version!s:.20}; this release reads {VERSION}.")
    raise InputError(f"{name} is damaged, or is not the key of a homework.")


def _record(sheet: Worksheet) -> dict[str, Any]:
    questions = [
        {
            "id": id,
            "topic": exercise.topic,
            "given": exercise.given,
            "question": exercise.question,
            "answer": exercise.answer.value,
            "slips": [slip._asdict() for slip in exercise.answer.slips],
        }
        for id, exercise in sheet.numbered()
    ]
    return {**sheet.student._asdict(), "variants": sheet.variants, "questions": questions}


def _student_key(record: dict[str, Any]) -> StudentKey:
    questions = {}
    for question in record["questions"]:
        slips = [(s["name"], s["value"], s["advice"]) for s in question["slips"]]
        if isinstance(value := question["answer"], str):
            answer = Answer(value, [WrongChoice(*map(str, slip)) for slip in slips])
        else:
            answer = Answer(float(value), [Slip(str(a), float(b), str(c)) for a, b, c in slips])
        questions[str(question["id"])] = str(question["topic"]), answer
    student = Student(str(record["id"]), str(record["name"]), str(record["email"]))
    return StudentKey(student, str(record["variants"]), questions)
