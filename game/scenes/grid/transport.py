"""The row under the world: step, episode, play, full speed, steer, rewind and restart."""

from functools import partial
from typing import NamedTuple

from game.rules.grid.lab import Pace
from game.scenes.grid.desk import Desk
from game.ui.buttons import Kind, button, button_face, button_width
from game.ui.control import Action, Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TINY, TOUCH, XS, S
from learning.grids.world import ACTION_NAMES, DOWN, LEFT, RIGHT, UP


class Press(NamedTuple):
    label: str
    icon: str
    key: str
    action: Action
    kind: Kind = "plain"
    enabled: bool = True
    id: str = ""


def build(ui: Screen, box: Box, desk: Desk) -> None:
    if not desk.steering:
        build_row(ui, box, _usual(desk))
        return
    *arrows, last = box.columns(5, S)
    for direction, place in zip((LEFT, UP, DOWN, RIGHT), arrows, strict=True):
        name = ACTION_NAMES[direction]
        button(ui, place, f"Go {name}", partial(desk.steer, direction), "primary", icon=name)
    button(ui, last, "Done", partial(setattr, desk, "steering", False), id="Steer")


def key(desk: Desk, name: str) -> None:
    for press in _usual(desk):
        if press.key.lower() == name and press.enabled:
            press.action()


def build_row(ui: Screen, box: Box, presses: list[Press]) -> None:
    """Each label stands beside its icon if all have the room for that, and under it if not."""
    # The id is the usual label, so that a button keeps its width when its label changes.
    names = [press.id or press.label for press in presses]
    widths = [button_width(ui, n, press.icon) - 10 for n, press in zip(names, presses, strict=True)]
    spare = box.w - sum(widths) - S * (len(presses) - 1)
    if spare >= 0:
        widths[0] += min(spare, 72)  # room for the main button's key
    else:
        widths = [max(TOUCH, ui.width(name, TINY) + 6) for name in names]
    for press, place in zip(presses, box.columns(widths, S if box.w > 420 else XS), strict=True):
        label, icon, key, action, kind, enabled, id = press
        if spare >= 0:
            control = button(
                ui, place, label, action, kind, icon=icon, key=key, enabled=enabled, id=id
            )
        else:
            control = ui.add(Control("button", label, place, id, enabled=enabled, press=action))
            face, ink = button_face(ui, control, kind)
            ui.icon(icon, face.cx, face.cy - 8, ink)
            ui.text(label, face.cx, face.cy + 11, TINY, ink, "centre", face.w)
        control.tip = f"{label} · {key}" if key and kind != "primary" else ""


def _usual(desk: Desk) -> list[Press]:
    lab, solving = desk.lab, desk.setup.mode == "solve"
    ready = not lab.problem

    def pace(name: Pace, label: str, icon: str, key: str) -> Press:
        go = partial(_go, desk, name)
        if lab.pace == name:
            stop = ("Pause", "pause") if name == "play" else ("Stop", "stop")
            return Press(*stop, key, go, "chosen", id=label)
        return Press(label, icon, key, go, enabled=ready, id=label)

    steer = partial(setattr, desk, "steering", True)
    can_rewind = bool(lab.bench and lab.bench.can_rewind)
    presses = [
        Press("Sweep" if solving else "Step", "step", "Space", desk.step, "primary", ready),
        pace("episode", "Episode", "flag", "E"),
        pace("play", "Play", "play", "P"),
        pace("full", "Full speed", "fast", "F"),
        Press("Steer", "steer", "Arrows", steer, enabled=ready),
        Press("Rewind", "step-back", "Backspace", lab.rewind, enabled=can_rewind),
        Press("Restart", "again", "R", lab.restart, enabled=ready),
    ]
    return [press for press in presses if not (solving and press.key in ("E", "Arrows"))]


def _go(desk: Desk, pace: Pace) -> None:
    desk.opened = None
    desk.lab.go(pace)
