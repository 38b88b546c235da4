"""The Grid Lab's layout, keys, time, files and link."""

from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter

from game.events import File, Key
from game.links import Fields
from game.rules.grid.setup import SHOWS
from game.scenes.grid import (
    address,
    boards,
    editor,
    files,
    header,
    maps,
    pointing,
    side,
    switches,
    transport,
    words,
)
from game.scenes.grid.context import Context
from game.scenes.grid.dialogs import Dialogs
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
from game.ui.toolbar import gap
from learning.errors import InputError
from learning.work import Work

_AT_ONCE = 0.004  # seconds of a frame, at most
_SLICE = 0.0008  # about how long the last piece of work in a frame runs over
_GENTLY_FOR = 0.25  # seconds in which work gives way to motion; after that it becomes a job
_SOLVED_UNDER_THE_BRUSH = 50  # cells; a larger world waits for the painting to pause
_GLANCE = 0.1  # seconds from one look of the panels to the next, while an episode rushes by
_LEAST_PORTRAIT, _LEAST_LANDSCAPE = 660, 410  # heights below which part of the lab scrolls


class GridScene(Scene):
    about = (
        "A cell's utility is the reward that the robot can still expect from there. The robot "
        "does not know the map: it learns the utilities by walking. Learn shows one agent and "
        "its working, Race sets agents side by side, Solve finds the exact answer, and Edit "
        "changes the world. Any Markov decision process can be opened or pasted as a table."
    )
    shortcuts = (
        ("Space", "One step or sweep. In Edit, paint the chosen cell"),
        ("E, P, F", "An episode; play or pause; full speed"),
        ("E, I", "In policy iteration: evaluate; improve"),
        ("A", "Turn the chosen cell's arrow, in a painted policy"),
        ("C", "Check my working"),
        ("Backspace, R", "Rewind; restart"),
        ("Arrows", "Steer the robot. In Solve and Edit, choose a cell"),
        ("Shift + arrows", "Choose a cell"),
        ("T, L", "Learnt, true or difference; utilities, Q-values or visits"),
        ("+ and −", "Zoom"),
        ("1 to 9", "In Edit, pick a brush"),
        ("Ctrl + Z, Y", "Undo and redo a change to the world"),
    )

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.context = Context(shell, self.link)
        self._address, self._dialogs = address.Address(), Dialogs(self.context)
        self._in_job = False
        self._busy_for = self._since_glance = 0.0
        self._world, self._since_edit = self.context.world, inf
        self._version = 0  # goes up whenever the lab has something new to show
        self._told = ""
        self._was_full = False

    @property
    def page_title(self) -> str:
        return self.context.world.name if self.context.begun else ""

    def build(self, ui: Screen, box: Box) -> None:
        lab = self.context.lab
        # The panels stand still while the robot moves.
        carries = [learner.carry and learner.carry.index for learner in lab.learners]
        state = box, self._version, carries
        if ui.portrait and box.h < _LEAST_PORTRAIT:
            with scrolling(ui, box, "Grid Lab") as stack:
                self._stacked(ui, stack.take(_LEAST_PORTRAIT), state)
        elif ui.portrait:
            self._stacked(ui, box, state)
        elif box.h < _LEAST_LANDSCAPE:
            self._low(ui, box, state)
        else:
            self._wide(ui, box, state)
        self._dialogs.build(ui)

    def _wide(self, ui: Screen, box: Box, state: object) -> None:
        top, rest = box.cut_top(header.height(box.w), gap(ui))
        bar, rest = rest.cut_bottom(TOUCH, gap(ui))
        panel, stage = rest.cut_right(clamp(box.w * 0.38, min(364, box.w * 0.45), 480), gap(ui))
        self._header(ui, top)
        boards.build(ui, stage, self.context, state)
        self._controls(ui, bar)
        side.build(ui, panel, self.context, state)

    def _stacked(self, ui: Screen, box: Box, state: object) -> None:
        top, rest = box.cut_top(header.height(box.w), S)
        wanted = boards.wanted_height(self.context, box.w)
        typing = side.open_panel(self.context) == "Text"
        most = rest.h * 0.42 if typing and ui.narrow else max(rest.h * 0.6, rest.h - 330)
        stage, rest = rest.cut_top(min(wanted, most), S)
        bar, panel = rest.cut_bottom(TOUCH, S)
        self._header(ui, top)
        boards.build(ui, stage, self.context, state)
        self._controls(ui, bar)
        side.build(ui, panel, self.context, state)

    def _low(self, ui: Screen, box: Box, state: object) -> None:
        """On a phone on its side, the world and its buttons stay put, and all else scrolls."""
        column, rest = box.cut_right(min(384, box.w * 0.47), S)
        bar, stage = rest.cut_bottom(TOUCH, S)
        small = boards.build(ui, stage, self.context, state, switches=False)
        self._controls(ui, bar)
        with scrolling(ui, column, "Grid Lab") as stack:
            self._header(ui, stack.take(header.height(stack.box.w)))
            if self.context.begun:
                switches.build(ui, stack.take(TOUCH), self.context, small)
            side.build(ui, stack.take(max(240, column.h)), self.context, state)

    def _header(self, ui: Screen, box: Box) -> None:
        state = box, self.context.world.name
        ui.group("grid header", state, partial(header.build, ui, box, self.context, self._share))

    def _share(self) -> None:
        self.shell.copy_link(self._address.fields(self.context, shared=True))

    def _controls(self, ui: Screen, box: Box) -> None:
        context = self.context
        row = editor.build_controls if context.setup.mode == "edit" else transport.build
        usable = box, transport.state(context)
        ui.group("grid controls", usable, partial(row, ui, box, context))

    def update(self, seconds: float) -> bool:
        lab = self.context.lab
        moved = any(learner.moving for learner in lab.learners)
        lab.animate(seconds, instant=self.shell.calm)
        self._since_glance += seconds
        self._since_edit += seconds
        if self.context.world is not self._world:
            self._world, self._since_edit = self.context.world, 0
        saving = self._keep_own_world()
        if lab.pace == "episode" and self._since_glance >= max(_GLANCE, 3 * seconds):
            # The panels get this frame to themselves.
            moved, self._since_glance, self._version = True, 0, self._version + 1
        elif lab.busy and self._painting and self._is_large:
            moved = True
        elif lab.busy and not self._in_job:
            moved, until = True, min(perf_counter() + _AT_ONCE, self.shell.brief_until)
            until -= _SLICE * (self._busy_for < _GENTLY_FOR / 3)  # There is no hurry yet.
            self._work()
            while lab.busy and perf_counter() < until:
                self._work()
            self._busy_for = (self._busy_for + seconds) * lab.busy
            gentle = lab.activity and lab.pace != "full" and self._busy_for < _GENTLY_FOR
            if lab.busy and not (gentle or self._painting):
                self._in_job, self._busy_for = True, 0
                self.shell.start("Learning", self._job(), lambda _: None)
        watching = moved and self.context.map and lab.pace != "full"
        if watching and (learner := self.context.learner) and learner.moving:
            self.context.look_at((learner.carry or learner.stride).position)
        views = self.context.views[: maps.count(self.context)] if self.context.map else []
        behind = any(view.waiting for view in views)
        return moved or behind or saving or (bool(lab.pace) and not lab.busy)

    def pause(self) -> None:
        self.context.own.save(self.context.world)

    def _keep_own_world(self) -> bool:
        """Store edits once they pause, and take a new name from the list. True if edits wait."""
        context = self.context
        if context.dialog or self._since_edit >= _GENTLY_FOR:
            context.own.save(context.world)
        if context.dialog and (named := context.own.named(context.world)) is not context.world:
            context.lab.take(replace(context.setup, world=named))
        return context.own.unsaved

    @property
    def _painting(self) -> bool:
        """The world is being changed, and so work on it will soon have to start again."""
        return self.context.setup.mode == "edit" and self._since_edit < _GENTLY_FOR

    @property
    def _is_large(self) -> bool:
        """Solving it would hold up the brush."""
        grid = self.context.grid
        return grid is not None and grid.columns * grid.rows > _SOLVED_UNDER_THE_BRUSH

    def _job(self) -> Work[None]:
        try:
            while self.context.lab.busy and not self._painting:
                self._work()
                yield 0
        finally:
            self._in_job = False

    def _work(self) -> None:
        lab = self.context.lab
        self._was_full |= lab.pace == "full"
        try:
            lab.work()
        except InputError as error:  # A button's work was refused, and the lab goes on.
            self.shell.complain(str(error))
        self._version += self._in_job or not (lab.busy or lab.pace == "episode")
        if lab.busy or lab.pace:
            return
        if self._was_full:
            self.shell.host.log(words.result(self.context))
        elif (told := words.news(self.context)) != self._told:
            self._told = told
            self.shell.host.announce(told)
        self._was_full = False

    def key(self, key: Key) -> None:
        context, name = self.context, key.name
        if key.control:
            if name in ("z", "y"):
                context.undo(redo=name == "y" or key.shift)
        elif pointing.arrow_key(context, key):
            return
        elif name == "escape":
            context.chosen, context.tab, context.teleport_from = None, "", None
        elif name in ("+", "=", "-"):
            context.zoom(1 / 1.5 if name == "-" else 1.5)
        elif context.setup.mode == "edit":
            editor.key(context, name)
        elif name == "space":
            context.step()
        elif name == "backspace":
            context.rewind()
        elif not key.repeat:
            self._letter(name)

    def _letter(self, name: str) -> None:
        context, layers = self.context, self.context.layers
        if name == "t":
            context.set(show=SHOWS[(SHOWS.index(context.setup.show) + 1) % len(SHOWS)])
        elif name == "l":
            context.set(layer=layers[(layers.index(context.layer) + 1) % len(layers)])
        elif name == "a" and context.setup.policy_name == "painted" and context.state is not None:
            pointing.turn_arrow(context, context.chosen)
        elif name == "c" and context.setup.mode != "race":
            context.show_panel("Check")
        else:
            transport.key(context, name)

    def take_file(self, file: File) -> None:
        files.take_file(self.context, file)

    def take_text(self, text: str) -> None:
        files.take_text(self.context, text)

    def link(self) -> Fields:
        return self._address.fields(self.context)

    def follow(self, fields: Fields) -> None:
        address.follow(self.context, fields)
