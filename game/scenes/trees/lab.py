"""What the lab's tabs share: the setup, its data, the trees learnt from it, and one dialog."""

from __future__ import annotations  # or those of inner functions are worked out in every frame

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from time import perf_counter
from typing import Any, TypeVar

from game.events import File
from game.jobs import Job
from game.rules.trees.moves import Builder
from game.rules.trees.scoring import Holdout, Scores, choosing_holdout, has_fresh_rows, scoring
from game.rules.trees.setup import Setup
from game.rules.trees.source import Data, Source, loading
from game.rules.trees.stored import storing_change
from game.scenes.trees.tasks import Tasks, at_once
from game.shell import Shell
from game.ui.control import Action
from game.ui.layout import Stack
from game.ui.screen import Screen
from learning.errors import InputError
from learning.tables.table import Table, Value
from learning.trees.drafts import Draft
from learning.trees.growing import growing
from learning.trees.pruning import chi2_pruning, cost_complexity_pruning, pessimistic_pruning
from learning.trees.settings import Pruner, Settings
from learning.trees.tree import Tree
from learning.work import Work, finish, part

T = TypeVar("T")

_MOST_UNDOS = 50
_ENOUGH_TO_SPLIT = 40  # rows; a smaller table is homework, whose gains should use all of them


@dataclass
class Dialog:
    """`close` replaces plain closing. What is dropped or pasted goes to the two `take`s."""

    title: str
    build: Callable[[Screen, Stack], object]
    width: float = 560
    close: Action | None = None
    take_file: Callable[[File], object] | None = None
    take_text: Callable[[str], object] | None = None
    live: bool = False  # something moves in it


@lru_cache(maxsize=8)
def _without_thresholds(settings: Settings) -> Settings:
    return replace(
        settings, significance=Settings.significance, confidence=Settings.confidence, leaf_cost=None
    )


