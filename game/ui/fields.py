"""Things to set: sliders and text fields. And the progress of long work."""

from collections.abc import Callable

from game.events import Key
from game.host import Role
from game.jobs import Job
from game.ui.buttons import button
from game.ui.control import Action, Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import (
    BODY,
    CAPTION,
    CARD,
    COCOA,
    LINE,
    MUTED,
    RASPBERRY,
    SMALL,
    TOFFEE,
    TOUCH,
    M,
    S,
)

_KNOB = 10


def slider(
    ui: Screen,
    box: Box,
    label: str,
    value: float,
    span: tuple[float, float, float],
    change: Callable[[float], object],
    shown: str | None = None,
) -> None:
    """A slider from low to high in steps, which is its `span`. Its label and value sit above it."""
    low, high, step = span
    shown = f"{value:g}" if shown is None else shown
    track = Box(box.x + _KNOB, box.cy + 8, max(1, box.w - 2 * _KNOB), 6)

    def move_to(wanted: float) -> None:
        wanted = clamp(round(low + round((wanted - low) / step) * step, 10), low, high)
        if wanted != value:
            change(wanted)

    def drag(drag: Drag) -> None:
        if drag.phase != "end":
            move_to(low + (drag.x - track.x) / track.w * (high - low))

    def key(key: Key) -> bool:
        leap = max(step, (high - low) / 10)
        moves = {"left": -step, "down": -step, "right": step, "up": step}
        moves |= {"pagedown": -leap, "pageup": leap, "home": low - value, "end": high - value}
        if key.name in moves:
            move_to(value + moves[key.name])
        return key.name in moves

    ui.add(Control("slider", label, box, value=shown, span=(low, value, high), drag=drag, key=key))
    used = ui.text(shown, box.right, box.cy - 10, CAPTION, align="right", most=box.w * 0.7)
    ui.text(label, box.x, box.cy - 10, SMALL, MUTED, most=box.w - used - S)
    share = clamp((value - low) / (high - low)) if high > low else 0
    bar(ui, track, share)
    ui.circle(track.x + track.w * share, track.cy, _KNOB - 1, CARD, RASPBERRY, 3)


def field(
    ui: Screen,
    box: Box,
    label: str,
    text: str,
    change: Callable[[str], object],
    submit: Action | None = None,
    *,
    lines: bool = False,
    hint: str = "",
    id: str = "",
    autofocus: bool = False,
) -> Control:
    """A text field of one line or many. `submit` is Enter, and `hint` shows while it is empty.

    With `autofocus`, it takes the focus whenever its id is new on screen.
    """

    def key(key: Key) -> bool:
        if key.name != "enter" or lines or not submit:
            return False
        submit()
        return True

    role: Role = "textarea" if lines else "textbox"
    control = Control(role, label, box, id, text, edit=change, key=key, autofocus=autofocus)
    focused = ui.add(control).id == ui.input.focus
    ui.rect(box, "#FFFFFF", 10, RASPBERRY if focused else TOFFEE, 2 if focused else 1)
    inside = box.inset(M, S)
    own = "" if ui.toolkit.shows_fields else text[-2000:] + ("|" if focused else "")
    rows = ui.wrap(own if text else hint or own, inside.w, BODY)
    room = max(1, int(inside.h // BODY.line))
    for number, row in enumerate(rows[-room:] if text and focused else rows[:room]):
        y = inside.y + (number + 0.5) * BODY.line if lines else box.cy
        ui.text(row, inside.x, y, BODY, COCOA if text else MUTED)
    return control


def bar(ui: Screen, box: Box, share: float, colour: str = RASPBERRY) -> None:
    ui.rect(box, LINE, box.h / 2)
    if share > 0:
        ui.rect(box._replace(w=max(box.h, box.w * clamp(share))), colour, box.h / 2)


def progress(ui: Screen, box: Box, job: Job, cancel: Action | None = None) -> None:
    """How far a job has come, with a button that cancels it. It needs one touch target's height."""
    stop, rest = box.cut_right(96, M)
    percent = f"{job.progress:.0%}"
    ui.add(Control("text", f"{job.label}: {percent}", rest, id=job.label))
    used = ui.text(percent, rest.right, rest.cy - 10, CAPTION, align="right")
    ui.text(job.label, rest.x, rest.cy - 10, SMALL, MUTED, most=rest.w - used - S)
    bar(ui, Box(rest.x, rest.cy + 6, rest.w, 8), job.progress)
    button(ui, stop.centred(stop.w, TOUCH), "Cancel", cancel or job.cancel)
