"""What floats above a finished frame: the focus ring and a tip."""

from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import CARD, COCOA, RADIUS, SMALL, M, S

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
