"""Rush hour on screen: the belt, the tree that is mended as it runs, and the score."""

import json
from functools import partial

from game import links
from game.events import Key
from game.links import Fields
from game.rules.levels.play import MISFITS, within
from game.rules.levels.progress import Progress
from game.rules.levels.rush import ASKING, BELT, LIVES, Event, Rush
from game.scenes.levels.atlas import Atlas
from game.scenes.levels.panels import header_ends, speech
from game.scenes.levels.stage import instruct
from game.scenes.levels.tree_editor import TreeEditor
from game.shell import Shell
from game.ui.buttons import button
from game.ui.labels import heading, label, paragraph
from game.ui.layout import Box
from game.ui.motion import approach, clamp
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    COCOA,
    HUGE,
    LINE,
    MINT,
    MUTED,
    RASPBERRY,
    SMALL,
    STRONG,
    TITLE,
    TOFFEE,
    TOUCH,
    XS,
    M,
    S,
)
from game.views.levels.stars import SHOWER_SECONDS, shower
from game.views.levels.tray_layout import Tone
from game.views.levels.whole_tree import WholeTreeView
from game.views.robot import Mood, robot
from game.views.sweet import sweet
from learning.trees.exports.words import counted
from learning.trees.questions import Question
from learning.trees.smallest import size_of
from learning.trees.tree import Address, Node

_RULES = (
    "Give each new kind a tray of its own, and keep the tree shallow: a sweet that is asked too "
    "much melts. That, a wrong shelf or a full belt costs a heart."
)
_MISHAPS = {"wrong": "went astray", "melted": "melted", "spilt": "fell off"}


class _RushEditor(TreeEditor):
    quick = True

    def __init__(self, shell: Shell, rush: Rush) -> None:
        self._rush, self._whole = rush, WholeTreeView(self.select)
        super().__init__(shell, rush.cards, self._name)

    def new_view(self) -> WholeTreeView:
        return self._whole

    def refresh(self) -> None:
        self._whole.limit = self._rush.limit
        self._whole.beyond = f"Melts after {self._rush.limit} questions"
        super().refresh()

    def lay(self, question: Question) -> None:
        self.cards.insert(question)
        if self.cards.waiting:
            self.cards.move_on()

    def _name(self, address: Address, node: Node) -> tuple[Tone, str, int | None]:
        if len(address) > self._rush.limit:
            return "mixed", "too deep", None
        return ("mixed", "mixed", None) if node.errors else ("tidy", "", None)


