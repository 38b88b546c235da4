"""Edit: the brushes and sizes, the world's text, and the row of buttons."""

from functools import partial

from game.rules.grid.editing import resize
from game.rules.grid.worlds import MAX_SIDE, check_size, renamed
from game.scenes.grid import files, pointing
from game.scenes.grid.context import Context
from game.ui.buttons import button, button_face
from game.ui.choosers import notched
from game.ui.control import Control
from game.ui.fields import field, slider
from game.ui.labels import note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, CAPTION, MUTED, SMALL, TINY, TOUCH, L, S
from game.ui.toolbar import Tool, toolbar
from game.views.grid_tiles import Tile, draw_tile
from game.views.robot import robot
from learning.errors import InputError
from learning.grids.files import problem_text, read_problem
from learning.grids.picture import exit_colour
from learning.grids.world import World
from learning.mdp.numbers import signed

BRUSHES = {
    "wall": "The robot cannot enter a wall.",
    "floor": "Plain floor rubs out anything but the wind.",
    "start": "Every episode begins at the start.",
    "exit": "An exit ends the episode, and gives its reward.",
    "reward": "Floor with its own reward, instead of the step reward.",
    "cliff": "A fall is costly, and leads back to the start.",
    "look": "Open a cell, or drag a zoomed map, without changing it.",
    "wind": "A column's wind pushes the robot as it leaves. Paint 0 to still it.",
    "teleport": "Pick where it begins, and then where it leads.",
}
_REWARDS = (-100, -50, -20, -10, -5, -3, -2, -1, -0.5, -0.2, -0.1, 0)
_LONGEST_TEXT = 20_000  # characters


def _rows(width: float) -> int:
    return 1 if width >= len(BRUSHES) * (TOUCH + 2) else 2


def height(context: Context, width: float) -> float:
    """What the brushes, their sentence and the sliders need."""
    sliders = 1 + (context.brush in ("exit", "reward", "teleport", "wind"))
    return _rows(width) * (64 + S) + _rows(width) * SMALL.line + sliders * (TOUCH + S) + 2 * S


