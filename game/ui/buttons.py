"""Things to press: buttons, switches, and rows of options."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from game.host import Role
from game.ui import theme
from game.ui.control import Action, Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, MUTED, RADIUS, RASPBERRY, SAND, STRONG, TOUCH, mix

T = TypeVar("T")
Kind: TypeAlias = Literal["primary", "plain", "quiet", "chosen"]

_LOOKS: dict[Kind, tuple[str | None, str | None, str]] = {  # fill, border, ink
    "primary": (RASPBERRY, None, "#FFFFFF"),
    "plain": (CARD, theme.LINE, COCOA),
    "quiet": (None, None, COCOA),
    "chosen": (theme.BLUSH, RASPBERRY, RASPBERRY),
}


def button_width(ui: Screen, label: str, icon: str = "", key: str = "") -> float:
    extras = (26 if icon else 0) + (ui.width(key, CAPTION) + 24 if key and not ui.narrow else 0)
    return max(TOUCH, ui.width(label, STRONG) + extras + 28)


def button(
    ui: Screen,
    box: Box,
    label: str,
    press: Action,
    kind: Kind = "plain",
    *,
    icon: str = "",
    key: str = "",
    enabled: bool = True,
    id: str = "",
    role: Role = "button",
) -> Control:
    """A button. If its label has no room, it shows its icon alone; `key` names its shortcut."""
    on = kind == "chosen"
    control = ui.add(Control(role, label, box, id, on=on, enabled=enabled, press=press))
    face, ink = button_face(ui, control, kind)
    width = ui.width(label, STRONG)
    if icon and width + 38 > face.w:
        ui.icon(icon, face.cx, face.cy, ink, 22)
        control.tip = f"{label} · {key}" if key else label
        return control
    style = STRONG if width + 12 <= face.w else CAPTION
    if ui.width(label, style) + 12 > face.w:
        control.tip = label
    lead, cap = 26 if icon else 0, ui.width(key, CAPTION) + 14
    tail = cap + 10 if key and not ui.narrow and lead + width + cap + 30 <= face.w else 0
    x = max(face.x + 6, face.cx - (lead + ui.width(label, style) + tail) / 2)
    if icon:
        ui.icon(icon, x + 10, face.cy, ink)
    x += lead + ui.text(label, x + lead, face.cy, style, ink, most=face.w - 12)
    # The key is not shown while it would press another control, which has the focus.
    if tail and (key not in ui.toolkit.taken_keys or control.id == ui.input.focus):
        dark = kind == "primary" and enabled
        ui.rect(Box(x + 10, face.cy - 11, cap, 22), mix(RASPBERRY, COCOA, 0.3) if dark else SAND, 6)
        ui.text(key, x + 10 + cap / 2, face.cy, CAPTION, ink if dark else MUTED, "centre")
    return control


def button_face(ui: Screen, control: Control, kind: Kind = "plain") -> tuple[Box, str]:
    """Draw a control as a blank button, and give the box and colour for what goes on it."""
    fill, border, ink = _LOOKS[kind]
    box = control.box
    if not control.enabled:
        ui.rect(box, SAND if fill else None, RADIUS)
        return box, theme.TOFFEE
    if control.id in (ui.input.hover, ui.input.held):
        fill = mix(fill, COCOA if kind == "primary" else theme.TOFFEE, 0.12) if fill else SAND
    if kind in ("primary", "plain"):
        ui.rect(box, border or mix(RASPBERRY, COCOA, 0.4), RADIUS)
        box = Box(box.x, box.y + (2 if ui.input.held == control.id else 0), box.w, box.h - 2)
    ui.rect(box, fill, RADIUS, border, 1.5 if kind == "chosen" else 1)
    return box, ink


def switch_width(ui: Screen, label: str) -> float:
    return ui.width(label, STRONG) + 62


def switch(
    ui: Screen, box: Box, label: str, on: bool, change: Callable[[bool], object], id: str = ""
) -> None:
    control = ui.add(Control("switch", label, box, id, on=on, press=partial(change, not on)))
    button_face(ui, control, "quiet")
    track = Box(box.x + 8, box.cy - 11, 38, 22)
    ui.rect(track, RASPBERRY if on else theme.TOFFEE, 11)
    knob = track.right - 11 if on else track.x + 11
    ui.circle(knob, box.cy, 8, CARD)
    if on:
        ui.icon("check", knob, box.cy, RASPBERRY, 12)
    ui.text(label, track.right + 8, box.cy, STRONG, most=box.w - 56)


def segments(
    ui: Screen, box: Box, name: str, options: Mapping[T, str], now: T, choose: Callable[[T], object]
) -> None:
    """A few options side by side in one track, also good as tabs. Each is `name: option`."""
    ui.rect(box, SAND, RADIUS)
    roomy = sum(ui.width(text, STRONG) + 18 for text in options.values()) <= box.w
    style = STRONG if roomy else CAPTION
    widths = [ui.width(text, style) for text in options.values()]
    spare = max(8, (box.w - sum(widths)) / len(widths))
    cells = box.columns([width + spare for width in widths])
    for (value, text), cell in zip(options.items(), cells, strict=True):
        on = value == now
        control = ui.add(Control("option", f"{name}: {text}", cell, on=on, settled=on))
        control.press = partial(choose, value)
        if on or ui.input.hover == control.id:
            ui.rect(cell.inset(3), CARD if on else theme.CREAM, 9, RASPBERRY if on else None)
        ui.text(text, cell.cx, cell.cy, style, RASPBERRY if on else MUTED, "centre", cell.w - 6)


def choices(
    ui: Screen,
    stack: Stack,
    name: str,
    options: Mapping[T, str],
    now: T | None,
    choose: Callable[[T], object],
) -> None:
    """Any number of options, on as many rows as they need. Each is `name: option`."""
    boxes = stack.flow([button_width(ui, text) for text in options.values()], TOUCH)
    for (value, text), box in zip(options.items(), boxes, strict=True):
        kind: Kind = "chosen" if value == now else "plain"
        full = f"{name}: {text}"
        control = button(ui, box, text, partial(choose, value), kind, id=full, role="option")
        control.label, control.settled = full, value == now
