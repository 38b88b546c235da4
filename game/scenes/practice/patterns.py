"""Choosing the table and the world that a homework's variants are made like."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from game.events import File
from game.rules.practice.form import Form
from game.rules.trees.source import Data, loading
from game.rules.trees.stored import adding_table, finding_table, reading_file
from game.shell import Shell
from game.ui.buttons import button
from game.ui.choosers import Option, option_cards, picker
from game.ui.layout import Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
from learning.errors import InputError
from learning.exercises.course import pattern_of, world_pattern
from learning.grids.files import open_problem, read_problem
from learning.mdp.model import Problem
from learning.work import Work

Kind: TypeAlias = Literal["table", "world"]

_SHOP = "The sweet shop"
_ENDINGS = {"table": (".csv", ".tsv", ".txt", ".xlsx", ".arff"), "world": (".txt",)}


class Patterns:
    def __init__(self, shell: Shell, change: Callable[..., None]) -> None:
        self._shell, self._change = shell, change
        self._open: Kind | None = None

    def build(self, ui: Screen, stack: Stack, form: Form) -> None:
        left, right = stack.take(TOUCH + 4).columns(2, S)
        picker(ui, left, "Table", form.table_name or _SHOP, partial(self._show, "table"))
        picker(ui, right, "World", form.world_name or _SHOP, partial(self._show, "world"))

    def build_dialog(self, ui: Screen, form: Form) -> None:
        if kind := self._open:
            build = partial(self._options, ui, kind, getattr(form, f"{kind}_name"))
            dialog(ui, f"A {kind} as the pattern", partial(self._show, None), build)

    def take_file(self, file: File) -> bool:
        """False if no pattern is being chosen."""
        kind = self._open
        if kind == "world":
            self._take_world(file.name, open_problem(file.content, file.name))
        elif kind == "table":
            self._shell.start("Reading", self._reading(file), partial(self._take_table, file.name))
        return bool(kind)

    def _options(self, ui: Screen, kind: Kind, now: str, stack: Stack) -> None:
        pick = partial(self._shell.host.pick_file, _ENDINGS[kind])
        button(ui, stack.take(TOUCH), "Open a file", pick, "primary", icon="upload")
        options = [Option(_SHOP, "The game's own.", not now, partial(self._take, kind, "", ""))]
        for thing in self._shell.things.all(kind):
            take = partial(self._take_kept, kind, thing.id)
            options.append(Option(thing.name, f"Your {kind}.", thing.name == now, take))
        option_cards(ui, stack, options, 230)

    def _show(self, kind: Kind | None) -> None:
        self._open = kind

    def _take(self, kind: Kind, name: str, text: str) -> None:
        self._change(**{f"{kind}_name": name, kind: text})
        self._open = None

    def _reading(self, file: File) -> Work[Data]:
        return adding_table(self._shell.things, reading_file(file, self._shell.fetch))

    def _finding(self, id: str) -> Work[Data]:
        return (yield from loading((yield from finding_table(self._shell.things, id))))

    def _take_kept(self, kind: Kind, id: str) -> None:
        thing, content = self._shell.things.find(id, kind)
        if kind == "world":
            self._take_world(thing.name, read_problem(content))
        else:
            work = self._finding(id)
            self._shell.start("Reading", work, partial(self._take_table, thing.name))

    def _take_table(self, name: str, data: Data) -> None:
        if data.problem or data.table is None:
            raise InputError(data.problem)
        self._take("table", name, pattern_of(data.table).text())

    def _take_world(self, name: str, problem: Problem) -> None:
        text, rewards = world_pattern(problem)
        self._change(rewards=rewards)
        self._take("world", name, text)
