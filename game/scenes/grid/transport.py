"""The row under the world: step, episode, play, full speed, steer, rewind and restart."""

from functools import partial

from game.rules.grid.lab import Pace
from game.rules.grid.progress import EVALUATE, IMPROVE, START
from game.scenes.grid.context import Context
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import STRONG, TOUCH, XS, S
from game.ui.toolbar import Tool, toolbar
from game.views.grid_tiles import action_shapes
from learning.grids.directions import DOWN, LEFT, RIGHT, UP


def state(context: Context) -> object:
    """All that the buttons depend on, but for the player's input."""
    lab = context.lab
    standing = context.learner.run.next_state if context.steering and context.learner else None
    settled = lab.solver and (lab.solver.settled, lab.solver.finished)
    can_rewind = lab.activity and lab.activity.can_rewind
    return lab.pace, lab.problem, lab.progress == START, can_rewind, settled, standing


def build(ui: Screen, box: Box, context: Context) -> None:
    solver = context.lab.solver
    if context.steering and context.setup.mode != "solve":
        _steering(ui, box._replace(w=min(box.w, 720)), context)
        return
    name = "Sweep" if context.setup.mode == "solve" else "Step"
    if solver and solver.improves and solver.settled and not solver.finished:
        name = "Improve"
    ready = not (context.lab.problem or (solver and solver.finished))
    tools = _tools(context)
    if context.setup.improves and box.w < 420 and context.lab.pace != "play":
        tools = [tool for tool in tools if tool.id != "Play"]  # so that the rest keep their names
    toolbar(ui, box, Tool(name, "", context.step, ready), tools)


def key(context: Context, name: str) -> None:
    for tool in _tools(context):
        if tool.key.lower() == name and tool.enabled:
            tool.press()


def _tools(context: Context) -> list[Tool]:
    lab, solver = context.lab, context.lab.solver
    ready = not (lab.problem or (solver and solver.finished))

    def pace(name: Pace, label: str, icon: str, key: str) -> Tool:
        go = partial(context.go, name)
        if lab.pace == name:
            stop = ("Pause", "pause") if name == "play" else ("Stop", "stop")
            return Tool(*stop, go, True, key, label, "chosen")
        return Tool(label, icon, go, ready, key, label)

    paces = [pace("play", "Play", "play", "P"), pace("full", "Full speed", "fast", "F")]
    can_rewind = bool(lab.activity and lab.activity.can_rewind)
    back = [
        Tool("Rewind", "step-back", context.rewind, can_rewind, "Backspace"),
        Tool("Restart", "again", context.restart, lab.progress != START, "R"),
    ]
    if context.setup.mode != "solve":
        steer = Tool("Steer", "steer", partial(setattr, context, "steering", True), ready, "Arrows")
        return [pace("episode", "Episode", "flag", "E"), *paces, steer, *back]
    if not context.setup.improves:
        return [*paces, *back]
    unsettled = ready and not (solver and solver.settled)
    evaluate = Tool("Evaluate", "finish", partial(context.step, EVALUATE), unsettled, "E")
    improve = Tool("Improve", "up", partial(context.step, IMPROVE), ready, "I")
    return [evaluate, improve, *paces, *back]


def _steering(ui: Screen, box: Box, context: Context) -> None:
    """A button for each action; or, where there are too many, a slider and one button."""
    mdp, grid = context.mdp, context.grid
    state = context.learner.run.next_state if context.learner else mdp.start
    if grid:
        ways = [*dict.fromkeys((LEFT, UP, DOWN, RIGHT, *grid.actions))]
    else:
        choosing = len(mdp.moves[state]) > 1  # If not, the player picks where the step leads.
        wishes = (
            mdp.actions[state] if choosing else [mdp.labels[o.state] for o in mdp.moves[state][0]]
        )
        ways = [*dict.fromkeys(str(wish) for wish in wishes if wish is not None)]
    done, box = box.cut_right(64 if len(ways) > 4 else box.w / 5, S)
    if 0 < len(ways) * (TOUCH + XS) <= box.w + XS:
        for way, place in zip(ways, box.columns(len(ways), XS), strict=True):
            go_there = partial(context.steer, way)
            control = ui.add(Control("button", f"Go {way}", place, press=go_there))
            face, ink = button_face(ui, control, "primary")
            if grid:
                ui.svg(face.centred(34), action_shapes("arrow", (way,), ink))
            else:
                ui.text(way, face.cx, face.cy, STRONG, ink, "centre", face.w - S)
    elif ways:
        go, place = box.cut_right(64, S)
        now = min(context.way, len(ways) - 1)
        way, span = ways[now], (0, len(ways) - 1, 1)
        slider(ui, place, "Action", now, span, lambda n: setattr(context, "way", int(n)), way)
        button(ui, go, "Go", partial(context.steer, way), "primary", id="Go this way")
    button(ui, done, "Done", partial(setattr, context, "steering", False), id="Steer")
