"""Choosing one of many: a button that names the choice, cards to choose from, a notched slider."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from game.ui.buttons import button_face
from game.ui.control import Action, Control
from game.ui.fields import slider
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, STRONG, TINY, M, S

T = TypeVar("T", bound=float)

_LINE = 18


class Option(NamedTuple):
    title: str
    about: str
    on: bool
    press: Action


def picker(ui: Screen, box: Box, name: str, value: str, press: Action) -> None:
    """Shows what is chosen, and opens the other choices."""
    control = ui.add(Control("button", f"{name}: {value}", box, f"{name} picker", press=press))
    face, ink = button_face(ui, control)
    style = STRONG if ui.width(value, STRONG) <= face.w - 24 else CAPTION
    ui.text(name, face.x + 10, face.cy - 10, TINY, MUTED)
    ui.text(value, face.x + 10, face.cy + 7, style, ink, most=face.w - 16)
    ui.icon("down", face.right - 15, face.cy - 8, MUTED, 16)
    control.tip = value if ui.width(value, style) > face.w - 16 else ""


def option_cards(
    ui: Screen, stack: Stack, options: Sequence[Option], least: float = 270, name: str = ""
) -> None:
    """Options that each have a title and a sentence, on cards at `least` so wide."""
    across = max(1, int(stack.box.w // least))
    room = stack.box.columns(across, S)[0].w - 2 * M
    for first in range(0, len(options), across):
        row = options[first : first + across]
        lines = [ui.wrap(option.about, room, SMALL) for option in row]
        boxes = stack.take(38 + max(map(len, lines)) * _LINE).columns(across, S)
        for (title, about, on, press), text, box in zip(row, lines, boxes, strict=False):
            label = f"{name}: {title}" if name else title
            control = ui.add(Control("option", label, box, value=about, on=on, press=press))
            face, ink = button_face(ui, control, "chosen" if on else "plain")
            ui.text(title, face.x + M, face.y + 17, STRONG, ink, most=room)
            for number, line in enumerate(text):
                ui.text(line, face.x + M, face.y + 38 + number * _LINE, SMALL, MUTED)


def notched(
    ui: Screen,
    box: Box,
    name: str,
    values: Sequence[T],
    now: float,
    change: Callable[[T], object],
    shown: str,
) -> None:
    """A slider that stops at each of some values."""
    place = min(range(len(values)), key=lambda n: abs(values[n] - now))
    span = (0, len(values) - 1, 1)
    slider(ui, box, name, place, span, lambda to: change(values[int(to)]), shown)
