"""The editor's brushes and sizes, and its row of buttons."""

from functools import partial

from game.rules.grid.editing import MAX_SIDE, Brush, resize
from game.scenes.grid import header
from game.scenes.grid.desk import Desk
from game.ui.buttons import button_face
from game.ui.choosers import notched
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, TINY, TOUCH, XS, L
from game.ui.toolbar import Tool, toolbar
from game.views.grid_tiles import Tile, draw_tile
from game.views.robot import robot
from learning.grids.picture import exit_colour
from learning.grids.working import signed

_BRUSHES: dict[Brush | None, tuple[str, str]] = {
    "wall": ("Wall", "The robot cannot enter a wall."),
    "floor": ("Floor", "Plain floor rubs out anything else."),
    "start": ("Start", "Every episode begins at the start."),
    "exit": ("Exit", "An exit ends the episode, and gives its reward."),
    "reward": ("Reward", "Floor with its own reward, earned on every step from it."),
    "cliff": ("Cliff", "A fall is costly, and leads back to the start."),
    None: ("Look", "Open a cell, or drag a zoomed map, without changing it."),
}
_REWARDS = (-100, -50, -20, -10, -5, -3, -2, -1, -0.5, -0.2, -0.1, 0)


def build(ui: Screen, stack: Stack, desk: Desk) -> None:
    gap = XS if stack.box.w > 350 else 2
    places = stack.take(68).columns(len(_BRUSHES), gap)
    if places[0].w < TOUCH:
        places = [*places[0]._replace(w=stack.box.w).columns(4, XS), *stack.take(68).columns(4, XS)]
    for brush, box in zip(_BRUSHES, places, strict=False):
        _brush(ui, box, desk, brush)
    if desk.brush in ("exit", "reward"):
        stops = [*_REWARDS, *(-reward for reward in reversed(_REWARDS[:-1]))]
        choose, now = partial(setattr, desk, "reward"), desk.reward
        notched(ui, stack.take(TOUCH), "Reward to paint", stops, now, choose, signed(now))
    paragraph(ui, stack, _BRUSHES[desk.brush][1], SMALL, MUTED)
    left, right = stack.take(TOUCH).columns(2, L)
    world, span = desk.world, (1, MAX_SIDE, 1)
    slider(ui, left, "Columns", world.columns, span, lambda n: _resize(desk, int(n), None))
    slider(ui, right, "Rows", world.rows, span, lambda n: _resize(desk, None, int(n)))


def build_controls(ui: Screen, box: Box, desk: Desk) -> None:
    lab = desk.lab
    tools = [
        Tool("Undo", "undo", lab.undo, bool(lab.undos), "Ctrl+Z"),
        Tool("Redo", "redo", lab.redo, bool(lab.redos), "Ctrl+Y"),
        Tool("Download", "download", partial(header.download, desk)),
        Tool("Open a file", "upload", partial(header.pick_file, desk)),
    ]
    learn = Tool("Learn it", "", lambda: desk.set(mode="learn", show="learnt"))
    toolbar(ui, box, learn, tools, key="")


def key(desk: Desk, name: str) -> None:
    if name in ("space", "enter"):
        if not desk.cell:
            desk.select(desk.world.start)
        elif desk.brush:
            desk.strokes += 1
            desk.paint([desk.cell])
            desk.shell.host.announce(f"Now {desk.kind(desk.cell)}.")
    for number, brush in enumerate(_BRUSHES, 1):
        if name == str(number):
            desk.brush, desk.tab = brush, ""


def _resize(desk: Desk, columns: int | None, rows: int | None) -> None:
    """It works from the world as it was before the slide, so that sliding back loses nothing."""
    now, before = desk.world, desk.lab.before("size")
    desk.set_world(resize(before, columns or now.columns, rows or now.rows), gesture="size")


def _brush(ui: Screen, box: Box, desk: Desk, brush: Brush | None) -> None:
    name, on = _BRUSHES[brush][0], brush == desk.brush
    control = ui.add(Control("option", f"Brush: {name}", box, on=on))
    control.press = partial(setattr, desk, "brush", brush)
    face, ink = button_face(ui, control, "chosen" if on else "plain")
    ui.text(name, face.cx, face.bottom - 14, CAPTION if face.w > 56 else TINY, ink, "centre")
    sample, reward = Box.around(face.cx, face.y + 24, 32), desk.reward
    if brush is None:
        ui.icon("search", sample.cx, sample.cy, ink, 26)
    elif brush == "start":
        robot(ui, sample)
    elif brush == "exit":
        draw_tile(ui, sample, Tile("exit", exit_colour(reward), signed(reward)))
    elif brush == "reward":
        draw_tile(ui, sample, Tile("floor", reward=reward))
    else:
        draw_tile(ui, sample, Tile(brush))
