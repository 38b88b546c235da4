"""Text that is both drawn and read out."""

from game.ui.canvas import Align, Canvas
from game.ui.control import Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, MUTED, RADIUS, SAND, SMALL, TITLE, M, S, Style


def label(
    ui: Screen,
    box: Box,
    text: str,
    style: Style = BODY,
    colour: str = COCOA,
    align: Align = "left",
    is_heading: bool = False,
) -> None:
    """One line in the middle of a box's height. If it is too long, hover or tap shows it whole."""
    if text:
        ui.text(text, _anchor(box, align), box.cy, style, colour, align, box.w)
        tip = text if ui.width(text, style) > box.w + 1 else ""
        ui.add(Control("heading" if is_heading else "text", text, box, tip=tip))


def heading(ui: Screen, box: Box, text: str, style: Style = TITLE, align: Align = "left") -> None:
    label(ui, box, text, style, COCOA, align, is_heading=True)


def paragraph(
    ui: Screen,
    stack: Stack,
    text: str,
    style: Style = BODY,
    colour: str = COCOA,
    align: Align = "left",
    is_heading: bool = False,
) -> None:
    """Wrapped text, which takes as much of a stack as it needs."""
    lines = ui.wrap(text, stack.box.w, style)
    control = _lines(ui, stack.take(len(lines) * style.line), text, lines, style, colour, align)
    control.role = "heading" if is_heading else "text"


def prompt(
    ui: Screen,
    box: Box,
    text: str,
    style: Style = BODY,
    colour: str = COCOA,
    align: Align = "left",
) -> None:
    """Wrapped text in the middle of a fixed box, such as the line that says what to do next."""
    room = max(1, int(box.h / style.line + 0.2))
    lines = ui.wrap(text, box.w, style)
    if len(lines) > room and style.size > SMALL.size:
        prompt(ui, box, text, style._replace(size=SMALL.size), colour, align)
        return
    shown = lines if len(lines) <= room else (*lines[: room - 1], " ".join(lines[room - 1 :]))
    control = _lines(
        ui, box.centred(box.w, len(shown) * style.line), text, shown, style, colour, align
    )
    control.tip = text if len(lines) > room else ""


def note(
    ui: Screen, stack: Stack, text: str, title: str = "", tint: str = SAND, ink: str = COCOA
) -> None:
    """A short tinted card of explanation."""
    lines = len(ui.wrap(text, stack.box.w - 2 * M, SMALL)) + bool(title)
    box = stack.take(lines * SMALL.line + 2 * S + 4)
    ui.rect(box, tint, RADIUS)
    inside = Stack(box.inset(M, S + 2), gap=0)
    if title:
        label(ui, inside.take(SMALL.line), title, CAPTION, ink)
    paragraph(ui, inside, text, SMALL, ink)


def pill(
    ui: Canvas, x: float, y: float, text: str, tint: str = SAND, ink: str = MUTED, icon: str = ""
) -> Box:
    """A small rounded tag whose left end is at x. It is drawn only, and gives its box."""
    lead = 20 if icon else 0
    box = Box(x, y - 13, ui.width(text, CAPTION) + 20 + lead, 26)
    ui.rect(box, tint, 13)
    if icon:
        ui.icon(icon, x + 17, y, ink, 16)
    ui.text(text, x + 10 + lead, y, CAPTION, ink)
    return box


def _lines(
    ui: Screen, box: Box, text: str, lines: tuple[str, ...], style: Style, colour: str, align: Align
) -> Control:
    x, top, bottom = _anchor(box, align), ui.visible.y - style.line, ui.visible.bottom + style.line
    for number, line in enumerate(lines):
        if top < (y := box.y + (number + 0.5) * style.line) < bottom:
            ui.text(line, x, y, style, colour, align, box.w)
    return ui.add(Control("text", text, box))


def _anchor(box: Box, align: Align) -> float:
    return box.x if align == "left" else box.cx if align == "centre" else box.right
