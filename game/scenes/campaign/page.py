"""A puzzle on screen: the order and the controls on one side, the robot at work on the other."""

from functools import partial

from game.events import Key
from game.links import Fields
from game.rules.campaign.sorting import COVER
from game.rules.campaign.sweets import Sweet
from game.rules.campaign.task import chosen
from game.scenes.campaign.parts import header, leave, order_ticket
from game.scenes.campaign.puzzle import PuzzleState
from game.scenes.campaign.result import result
from game.ui.buttons import button, button_width
from game.ui.control import Action
from game.ui.labels import note
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to, scrolling
from game.ui.screen import Screen
from game.ui.theme import AMBER_TINT, CARD, MINT_TINT, SAND, TOUCH, XS, L, M, S
from game.views.campaign.people import HECKLER, speech, speech_height
from game.views.campaign.sweets import draw_sweet
from game.views.levels.stars import shower
from game.views.robot import Mood

_FAR = 10_000  # scrolls to the end


class PuzzlePage:
    def __init__(self, state: PuzzleState) -> None:
        self.state, self.title = state, state.setting.title
        self._seen: tuple[bool, bool, int, int] | None = None
        self._aim: float | None = None  # where to scroll, once the column's height is known

    def moves(self) -> Fields:
        return self.state.moves()

    def pause(self) -> None:
        return

    def update(self, seconds: float) -> bool:
        return self.state.update(seconds)

    def key(self, key: Key) -> None:
        state = self.state
        actions: dict[str, Action] = {
            "space": state.go,
            "t": state.go,
            "z": state.undo,
            "backspace": state.undo,
            "r": state.clear,
            "h": self._hint,
            "escape": partial(leave, state.shell),
        }
        if key.name in actions and not key.repeat:
            actions[key.name]()
        elif not state.celebrating:
            state.board.key(key)

    def build(self, ui: Screen, box: Box) -> None:
        state = self.state
        top, box = box.cut_top(TOUCH, XS)
        ui.group("header", (top, self.title), partial(self._header, ui, top), sealed=True)
        self._follow_the_action(ui)
        if ui.portrait or box.w < 620:
            bar, box = box.cut_bottom(TOUCH, S)
            self._column(ui, box)
        else:
            side, stage = box.cut_left(min(470, box.w * 0.44), L)
            bar, side = side.cut_bottom(TOUCH, S)
            ui.group("side", (side, self._phase), partial(self._side, ui, side))
            if stage.h > 400:
                self._stage(ui, stage)
            else:
                with scrolling(ui, stage, "The robot") as stack:
                    self._stage(ui, stack.take(self._stage_height(ui, stack.box.w)))
        ui.group("bar", (bar, self._phase), partial(self._bar, ui, bar))
        if state.celebrating and not state.shell.calm:
            shower(ui, box.cx, box.y + box.h / 3, state.watched - state.board.seconds, 44)

    @property
    def _phase(self) -> tuple[object, ...]:
        return self.title, self.state.running, self.state.celebrating, self.state.attempt.tries

    def _hint(self) -> None:
        state = self.state
        state.hints = (state.hints + 1) % (len(state.puzzle.hints) + 1)  # after the last, none
        if state.hints:
            state.shell.host.log(f"Hint: {state.puzzle.hints[state.hints - 1]}")

    def _follow_the_action(self, ui: Screen) -> None:
        """In one column, a try scrolls to the robot and then to the heckler. A win or a hint
        scrolls to the top."""
        state, before = self.state, self._seen
        self._seen = state.running, state.celebrating, state.hints, state.shows
        if before == self._seen:
            return
        if before is None or state.hints != before[2] or state.celebrating != before[1]:
            scroll_to(ui, "Order", 0)
        elif not ui.portrait:
            scroll_to(ui, "The robot", 0 if state.running else _FAR)
        else:
            self._aim = ui.toolkit.heights.get("Order panel", 0) if state.running else _FAR

    def _header(self, ui: Screen, box: Box) -> None:
        hint, box = box.cut_right(TOUCH if ui.narrow else button_width(ui, "Hint", "hint"))
        header(ui, box, self.state.shell, self.title)
        button(ui, hint, "Hint", self._hint, "quiet", icon="hint", key="H")

    def _side(self, ui: Screen, box: Box) -> None:
        with scrolling(ui, box, "Order") as stack:
            self._panel(ui, stack)

    def _column(self, ui: Screen, box: Box) -> None:
        with scrolling(ui, box, "Order") as stack:
            heights, top = ui.toolkit.heights, stack.y

            def panel() -> None:
                self._panel(ui, stack)
                heights["Order panel"] = stack.y - top

            ui.group("side", (stack.box, self._phase), panel)
            stack.y = top + heights["Order panel"]
            spare = box.h - heights["Order panel"]
            self._stage(ui, stack.take(max(spare, self._stage_height(ui, stack.box.w))))
        if self._aim is not None:
            scroll_to(ui, "Order", self._aim)
            self._aim, ui.unsettled = None, True

    def _panel(self, ui: Screen, stack: Stack) -> None:
        state, puzzle = self.state, self.state.puzzle
        if state.celebrating:
            result(ui, stack, state)
            return
        if state.hints:
            title = f"Hint {state.hints} of {len(puzzle.hints)}"
            note(ui, stack, puzzle.hints[state.hints - 1], title, AMBER_TINT)
        if not (state.hints or (state.attempt.outcome and (ui.narrow or ui.box.h < 480))):
            bubble = stack.take(speech_height(ui, stack.box.w, puzzle.says))
            speech(ui, bubble, *puzzle.customer, puzzle.says, CARD)
        order_ticket(ui, stack, puzzle.ticket)
        state.board.controls(ui, stack)

    def _bar(self, ui: Screen, bar: Box) -> None:
        state = self.state
        if state.celebrating:
            main = state.setting.onward_label
            lab = self._open_lab
            tools = [
                ("Open in lab", "search", lab, True),
                ("Replay" if state.stars == 3 else "Improve", "again", state.resume, True),
            ]
        else:
            main = "Skip" if state.running else state.board.action
            can_undo = bool(state.attempt.earlier or state.attempt.play)
            tools = [
                ("Undo", "undo", state.undo, can_undo),
                ("Clear", "delete", state.clear, bool(state.attempt.play)),
            ]
        widths = [button_width(ui, name, "" if bar.w < 440 else icon) for name, icon, _, _ in tools]
        first, bar = bar.cut_left(bar.w - sum(widths) - 2 * S, S)
        button(ui, first, main, state.go, "primary", key="Space", id="Go")
        for (name, icon, press, enabled), width in zip(tools, widths, strict=True):
            place, bar = bar.cut_left(width, S)
            roomy = width >= button_width(ui, name, icon)
            button(ui, place, name, press, icon=icon * roomy, enabled=enabled)

    def _open_lab(self) -> None:
        self.state.shell.go(*self.state.task.lab(self.state.attempt.tried))

    def _talk(self, ui: Screen, width: float) -> tuple[str, float, float]:
        """What the robot says, and the heights of its bubble and the heckler's."""
        state = self.state
        claim = state.claim or state.board.greeting
        spare = self._exhibit_width(ui)
        heckle = speech_height(ui, width, state.heckle, spare) if state.heckle else 0
        return (
            claim,
            speech_height(ui, width, claim),
            heckle or speech_height(ui, width, "") * state.board.direct,
        )

    def _exhibit_width(self, ui: Screen) -> float:
        return (48 if ui.narrow else 64) * bool(self.state.board.culprit)

    def _stage_height(self, ui: Screen, width: float) -> float:
        _, claim, heckle = self._talk(ui, width - 2 * S)
        return claim + heckle + self.state.board.height(width - 2 * S) + 4 * S

    def _stage(self, ui: Screen, box: Box) -> None:
        state, inside = self.state, box.inset(S if ui.narrow or box.h < 480 else M)
        claim, above, below = self._talk(ui, inside.w)
        top, rest = inside.cut_top(above, S)
        bottom, picture = rest.cut_bottom(below, S)
        stale = bool(state.claim) and state.attempt.changed
        mood: Mood = "thinking" if stale else "happy" if state.claim else "calm"

        taped = bool(chosen(state.attempt.play, COVER))

        def frame() -> None:
            ui.card(box)
            who = "taped robot" if taped else "robot"
            speech(
                ui,
                top,
                who,
                "The robot, last time" if stale else "The robot",
                claim,
                SAND,
                mood,
            )

        ui.group("stage", (box, claim, stale, taped), frame, sealed=True)
        state.board.picture(ui, picture, state.watched)
        if state.heckle and not state.running:
            heckler = partial(self._heckler, ui, bottom, state.board.culprit, stale)
            ui.group("heckler", (bottom, state.heckle, stale), heckler, sealed=True)

    def _heckler(self, ui: Screen, box: Box, culprit: Sweet | None, stale: bool) -> None:
        state = self.state
        tint = MINT_TINT if state.attempt.outcome and state.attempt.outcome.won else AMBER_TINT
        name = f"{HECKLER}, last time" if stale else HECKLER
        room = speech(ui, box, "gull", name, state.heckle, tint, spare=self._exhibit_width(ui))
        if culprit:
            draw_sweet(ui, room.cx + XS, room.cy, room.w - S, culprit)
