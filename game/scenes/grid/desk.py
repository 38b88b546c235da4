"""What the lab's panels share: the lab itself, and what the player has open or in hand."""

from dataclasses import replace
from typing import Any

from game.rules.grid.bench import Sweeps
from game.rules.grid.editing import Brush, paint
from game.rules.grid.lab import Lab
from game.rules.grid.learner import Learner
from game.rules.grid.setup import Setup, preset
from game.shell import Shell
from game.ui.motion import clamp
from game.views.grid import NOTHING, GridView
from learning.errors import InputError
from learning.grids.estimate import Estimate, difference
from learning.grids.working import Update
from learning.grids.world import OFFSETS, Cell, World, cell_name

_MOST_ZOOM = 6


class Desk:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.lab = Lab(Setup(preset("random-walk")))
        self.views = [GridView() for _ in range(3)]
        self.tab = ""  # the mode's first, if it has none of this name
        self.begun = False  # until then, the lab shows only what the first step needs
        self.dialog = ""
        self.racer = 0  # whose cell is open
        self.action: int | None = None  # whose M is open; by default the policy's
        self.opened: Update | None = None  # by default the newest
        self.brush: Brush | None = "wall"
        self.reward = 1.0  # for the brushes that need one
        self.steering = False
        self.draft = ""  # sequences, as they are being typed
        self.draft_problem = ""
        self.stroke: Cell | None = None  # where the brush last was
        self.strokes = 0
        self._cell: Cell | None = None
        self._derived: dict[str, tuple[object, Estimate]] = {}  # by learner, with its sources

    @property
    def setup(self) -> Setup:
        return self.lab.setup

    @property
    def world(self) -> World:
        return self.lab.setup.world

    @property
    def cell(self) -> Cell | None:
        return self._cell if self._cell and self.world.contains(self._cell) else None

    @property
    def layer(self) -> str:
        """The chosen layer, unless there is no such thing in this world or mode."""
        walked = self.setup.mode in ("learn", "race")
        absent = {"q": self.world.walk, "visits": not walked}
        return "utilities" if absent.get(self.setup.layer) else self.setup.layer

    @property
    def learner(self) -> Learner | None:
        learners = self.lab.learners
        return learners[self.racer % len(learners)] if learners else None

    @property
    def update(self) -> Update | None:
        """The update whose working shows."""
        if not (learner := self.learner) or not learner.updates:
            return None
        if any(update is self.opened for update in learner.updates):
            return self.opened
        return learner.carry.updates[learner.carry.index] if learner.carry else learner.updates[-1]

    def learnt(self, learner: Learner | None) -> Estimate:
        if isinstance(self.lab.bench, Sweeps):
            return self.lab.bench.estimate
        return learner.shown() if learner else NOTHING

    def shown(self, learner: Learner | None) -> Estimate:
        """What a board shows: learnt, true, or their difference."""
        learnt, truth = self.learnt(learner), self.lab.truth or NOTHING
        if self.setup.mode == "edit":
            return truth
        if self.setup.show == "learnt":
            return learnt
        sources, name = (learnt, truth, self.setup.show), learner.name if learner else ""
        if name not in self._derived or self._derived[name][0] != sources:
            true = self.setup.show == "true"
            made = replace(truth, visits=learnt.visits) if true else difference(learnt, truth)
            self._derived[name] = sources, made
        return self._derived[name][1]

    def shows_route(self, learner: Learner) -> bool:
        """After full speed, the way that an active agent has found is worth pointing out."""
        found = bool(learner.judged_at) and not learner.updates and not self.lab.pace
        return found and self.setup.show == "learnt"

    def take(self, setup: Setup, gesture: object = None) -> None:
        if setup.sequences != self.setup.sequences:
            self.draft, self.draft_problem = setup.sequences, ""
        if setup.mode != self.setup.mode:
            self.tab, self.steering = "", False
        self.dialog = ""
        self.begun |= setup != self.setup
        self.lab.change(setup, gesture)

    def set(self, **changes: Any) -> None:
        self.take(replace(self.setup, **changes))

    def set_settings(self, **changes: Any) -> None:
        self.set(settings=replace(self.setup.settings, **changes))

    def set_world(self, world: World, gesture: object = None) -> None:
        self.take(self.setup.with_world(world), gesture)

    def open_world(self, world: World) -> None:
        """Another world altogether, so the sequences and the zoom of the old one go."""
        self.take(replace(self.setup, sequences="").with_world(world))
        self.look_afresh()

    def look_afresh(self) -> None:
        self._cell, self.views = None, [GridView() for _ in self.views]

    def select(self, cell: Cell | None, racer: int | None = None) -> None:
        self._cell, self.action = cell, None
        self.racer = self.racer if racer is None else racer
        if not self.painting:
            self.tab = "Cell" if cell else ""

    @property
    def painting(self) -> bool:
        return self.setup.mode == "edit" and self.brush is not None

    def move_cursor(self, direction: int) -> None:
        cell = self.world.start
        if self.cell:
            right, up = OFFSETS[direction]
            cell = (self.cell[0] + right, self.cell[1] + up)
        if self.world.contains(cell):
            self.select(cell)
            self.look_at(cell)
            utility = self.shown(self.learner).utilities.get(cell)
            known = "" if utility is None else f", {utility:.3f}"
            self.shell.host.announce(f"{cell_name(cell)} {self.kind(cell)}{known}")

    def zoom(self, factor: float) -> None:
        if self.views[0].zoom == 1:
            self.look_at(self.cell or self.world.start)
        for view in self.views:
            view.zoom = clamp(round(view.zoom * factor, 6), 1, _MOST_ZOOM)

    def look_at(self, position: tuple[float, float]) -> None:
        for view in self.views:
            view.centre = position

    def kind(self, cell: Cell) -> str:
        world = self.world
        kinds = {"wall": world.walls, "cliff": world.cliffs, "exit": world.exits}
        usual = "start" if cell == world.start else "floor"
        return next((kind for kind, cells in kinds.items() if cell in cells), usual)

    def paint(self, cells: list[Cell]) -> None:
        world = self.world
        for cell in cells:
            world = paint(world, cell, self.brush or "floor", self.reward)
        self.set_world(world, gesture=self.strokes)

    def steer(self, direction: int) -> None:
        if self.learner and self.learner.scripted:
            raise InputError("The robot is following your sequences. Finish or clear them first.")
        self.lab.step(direction)

    def step(self) -> None:
        self.opened = None
        self.lab.step()
