"""Opening a table in the expert system: a built-in one, one of the user's, or a new file."""

from collections.abc import Callable
from dataclasses import replace

from game.events import File
from game.jobs import Job
from game.rules.consulting import Expert, learning_rules
from game.rules.taught_cases import TaughtCases
from game.rules.trees.source import Data, Source, loading
from game.rules.trees.stored import (
    adding_table,
    finding_table,
    keeping_table,
    reading_file,
    reading_pasted,
    storing_change,
)
from game.shell import Shell
from game.storage import Record
from learning.errors import InputError
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.work import Work, finish, part

_OLD_TABLE = "consulted-table"  # where the first release kept the user's last table


class Opener:
    """Each method starts a job. Until it ends, and if it fails, the old table stays."""

    def __init__(self, shell: Shell, opened: Callable[[Expert], object]) -> None:
        self._shell, self._opened = shell, opened
        self.job: Job | None = None
        self.undecided: Data | None = None
        """A table whose last column is a number to predict. It waits for another to be chosen."""
        self._move_old_table()

    def built_in(self, name: str) -> None:
        self._open(loading(Source(name)))

    def kept(self, id: str, target: str = "") -> None:
        """One of the user's tables, with its own choice of class unless another is given."""

        def finding() -> Work[Data]:
            source = yield from finding_table(self._shell.things, id)
            if source.own and target in source.own.content.names and target != source.target:
                ignore = tuple(name for name in source.ignore if name != target)
                source = replace(source, target=target, ignore=ignore)
                source = yield from storing_change(self._shell.things, source)
            return (yield from loading(source))

        self._open(finding())

    def file(self, file: File) -> None:
        self._open(adding_table(self._shell.things, reading_file(file, self._shell.fetch)))

    def text(self, text: str) -> None:
        self._open(adding_table(self._shell.things, reading_pasted(text, self._shell.fetch)))

    def again(self, data: Data) -> None:
        """Learn the same table anew, as its taught cases have changed."""
        self._start(self._learning(data))

    def _open(self, finding: Work[Data]) -> None:
        def work() -> Work[Expert]:
            data = yield from part(finding, 0, 0.3)
            if not data.table:
                raise InputError(data.problem)
            if data.table.regression:
                self.undecided = data
                raise InputError(
                    f"“{data.target}” is a number to predict, and rules need classes. "
                    "Choose another column to predict."
                )
            for text in data.notes[:4] if data.source.own else ():
                self._shell.host.log(f"Note: {text}")
            return (yield from part(self._learning(data), 0.3, 1))

        self._start(work())

    def _learning(self, data: Data) -> Work[Expert]:
        return learning_rules(data, TaughtCases(self._shell.things, self._shell.store, data))

    def _start(self, work: Work[Expert]) -> None:
        if self.job:
            self.job.cancel()
        self.undecided = None
        self.job = self._shell.start("Learning the rules", work, self._opened)

    def _move_old_table(self) -> None:
        if source := self._shell.store.read(_OLD_TABLE, _old_table, "your consulted table"):
            own = finish(keeping_table(self._shell.things, source)).own
            if own and self._shell.things.is_kept(own.id):
                self._shell.store.remove(_OLD_TABLE)


def _old_table(record: Record) -> Source:
    names = [str(name) for name in record["columns"]]
    table = Table.from_rows(
        record["rows"], names, categorical=record["categorical"], task="classify"
    )
    return replace(Source.of(Sheet.from_table(table, str(record["name"]))), task="classify")
