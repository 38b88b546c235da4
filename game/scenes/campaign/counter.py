"""Sweets laid out as buttons, which arrow keys move among."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from game.events import Key
from game.rules.campaign.sweets import JAR, Sweet
from game.ui.buttons import button_face
from game.ui.control import Action, Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import RASPBERRY, TOUCH, XS
from game.views.campaign.sweets import GLASS, GLASS_EDGE, destination_icon, draw_sweet


def tiles(stack: Stack, count: int, largest: float = 84, across: int = 0) -> list[Box]:
    """Squares in even rows, as large as two rows of them allow."""
    most = int((stack.box.w + XS) / (TOUCH + 6 + XS))
    rows = ceil(count / across) if across else max(ceil(count / most), 1 + (count > 6))
    across = across or ceil(count / rows)
    side = int(min(largest, (stack.box.w + XS) / across - XS))
    area = stack.take(rows * (side + XS) - XS)
    left = area.cx - (across * (side + XS) - XS) / 2
    places = (divmod(n, across) for n in range(count))
    return [Box(left + x * (side + XS), area.y + y * (side + XS), side, side) for y, x in places]


def sweet_button(
    ui: Screen, box: Box, sweet: Sweet, id: str, press: Action, on: bool, label: str = ""
) -> Control:
    """`label` is where the sweet belongs, which is shown in a corner."""
    name = f"{sweet}, for the {label}" if label else str(sweet)
    control = ui.add(Control("switch", name, box, id, on=on, press=press))
    jarred = label == JAR
    face, _ = button_face(ui, control, "chosen" if on else "plain")
    if on:
        ui.rect(box, GLASS if jarred else None, 12, GLASS_EDGE if jarred else RASPBERRY, 3)
    draw_sweet(ui, box.cx, box.cy - 1, round(box.w * 0.76), sweet)
    if label:
        side = max(15, round(box.w * 0.27))
        destination_icon(ui, face.x + side / 2 + 3, box.y + side / 2 + 3, side, label)
    return control


def with_arrows(ui: Screen, controls: Sequence[Control]) -> None:
    """Let the arrow keys move the focus to the nearest of these controls in that direction."""
    places = {control.id: (control.box.cx, control.box.cy) for control in controls}
    input = ui.input

    def step(start: str, key: Key) -> bool:
        ways = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
        if key.name == "space" and not input.by_keyboard:
            input.focus = None  # it was clicked, so Space stays the page's main action
        if key.name not in ways:
            return False
        (dx, dy), (x0, y0) = ways[key.name], places[start]
        ahead = {
            id: along + 3 * abs((x - x0) * dy + (y - y0) * dx)
            for id, (x, y) in places.items()
            if (along := (x - x0) * dx + (y - y0) * dy) > 1
        }
        input.move_focus(min(ahead, key=ahead.__getitem__, default=start))
        return True

    for control in controls:
        control.key = partial(step, control.id)
