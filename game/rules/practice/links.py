"""A course and a student's worksheet as the fields of a link, and back."""

from game.links import Fields, choice, pack, unpack
from learning.errors import InputError
from learning.exercises.assignment import TITLE, Worksheet, exercises_of
from learning.exercises.course import SHOP, Course, read_pattern
from learning.exercises.dice import Dice
from learning.exercises.students import Student
from learning.grids.world import REWARD_RULES
from learning.notation import Notation

PLACE = "practice"


def worksheet_fields(sheet: Worksheet) -> Fields:
    """They name the variants, and so hold no answer. `check` is last, to tell a link cut short."""
    course, student = sheet.course, sheet.student
    fields = {
        "homework": sheet.assignment,
        "title": "" if sheet.title == TITLE else sheet.title,
        "student": student.id,
        "name": "" if student.name == student.id else student.name,
        "notation": course.notation.name,
        "rewards": course.rewards,
        "pattern": "" if course.table == SHOP else pack(course.table.text()),
        "world": course.world and pack(course.world),
        "questions": sheet.variants,
    }
    return {**{name: value for name, value in fields.items() if value}, "check": _check(fields)}


def worksheet_of(fields: Fields, notation: Notation) -> Worksheet:
    if fields.get("check") != _check(fields):
        raise InputError("This homework's link is cut short or changed. Copy all of it again.")
    course = Course(
        notation,
        choice(fields, "rewards", "state", REWARD_RULES),
        read_pattern(unpack(fields, "pattern")) if "pattern" in fields else SHOP,
        unpack(fields, "world") if "world" in fields else "",
    )
    student = Student(fields.get("student", ""), fields.get("name", ""))
    exercises = exercises_of(fields.get("questions", ""), course)
    return Worksheet(fields["homework"], fields.get("title", TITLE), student, course, exercises)


def _check(fields: Fields) -> str:
    """It finds accidents. It is no secret, so marking compares a hand-in with the key instead."""
    checked = ("homework", "student", "rewards", "pattern", "world", "questions")
    return f"{Dice(*(fields.get(name, '') for name in checked)).between(0, 16**4 - 1):04x}"
