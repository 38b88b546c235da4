"""The flight school's controls, and its three panels: the pilots, the course and the cockpit."""

from functools import partial
from typing import TYPE_CHECKING

from game import links
from game.events import Key
from game.jobs import Job
from game.links import Fields
from game.rules import drive
from game.rules.drive import CLONE, PRUNED, SCRIPTED, TITLES, WHOLE, YOU, Log, School
from game.scenes.drive.cockpit import Cockpit
from game.scenes.drive.roster import COLOURS, Actions, roster
from game.scenes.drive.stick import KEYS, Stick
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button, segments
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import BODY, STRONG, TOUCH, XS, M, S
from game.views.course import CourseView, action_sign, gate_pips
from learning.applications.flight.simulator import GATES
from learning.errors import InputError
from learning.trees.exports import export

if TYPE_CHECKING:
    from game.scenes.drive.noise import Noise

_FIRST_PILOT = next(iter(SCRIPTED))


class DriveScene(Scene):
    about = (
        "In Kerber's story, a simulator logged three human pilots, learnt a tree from 90,000 of "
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
        self._awaited: tuple[str, int] | None = None  # a pilot that is being learnt, and its tick
        self._tab = "pilots"
        self.course = drive.FIRST_COURSE
        self._seat(_FIRST_PILOT)
        self.school.log = shell.store.read("flying", Log.from_record) or self.school.log
        shell.start("Examining", self.school.examining_teachers(), lambda _: None)

    def link(self) -> Fields:
        """The pilot whose tree is still growing counts as chosen."""
        growing = {name for name, job in self._jobs.items() if job.running}
        who, tick = (growing and self._awaited) or (self.who, self.sortie.flight.tick)
        fields = {"pilot": who, "course": str(self.course)} | ({"tick": str(tick)} if tick else {})
        if trees := [name for name in (PRUNED, CLONE) if name in {*self.school.trees, *growing}]:
            fields["trees"] = ",".join(trees)
        return fields

    def follow(self, fields: Fields) -> None:
        who = links.choice(fields, "pilot", _FIRST_PILOT, TITLES)
        tick = links.whole(fields, "tick", 0, 0, drive.LONGEST_LOG)
        self.course = links.whole(fields, "course", drive.FIRST_COURSE, 0, drive.LAST_COURSE)
        can_clone = len(self.school.log) >= drive.LEAST_TO_CLONE
        who = YOU if who == CLONE and not (can_clone or CLONE in self.school.trees) else who
        wanted = {PRUNED if who == WHOLE else who, *fields.get("trees", "").split(",")}
        self._seat(who if self.school.can_fly(who) else self.who, tick)
        for name in (wanted & {PRUNED, *[CLONE] * can_clone}) - self.school.trees.keys():
            self._learn(name)
        self._awaited = None if self.who == who else (who, tick)

    def pause(self) -> None:
        self.flying = False
        self._keep_log()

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
        was_flying = self.flying
        if self.flying:
            self._fly(seconds)
        return self._cockpit.update(seconds, self.sortie, self.flying) or was_flying

    def build(self, ui: Screen, box: Box) -> None:
        gap = S if ui.narrow or box.h < 420 else M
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

    def _seat(self, who: str, tick: int = 0) -> None:
        """Put a pilot on the course, so many ticks from its start."""
        self._awaited = None
        self.who, self.flying, self._tree = who, False, self.school.trees.get(who)
        self.sortie = self.school.sortie(who, self.course)
        if tick:
            self.sortie.skip_to(tick)
        self._cockpit.show(who, self._tree)

    def _choose(self, who: str) -> None:
        self._seat(who)
        self.flying = who != YOU

    def _toggle(self) -> None:
        if self.sortie.flight.is_over:
            self.course = self.course + 1 if self.course < drive.LAST_COURSE else drive.FIRST_COURSE
            self._seat(self.who)
        self.flying = not self.flying
        self._keep_log()

    def _take_over(self) -> None:
        self._awaited = None
        if self.who != YOU:
            self._seat(YOU)
        if not self.flying and not self.sortie.flight.is_over:
            self._toggle()

    def _fly(self, seconds: float) -> None:
        flight = self.sortie.flight
        tick, passed, logged = flight.tick, flight.passed, self.school.seconds_logged
        self.sortie.advance(seconds, self._stick.action)
        if flight.tick != tick:
            self._stick.tick()
        if self.school.seconds_logged != logged:
            self._keep_log()
        if flight.passed != passed:
            clean = not flight.touched[passed]
            self._shell.sound("tap" if clean else "wrong")
            self._keep_log()
        if flight.is_over:
            self.pause()
            self._shell.ignore_presses()
            self._shell.host.log(self._result())

    def _result(self) -> str:
        return f"{TITLES[self.who]} cleared {self.sortie.flight.clean} of {GATES} gates."

    def _learn(self, who: str) -> None:
        """Start on the teachers' trees, or on the player's clone."""
        if not (who in self._jobs and self._jobs[who].running):
            label = "Cloning you" if who == CLONE else "Growing a tree"
            work = self.school.cloning_player() if who == CLONE else self.school.cloning_teachers()
            self._jobs[who] = self._shell.start(label, work, lambda _: self._graduate(who))
            self._tab = "pilots"

    def _grow(self) -> None:
        if PRUNED in self.school.trees:
            self._choose(PRUNED)
        else:
            self._learn(PRUNED)
            self._awaited = None if self.who == YOU and self.flying else (PRUNED, 0)

    def _clone(self) -> None:
        if len(self.school.log) < drive.LEAST_TO_CLONE:
            least = drive.LEAST_TO_CLONE // drive.TICKS_A_SECOND
            raise InputError(f"Fly for at least {least} seconds first. A minute is better.")
        self.pause()
        self._learn(CLONE)
        self._awaited = CLONE, 0

    def _graduate(self, who: str) -> None:
        """Report a new pilot's exam, and hand over the controls if the player waits for it."""
        marks = self.school.marks
        teachers = ", ".join(
            f"{TITLES[name]} {marks[name].score:.1%}" for name in SCRIPTED if name in marks
        )
        against = "" if who == CLONE else f" ({teachers})"
        self._shell.host.log(
            f"Exam: {TITLES[who]} cleared {marks[who].score:.1%} of gates{against}."
        )
        self._shell.sound("win")
        if self._awaited and self.school.can_fly(self._awaited[0]):
            pilot, tick = self._awaited
            self._seat(pilot, tick)
            self.flying = not tick

    def _explain(self) -> None:
        from game.scenes.drive.noise import Noise

        assert self.school.clone
        self.pause()
        self._noise = Noise(self.school, self.school.clone)

    def _download(self) -> None:
        assert self._tree
        self._shell.host.save_file(f"{self.who}-pilot.c", export(self._tree, "c").encode())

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
        state = card, len(school.marks), bool(school.log), school.seconds_logged, shares
        ui.group(
            "pilots",
            (*state, school.log.clean_share, ui.toolkit.scrolls.get("Pilots")),
            build,
            patient=True,
        )

    def _forget(self) -> None:
        self._shell.offer_undo("Forgot your flying.", partial(self._use_log, self.school.log))
        self._use_log(Log())

    def _use_log(self, log: Log) -> None:
        self.school.log = log
        self._shell.store.write("flying", log.record())
        self._seat(self.who)

    def _keep_log(self) -> None:
        if self.who == YOU and self.school.log:
            self._shell.store.write("flying", self.school.log.record())


def _download_width(controls: Box) -> float:
    return 164 if controls.w > 1150 else TOUCH
