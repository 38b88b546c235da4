"""One level on screen: the order, the stage and its tools, and then the result."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from game import links
from game.events import Key
from game.links import Fields
from game.rules.levels import rewards, sorting, suppliers, walks
from game.rules.levels.goals import Scores
from game.rules.levels.kinds import moves_field
from game.rules.levels.play import MISFITS, Play, within
from game.scenes.levels.building import BuildingStage, GuessingStage
from game.scenes.levels.estimating import EstimatingStage
from game.scenes.levels.ordering import OrderingStage
from game.scenes.levels.panels import brief_conditions, conditions, header_ends, speech
from game.scenes.levels.result import Result
from game.scenes.levels.rewarding import FinaleStage, RewardingStage
from game.scenes.levels.shopping import ShoppingStage
from game.scenes.levels.stage import Stage
from game.shell import Shell
from game.ui.buttons import button
from game.ui.control import Action
from game.ui.labels import heading
from game.ui.layout import Box, Stack
from game.ui.panels import content_height, scroll_to, scrolling, section
from game.ui.screen import Screen
from game.ui.theme import AMBER_TINT, CARD, STRONG, TITLE, TOUCH, XS, M, S
from game.views.levels.stars import star_row

_STAGES: dict[type[Play], Callable[[Shell, Any], Stage]] = {
    sorting.Building: BuildingStage,
    sorting.Guessing: GuessingStage,
    sorting.Shopping: ShoppingStage,
    walks.Estimating: EstimatingStage,
    rewards.Rewarding: RewardingStage,
    rewards.Finale: FinaleStage,
    suppliers.Ordering: OrderingStage,
}


class Ways(NamedTuple):
    """How a page reaches the rest of the place."""

    leave: Action
    onward: Action
    onward_label: str
    share: Action
    record: Callable[[int], object]
    best: Callable[[], int]


class LevelPage:
    def __init__(self, shell: Shell, play: Play, title: str, ways: Ways) -> None:
        self._shell, self.play, self._title, self._ways = shell, play, title, ways
        self.stage = _STAGES[type(play)](shell, play)
        self.result: Result | None = None
        self._hint = 0  # none yet; then each of the level's; and last the numbers
        self._tutorial = isinstance(play, sorting.Building) and play.tutorial
        self._so_far: tuple[int, Scores] = -1, {}
        self._tools_height = 0.0
        self._below_order = Box(0, 0, 0, 0)
        self._tight: Box | None = None  # a side panel that has proved too low for the tools
        self._measured = ""  # the phase for which the tools' height is known
        self._first_view = [0, False, self.stage.view()]
        self._skipping = False  # the shift has been seen before

    @property
    def phase(self) -> str:
        return (
            "result" if self.result else "shift" if self.stage.pace or self.stage.busy else "work"
        )

    @property
    def _hints(self) -> list[str]:
        return [*self.play.level.hints, self.stage.numbers_hint]

    def moves(self) -> Fields:
        """The fields that bring this screen back."""
        view = [self._hint, self.phase != "work", self.stage.view()]
        plain = view == self._first_view and not self.play.moves()
        return {} if plain else {**moves_field(self.play), "view": links.pack(json.dumps(view))}

    def restore_view(self, link: Fields) -> None:
        """Show a link's hint, selection and result. A damaged view costs nothing but itself."""
        if "view" not in link:
            return
        with suppress(*MISFITS):
            hint, shifted, view = json.loads(links.unpack(link, "view"))
            for _ in range(int(within(hint, 0, len(self._hints)))):
                self._next_hint()
            self.stage.restore_view(view)
            if shifted and self.stage.ready:
                self._skipping = True
                self.stage.start_shift()

    def pause(self) -> None:
        """Nothing here runs against the clock."""

    def update(self, seconds: float) -> bool:
        stage, before = self.stage, self.result
        if self._skipping and stage.pace:
            self._skipping = False
            stage.pace.skip()
        moved = stage.update(seconds)
        if not (stage.pace and stage.pace.over):
            self.result = None
        elif self.result is None:
            self.result = Result(self._shell, self.play, stage.scores())
            self._ways.record(self.result.stars)
        return (
            bool(self.result and self.result.update(seconds)) or moved or self.result is not before
        )

    def key(self, key: Key) -> None:
        if key.name == "z" or not key.control:
            actions: dict[str, Action] = {"space": self._go, "escape": self._ways.leave}
            actions |= {"z": self._undo, "r": self._retry, "h": self._next_hint}
            if key.name not in actions:
                if self.phase == "work":
                    self.stage.key(key)
            elif not key.repeat:
                actions[key.name]()

    def build(self, ui: Screen, box: Box) -> None:
        if self.result and not self.stage.pace:
            self.result = None
        gap = S if ui.narrow or box.h < 420 else M
        if self._measured != self.phase:
            scroll_to(ui, "Tools", 0)
        if ui.portrait:
            top, box = box.cut_top(TOUCH, XS)
            actions, box = box.cut_bottom(TOUCH, gap)
            self._top(ui, top)
            stage, side = self._stacked(ui, box, gap)
        else:
            side, box = box.cut_right(min(372, box.w * 0.42), gap + XS)
            actions, side = side.cut_bottom(TOUCH, gap)
            top, stage = box.cut_top(TOUCH, S)
            self._top(ui, top)
        ui.card(stage)
        with ui.clipped(stage):
            self.stage.build(ui, stage.inset(2))
        state = side, self.phase, self._measured, self._tight
        ui.group("side", state, partial(self._side, ui, side))
        if self.phase == "shift" and not ui.portrait:
            self.stage.watch(ui, side.cut_top(ui.toolkit.scrolls["Tools"][1], M)[1])
        ui.group("actions", (actions, self.phase), partial(self._actions, ui, actions))
        if self.result:
            self.result.celebrate(ui, side)

    def _stacked(self, ui: Screen, box: Box, gap: float) -> tuple[Box, Box]:
        """The order goes above the stage, and the tools or the result below it."""
        content = content_height(ui, "Tools")
        if self.phase == "work":
            stack = Stack(box, S)
            ui.group("order", box, partial(self._order_above, ui, stack))
            box = self._below_order
            # The stage would jump about if the tools' room followed every change of hand.
            self._tools_height = max(self._tools_height, content * (self._measured == "work"))
        height = {"work": min(self._tools_height, box.h * 0.5), "shift": 0}
        side, stage = box.cut_bottom(height.get(self.phase, min(content, box.h * 0.58)), gap)
        return stage, side

    def _order_above(self, ui: Screen, stack: Stack) -> None:
        self._order(ui, stack, brief=True)
        self._below_order = stack.rest

    def _top(self, ui: Screen, box: Box) -> None:
        state = box, self, self._ways.best()
        ui.group("header", state, partial(self._header, ui, box), sealed=True)

    def _header(self, ui: Screen, box: Box) -> None:
        style = TITLE if box.w > 520 else STRONG
        box = header_ends(ui, box, self._ways.leave, self._ways.share, "level")
        stars, box = box.cut_right(72, XS)
        heading(ui, box, self._title, style)
        star_row(ui, stars.cx, stars.cy, 22, self._ways.best())
        ui.describe(stars, f"Your best: {self._ways.best()} of 3 stars")

    def _order(self, ui: Screen, stack: Stack, brief: bool) -> None:
        hints = self._hints
        if self.phase == "shift":
            speech(ui, stack, self.stage.humming, "thinking")
        elif self._hint:
            text = f"Hint {self._hint} of {len(hints)}: {hints[self._hint - 1]}"
            speech(ui, stack, text, "thinking", AMBER_TINT)
        elif not (brief and self.stage.crowded):
            speech(ui, stack, self.play.level.order, "calm", CARD)
        if self._so_far[0] != ui.toolkit.inputs:
            self._so_far = ui.toolkit.inputs, self.play.so_far()
        if self._tutorial:
            return
        if brief:
            brief_conditions(ui, stack.take(28), self.play.targets, self._so_far[1])
        else:
            conditions(ui, stack, self.play.targets, self._so_far[1])
            stack.take(0)

    def _side(self, ui: Screen, box: Box) -> None:
        with scrolling(ui, box, "Tools") as stack:
            if self.result:
                self.result.build(ui, stack, self.stage.verdict())
            elif not ui.portrait:
                brief = box.h < 400 or box == self._tight
                order = partial(self._order, ui, stack, brief)
                section(ui, stack, f"order {self.phase} {brief}", order)
            if self.phase == "work":
                section(ui, stack, "tools", partial(self.stage.tools, ui, stack))
        if self.phase == "work" and stack.used > box.h and box != self._tight:
            self._tight, ui.unsettled = box, True
        ui.unsettled |= ui.portrait and self._measured != self.phase
        self._measured = self.phase

    def _actions(self, ui: Screen, box: Box) -> None:
        stage, result = self.stage, self.result
        if result:
            again, box = box.cut_left(box.w * 0.4, S)
            if not result.stars:
                button(ui, again, "Hint", self._next_hint, icon="hint")
            else:
                retry = "Replay" if result.stars == 3 else "Improve"
                button(ui, again, retry, self._retry, icon="again")
            text = self._ways.onward_label if result.stars else "Try again"
            button(ui, box, text, self._go, "primary", key="Space", id="Go")
            return
        if self.phase == "shift":
            button(ui, box, "Skip", self._go, icon="finish", key="Space", id="Go")
            return
        for name, icon, key, press, enabled in (
            ("Hint", "hint", "H", self._next_hint, True),
            ("Undo", "undo", "Z", self._undo, stage.can_undo),
            ("Start over", "again", "R", self._retry, True),
        ):
            place, box = box.cut_left(TOUCH, 6)
            button(ui, place, name, press, icon=icon, key=key, enabled=enabled)
        button(
            ui, box, stage.action, self._go, "primary", key="Space", enabled=stage.ready, id="Go"
        )

    def _go(self) -> None:
        stage = self.stage
        if self.result:
            (self._ways.onward if self.result.stars else self._retry)()
        elif stage.pace:
            stage.pace.skip()
        elif not stage.ready:
            self._shell.tell(stage.not_ready)
        elif not stage.busy:
            stage.start()

    def _undo(self) -> None:
        if self.phase == "work":
            self.stage.undo()

    def _retry(self) -> None:
        if self.stage.pace:
            self.stage.resume()
            self.result = None
        elif not self.stage.busy:
            moves = self.play.moves()
            self.stage.reset()
            if moves and not self.stage.can_undo:
                self._shell.offer_undo("Started over.", partial(self._take_back, moves))

    def _take_back(self, moves: list[Any]) -> None:
        if self.phase == "work":
            self.play.restore(moves)
            self.stage.refresh()

    def _next_hint(self) -> None:
        if self.result:
            self._retry()
        if self.phase == "work":
            hints = self._hints
            self._hint = (self._hint + 1) % (len(hints) + 1)
            if self._hint == len(hints):
                self.stage.show_numbers()
            self._shell.host.announce([self.play.level.order, *hints][self._hint])
