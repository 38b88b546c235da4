"""A student's own homework, a question at a time. It marks nothing, and ends in a hand-in."""

import re
from functools import partial

from game.links import Fields, whole
from game.rules.practice.links import PLACE, worksheet_fields, worksheet_of
from game.scenes.practice.memory import Memory
from game.scenes.practice.parts import (
    LONGEST_ANSWER,
    answer_box,
    buttons,
    card,
    exercise_cards,
    top_row,
)
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button
from game.ui.choosers import Option, option_cards
from game.ui.labels import heading, label, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, CAPTION, MUTED, SMALL, TOUCH, S
from learning.errors import InputError
from learning.exercises.topics import TOPICS


class Assignment(Scene):
    def __init__(self, shell: Shell, fields: Fields) -> None:
        self._shell, self._memory = shell, Memory(shell.store)
        self._sheet = worksheet_of(fields, shell.notation)
        self._fields = worksheet_fields(self._sheet)
        self._questions = list(self._sheet.numbered())
        self._at = whole(fields, "at", 1, 1, len(self._questions) + 1) - 1  # last is the hand-in
        self._fresh = True

    @property
    def page_title(self) -> str:
        return self._sheet.title

    def link(self) -> Fields:
        return {**self._fields, "at": str(self._at + 1)} if self._at else self._fields

    def build(self, ui: Screen, box: Box) -> None:
        sheet, count = self._sheet, len(self._questions)
        end, box = top_row(
            ui, box, sheet.title, partial(self._shell.go, PLACE, {"for": "practice"})
        )
        if self._at == count:
            self._hand_in(ui, box)
            return
        button(ui, end.cut_right(min(end.w, 110))[0], "Hand in", partial(self._turn, count))
        exercise = self._questions[self._at][1]
        line, box = box.cut_top(20, S)
        where = f"Question {self._at + 1} of {count} · {sheet.student}"
        label(ui, line, where, CAPTION, MUTED, is_heading=True)
        exercise_cards(ui, box, exercise, partial(self._answering, ui), self._fresh)
        self._fresh = False

    def _answering(self, ui: Screen, stack: Stack) -> None:
        id, exercise = self._questions[self._at]
        typed, onward = (
            self._memory.answers(self._sheet).get(id, ""),
            partial(self._turn, self._at + 1),
        )
        answer_box(
            ui, stack, exercise.answer, typed, partial(self._write, id), onward, f"Answer {id}"
        )
        back, forth = stack.take(TOUCH).columns(2, S)
        button(
            ui,
            back,
            "Previous",
            partial(self._turn, self._at - 1),
            icon="left",
            enabled=self._at > 0,
        )
        button(ui, forth, "Next", onward, "primary", icon="right")
        if typed and self._memory.answers_are_kept:
            paragraph(ui, stack, "Your answer is kept in this browser.", SMALL, MUTED)

    def _hand_in(self, ui: Screen, box: Box) -> None:
        answers, options, open_ones = self._memory.answers(self._sheet), [], []
        for number, (id, exercise) in enumerate(self._questions):
            about = typed = answers.get(id, "").strip()
            try:
                exercise.answer.mark(typed)  # only whether it can be read is shown
            except InputError as error:
                about = (
                    f"{typed}: {error}" if typed and not exercise.answer.options else "Not answered"
                )
                open_ones.append(str(number + 1))
            title = f"{number + 1}. {TOPICS[exercise.topic].title}"
            options.append(Option(title, about, False, partial(self._turn, number)))
        with card(ui, box, "Hand-in") as stack:
            heading(ui, stack.take(30), f"The hand-in of {self._sheet.student}")
            words = "Nothing is sent from here. Download or copy it, and give it to your teacher."
            paragraph(ui, stack, words)
            if open_ones:
                note(
                    ui,
                    stack,
                    f"Still to answer: question {', '.join(open_ones)}.",
                    tint=AMBER_TINT,
                    ink=AMBER,
                )
            buttons(
                ui,
                stack,
                ("Download", self._download, "primary", "download"),
                ("Copy", lambda: self._shell.copy(self._text(), "Hand-in copied."), "plain", ""),
            )
            stack.take(0)
            option_cards(ui, stack, options, 250)
            if answers:
                buttons(ui, stack, ("Remove from this browser", self._forget, "quiet", "delete"))

    def _forget(self) -> None:
        undo = self._memory.forget(self._sheet)
        self._shell.offer_undo("Your answers are removed.", undo, self._is_blank)

    def _is_blank(self) -> bool:
        return not self._memory.answers(self._sheet)

    def _write(self, id: str, typed: str) -> None:
        self._memory.note_answer(self._sheet, self._fields, id, typed[:LONGEST_ANSWER])

    def _turn(self, to: int) -> None:
        self._shell.new_step(self.link())
        self._at, self._fresh = to, True
        last = to == len(self._questions)
        self._shell.host.announce("Your hand-in." if last else f"Question {to + 1}.")

    def _text(self) -> str:
        return self._sheet.hand_in(self._memory.answers(self._sheet))

    def _download(self) -> None:
        name = re.sub(r"\W+", "-", f"{self._sheet.title} {self._sheet.student.id}").strip("-")
        self._shell.host.save_file(f"{name[:80]}.json", self._text().encode(errors="replace"))