class Lab:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.setup = Setup()
        self.data = finish(loading(self.setup.source))
        self.tasks = Tasks(shell)
        self.dialog: Dialog | None = None
        self.request: Job | None = None
        """What the user asked for and is waiting on, such as a file's reading."""
        self.undos: list[tuple[Source, Mapping[str, str]]] = []
        """The table before each change, and the names that its renamed columns had."""
        self._builder: Builder | None = None
        self._learnt: tuple[Data, Settings, Tree | None] = self.data, self.setup.settings, None

    @property
    def classes(self) -> tuple[Value, ...]:
        """Every tree lists these, even if it saw only some rows, so that colours stay the same."""
        return self.data.table.classes if self.data.table and not self.data.regression else ()

    @property
    def usual_pruner(self) -> Pruner:
        return "cost-complexity" if self.data.regression else "chi2"

    def change(self, **changes: Any) -> None:
        """Change anything but the source."""
        if changes.keys() & {"tab", "step", "moves", "row", "case", "using", "node"}:
            changes = {"node": None, "described": False, **changes}
        self.setup, self.tasks.stopped = replace(self.setup, **changes), False

    def discard(self, what: str, **changes: Any) -> None:
        """A change that throws work away, and so comes with an offer to undo it."""
        before = {name: getattr(self.setup, name) for name in changes}
        self.change(**changes)
        data = self.data

        def unchanged() -> bool:
            now = {name: getattr(self.setup, name) for name in changes}
            return self.data is data and now == changes

        self.shell.offer_undo(what, partial(self.change, **before), unchanged)

    def take_new_names(self) -> None:
        """Follow any renaming of the user's things, here or in another place."""
        for own in (self.setup.source.own, self.setup.test, self.setup.saved):
            if own and (thing := self.shell.things.get(own.id)):
                own.name = thing.name

    def learn_by(self, **changes: Any) -> None:
        if "prune" in changes:
            changes = {"leaf_cost": None, **changes}
        self.change(settings=replace(self.setup.settings, **changes))

    def show(self, dialog: Dialog | None = None) -> None:
        self.dialog = dialog
        if self.setup.editing:
            self.change(editing=())

    def start(self, label: str, work: Work[T], done: Callable[[T], object]) -> Job:
        """Start a request in place of any other."""
        if self.request:
            self.request.cancel()
        self.request = self.shell.start(label, work, done)
        return self.request

    def run(self, label: str, work: Work[T], done: Callable[[T], object]) -> None:
        """The same, but a small request is done before this returns."""
        self.start(label, work, done).advance(perf_counter() + 0.004)

    def adopt(self, setup: Setup, data: Data) -> None:
        if data is not self.data:
            self.tasks.clear()
        self.setup, self.data = setup.fitted(data), data
        self.tasks.stopped = False

    def revise(
        self,
        change: Work[Source],
        then: Action | None = None,
        renamed: Mapping[str, str] | None = None,
        undo: bool = False,
    ) -> None:
        """Change the table's cells or columns, and keep all else. It is stored before it shows."""
        if self.request and self.request.running:
            raise InputError("One moment: the lab is still busy with the last change.")
        names = renamed or {}

        def revising() -> Work[Data]:
            data = yield from part(loading((yield from part(change, 0, 0.1))), 0.1, 0.6)
            source = yield from part(storing_change(self.shell.things, data.source), 0.6, 1)
            return replace(data, source=source)

        def done(data: Data) -> None:
            before = self.setup.source, {new: old for old, new in names.items()}
            undos = self.undos[:-1] if undo else [*self.undos, before]
            self.undos = undos[-_MOST_UNDOS if len(data) < 5_000 else -5 :]
            self.adopt(self.setup.renaming(names), data)
            if then:
                then()

        self.run("Changing the table", revising(), done)

    def choose(self, **choices: Any) -> None:
        """Change what is made of the table's columns."""
        self.revise(at_once(partial(replace, self.data.source, **choices)))

    def set_task(self, task: str) -> None:
        unmarked = tuple(name for name in self.data.source.categorical if name != self.data.target)
        self.choose(task=task, categorical=unmarked)

    def offer_undo(self, what: str) -> None:
        """Of the change to the table that has just been made."""
        data = self.data
        self.shell.offer_undo(what, self.undo, lambda: self.data is data)

    def undo(self) -> None:
        """Take back the last change to the table."""
        if self.undos:
            source, renamed = self.undos[-1]
            self.revise(at_once(lambda: source), renamed=renamed, undo=True)

    def move_to(self, setup: Setup) -> None:
        """Take a setup whose built-in table may have another size or seed."""
        if setup.source == self.setup.source:
            self.adopt(setup, self.data)
        else:
            self.run("Making the table", loading(setup.source), partial(self.adopt, setup))

    def learnt(self) -> Tree | None:
        """The tree for the lab's table and settings, if a tab has already grown it."""
        data, settings, tree = self._learnt
        return tree if data is self.data and settings == self.setup.settings else None

    # The rest is for a tab's `update`. Each gives None while its result is being worked out.

    def tree(self, table: Table | None = None, settings: Settings | None = None) -> Tree | None:
        """The tree for the lab's table and settings, or for others."""
        table, settings = table or self.data.table, settings or self.setup.settings
        assert table
        asked = settings
        name = f"tree {settings.algorithm} {table is self.data.table} {settings.prune != 'none'}"
        work: Callable[[], Work[Tree]] = partial(growing, table, settings)
        if settings.prune == "none":
            settings = _without_thresholds(settings)
        elif settings.prune in ("chi2", "pessimistic") or settings.leaf_cost is not None:
            # A slider folds the whole tree again, without growing it again.
            if not (whole := self.tree(table, replace(settings, prune="none"))):
                return None
            if settings.prune == "chi2":
                work = partial(chi2_pruning, whole, settings.significance)
            elif settings.prune == "pessimistic":
                work = partial(pessimistic_pruning, whole, settings.confidence)
            else:
                work = partial(cost_complexity_pruning, whole, settings.leaf_cost or 0)

        def learning() -> Work[Tree]:
            return replace((yield from work()), classes=self.classes)

        label = "Growing the tree" if settings.prune == "none" else "Pruning the tree"
        tree = self.tasks.get(name, (table, settings), label, learning)
        if tree and table is self.data.table and asked == self.setup.settings:
            self._learnt = self.data, asked, tree
        return tree

    def holdout(self) -> Holdout | None:
        inputs = self.data, self.setup.test, self.setup.share, self.setup.settings.seed
        work = partial(choosing_holdout, *inputs)
        return self.tasks.get("holdout", inputs, "Choosing the test rows", work)

    @property
    def splits_table(self) -> bool:
        """Whether test rows can only come out of the table itself."""
        return not self.setup.test and bool(self.setup.share or not has_fresh_rows(self.data))

    @property
    def builds_on_all(self) -> bool:
        """Whether the hand-built tree takes the rows that would otherwise test it."""
        hold = len(self.data) >= _ENOUGH_TO_SPLIT if self.setup.hold is None else self.setup.hold
        return self.splits_table and not hold

    def draft(self) -> Draft | None:
        """The tree that is built by hand."""
        holdout = None if self.builds_on_all else self.holdout()
        table = self.data.table if self.builds_on_all else holdout and holdout.train
        if not table:
            return None
        settings, builder = replace(self.setup.settings, prune="none"), self._builder
        if not builder or builder.table is not table or builder.settings != settings:
            builder = self._builder = Builder(table, settings)

        def building() -> Work[Draft]:
            draft = yield from builder.playing(moves)
            return replace(draft, tree=replace(draft.tree, classes=self.classes))

        moves = self.setup.moves
        return self.tasks.get("draft", (builder, moves), "Building", building)

    def scores(self, name: str, tree: Tree | None, holdout: Holdout | None) -> Scores | None:
        if tree is None:
            return None
        work = partial(scoring, tree, holdout)
        return self.tasks.get(f"scores {name}", (tree, holdout), "Testing the tree", work)
