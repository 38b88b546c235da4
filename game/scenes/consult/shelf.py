"""Getting a table onto the desk, and keeping the user's own table and the cases that they teach."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.events import File
from game.jobs import Job
from game.rules.consulting import Desk, Source, opening
from game.rules.large import free_slowly
from game.shell import Shell
from learning.applications.expert.casebook import read_lessons, write_lessons
from learning.applications.expert.knowledge import Lesson
from learning.errors import InputError
from learning.tables.builtin import making
from learning.work import Work, part

if TYPE_CHECKING:
    from learning.tables.sheet import Sheet

OWN = "own"
_OWN_TABLE = "consulted-table"


class Shelf:
    """Each `open_…` starts a job. Until it ends, and if it fails, the old desk stays."""

    def __init__(self, shell: Shell, opened: Callable[[Desk], object]) -> None:
        self._shell, self._opened = shell, opened
        self.job: Job | None = None
        self._own: Source | None = None

    @property
    def own(self) -> Source | None:
        self._own = self._own or self._shell.store.read(_OWN_TABLE, Source.from_record)
        return self._own

    def open_named(self, name: str) -> None:
        def work() -> Work[Source]:
            return Source(name, (yield from making(name)), own=False)

        if name != OWN:
            self._open(work())
        elif self.own:
            self.open_source(self.own)
        else:
            raise InputError("This browser has no table of your own yet. Open its file.")

    def open_source(self, source: Source) -> None:
        def work() -> Work[Source]:
            yield 0
            return source

        self._open(work())

    def open_file(self, file: File) -> None:
        def work() -> Work[Source]:
            yield from self._shell.fetch("openpyxl")
            from learning.tables.readers import reading

            sheet = yield from part(reading(file.content, file.name), 0, 0.6)
            return (yield from part(self._converting(sheet, file.name, None), 0.6, 1))

        self._open(work())

    def choose_target(self, target: str) -> None:
        """Make another column of the user's table the class."""
        assert self._own
        source = self._own

        def work() -> Work[Source]:
            yield from self._shell.fetch("openpyxl")
            from learning.tables.sheet import untyping

            sheet = yield from part(untyping(source.table, source.name), 0, 0.5)
            return (yield from part(self._converting(sheet, source.name, target), 0.5, 1))

        self._open(work())

    def lessons(self, source: Source) -> list[Lesson]:
        def parse(record: dict[str, object]) -> list[Lesson]:
            return read_lessons(json.dumps(record), source.table)

        return self._shell.store.read(source.key, parse) or []

    def keep(self, source: Source, lessons: list[Lesson]) -> None:
        self._shell.store.write(source.key, json.loads(write_lessons(lessons, source.table)))

    def _converting(self, sheet: "Sheet", name: str, target: str | None) -> Work[Source]:
        from learning.tables.convert import converting

        free_slowly(sheet, sheet.rows)
        notes = list(sheet.notes)
        table = yield from converting(sheet, target=target, note=notes.append)
        for text in notes[:4]:
            self._shell.host.log(f"Note: {text}")
        return Source(name, table, own=True)

    def _open(self, finding: Work[Source]) -> None:
        def work() -> Work[Desk]:
            source = yield from part(finding, 0, 0.3)
            return (yield from part(opening(source, self.lessons(source)), 0.3, 1))

        if self.job:
            self.job.cancel()
        self.job = self._shell.start("Learning the rules", work(), self._done)

    def _done(self, desk: Desk) -> None:
        source = desk.source
        if source.own and source is not self._own:
            self._own = source
            if source.can_be_kept:
                self._shell.store.write(_OWN_TABLE, source.record())
            else:
                self._shell.tell(
                    "This table is too large to keep, but the cases you teach are kept."
                )
        self._opened(desk)