class RushPage:
    def __init__(self, shell: Shell, atlas: Atlas, seed: int, link: Fields) -> None:
        self._shell, self._atlas, self.seed = shell, atlas, seed
        self._slack = 0.0  # how far the sweets on the belt have yet to slide, in places
        self._cheer = SHOWER_SECONDS  # since a best score was celebrated
        self._restart()
        if "moves" in link:
            self._resume(link)

    def moves(self) -> Fields:
        """The run so far, which a reload or Back takes up, paused."""
        if not (self._started or self.rush.cards.used):
            return {}
        return {"moves": links.pack(json.dumps([self._to_beat, *self.rush.state()]))}

    def pause(self) -> None:
        self.running = False

    def update(self, seconds: float) -> bool:
        rush, running = self.rush, self.running
        if running:
            waiting = len(rush.belt)
            events = rush.advance(seconds)
            self._slack = approach(self._slack + (len(rush.belt) < waiting), 0, seconds, 0.01)
            for event in events:
                self._react(event)
            if rush.score > self._atlas.progress.rush:
                self._atlas.record(Progress(rush=rush.score))
            if rush.over:
                self._finish()
        cheering, self._cheer = self._cheer < SHOWER_SECONDS, self._cheer + seconds
        return self._editor.view.update(seconds) or running or cheering

    def key(self, key: Key) -> None:
        if key.name in ("space", "p") and not key.repeat:
            self._go()
        elif key.name == "escape":
            self._atlas.enter("map")
        elif self._can_mend:
            (self._editor.undo if key.name == "z" else partial(self._editor.key, key))()

    def build(self, ui: Screen, box: Box) -> None:
        rush, gap = self.rush, S if ui.narrow or box.h < 420 else M
        if ui.portrait:
            actions, box = box.cut_bottom(TOUCH, gap)
            side, box = box.cut_bottom(min(190, box.h * 0.3), gap)
        else:
            side, box = box.cut_right(min(340, box.w * 0.36), gap + XS)
            actions, side = side.cut_bottom(TOUCH, gap)
        top, box = box.cut_top(TOUCH, XS)
        belt, stage = box.cut_top(52 if ui.narrow or box.h < 380 else 72, S)
        state = rush.score, rush.lives, rush.bonus, self.running, len(rush.cards.table)
        ui.group("header", (top, state), partial(self._header, ui, top))
        self._belt(ui, belt)
        ui.card(stage)
        job = rush.job if self.running else None
        path = job.address[: int(rush.worked / ASKING)] if job else None
        self._editor.build(ui, stage.inset(2), path)
        side_state = side, state[1:], self._news, ui.toolkit.scrolls.get("Cards")
        ui.group("side", side_state, partial(self._side, ui, side))
        ui.group("actions", (actions, self.running), partial(self._actions, ui, actions))
        shower(ui, side.cx, side.y + 40, self._cheer, 36)

    @property
    def _can_mend(self) -> bool:
        """Not during a pause, which would make the score mean nothing."""
        return self.running or not self._started

    def _restart(self) -> None:
        self.rush = Rush(self.seed)
        self._editor = _RushEditor(self._shell, self.rush)
        self.running = self._started = False
        self._news, self._slack, self._cheer = "", 0.0, SHOWER_SECONDS
        self._to_beat = self._atlas.progress.rush
        self._mood: Mood = "calm"

    def _resume(self, link: Fields) -> None:
        try:
            to_beat, *state = json.loads(links.unpack(link, "moves"))
            self.rush.restore(state)
            self._to_beat, self._started = int(within(to_beat, 0, 1e9)), self.rush.arrivals > 0
            self._editor.refresh()
        except MISFITS:
            self._restart()
            self._shell.complain("This link's run is damaged, so it starts afresh.")

    @property
    def _record_broken(self) -> bool:
        return self.rush.score > self._to_beat and self.rush.score >= self._atlas.progress.rush

    def _go(self) -> None:
        if self.rush.over:
            self._restart()
        elif self.running:
            self.pause()
        else:
            self.running = self._started = True

    def _react(self, event: Event) -> None:
        name, cards = event.sweet[-1], self.rush.cards
        if event.what == "new":
            self._news = f"New: {name}!"
            if cards.selected not in cards.waiting and not (cards.asked and self.rush.too_deep):
                cards.move_on()
            self._editor.refresh()
        else:
            self._mood = "happy" if event.what == "right" else "puzzled"
            if event.what == "right":
                return
            self._news = f"{name} {_MISHAPS[event.what]}!"
        self._shell.sound("star" if event.what == "new" else "wrong")
        self._shell.host.announce(self._news)

    def _finish(self) -> None:
        self.pause()
        self._shell.ignore_presses()
        self._shell.host.log(f"Rush hour {self.seed}: {counted(self.rush.score, 'point')}")
        if self._record_broken:
            self._shell.sound("win")
            self._cheer = SHOWER_SECONDS * self._shell.calm

    def _header(self, ui: Screen, box: Box) -> None:
        rush = self.rush
        copy = partial(self._shell.copy_link, {"level": "rush", "seed": str(self.seed)})
        box = header_ends(ui, box, partial(self._atlas.enter, "map"), copy, "run")
        hearts, box = box.cut_right(LIVES * 22, S)
        if box.w > 230:
            title, box = box.cut_left(104)
            heading(ui, title, "Rush hour")
        bonus = f"  ×{rush.bonus}" * (rush.bonus > 1)
        label(
            ui,
            box,
            counted(rush.score, "point") + bonus,
            TITLE,
            align="left" if ui.narrow else "right",
        )
        for n, cell in enumerate(hearts.columns(LIVES)):
            ui.icon("heart", cell.cx, cell.cy, RASPBERRY if n < rush.lives else LINE, 20)
        ui.describe(hearts, f"Hearts left: {rush.lives}")

    def _belt(self, ui: Screen, box: Box) -> None:
        rush = self.rush
        picture, lane = box.cut_left(box.h, XS)
        robot(ui, picture, self._mood, (1, 0))
        rail, lane = lane.cut_bottom(12, 1)
        ui.rect(rail, AMBER if len(rush.belt) >= BELT - 2 else COCOA, 6)
        cells = lane.columns(BELT + 1)
        for cell in cells:
            ui.circle(cell.cx, rail.cy, 3, TOFFEE)
        side = min(cells[0].w, lane.h) * 0.92
        if rush.job:
            sweet(ui, cells[0].centred(side), rush.job.sweet)
            done = clamp(rush.worked / rush.job.seconds)
            ui.rect(Box(rail.x, rail.y, max(12, cells[0].w * done), rail.h), MINT, 6)
        with ui.clipped(lane):
            for row, cell in zip(rush.belt, cells[1:], strict=False):
                sweet(ui, cell.centred(side).moved(self._slack * cell.w, 0), row)

    def _side(self, ui: Screen, box: Box) -> None:
        rush, cards = self.rush, self.rush.cards
        with scrolling(ui, box, "Cards") as stack:
            if rush.over:
                label(ui, stack.take(40), counted(rush.score, "point"), HUGE, RASPBERRY, "centre")
                best = (
                    "A new best!"
                    if self._record_broken
                    else f"Your best is {self._atlas.progress.rush}."
                )
                speech(
                    ui, stack, f"Phew! {best} We met {len(cards.table)} kinds of sweet.", "happy"
                )
                about = f"This was run {self.seed}. Its link gives everyone the same sweets."
                paragraph(ui, stack, about, SMALL, MUTED)
                return
            if not (self._started or (ui.portrait and cards.used)):
                speech(ui, stack, _RULES, "calm")
            elif self._started and not self.running:
                label(ui, stack.take(TOUCH), "Paused.", STRONG, MUTED, "centre")
                return
            tidy = not (cards.waiting or rush.too_deep)
            instruct(ui, stack, f"{self._news} {self._advice()}".strip(), tidy)
            self._editor.tools(ui, stack, prunes=False)
            if self._started and not ui.portrait:
                depth = size_of(cards.tree, "asked") / len(cards.table)
                pace = f"{len(cards.table)} kinds, at {depth:.1f} questions each."
                paragraph(ui, stack, pace, SMALL, MUTED)

    def _advice(self) -> str:
        cards = self.rush.cards
        if cards.selected in cards.waiting:
            return "Split the ringed tray."
        if self.rush.too_deep:
            return "Too deep! Press a lopsided card, then play a more even one above it."
        if cards.waiting:
            return "Press a mixed tray."
        return "All tidy. A card played now goes above the ringed one."

    def _actions(self, ui: Screen, box: Box) -> None:
        if self.rush.over:
            fresh, box = box.cut_left(box.w * 0.4, S)
            button(ui, fresh, "New run", partial(self._atlas.enter, "rush"))
            button(ui, box, "Same run", self._go, "primary", key="Space", id="Go")
            return
        undo, box = box.cut_left(TOUCH, S)
        can_undo = self._can_mend and self.rush.cards.history.can_undo
        button(ui, undo, "Undo", self._editor.undo, icon="undo", key="Z", enabled=can_undo)
        text = "Pause" if self.running else "Go on" if self._started else "Open the doors"
        button(
            ui, box, text, self._go, "plain" if self.running else "primary", key="Space", id="Go"
        )
