"""The teacher marks: the key and the hand-ins go in, in any order, and a gradebook comes out."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from game.events import File
from game.jobs import Job
from game.links import Fields
from game.scenes.practice.parts import buttons, caption, card
from game.scenes.practice.setting import TABLES
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.fields import field, progress
from game.ui.labels import heading, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, MUTED, SMALL, TOUCH
from game.views.handout import show_blocks
from learning.errors import InputError
from learning.exercises.assignment import Key, read_key
from learning.exercises.gradebook import (
    CommonSlip,
    Gradebook,
    Marked,
    commonest_slips,
    gradebook_csv,
    key_in,
)
from learning.exercises.topics import TOPICS
from learning.handouts.blocks import Rows
from learning.trees.exports.words import counted
from learning.work import Work

_MOST_SHOWN = 30  # problems, or students of one list


class Marking(Scene):
    page_title = "Mark homework"

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._key: Key | None = None
        self._files: list[File] = []
        self._pasted = ""
        self._job: Job | None = None
        self._marked: list[Marked] = []
        self._problems: list[str] = []
        self._slips: list[CommonSlip] = []

    def link(self) -> Fields:
        return {"for": "marking"}

    def offer_key(self, content: bytes) -> None:
        """That of a homework just made. It never displaces one that is in use."""
        if not self._files:
            self._key = read_key(content)

    def take_file(self, file: File) -> None:
        self.take_files([file])

    def take_files(self, files: Sequence[File]) -> None:
        self._shell.start("Opening", self._opening(files), lambda _: self._mark())

    def take_text(self, text: str) -> None:
        self.take_file(File(f"pasted text {len(self._files) + 1}", text.encode(errors="replace")))

    def build(self, ui: Screen, box: Box) -> None:
        pick = partial(self._shell.host.pick_file, (".json", ".zip", *TABLES), several=True)
        with card(ui, box, "Mark homework") as stack:
            heading(ui, stack.take(30), self._key.title if self._key else "Mark homework")
            paragraph(ui, stack, self._next_step())
            if self._job and self._job.running:
                progress(ui, stack.take(TOUCH), self._job)
            elif self._marked:
                buttons(
                    ui,
                    stack,
                    ("Download the gradebook", self._download, "primary", "download"),
                    ("Open more files", pick, "plain", "upload"),
                    ("Start again", self._clear, "plain", ""),
                )
                self._results(ui, stack)
            else:
                buttons(ui, stack, ("Open files", pick, "primary", "upload"))
            caption(ui, stack, "Or paste hand-ins that came as text")
            field(ui, stack.take(84), "Pasted hand-ins", self._pasted, self._write, lines=True)
            if self._pasted.strip():
                buttons(ui, stack, ("Add these", self._add_pasted, "plain", "plus"))
            words = "The files stay on this device, and are forgotten at a reload."
            paragraph(ui, stack, words, SMALL, MUTED)

    def _next_step(self) -> str:
        if handed := [result.mark for result in self._marked if result.handed_in]:
            everyone = counted(len(self._marked), "student")
            return f"Marked {len(handed)} of {everyone}, with a mean of {fmean(handed):.0%}."
        if self._marked:
            return "None of these could be marked. If they are for another homework, open its key."
        if self._key:
            return "Now open the hand-ins, a zip of them, or a table of student, question, answer."
        if self._files:
            return f"{counted(len(self._files), 'file')} so far. Now open the homework's key.json."
        return "Open the homework's key.json and the hand-ins, together or in any order."

    def _results(self, ui: Screen, stack: Stack) -> None:
        missing = [str(result.student) for result in self._marked if not result.handed_in]
        lines = _some(self._problems)
        if missing:
            lines.append(f"Missing: {', '.join(_some(missing))}.")
        if lines:
            note(ui, stack, "\n".join(lines), tint=AMBER_TINT, ink=AMBER)
        if self._slips:
            caption(ui, stack, "The commonest slips")
        for slip in self._slips[:5]:
            topic = TOPICS[slip.topic].title if slip.topic in TOPICS else slip.topic
            note(ui, stack, slip.advice, f"{counted(slip.students, 'student')}: {topic}")
        rows = [
            [str(result.student), f"{result.right} of {len(result.verdicts)}", f"{result.mark:.0%}"]
            for result in self._marked
            if result.handed_in
        ]
        if rows:
            caption(ui, stack, "Marks" if len(rows) <= 200 else "The first 200 marks")
            show_blocks(ui, stack, [Rows(["Student", "Right", "Mark"], rows[:200])])

    def _opening(self, files: Sequence[File]) -> Work[None]:
        yield from self._shell.fetch("openpyxl")
        for file in files:
            if content := key_in(file.name, file.content):
                try:
                    self._key = read_key(content, file.name)
                except InputError as error:
                    self._shell.warn(str(error))
            if content != file.content and file not in self._files:  # a zip may hold both
                self._files.append(file)

    def _mark(self) -> None:
        if self._job:
            self._job.cancel()
        if self._key and self._files:
            self._job = self._shell.start("Marking", self._marking(self._key), self._show)

    def _marking(self, key: Key) -> Work[tuple[Gradebook, list[Marked]]]:
        book, marked = Gradebook(key), []
        for done, file in enumerate(self._files):
            book.add(file.name, file.content)
            yield done / len(self._files) / 2
        for result in book.marked():
            marked.append(result)
            yield (1 + len(marked) / len(key.students)) / 2
        return book, marked

    def _show(self, done: tuple[Gradebook, list[Marked]]) -> None:
        book, self._marked = done
        self._problems = book.problems
        self._slips = commonest_slips(book.key, self._marked)
        if not (self._problems or any(result.handed_in for result in self._marked)):
            self._files, self._marked = [], []  # it was only the zip that Set homework gives
        self._shell.host.announce(self._next_step())

    def _write(self, text: str) -> None:
        self._pasted = text

    def _add_pasted(self) -> None:
        self.take_text(self._pasted)
        self._pasted = ""

    def _clear(self) -> None:
        before = self._key, self._files

        def undo() -> None:
            self._key, self._files = before
            self._mark()

        self._key, self._files, self._marked = None, [], []
        self._shell.offer_undo(
            "The key and the hand-ins are closed.", undo, lambda: not self._files
        )

    def _download(self) -> None:
        content = gradebook_csv(self._marked).encode("utf-8-sig", errors="replace")
        self._shell.host.save_file("gradebook.csv", content)


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_SHOWN
    return lines[:_MOST_SHOWN] + [f"and {more} more"] * (more > 0)
