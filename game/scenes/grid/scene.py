"""The Grid Lab's layout, keys, time, files and link."""

from functools import partial
from math import inf
from time import perf_counter

from game.events import File, Key
from game.links import Fields
from game.rules.grid.editing import check_size
from game.rules.grid.setup import LAYERS, SHOWS, link_fields, read_link
from game.scenes.grid import boards, editor, header, side, switches, transport, words
from game.scenes.grid.desk import Desk
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
from game.ui.toolbar import gap
from learning.errors import InputError
from learning.grids.files import decode
from learning.grids.text import MAX_CHARACTERS, read_world
from learning.grids.world import ACTION_NAMES
from learning.work import Work

_AT_ONCE = 0.004  # seconds of a frame, at most
_SLICE = 0.0008  # about how long the last piece of work in a frame runs over
_GENTLY_FOR = 0.25  # seconds in which work gives way to motion; after that it becomes a job
_GLANCE = 0.1  # seconds from one look of the panels to the next, while an episode rushes by
_LEAST_PORTRAIT, _LEAST_LANDSCAPE = 660, 410  # heights below which part of the lab scrolls


class GridScene(Scene):
    about = (
        "A cell's utility is the reward that the robot can still expect from there. The robot "
        "does not know the map: it learns the utilities by walking. Learn shows one agent and "
        "its working, Race sets agents side by side, Solve finds the exact answer, and Edit "
        "changes the world."
    )
    shortcuts = (
        ("Space", "One step or sweep. In Edit, paint the chosen cell"),
        ("E, P, F", "An episode; play or pause; full speed"),
        ("Backspace, R", "Rewind; restart"),
        ("Arrows", "Steer the robot. In Solve and Edit, choose a cell"),
        ("Shift + arrows", "Choose a cell"),
        ("T, L", "Learnt, true or difference; utilities, Q-values or visits"),
        ("+ and −", "Zoom"),
        ("1 to 7", "In Edit, pick a brush"),
        ("Ctrl + Z, Y", "Undo and redo a change to the world"),
    )

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.desk = Desk(shell)
        self._in_job = False
        self._busy_for = self._since_glance = 0.0
        self._world, self._since_edit = self.desk.world, inf
        self._version = 0  # goes up whenever the lab has something new to show
        self._told = ""
        self._linked = self.desk.setup, link_fields(self.desk.setup)
        self._was_full = False

    def build(self, ui: Screen, box: Box) -> None:
        lab = self.desk.lab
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
        header.build_dialog(ui, self.desk)

    def _wide(self, ui: Screen, box: Box, state: object) -> None:
        top, rest = box.cut_top(header.height(box.w), gap(ui))
        bar, rest = rest.cut_bottom(TOUCH, gap(ui))
        panel, stage = rest.cut_right(clamp(box.w * 0.38, min(364, box.w * 0.45), 480), gap(ui))
        self._header(ui, top)
        boards.build(ui, stage, self.desk, state)
        self._controls(ui, bar)
        side.build(ui, panel, self.desk, state)

    def _stacked(self, ui: Screen, box: Box, state: object) -> None:
        top, rest = box.cut_top(header.height(box.w), S)
        wanted = boards.wanted_height(self.desk, box.w)
        stage, rest = rest.cut_top(min(wanted, max(rest.h * 0.6, rest.h - 330)), S)
        bar, panel = rest.cut_bottom(TOUCH, S)
        self._header(ui, top)
        boards.build(ui, stage, self.desk, state)
        self._controls(ui, bar)
        side.build(ui, panel, self.desk, state)

    def _low(self, ui: Screen, box: Box, state: object) -> None:
        """On a phone on its side, the world and its buttons stay put, and all else scrolls."""
        column, rest = box.cut_right(min(384, box.w * 0.47), S)
        bar, stage = rest.cut_bottom(TOUCH, S)
        small = boards.build(ui, stage, self.desk, state, switches=False)
        self._controls(ui, bar)
        with scrolling(ui, column, "Grid Lab") as stack:
            self._header(ui, stack.take(header.height(stack.box.w)))
            if self.desk.begun:
                switches.build(ui, stack.take(TOUCH), self.desk, small)
            side.build(ui, stack.take(max(240, column.h)), self.desk, state)

    def _header(self, ui: Screen, box: Box) -> None:
        ui.group("grid header", box, partial(header.build, ui, box, self.desk))

    def _controls(self, ui: Screen, box: Box) -> None:
        desk, lab = self.desk, self.desk.lab
        row = editor.build_controls if desk.setup.mode == "edit" else transport.build
        usable = box, lab.pace, lab.problem, desk.begun, lab.bench and lab.bench.can_rewind
        ui.group("grid controls", usable, partial(row, ui, box, desk))

    def update(self, seconds: float) -> bool:
        lab = self.desk.lab
        moved = any(learner.moving for learner in lab.learners)
        lab.animate(seconds, instant=self.shell.calm)
        self._since_glance += seconds
        self._since_edit += seconds
        if self.desk.world is not self._world:
            self._world, self._since_edit = self.desk.world, 0
        if lab.pace == "episode" and self._since_glance >= max(_GLANCE, 3 * seconds):
            # The panels get this frame to themselves.
            moved, self._since_glance, self._version = True, 0, self._version + 1
        elif lab.busy and not self._in_job:
            moved, until = True, min(perf_counter() + _AT_ONCE, self.shell.brief_until)
            until -= _SLICE * (self._busy_for < _GENTLY_FOR / 3)  # There is no hurry yet.
            self._work()
            while lab.busy and perf_counter() < until:
                self._work()
            self._busy_for = (self._busy_for + seconds) * lab.busy
            gentle = lab.bench and lab.pace != "full" and self._busy_for < _GENTLY_FOR
            if lab.busy and not (gentle or self._painting):
                self._in_job, self._busy_for = True, 0
                self.shell.start("Learning", self._job(), lambda _: None)
        if moved and (learner := self.desk.learner) and learner.moving:
            self.desk.look_at((learner.carry or learner.stride).position)
        behind = any(view.waiting for view in self.desk.views[: boards.count(self.desk)])
        return moved or behind or (bool(lab.pace) and not lab.busy)

    @property
    def _painting(self) -> bool:
        """The world is being changed, and so work on it will soon have to start again."""
        return self.desk.setup.mode == "edit" and self._since_edit < _GENTLY_FOR

    def _job(self) -> Work[None]:
        try:
            while self.desk.lab.busy and not self._painting:
                self._work()
                yield 0
        finally:
            self._in_job = False

    def _work(self) -> None:
        lab = self.desk.lab
        lab.work()
        self._version += self._in_job or not (lab.busy or lab.pace == "episode")
        self.desk.begun |= bool(lab.bench and lab.bench.can_rewind)
        self._was_full |= lab.pace == "full"
        if lab.busy or lab.pace:
            return
        if self._was_full:
            self.shell.host.log(words.result(self.desk))
        elif (told := words.news(self.desk)) != self._told:
            self._told = told
            self.shell.host.announce(told)
        self._was_full = False

    def key(self, key: Key) -> None:
        desk, lab, name = self.desk, self.desk.lab, key.name
        if key.control:
            if name in ("z", "y"):
                (lab.redo if name == "y" or key.shift else lab.undo)()
        elif name in ACTION_NAMES:
            boards.arrow_key(desk, key)
        elif name == "escape":
            desk.select(None)
        elif name in ("+", "=", "-"):
            desk.zoom(1 / 1.5 if name == "-" else 1.5)
        elif desk.setup.mode == "edit":
            editor.key(desk, name)
        elif name == "space":
            desk.step()
        elif name == "backspace":
            lab.rewind()
        elif key.repeat:
            return
        elif name == "t":
            desk.set(show=SHOWS[SHOWS.index(desk.setup.show) - 2])
        elif name == "l":
            desk.set(layer=LAYERS[LAYERS.index(desk.setup.layer) - 2])
        else:
            transport.key(desk, name)

    def take_file(self, file: File) -> None:
        try:
            world = check_size(read_world(decode(file.content[: 4 * MAX_CHARACTERS + 8])))
        except InputError as error:
            raise InputError(f"{file.name[:60]}: {error}") from None
        self.desk.open_world(world)
        self.shell.tell(f"Opened {world.name or file.name[:60]}, {world.columns}×{world.rows}.")

    def take_text(self, text: str) -> None:
        self.take_file(File("The pasted world", text.encode(errors="replace")))

    def link(self) -> Fields:
        if (setup := self.desk.setup) is not self._linked[0]:
            self._linked = setup, link_fields(setup)
        return self._linked[1]

    def follow(self, fields: Fields) -> None:
        setup = read_link(fields)
        self.desk.take(setup)
        self.desk.look_afresh()
        self.desk.tab = "Sequences" if setup.sequences else ""