def build(ui: Screen, stack: Stack, context: Context) -> None:
    world = context.grid
    assert world
    rows = _rows(stack.box.w)
    across = -(-len(BRUSHES) // rows)
    places = [box for _ in range(rows) for box in stack.take(64).columns(across, 2 * rows)]
    for brush, box in zip(BRUSHES, places, strict=False):
        _brush(ui, box, context, brush)
    paragraph(ui, stack, BRUSHES[context.brush], SMALL, MUTED)
    if context.brush in ("exit", "reward", "teleport"):
        stops = [*_REWARDS, *(-reward for reward in reversed(_REWARDS[:-1]))]
        choose, now = partial(setattr, context, "reward"), context.reward
        notched(ui, stack.take(TOUCH), "Reward to paint", stops, now, choose, signed(now))
    elif context.brush == "wind":
        choose, wind = partial(setattr, context, "wind"), context.wind
        shown = f"{abs(wind)} {'up' if wind > 0 else 'down'}" if wind else "0"
        notched(ui, stack.take(TOUCH), "Wind to paint", range(-3, 4), wind, choose, shown)
    left, right = stack.take(TOUCH).columns(2, L)
    span = (1, MAX_SIDE, 1)
    slider(ui, left, "Columns", world.columns, span, lambda n: _resize(context, int(n), None))
    slider(ui, right, "Rows", world.rows, span, lambda n: _resize(context, None, int(n)))


def build_text(ui: Screen, stack: Stack, context: Context) -> None:
    """Any number can be typed here, and any Markov decision process."""

    def write(text: str | None) -> None:
        context.source, context.refusal = text, ""

    changed, text = context.source is not None, context.source
    if text is None:
        outcomes = 0 if context.grid else sum(len(o) for moves in context.mdp.moves for o in moves)
        text = problem_text(context.world) if outcomes * 10 < _LONGEST_TEXT else ""
    use, back = stack.take(TOUCH).columns(2, S)
    button(ui, use, "Use this text", partial(_use_text, context), "primary", enabled=changed)
    button(ui, back, "Put it back", partial(_put_back, context), enabled=changed)
    if context.refusal:
        note(ui, stack, context.refusal, tint=AMBER_TINT, ink=AMBER)
    hint = "This table is too long to edit here: Keep downloads it. You can paste another."
    box = stack.take(max(170, stack.rest.h - 4 * SMALL.line - S))
    field(ui, box, "The world's text", text, write, lines=True, hint=hint * (not changed))
    about = (
        "A map, with settings such as noise: 2/3. Or any Markov decision process, as a table of "
        "state, action, next state, probability, reward."
    )
    paragraph(ui, stack, about, SMALL, MUTED)


def build_controls(ui: Screen, box: Box, context: Context) -> None:
    lab = context.lab
    tools = [
        Tool("Undo", "undo", context.undo, bool(lab.undos), "Ctrl+Z"),
        Tool("Redo", "redo", partial(context.undo, redo=True), bool(lab.redos), "Ctrl+Y"),
        Tool("Open a file", "upload", partial(files.pick, context)),
    ]
    learn = Tool("Learn it", "", lambda: context.set(mode="learn", show="learnt"))
    toolbar(ui, box, learn, tools, key="")


def key(context: Context, name: str) -> None:
    if name in ("space", "enter") and context.map:
        pointing.paint_chosen(context, context.map)
    for number, brush in enumerate(BRUSHES if context.grid else (), 1):
        if name == str(number):
            _take_brush(context, brush)


def _take_brush(context: Context, brush: str) -> None:
    context.set(table=False)
    context.brush, context.tab, context.teleport_from = brush, "", None


def _put_back(context: Context) -> None:
    typed, context.source, context.refusal = context.source, None, ""
    undo = partial(setattr, context, "source", typed)
    context.shell.offer_undo("Your changes to the text are gone.", undo, lambda: not context.source)


def _use_text(context: Context) -> None:
    """Other content under another name is a new world, and leaves the old one as it was."""
    try:
        world = check_size(read_problem(context.source or ""))
    except InputError as error:
        context.refusal = str(error)
        context.shell.host.announce(context.refusal)
        return
    old, context.source = context.world, None
    if world.name == old.name and isinstance(world, World) == isinstance(old, World):
        context.set_world(world)
    elif world.name and renamed(world, old.name) == old:
        context.own.rename(world.name)
        context.set_world(world)
    else:
        context.go_to(context.setup.with_other_world(context.own.keep(world, "Typed world")))


def _resize(context: Context, columns: int | None, rows: int | None) -> None:
    """It works from the world as it was before the slide, so that sliding back loses nothing."""
    now, before = context.world, context.lab.before("size")
    assert isinstance(now, World)
    assert isinstance(before, World)
    context.set_world(resize(before, columns or now.columns, rows or now.rows), gesture="size")


def _brush(ui: Screen, box: Box, context: Context, brush: str) -> None:
    name, on = brush.title(), brush == context.brush
    control = ui.add(Control("option", f"Brush: {name}", box, on=on, settled=on))
    control.press = partial(_take_brush, context, brush)
    face, ink = button_face(ui, control, "chosen" if on else "plain")
    ui.text(name, face.cx, face.bottom - 13, CAPTION if face.w > 60 else TINY, ink, "centre")
    sample, reward = Box.around(face.cx, face.y + 23, 30), context.reward
    tiles = {
        "wall": Tile("wall"),
        "cliff": Tile("cliff"),
        "floor": Tile("floor"),
        "exit": Tile("exit", exit_colour(reward), signed(reward)),
        "reward": Tile("floor", reward=reward),
        "wind": Tile("floor", wind=3),
        "teleport": Tile("floor", teleport="A"),
    }
    if brush == "look":
        ui.icon("search", sample.cx, sample.cy, ink, 26)
    elif brush == "start":
        robot(ui, sample)
    else:
        draw_tile(ui, sample, tiles[brush])
