"""A homework in Moodle's XML format: a category for each topic, from which a quiz draws a variant.

Moodle takes the first answer that fits, so the right one comes first and `*`, which fits all, last.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import trunc

from learning.exercises.assignment import Worksheet
from learning.exercises.exercise import PLACES, Answer, Exercise
from learning.exercises.topics import TOPICS
from learning.figures.svg import escape
from learning.handouts import html
from learning.handouts.blocks import Block, Formula, Picture, Rows, Text
from learning.work import Work


def moodle_xml(sheets: Sequence[Worksheet]) -> Work[str]:
    """It has each variant once, and nobody's name."""
    topics: dict[str, dict[str, Exercise]] = {}
    for sheet in sheets:
        for exercise in sheet.exercises:
            topics.setdefault(exercise.topic, {})[repr(exercise.given)] = exercise
    parts = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    title = f"{sheets[0].title} {sheets[0].assignment}".replace("/", "//")  # one / divides a path
    for done, (topic, exercises) in enumerate(topics.items()):
        path = _text(f"$course$/top/{title}/{topic}")
        parts.append(f'<question type="category"><category>{path}</category></question>')
        for number, exercise in enumerate(exercises.values(), 1):
            parts.append(_question(exercise, f"{TOPICS[topic].title} {number}"))
            yield (done + number / len(exercises)) / len(topics)
    return "\n".join([*parts, "</quiz>\n"])


def _question(exercise: Exercise, name: str) -> str:
    answer, asked = exercise.answer, [*exercise.story, Text(exercise.question, strong=True)]
    if isinstance(answer.value, str):
        kind, answers = "multichoice", _choices(answer)
    else:
        kind, answers = "numerical", _numbers(answer, answer.value)
        asked.append(Text(PLACES))
    lines = [
        f'<question type="{kind}">',
        f"<name>{_text(name)}</name>",
        _html("questiontext", asked),
        _html("generalfeedback", exercise.working()),
        "<defaultgrade>1</defaultgrade>",
        *answers,
        "</question>",
    ]
    return "\n".join(lines)


def _numbers(answer: Answer, true: float) -> Iterator[str]:
    def number(value: float, fraction: int, feedback: str) -> str:
        # The least that admits all that the marking rule does: the value cut or rounded to two
        # places, and one out in the third.
        near = trunc(round(value * 100, 9)) / 100, round(value, 2)
        tolerance = max(0.0015, *(abs(value - each) for each in near)) + 1e-6
        digits = f"{value:z.9f}".rstrip("0").rstrip(".")
        return _answer(f"{_text(digits)}<tolerance>{tolerance:.6f}</tolerance>", fraction, feedback)

    yield number(true, 100, "Right.")
    for slip in answer.slips:
        yield number(float(slip.value), 0, slip.advice)
    yield _answer(f"{_text('*')}<tolerance>0</tolerance>", 0, answer.hint)


def _choices(answer: Answer) -> Iterator[str]:
    advice = {slip.value: slip.advice for slip in reversed(answer.slips)}
    yield "<single>true</single><shuffleanswers>0</shuffleanswers>"
    yield "<answernumbering>none</answernumbering>"
    options, parts = answer.options, len(answer.parts)
    # Two cells may share an action, but no tree asks for a column twice on one path.
    every = permutations(options, parts) if parts > 2 else product(options, repeat=parts)
    for choice in map(", ".join, every):
        right = choice == answer.value
        feedback = "Right." if right else advice.get(choice, answer.hint)
        yield _answer(_text(escape(choice)), 100 * right, feedback, ' format="html"')


def _answer(inside: str, fraction: int, feedback: str, form: str = "") -> str:
    said = _html("feedback", [Text(feedback)])
    return f'<answer fraction="{fraction}"{form}>{inside}{said}</answer>'


def _html(tag: str, blocks: Sequence[Block]) -> str:
    markup = "".join(map(_element, blocks))  # text in it is escaped, and so holds no ]]>
    return f'<{tag} format="html"><text><![CDATA[{markup}]]></text></{tag}>'


def _element(block: Block) -> str:
    """Moodle has no style sheet of ours, and may strip a drawing, so a picture goes as words."""
    match block:
        case Formula(sums, label):
            return html.element(Text(f"{label}: {sums}" if label else sums))
        case Picture(_, description, rows):
            return _element(rows or Text(description))
        case Rows():
            return html.table(block, "border:1px solid #999;padding:2px 10px;")
    return html.element(block)


def _text(text: str) -> str:
    return f"<text>{escape(text)}</text>"
