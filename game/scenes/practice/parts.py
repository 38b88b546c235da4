"""What the pages of Practice share: their cards, an exercise, and the place for its answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from game.ui.buttons import Kind, button, button_width, choices
from game.ui.control import Action
from game.ui.fields import field
from game.ui.labels import heading, label, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to, scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, LEAD, MUTED, SMALL, TOUCH, XL, L, M, S
from game.views.handout import show_blocks
from learning.exercises.exercise import PLACES, Answer, Exercise

LONGEST_ANSWER = 200
RULES = {"state": "In each state", "exit": "At an exit action", "entry": "On entry"}


@contextmanager
def card(ui: Screen, box: Box, name: str, widest: float = 1120) -> Iterator[Stack]:
    """A card whose content scrolls."""
    box = box.centred(min(box.w, widest), box.h)
    ui.card(box)
    inside = box.inset(L, M) if ui.narrow else box.inset(XL, L)
    with scrolling(ui, inside, name, padded=True) as stack:
        yield stack


def top_row(ui: Screen, box: Box, title: str, back: Action) -> tuple[Box, Box]:
    """A way back and a title. It gives the room at the row's end, and all below the row."""
    row, below = box.centred(min(box.w, 1120), box.h).cut_top(TOUCH, S)
    way, row = row.cut_left(TOUCH if ui.narrow else 112, M)
    button(ui, way, "Topics", back, icon="left")
    end, row = row.cut_right(76 if ui.narrow else 200, S)
    heading(ui, row, title)
    return end, below


def exercise_cards(
    ui: Screen, box: Box, exercise: Exercise, answering: Callable[[Stack], None], fresh: bool
) -> None:
    """What is given beside what is asked, or above it. A `fresh` one is scrolled to its top."""
    if fresh:
        scroll_to(ui, "Exercise", 0)
        scroll_to(ui, "Answer", 0)

    def ask(stack: Stack) -> None:
        paragraph(ui, stack, exercise.question, LEAD._replace(bold=True))
        answering(stack)

    if ui.portrait:
        with card(ui, box, "Exercise") as stack:
            show_blocks(ui, stack, exercise.story)
            stack.take(0)
            ask(stack)
        return
    left, right = box.columns((5, 6), M)
    with card(ui, left, "Exercise") as stack:
        show_blocks(ui, stack, exercise.story)
    with card(ui, right, "Answer") as stack:
        ask(stack)


def answer_box(
    ui: Screen,
    stack: Stack,
    answer: Answer,
    typed: str,
    change: Callable[[str], object],
    submit: Action,
    id: str,
) -> None:
    """A field for a number, or a row of options for each part of the answer."""
    if not answer.options:
        focus = not ui.portrait  # a phone's keyboard would hide the question
        box = stack.take(TOUCH)
        field(ui, box, "My answer", typed, change, submit, hint="A number", id=id, autofocus=focus)
        paragraph(ui, stack, PLACES, SMALL, MUTED)
        return
    picked = answer.picked(typed)

    def pick(step: int, option: str) -> None:
        change(", ".join([*picked[:step], option, *picked[step + 1 :]]))

    for step, (name, chosen) in enumerate(zip(answer.parts, picked, strict=True)):
        if len(picked) > 1:
            label(ui, stack.take(18), name, CAPTION, MUTED)
        choices(
            ui, stack, name, {each: each for each in answer.options}, chosen, partial(pick, step)
        )


def buttons(ui: Screen, stack: Stack, *actions: tuple[str, Action, Kind, str]) -> None:
    """Each has a label, what it does, its kind and its icon."""
    boxes = stack.flow([button_width(ui, text, icon) for text, _, _, icon in actions], TOUCH)
    for (text, press, kind, icon), box in zip(actions, boxes, strict=True):
        button(ui, box, text, press, kind, icon=icon)


def caption(ui: Screen, stack: Stack, text: str) -> None:
    label(ui, stack.take(26).moved(0, 4), text, CAPTION, MUTED, is_heading=True)
