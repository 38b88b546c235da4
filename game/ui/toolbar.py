"""A lab's row of buttons: the main action, and tools that shrink to fit beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.buttons import Kind, button, button_face, button_width
from game.ui.control import Action, Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import STRONG, TINY, TOUCH, XS, M, S

_MAIN_WIDTH = 208


class Tool(NamedTuple):
    """One whose label changes has its usual label as its `id`, and so keeps its width."""

    label: str
    icon: str
    press: Action
    enabled: bool = True
    key: str = ""
    id: str = ""
    kind: Kind = "plain"


def gap(ui: Screen) -> float:
    """Between a lab's cards and rows."""
    return S if ui.narrow or ui.box.h < 480 else M


def toolbar(
    ui: Screen, bar: Box, main: Tool, tools: Sequence[Tool], spare: float = 0, key: str = "Space"
) -> Box:
    """Names stand beside their icons if that leaves `spare`, or under them. Gives the rest."""
    between = XS if bar.w < 520 else S
    names = [tool.id or tool.label for tool in tools]
    lead = max(_MAIN_WIDTH, button_width(ui, main.label, key=key))
    room = bar.w - between * len(tools)
    widths = [button_width(ui, n, tool.icon) for n, tool in zip(names, tools, strict=True)]
    under = lead + sum(widths) + spare > room
    if under:
        widths = [max(TOUCH, ui.width(name, TINY) + (8 if bar.w < 520 else 16)) for name in names]
        if ui.width(main.label, STRONG) + M + sum(widths) > room:
            widths, under = [TOUCH] * len(tools), False
    left = max(0, room - sum(widths))
    place, bar = bar.cut_left(left if ui.narrow else min(lead, left), between)
    button(ui, place, main.label, main.press, "primary", key=key, enabled=main.enabled, id="Go")
    for tool, width in zip(tools, widths, strict=True):
        place, bar = bar.cut_left(width, between)
        control = (_stacked if under else _beside)(ui, place, tool)
        control.tip = f"{tool.label} · {tool.key}" if tool.key and not ui.narrow else control.tip
    return bar.inset(S, 0)


def tool_row(ui: Screen, stack: Stack, tools: Sequence[Tool]) -> None:
    """Buttons on as many lines as they need."""
    boxes = stack.flow([button_width(ui, tool.label, tool.icon) for tool in tools], TOUCH)
    for tool, box in zip(tools, boxes, strict=True):
        _beside(ui, box, tool)


def _beside(ui: Screen, box: Box, tool: Tool) -> Control:
    label, icon, press, enabled, _, id, kind = tool
    return button(ui, box, label, press, kind, icon=icon, enabled=enabled, id=id)


def _stacked(ui: Screen, box: Box, tool: Tool) -> Control:
    label, icon, press, enabled, _, id, kind = tool
    on = kind == "chosen"
    control = ui.add(Control("button", label, box, id, on=on, enabled=enabled, press=press))
    face, ink = button_face(ui, control, kind)
    ui.icon(icon, face.cx, face.cy - 8, ink)
    ui.text(label, face.cx, face.cy + 11, TINY, ink, "centre", face.w)
    return control
