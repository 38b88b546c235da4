"""The teacher sets homework: a form, and then the files to download."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.events import File
from game.jobs import Job
from game.links import Fields
from game.rules.practice.files import CAUTION, FILES, notes_on, writing_files, zipped
from game.rules.practice.form import Form, read_form
from game.rules.practice.links import PLACE, worksheet_fields
from game.scenes.practice.parts import RULES, buttons, caption, card
from game.scenes.practice.patterns import Patterns
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button, button_width, segments
from game.ui.choosers import Option, option_cards
from game.ui.fields import field, progress
from game.ui.labels import heading, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH, XL, S
from learning.exercises.assignment import LONGEST_TITLE, TITLE, Worksheet, setting
from learning.exercises.students import read_students
from learning.exercises.topics import TOPICS
from learning.notation import NOTATIONS
from learning.tables.writing import safe_lines
from learning.trees.exports.words import counted
from learning.work import Work, part

TABLES = (".csv", ".tsv", ".txt", ".xlsx")
_RECORD, _WHAT = "homework-form", "your homework's settings"


class Made(NamedTuple):
    first: Worksheet
    students: int
    files: dict[str, bytes]
    notes: list[str]


class Setting(Scene):
    page_title = "Set homework"

    def __init__(self, shell: Shell, key_made: Callable[[bytes], object]) -> None:
        self._shell, self._key_made = shell, key_made
        self._form = shell.store.read(_RECORD, read_form, _WHAT) or Form()
        self._patterns = Patterns(shell, self._change)
        self._job: Job | None = None
        self._made: Made | None = None
        self._fresh = False

    def link(self) -> Fields:
        return {"for": "setting", "made": "1"} if self._made or self._busy else {"for": "setting"}

    def follow(self, fields: Fields) -> None:
        """The files follow from the form, so after a reload they are made again."""
        if "made" not in fields:
            self._edit()
        elif not (self._made or self._busy):
            self._make()

    def take_file(self, file: File) -> None:
        if not self._patterns.take_file(file):
            self._shell.start("Reading", self._reading_list(file), self._take_list)

    @property
    def _busy(self) -> bool:
        return bool(self._job and self._job.running)

    def build(self, ui: Screen, box: Box) -> None:
        if self._fresh:
            scroll_to(ui, "Set homework", 0)
            self._fresh = False
        with card(ui, box, "Set homework") as stack:
            if self._job and self._busy:
                progress(ui, stack.take(TOUCH), self._job)
            elif self._made:
                self._files(ui, stack, self._made)
            elif stack.box.w < 800:
                self._questions(ui, stack)
                self._class(ui, stack)
            else:
                left, right = (Stack(half) for half in stack.rest.columns(2, 2 * XL))
                self._questions(ui, left)
                self._class(ui, right)
                stack.take(max(left.used, right.used))
        self._patterns.build_dialog(ui, self._form)

    def _questions(self, ui: Screen, stack: Stack) -> None:
        form = self._form
        caption(ui, stack, f"Topics: {counted(len(form.questions), 'question')} for each student")
        boxes = stack.flow([button_width(ui, topic.title) for topic in TOPICS.values()], TOUCH)
        for (name, topic), box in zip(TOPICS.items(), boxes, strict=True):
            toggle = partial(self._change, topics=tuple(sorted({*form.topics} ^ {name})))
            button(
                ui,
                box,
                topic.title,
                toggle,
                "chosen" if name in form.topics else "plain",
                role="switch",
            )
        caption(ui, stack, "Questions of each topic")
        times = {n: str(n) for n in (1, 2, 3)}
        segments(ui, stack.take(TOUCH), "Of each", times, form.each, lambda n: self._change(each=n))
        caption(ui, stack, "The pattern for the variants")
        self._patterns.build(ui, stack, form)

    def _class(self, ui: Screen, stack: Stack) -> None:
        form, shell = self._form, self._shell
        caption(ui, stack, "Title, and a seed: another seed gives other variants")
        seed, title = stack.take(TOUCH).cut_right(96, S)
        field(
            ui,
            title,
            "Title",
            form.title,
            lambda t: self._change(title=t[:LONGEST_TITLE]),
            hint=TITLE,
        )
        field(ui, seed, "Seed", form.seed, lambda text: self._change(seed=text[:18]))
        caption(ui, stack, "Students: how many, or a class list")
        pick, box = stack.take(84).cut_right(96, S)
        field(ui, box, "Students", form.students, lambda t: self._change(students=t), lines=True)
        button(ui, pick.cut_top(TOUCH)[0], "Open a list", partial(shell.host.pick_file, TABLES))
        caption(ui, stack, "Your course's notation, and when it pays rewards")
        symbols = {name: notation.symbols for name, notation in NOTATIONS.items()}
        segments(
            ui,
            stack.take(TOUCH),
            "Notation",
            symbols,
            shell.notation.name,
            lambda n: shell.prefer(notation=n),
        )
        segments(
            ui, stack.take(TOUCH), "Rewards", RULES, form.rewards, lambda r: self._change(rewards=r)
        )
        stack.take(0)
        button(ui, stack.take(TOUCH), "Make the homework", self._make, "primary")
        paragraph(ui, stack, f"Names stay on this device. {CAUTION}", SMALL, MUTED)

    def _files(self, ui: Screen, stack: Stack, made: Made) -> None:
        first, save = made.first, self._shell.host.save_file
        heading(ui, stack.take(30), first.title)
        each = counted(len(first.exercises), "question")
        size = f"{counted(made.students, 'student')}, {each} each."
        paragraph(ui, stack, f"{size} Download the files, and send each student their link.")
        buttons(
            ui,
            stack,
            ("Download all", self._download_all, "primary", "download"),
            (
                "Try the first link",
                partial(self._shell.go, PLACE, worksheet_fields(first)),
                "plain",
                "link",
            ),
            ("Change", self._edit, "plain", "edit"),
        )
        caption(ui, stack, "Or download one")
        options = [
            Option(
                name,
                f"{purpose[0].upper()}{purpose[1:]}.",
                False,
                partial(save, name, made.files[name]),
            )
            for name, purpose in FILES.items()
        ]
        option_cards(ui, stack, options)
        for text in (*made.notes[:20], CAUTION):
            note(ui, stack, text)

    def _change(self, **changes: Any) -> None:
        self._form = self._form._replace(**changes)
        self._shell.store.write(_RECORD, self._form._asdict(), _WHAT)

    def _reading_list(self, file: File) -> Work[tuple[str, list[str]]]:
        yield from self._shell.fetch("openpyxl")
        students, notes = read_students(file.content, file.name)
        text = "".join(safe_lines([("id", "name", "email"), *students]))
        return text.replace("\r\n", "\n"), [
            f"{file.name} has {counted(len(students), 'student')}.",
            *notes[:3],
        ]

    def _take_list(self, read: tuple[str, list[str]]) -> None:
        before = self._form.students
        self._edit()
        self._change(students=read[0])
        self._shell.offer_undo(" ".join(read[1]), partial(self._change, students=before))

    def _edit(self) -> None:
        if self._job:
            self._job.cancel()
        self._made, self._fresh = None, True

    def _make(self) -> None:
        self._job = self._shell.start("Making the homework", self._making(self._form), self._show)

    def _making(self, form: Form) -> Work[Made]:
        shell, seed = self._shell, form.whole_seed()
        yield from shell.fetch("openpyxl")
        (students, notes), course = form.class_list(), form.course(shell.notation)
        sheets = yield from part(
            setting(form.questions, students, seed, course, form.title), 0, 0.6
        )
        files = yield from part(writing_files(sheets, seed, shell.host.address), 0.6, 1)
        return Made(sheets[0], len(sheets), files, notes + notes_on(sheets))

    def _show(self, made: Made) -> None:
        self._made, self._fresh = made, True
        self._key_made(made.files["key.json"])
        self._shell.ignore_presses()
        self._shell.host.announce("The homework is ready to download.")

    def _download_all(self) -> None:
        if made := self._made:
            self._shell.host.save_file(f"homework-{made.first.assignment}.zip", zipped(made.files))
