"""The Grid Lab's layout, keys, time, files and link."""

from functools import partial
from time import perf_counter

from game.events import File, Key
from game.links import Fields
from game.rules.grid.editing import check_size
from game.rules.grid.setup import LAYERS, SHOWS, link_fields, read_link
from game.scenes.grid import boards, editor, side, toolbar, transport, words
from game.scenes.grid.desk import Desk
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import TOUCH, M, S
from learning.errors import InputError
from learning.grids.files import decode
from learning.grids.text import MAX_CHARACTERS, read_world
from learning.grids.world import ACTION_NAMES
from learning.work import Work

_AT_ONCE = 0.004  # seconds of a frame; work that needs more becomes a job
_LEAST_HEIGHT = {False: 500, True: 660}  # in landscape and in portrait; below it, the lab scrolls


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
        self._version = 0  # goes up whenever the lab has worked
        self._told = ""
        self._linked = self.desk.setup, link_fields(self.desk.setup)
        self._was_full = False

    def build(self, ui: Screen, box: Box) -> None:
        if box.h >= (least := _LEAST_HEIGHT[ui.portrait]):
            self._lay_out(ui, box)
        else:
            with scrolling(ui, box, "Grid Lab") as stack:
                self._lay_out(ui, stack.take(least))
        toolbar.build_dialog(ui, self.desk)

    def _lay_out(self, ui: Screen, box: Box) -> None:
        desk, lab = self.desk, self.desk.lab
        if ui.portrait:
            bar, rest = box.cut_top(toolbar.height(box.w), S)
            wanted = boards.wanted_height(desk, box.w)
            stage, rest = rest.cut_top(min(wanted, max(rest.h * 0.6, rest.h - 330)), S)
            controls, panel = rest.cut_top(TOUCH, S)
        else:
            panel, rest = box.cut_right(clamp(box.w * 0.38, min(364, box.w * 0.45), 480), M)
            bar, rest = rest.cut_top(toolbar.height(rest.w), S)
            controls, stage = rest.cut_bottom(TOUCH, M)
        # The panels stand still while the robot moves.
        carries = [learner.carry and learner.carry.index for learner in lab.learners]
        state = box, self._version, carries
        ui.group("grid bar", bar, partial(toolbar.build, ui, bar, desk))
        boards.build(ui, stage, desk, state)
        row = editor.build_controls if desk.setup.mode == "edit" else transport.build
        usable = controls, lab.pace, lab.problem, lab.bench and lab.bench.can_rewind
        ui.group("grid controls", usable, partial(row, ui, controls, desk))
        side.build(ui, panel, desk, state)

    def update(self, seconds: float) -> bool:
        lab = self.desk.lab
        moved = any(learner.moving for learner in lab.learners)
        lab.animate(seconds, instant=self.shell.calm)
        if lab.busy and not self._in_job:
            moved, until = True, perf_counter() + _AT_ONCE
            while lab.busy and perf_counter() < until:
                self._work()
            if lab.busy:
                self._in_job = True
                self.shell.start("Learning", self._job(), lambda _: None)
        if moved and (learner := self.desk.learner) and learner.moving:
            self.desk.look_at((learner.carry or learner.stride).position)
        return moved or (bool(lab.pace) and not lab.busy)

    def _job(self) -> Work[None]:
        try:
            while self.desk.lab.busy:
                self._work()
                yield 0
        finally:
            self._in_job = False

    def _work(self) -> None:
        lab = self.desk.lab
        lab.work()
        self._version += 1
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
            boards.zoom(desk, 1 / 1.5 if name == "-" else 1.5)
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
