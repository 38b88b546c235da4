"""The flight school's controls, and its three panels: the pilots, the course and the cockpit."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game import links
from game.events import Key
from game.jobs import Job
from game.links import Fields
from game.rules import drive
from game.rules.drive import CLONE, PRUNED, SCRIPTED, TITLES, WHOLE, YOU, School
from game.scenes.drive.cockpit import Cockpit
from game.scenes.drive.roster import COLOURS, Actions, roster
from game.scenes.drive.stick import KEYS, Stick
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button, segments
from game.ui.input import Input
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import BODY, STRONG, TOUCH, XS, M, S
from game.views.course import CourseView, action_sign, gate_pips
from learning.applications.flight.simulator import GATES
from learning.errors import InputError
from learning.trees.exports import exporting
from learning.work import Work

if TYPE_CHECKING:
    from game.scenes.drive.noise import Noise


class DriveScene(Scene):
    about = (
        "The lecture's flight simulator logged three human pilots, learnt a tree from 90,000 of "
        "their moves and turned it into C. The program flew better than its teachers. Here you "
        "repeat that with a delivery drone.\nAt every tick the pilot reads 20 instruments and "
        "climbs, holds or dives. Lengths are in tenths of a metre, and 'aim' is how far the next "
        "gap lies above where the drone is heading. A gate is clean if the drone touches nothing. "
        "A slip is a move that goes against the teachers' own flight manual."
    )
    shortcuts = (
        ("Space", "Fly, or pause"),
        ("↑ ↓ or W S", "Take the controls: climb and dive"),
        ("← →", "Change the pilot"),
        ("G", "Grow a tree from the teachers' log"),
        ("C", "Clone your own flying"),
    )

    def __init__(self, shell: Shell) -> None:
        self._shell, self.school = shell, School()
        self._stick, self._cockpit = Stick(self._take_over), Cockpit(shell)
        self._jobs: dict[str, Job] = {}
        self._noise: Noise | None = None
        self._input: Input | None = None
        self._tab = "pilots"
        self.course = drive.FIRST_COURSE
        self._seat(next(iter(SCRIPTED)))
        shell.start("Examining", self.school.examining_teachers(), lambda _: None)

    def link(self) -> Fields:
        return {"pilot": self.who, "course": str(self.course)}

    def follow(self, fields: Fields) -> None:
        who = links.choice(fields, "pilot", self.who, TITLES)
        self.course = links.whole(fields, "course", self.course, 0, drive.LAST_COURSE)
        self._seat(who if self.school.can_fly(who) else YOU if who == CLONE else self.who)
        if who in (WHOLE, PRUNED) and who != self.who:
            self._grow(who)

    def key(self, key: Key) -> None:
        if key.repeat or key.control:
            return
        if key.name in KEYS:
            self._stick.nudge(KEYS[key.name])
        elif key.name in ("left", "right"):
            able = [who for who in TITLES if self.school.can_fly(who)]
            step = 1 if key.name == "right" else -1
            self._choose(able[(able.index(self.who) + step) % len(able)])
        elif action := {"space": self._toggle, "g": self._grow, "c": self._clone}.get(key.name):
            action()

    def update(self, seconds: float) -> bool:
        if self._input and "Course" not in self._input.controls:  # A dialog covers it.
            self.flying = False
        was_flying = self.flying
        if self.flying:
            self._fly(seconds)
        return self._cockpit.update(seconds, self.sortie, self.flying) or was_flying

    def build(self, ui: Screen, box: Box) -> None:
        self._input, gap = ui.input, S if ui.narrow or box.h < 420 else M
        controls, box = box.cut_bottom(TOUCH, gap)
        tabs: Box | None = None  # where there is room for only one of the pilots and the cockpit
        if ui.narrow:
            line, box = box.cut_top(40, XS)
            course, box = box.cut_top(min(300, box.h * 0.42), gap)
            tabs, box = box.cut_top(TOUCH, gap)
            pilots = cockpit = box
        elif ui.portrait:
            line, box = box.cut_top(TOUCH, XS)
            course, box = box.cut_top(box.h * 0.4, gap)
            pilots, cockpit = box.cut_left(300, gap)
        else:
            if box.h > 380:
                pilots, box = box.cut_left(300, gap)
                course, cockpit = box.cut_top(box.h * (0.45 if self._tree else 0.6), gap)
            else:
                side, course = box.cut_left(max(300, box.w * 0.45), gap)
                tabs, pilots = side.cut_top(TOUCH, XS)
                cockpit = pilots
            line = controls.cut_left(300 + 2 * (112 + S), gap + S)[1].cut_right(
                _download_width(controls), S
            )[1]
        advice = self._line(ui, tree_hidden=bool(tabs) and self._tab == "pilots")
        state = controls, self.flying, self.sortie.flight.is_over, advice
        ui.group("controls", state, partial(self._controls, ui, controls, line, advice))
        self._course(ui, course)
        if tabs:
            names = {"pilots": "Pilots", "cockpit": "Tree" if self._tree else "Instruments"}
            show = partial(setattr, self, "_tab")
            ui.group("tabs", tabs, partial(segments, ui, tabs, "Panel", names, self._tab, show))
        if not tabs or self._tab == "pilots":
            self._pilots(ui, pilots)
        if not tabs or self._tab == "cockpit":
            ui.card(cockpit)
            self._cockpit.build(ui, cockpit.inset(XS))
        if self._noise:
            close = partial(setattr, self, "_noise", None)
            dialog(ui, "Why pruning helps", close, partial(self._noise.build, ui), 720)

    def _seat(self, who: str) -> None:
        """Put a pilot at the start of the course."""
        self.who, self.flying, self._tree = who, False, self.school.trees.get(who)
        self.sortie = self.school.sortie(who, self.course)
        self._cockpit.show(who, self._tree)

    def _choose(self, who: str) -> None:
        self._seat(who)
        self.flying = who != YOU

    def _toggle(self) -> None:
        if self.sortie.flight.is_over:
            self.course = self.course + 1 if self.course < drive.LAST_COURSE else drive.FIRST_COURSE
            self._seat(self.who)
        self.flying = not self.flying

    def _take_over(self) -> None:
        if self.who != YOU:
            self._seat(YOU)
        if not self.flying and not self.sortie.flight.is_over:
            self._toggle()

    def _fly(self, seconds: float) -> None:
        flight = self.sortie.flight
        tick, passed = flight.tick, flight.passed
        self.sortie.advance(seconds, self._stick.action)
        if flight.tick != tick:
            self._stick.tick()
        if flight.passed != passed:
            clean = not flight.touched[passed]
            self._shell.sound("tap" if clean else "wrong")
            if self.who == YOU:
                self.school.record.passed += 1
                self.school.record.clean += clean
        if flight.is_over:
            self.flying = False
            self._shell.host.log(self._result())

    def _result(self) -> str:
        return f"{TITLES[self.who]} cleared {self.sortie.flight.clean} of {GATES} gates."

    def _start(self, who: str, label: str, work: Work[None], done: Callable[[], object]) -> None:
        if not (who in self._jobs and self._jobs[who].running):
            self._jobs[who] = self._shell.start(label, work, lambda _: done())
            self._tab = "pilots"

    def _grow(self, who: str = PRUNED) -> None:
        if PRUNED in self.school.trees:
            self._choose(who)
            return
        work = self.school.cloning_teachers()
        self._start(PRUNED, "Growing a tree", work, partial(self._graduate, who))

    def _clone(self) -> None:
        if len(self.school.log) < drive.LEAST_TO_CLONE:
            least = drive.LEAST_TO_CLONE // drive.TICKS_A_SECOND
            raise InputError(f"Fly for at least {least} seconds first. A minute is better.")
        self.flying = False
        work = self.school.cloning_player()
        self._start(CLONE, "Cloning you", work, partial(self._graduate, CLONE))

    def _graduate(self, who: str) -> None:
        """Report a new pilot's exam, and hand it the controls unless the player has them."""
        marks = self.school.marks
        teachers = ", ".join(
            f"{TITLES[name]} {marks[name].score:.1%}" for name in SCRIPTED if name in marks
        )
        against = "" if who == CLONE else f" ({teachers})"
        self._shell.host.log(
            f"Exam: {TITLES[who]} cleared {marks[who].score:.1%} of gates{against}."
        )
        self._shell.sound("win")
        if not (self.who == YOU and self.flying):
            self._choose(who)

    def _explain(self) -> None:
        from game.scenes.drive.noise import Noise

        assert self.school.clone
        self._noise = Noise(self.school, self.school.clone)

    def _download(self) -> None:
        tree, name = self._tree, f"{self.who}-pilot.c"
        assert tree
        save = self._shell.host.save_file
        self._shell.start("Writing C", exporting(tree, "c"), lambda c: save(name, c.encode()))

    def _line(self, ui: Screen, tree_hidden: bool) -> str:
        """What to do next."""
        flight, school = self.sortie.flight, self.school
        keys = "Hold Climb or Dive" if ui.narrow else "Hold ↑ or ↓"
        if flight.is_over:
            if self.who == YOU:
                ready = school.seconds_logged >= 50
                step = "Now clone yourself." if ready else "Fly on: a minute makes a good clone."
            else:
                step = "Try another pilot." if school.clone else "Now grow a tree from the log."
            return f"{self._result()} {step}"
        if self.who == YOU:
            return f"{keys} to steer through the gaps."
        if flight.tick and not self.flying:
            return "Paused."
        if self._tree and tree_hidden:
            return "The tree has the controls. Open Tree to see its path."
        if self._tree:
            return "The tree has the controls. Its path lights up as it decides."
        name = TITLES[self.who]
        if self.flying:
            return f"{name} {SCRIPTED[self.who].habit}: amber marks each slip."
        return f"Watch {name} fly, or {keys.replace('Hold', 'hold')} to fly yourself."

    def _controls(self, ui: Screen, box: Box, line: Box, advice: str) -> None:
        prompt(ui, line, advice, STRONG if line.w > 420 else BODY)
        download, box = box.cut_right(_download_width(box), S)
        if ui.portrait:
            play, climb, dive = box.columns(3, S)
        else:
            play, box = box.cut_left(300, M)
            climb, dive = box.cut_left(2 * 112 + S)[0].columns(2, S)
        name, icon = ("Pause", "pause") if self.flying else ("Fly", "play")
        name = "Fly again" if self.sortie.flight.is_over else name
        button(ui, play, name, self._toggle, "primary", icon=icon, key="Space", id="Fly")
        self._stick.buttons(ui, climb, dive)
        tree = self._tree is not None
        button(ui, download, "Download as C", self._download, icon="download", enabled=tree)

    def _course(self, ui: Screen, card: Box) -> None:
        sortie, flight = self.sortie, self.sortie.flight
        top, view = card.inset(S, 0).cut_top(36)
        view = view.cut_bottom(S)[1]
        name, pips = top.inset(XS, 0).cut_left(min(top.w * 0.3, 150))
        sign, pips = pips.cut_left(76, S)

        def frame() -> None:
            ui.card(card)
            ui.text(TITLES[self.who], name.x, name.cy, STRONG, most=name.w - XS)
            gate_pips(ui, pips.cut_right(min(pips.w, 250))[0], flight)
            ui.describe(view, "The course", f"{flight.clean} of {flight.passed} gates are clean.")
            self._stick.pad(ui, view)

        ui.group("course", (card, sortie, flight.passed), frame)
        action, slip = self._cockpit.decision or (sortie.action, sortie.trail[-1].slip)
        action_sign(ui, sign.centred(sign.w, 24), action, slip)
        CourseView(ui, view, sortie, self._shell.calm).draw(COLOURS[self.who])

    def _pilots(self, ui: Screen, card: Box) -> None:
        school = self.school
        jobs = {who: job for who, job in self._jobs.items() if job.running}
        actions = Actions(self._choose, self._grow, self._clone, self._forget, self._explain)

        def build() -> None:
            ui.card(card)
            roster(ui, card.inset(S), school, self.who, jobs, actions)

        shares = [round(job.progress, 2) for job in jobs.values()]
        state = card, len(school.marks), school.seconds_logged, school.record.passed, shares
        ui.group("pilots", (*state, ui.toolkit.scrolls.get("Pilots")), build, patient=True)

    def _forget(self) -> None:
        self.school.forget_player()
        self._seat(self.who)


def _download_width(controls: Box) -> float:
    return 164 if controls.w > 1150 else TOUCH
