"""Messages on screen, placed where they cover nothing that can be pressed."""

from collections.abc import Iterator
from functools import partial

from game.messages import Message, Messages
from game.ui.buttons import button
from game.ui.control import Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, MINT, MINT_TINT, RADIUS, TOUCH, XS, L, M, S

_LONGEST = 600  # characters
_WIDEST = 560
_UNDO = 76
_WORDS = ("text", "heading")
_PICTURE = 0.15  # how much it matters to cover a picture, if text counts as 1


class Notices:
    """They float in a free spot. If there is none, the place gives up a strip at its foot."""

    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._placed: object = None  # the messages and the screen for which a spot was found
        self._spot: Box | None = None
        self._docked = False

    def room(self, ui: Screen) -> Box:
        """What the messages leave of the screen."""
        shown = self._messages.shown
        if (shown, ui.box) != self._placed:
            self._placed, self._spot, self._docked = (shown, ui.box), None, False
        if not self._docked:
            return ui.box
        return ui.box.cut_bottom(min(self._size(ui)[1] + S, ui.box.h / 2))[1]

    def build(self, ui: Screen) -> None:
        if not self._messages.shown:
            return
        if (self._messages.shown, ui.box) != self._placed:  # the build itself gave a message
            ui.unsettled = True
        w, h = self._size(ui)
        if self._docked:
            self._spot = Box(ui.box.cx - w / 2, ui.box.bottom - h - S, w, h)
        else:
            buttons = [c.seen for c in ui.controls.values() if _is_button(c) and c.seen.h]
            if not (self._spot and _is_free(self._spot, buttons)):
                free = (spot for spot in _spots(ui, w, h) if _is_free(spot, buttons))
                self._spot = min(free, key=partial(_harm, ui), default=None)
        if self._spot is None:
            self._docked = ui.unsettled = True
            return
        stack = Stack(self._spot, XS)
        for message in self._messages.shown:
            width, height = _measure(ui, message)
            self._card(ui, stack.take(height).centred(width, height), message)

    def _size(self, ui: Screen) -> tuple[float, float]:
        sizes = [_measure(ui, message) for message in self._messages.shown]
        return max(w for w, _ in sizes), sum(h + XS for _, h in sizes) - XS

    def _card(self, ui: Screen, box: Box, message: Message) -> None:
        bad = message.kind in ("problem", "warning")
        tint, ink, icon = (AMBER_TINT, AMBER, "warning") if bad else (MINT_TINT, MINT, "info")
        ui.card(box, tint, RADIUS)
        ui.rect(box, None, RADIUS, ink)
        ui.icon(icon, box.x + TOUCH / 2 + 2, box.cy, ink, 22)
        words = Box(box.x + TOUCH, box.y + L, box.w - _frame(message), box.h - 2 * L)
        paragraph(ui, Stack(words), message.text[:_LONGEST])
        if message.kind == "news":  # It passes by itself, and clicks pass through it.
            return
        dismiss = partial(self._messages.dismiss, message)
        ui.add(Control(None, "Notice", box, press=dismiss if bad else lambda: None))
        cross = Box.around(box.right - TOUCH / 2 - XS, box.cy, TOUCH)
        if message.undo:
            at = Box(cross.x - _UNDO, cross.y, _UNDO, TOUCH)
            button(ui, at, "Undo", self._messages.undo, id="Undo offer").label = "Undo that"
        button(ui, cross, "Dismiss", dismiss, "quiet", icon="close")


def _frame(message: Message) -> float:
    """The width of all but the words."""
    buttons = L if message.kind == "news" else TOUCH + S + (_UNDO + S if message.undo else 0)
    return TOUCH + buttons


def _measure(ui: Screen, message: Message) -> tuple[float, float]:
    text, frame = message.text[:_LONGEST], _frame(message)
    width = max(1, min(ui.width(text) + 2, _WIDEST, ui.box.w - 2 * M - frame))
    return width + frame, len(ui.wrap(text, width)) * BODY.line + 2 * L


def _is_button(control: Control) -> bool:
    return control.role not in (None, "application", "img", "text", "heading")


def _is_free(spot: Box, buttons: list[Box]) -> bool:
    x, y, w, h = spot
    return not any(b.y < y + h and y < b.y + b.h and b.x < x + w and x < b.x + b.w for b in buttons)


def _spots(ui: Screen, w: float, h: float) -> Iterator[Box]:
    """Just under each row of controls, and at the foot; in the middle, and at either side."""
    lowest = ui.box.bottom - h - S
    rows = {c.seen.bottom + S for c in ui.controls.values() if c.role and c.seen.h}
    for x in dict.fromkeys((ui.box.cx - w / 2, M, ui.box.right - w - M)):
        for y in sorted({*rows, lowest}):
            if 0 <= y <= lowest:
                yield Box(x, y, w, h)


def _harm(ui: Screen, spot: Box) -> float:
    """How much a spot hides, with a little more for being far from the top's middle."""
    hidden = 0.0
    for control in ui.controls.values():
        if control.role and control.seen.y < spot.bottom and spot.y < control.seen.bottom:
            covered = spot.overlap(control.seen)
            hidden += covered.w * covered.h * (1 if control.role in _WORDS else _PICTURE)
    far = spot.y / ui.box.h + abs(spot.cx - ui.box.cx) / ui.box.w
    return hidden / (spot.w * spot.h) + 0.2 * far
