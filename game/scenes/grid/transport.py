"""The row under the world: step, episode, play, full speed, steer, rewind and restart."""

from functools import partial

from game.rules.grid.lab import Pace
from game.scenes.grid.desk import Desk
from game.ui.buttons import button
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import S
from game.ui.toolbar import Tool, toolbar
from learning.grids.world import ACTION_NAMES, DOWN, LEFT, RIGHT, UP


def build(ui: Screen, box: Box, desk: Desk) -> None:
    if not desk.steering:
        name = "Sweep" if desk.setup.mode == "solve" else "Step"
        toolbar(ui, box, Tool(name, "", desk.step, not desk.lab.problem), _tools(desk))
        return
    *arrows, last = box._replace(w=min(box.w, 720)).columns(5, S)
    for direction, place in zip((LEFT, UP, DOWN, RIGHT), arrows, strict=True):
        name = ACTION_NAMES[direction]
        button(ui, place, f"Go {name}", partial(desk.steer, direction), "primary", icon=name)
    button(ui, last, "Done", partial(setattr, desk, "steering", False), id="Steer")


def key(desk: Desk, name: str) -> None:
    for tool in _tools(desk):
        if tool.key.lower() == name and tool.enabled:
            tool.press()


def _tools(desk: Desk) -> list[Tool]:
    lab, solving = desk.lab, desk.setup.mode == "solve"
    ready = not lab.problem

    def pace(name: Pace, label: str, icon: str, key: str) -> Tool:
        go = partial(_go, desk, name)
        if lab.pace == name:
            stop = ("Pause", "pause") if name == "play" else ("Stop", "stop")
            return Tool(*stop, go, True, key, label, "chosen")
        return Tool(label, icon, go, ready, key, label)

    can_rewind = bool(lab.bench and lab.bench.can_rewind)
    tools = [
        pace("episode", "Episode", "flag", "E"),
        pace("play", "Play", "play", "P"),
        pace("full", "Full speed", "fast", "F"),
        Tool("Steer", "steer", partial(setattr, desk, "steering", True), ready, "Arrows"),
        Tool("Rewind", "step-back", lab.rewind, can_rewind, "Backspace"),
        Tool("Restart", "again", lab.restart, ready and desk.begun, "R"),
    ]
    return [tool for tool in tools if not (solving and tool.key in ("E", "Arrows"))]


def _go(desk: Desk, pace: Pace) -> None:
    desk.opened = None
    desk.lab.go(pace)
