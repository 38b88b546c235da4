"""What floats above a finished frame: the focus ring, a tip and a notice."""

from game.ui.buttons import button
from game.ui.control import Action, Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    CARD,
    COCOA,
    MINT,
    MINT_TINT,
    RADIUS,
    SMALL,
    TOUCH,
    L,
    M,
    S,
)

_LONGEST = 600  # characters


def focus_ring(ui: Screen) -> None:
    control = ui.controls.get(ui.input.focus or "")
    if control and ui.input.by_keyboard and control.seen.h:
        ui.rect(control.seen.inset(-3), None, RADIUS + 3, COCOA, 2.5)


def tip(ui: Screen) -> None:
    about = ui.input.focus if ui.input.by_keyboard else ui.input.hover
    control = ui.controls.get(about or "")
    at, text = (control.seen, control.tip) if control and control.tip else ui.tip or (ui.box, "")
    if not (text and at.h):
        return
    lines = ui.wrap(text[:_LONGEST], min(340, ui.box.w - 4 * M), SMALL)
    w, h = max(ui.width(line, SMALL) for line in lines) + 2 * M, len(lines) * SMALL.line + M
    above = at.y - h - 6
    y = above if above > S else min(at.bottom + 6, ui.box.h - h)
    box = Box(clamp(at.cx - w / 2, S, ui.box.w - w - S), y, w, h)
    ui.rect(box, COCOA, S)
    for number, line in enumerate(lines):
        ui.text(line, box.x + M, box.y + M / 2 + (number + 0.5) * SMALL.line, SMALL, CARD)


def notice(ui: Screen, top: float, text: str, dismiss: Action | None) -> None:
    """A problem, which stays until dismissed, or else a passing word, which clicks pass through."""
    tint, ink, icon = (AMBER_TINT, AMBER, "warning") if dismiss else (MINT_TINT, MINT, "info")
    text, frame = text[:_LONGEST], TOUCH + (TOUCH + S if dismiss else L)
    width = min(ui.width(text) + 2, 560, ui.box.w - 2 * M - frame)
    height = len(ui.wrap(text, width)) * BODY.line
    box = Box(ui.box.cx - (width + frame) / 2, top, width + frame, height + 2 * L)
    ui.card(box, tint, RADIUS)
    ui.rect(box, None, RADIUS, ink)
    ui.icon(icon, box.x + TOUCH / 2 + 2, box.cy, ink, 22)
    paragraph(ui, Stack(Box(box.x + TOUCH, box.y + L, width, height)), text)
    if dismiss:
        ui.add(Control(None, "Notice", box, press=dismiss))
        cross = Box.around(box.right - TOUCH / 2 - 4, box.cy, TOUCH)
        button(ui, cross, "Dismiss", dismiss, "quiet", icon="close")
