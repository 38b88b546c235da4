"""One exercise after another on a topic: answer, have the slip named, open the working."""

from collections.abc import Sequence
from functools import partial

from game.events import Key
from game.links import Fields, choice, whole
from game.rules.practice.links import PLACE
from game.scenes.practice.memory import Memory, Standing
from game.scenes.practice.parts import (
    LONGEST_ANSWER,
    RULES,
    answer_box,
    buttons,
    exercise_cards,
    top_row,
)
from game.scenes.practice.topics import draw_standing, said
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.control import Action
from game.ui.labels import note
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, MINT, MINT_TINT, MUTED, SMALL, S
from game.views.handout import show_blocks
from learning.errors import InputError
from learning.exercises.course import Course
from learning.exercises.exercise import written
from learning.exercises.topics import TOPICS, make_exercise
from learning.handouts.blocks import Block, Heading, Text
from learning.marking import Verdict


class Drill(Scene):
    def __init__(self, shell: Shell, fields: Fields) -> None:
        self._shell, self._memory = shell, Memory(shell.store)
        self._topic = choice(fields, "topic", "entropy", TOPICS)
        self._rewards = choice(fields, "rewards", "state", RULES)
        self._number = whole(fields, "n", self._standing.tried + 1, 1, 10**9)
        self._course = Course(shell.notation, self._rewards)
        self._exercise = make_exercise(self._topic, self._number, self._course)
        self._typed = fields.get("answer", "")[:LONGEST_ANSWER]
        self._verdict = self._marked() if "checked" in fields else None
        self._working: Sequence[Block] = self._exercise.working() if "working" in fields else ()
        self._fresh, self._news = True, False
        self._reveal: Action | None = None

    @property
    def page_title(self) -> str:
        return TOPICS[self._topic].title

    @property
    def _standing(self) -> Standing:
        return self._memory.standings().get(self._topic, Standing())

    def link(self) -> Fields:
        state = {
            "rewards": "" if self._rewards == "state" else self._rewards,
            "answer": self._typed,
            "checked": "1" if self._verdict else "",
            "working": "1" if self._working else "",
        }
        return {
            "topic": self._topic,
            "n": str(self._number),
            **{k: v for k, v in state.items() if v},
        }

    def key(self, key: Key) -> None:
        if key.name == "enter":
            self._enter()

    def build(self, ui: Screen, box: Box) -> None:
        end, box = top_row(
            ui, box, self.page_title, partial(self._shell.go, PLACE, {"for": "practice"})
        )
        standing = self._standing
        draw_standing(ui, end.right - S, end.cy, standing)
        if not ui.narrow:
            ui.text(
                said(standing),
                end.right - (38 if standing.mastered else 56),
                end.cy,
                SMALL,
                MUTED,
                "right",
            )
        ui.describe(end, said(standing))
        exercise_cards(ui, box, self._exercise, partial(self._answering, ui), self._fresh)
        if self._reveal:
            self._reveal()
            ui.unsettled = True
        self._fresh, self._news, self._reveal = False, False, None

    def _answering(self, ui: Screen, stack: Stack) -> None:
        answer, id = self._exercise.answer, f"Answer {self._topic} {self._number}"
        answer_box(ui, stack, answer, self._typed, self._write, self._enter, id)
        top, verdict = stack.y, self._verdict
        right = bool(verdict and verdict.right)
        stack.take(0)
        buttons(
            ui,
            stack,
            ("Check", self._check, "plain" if right else "primary", "check"),
            ("Working", self._toggle, "chosen" if self._working else "plain", ""),
            ("Another", self._another, "primary" if right else "plain", ""),
        )
        if verdict:
            tint, ink = (MINT_TINT, MINT) if right else (AMBER_TINT, AMBER)
            note(ui, stack, verdict.message, tint=tint, ink=ink)
        if self._news and ui.revealer:  # on a phone, what is new may lie below the edge
            height = stack.y - top + 400 * bool(self._working and ui.portrait)
            self._reveal = partial(ui.revealer, Box(stack.box.x, top, stack.box.w, height))
        if self._working:
            result = Text(f"Answer: {written(answer.value)}", strong=True)
            show_blocks(ui, stack, [Heading("The working"), *self._working, result])

    def _write(self, text: str) -> None:
        self._typed, self._verdict = text[:LONGEST_ANSWER], None

    def _marked(self) -> Verdict:
        try:
            return self._exercise.answer.mark(self._typed)
        except InputError as error:
            return Verdict(False, "no-answer", str(error))

    def _enter(self) -> None:
        (self._another if self._verdict and self._verdict.right else self._check)()

    def _check(self) -> None:
        self._verdict, self._news = (verdict := self._marked()), True
        was_mastered = self._standing.mastered
        if verdict.slip not in ("no-answer", "coarse"):  # neither is a try yet
            self._memory.note_try(self._topic, self._number, verdict.right)
        self._shell.sound("right" if verdict.right else "wrong")
        self._shell.host.announce(verdict.message)
        if verdict.right:
            self._shell.ignore_presses()
        if self._standing.mastered and not was_mastered:
            self._shell.tell(f"Mastered: {self.page_title}.")

    def _toggle(self) -> None:
        self._working, self._news = () if self._working else self._exercise.working(), True
        self._memory.note_try(self._topic, self._number, None)

    def _another(self) -> None:
        number = max(self._number, self._standing.tried) + 1
        kept = {name: value for name, value in self.link().items() if name in ("topic", "rewards")}
        self._shell.go(PLACE, {**kept, "n": str(number)})
