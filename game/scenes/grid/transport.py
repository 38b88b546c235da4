"""The row under the world: step, episode, play, full speed, steer, rewind and restart."""

from functools import partial
from typing import NamedTuple

from game.rules.grid.lab import Pace
from game.scenes.grid.desk import Desk
from game.ui.buttons import Kind, button, button_width
from game.ui.control import Action
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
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
    """The first buttons get their labels for as long as there is room; the rest show icons."""
    gap = S if box.w > 420 else 5
    widths = [float(TOUCH)] * len(presses)
    spare = box.w - sum(widths) - gap * (len(presses) - 1)
    for number, press in enumerate(presses):
        # Its id is its usual label, so that a button keeps its width when the label changes.
        more = button_width(ui, press.id or press.label, press.icon) - TOUCH - 6
        if more > spare:
            break
        widths[number] += more
        spare -= more
    widths[0] += spare
    for press, place in zip(presses, box.columns(widths, gap), strict=True):
        label, icon, key, action, kind, enabled, id = press
        if press is presses[0] and place.w < button_width(ui, label, icon):
            icon = "" if place.w > ui.width(label) + 16 else icon
        control = button(ui, place, label, action, kind, icon=icon, key=key, enabled=enabled, id=id)
        control.tip = control.tip or (f"{label} · {key}" if key and kind != "primary" else "")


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
