"""The card with the world on it, once for each learner, and the pointer's work on it."""

from functools import lru_cache, partial
from math import ceil, inf

from game.events import Key
from game.rules.grid.editing import line
from game.rules.grid.learner import Learner
from game.scenes.grid import cell as cell_panel
from game.scenes.grid import words
from game.scenes.grid.desk import Desk
from game.scenes.grid.switches import build as build_switches
from game.ui.control import Control, Drag
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    CAPTION,
    COCOA,
    MUTED,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    XS,
    M,
    S,
)
from game.views import grid_marks as marks
from game.views.classes import marker_in
from game.views.grid import grid_text
from game.views.grid_frame import AXIS, NUMBERS_FROM, Frame, fitting_side
from learning.figures.palette import SERIES_COLOURS
from learning.grids.world import ACTION_NAMES

_CAPTION = 24
_PROMPT = 40


def wanted_height(desk: Desk, width: float) -> float:
    """For a portrait screen: enough to show the world across the whole width."""
    world, boards = desk.world, count(desk)
    side = min((width - 2 * S - AXIS) / world.columns, 150 if width > 600 else 70)
    board = side * world.rows + AXIS + _CAPTION * (boards > 1)
    return board * min(boards, 2) + TOUCH + _PROMPT + 3 * S


def build(ui: Screen, box: Box, desk: Desk, state: object, switches: bool = True) -> bool:
    """Says whether the cells are too small for their numbers."""
    ui.card(box)
    rest = box.inset(S if ui.narrow else M, S)
    top, rest = rest.cut_top(TOUCH, XS if ui.narrow else S) if switches else (None, rest)
    bottom, rest = rest.cut_bottom(_PROMPT if box.w < 640 else _PROMPT * 0.75)
    size = desk.world.columns, desk.world.rows
    learners, places = desk.lab.learners, _places(rest, count(desk), *size)
    small = fitting_side(places[0], *size) < NUMBERS_FROM + 3
    if top and desk.begun:
        ui.group("grid switches", (top, small), partial(build_switches, ui, top, desk, small))
    elif top:
        style = STRONG if top.w < 700 else TITLE
        prompt(ui, top.inset(S, 0), words.prompt(desk, not ui.narrow), style)
    for number, place in enumerate(places):
        learner = learners[number] if number < len(learners) else None
        if desk.setup.mode == "race":
            caption, place = place.cut_top(_CAPTION)
            build_caption = partial(_caption, ui, caption, number, desk, learner)
            ui.group(f"grid caption {number}", (caption, state), build_caption, patient=True)
        _board(ui, place, desk, number, learner, state)
    if problem := desk.lab.problem or ("" if desk.lab.solving else desk.lab.unsolvable):
        # It may cover the columns' numbers, but the map must not move under the brush.
        bottom = bottom.cut_bottom(62 if box.w < 480 else 46)[0]
        ui.rect(bottom, AMBER_TINT, M)
        prompt(ui, bottom.inset(M, 1), problem, SMALL, AMBER, "centre")
    elif desk.begun or not top:
        style = SMALL if ui.narrow else BODY
        prompt(ui, bottom, words.prompt(desk, not ui.narrow), style, COCOA, "centre")
    return small


def arrow_key(desk: Desk, key: Key) -> bool:
    if key.name not in ACTION_NAMES:
        return False
    direction = ACTION_NAMES.index(key.name)
    if key.shift or desk.setup.mode in ("solve", "edit"):
        desk.move_cursor(direction)
    else:
        desk.steer(direction)
    return True


def count(desk: Desk) -> int:
    return len(desk.lab.learners or desk.setup.entrants()) if desk.setup.mode == "race" else 1


@lru_cache(maxsize=4)
def _places(box: Box, boards: int, columns: int, rows: int) -> list[Box]:
    """The arrangement in which the cells come out largest."""
    if boards == 1:
        return [box]

    def arranged(across: int) -> list[Box]:
        down = ceil(boards / across)
        room = box.rows(down, XS)[0].columns(across, S)[0]
        side = fitting_side(room.cut_top(_CAPTION)[1], columns, rows)
        w = min(room.w, max(side * columns + AXIS, 160) + 2 * M)
        h = side * rows + AXIS + _CAPTION
        places = []
        for number, row in enumerate(box.centred(box.w, (h + XS) * down - XS).rows(down, XS)):
            here = min(across, boards - number * across)
            places += row.centred((w + S) * here - S, h).columns(here, S)
        return places

    return max(map(arranged, range(1, boards + 1)), key=lambda places: places[0].h)


def _caption(ui: Screen, box: Box, number: int, desk: Desk, learner: Learner | None) -> None:
    name = [*desk.setup.entrants()][number]
    score = f"error {learner.error.rms:.3f}" if learner and learner.error else ""
    if learner and learner.judged_at:
        score = "never finishes" if learner.worth is None else f"worth {learner.worth:.2f}"
    score = score.replace("-", "−")
    x = box.cx + AXIS / 2 - (18 + ui.width(name, CAPTION) + S + ui.width(score, SMALL)) / 2
    marker_in(ui, x + 6, box.cy, 11, number, SERIES_COLOURS[number])
    x += 18 + ui.text(name, x + 18, box.cy, CAPTION) + S
    ui.text(score, x, box.cy, SMALL, MUTED)


def _board(
    ui: Screen, box: Box, desk: Desk, number: int, learner: Learner | None, state: object
) -> None:
    lab, world, view = desk.lab, desk.world, desk.views[number]
    shown = desk.shown(learner)
    # The truth sets the scale of the colours, so that a difference is seen to fade.
    scale = (lab.truth or shown).extent or 1.0
    scale /= 3 if desk.setup.show == "difference" and desk.setup.mode != "edit" else 1
    scale = max(scale, shown.extent)
    until = inf if lab.pace == "full" else desk.shell.brief_until
    frame = view.draw(ui, box, world, shown, desk.layer, scale, until)

    def listen() -> None:
        name = f"The world of {learner.name}" if len(lab.learners) > 1 and learner else "The world"
        control = ui.add(Control("application", name, frame.window, f"World {number}"))
        control.value = partial(grid_text, world, shown) if not lab.pace else ""
        control.key = partial(arrow_key, desk)
        control.drag = partial(_drag, desk, frame, number)
        if frame.side < NUMBERS_FROM * 2 or view.zoom > 1:
            control.zoom = partial(_zoom_about, desk, frame)

    ui.group(f"grid world {number}", (frame, state), listen)
    with ui.clipped(frame.window.inset(-4)):
        _marks(ui, frame, desk, learner, number)


def _marks(ui: Screen, frame: Frame, desk: Desk, learner: Learner | None, number: int) -> None:
    if desk.setup.mode == "edit":
        pointed = frame.cell_at(*ui.input.pointer) if ui.input.pointer else None
        if pointed and ui.input.hover == "World 0":
            marks.draw_outline(ui, frame, pointed, COCOA)
        marks.draw_robot(ui, frame, desk.world.start)
    if learner and desk.setup.mode == "learn" and (update := desk.update):
        marks.draw_outline(ui, frame, desk.lab.model.cells[update.state])
    if learner and desk.shows_route(learner):
        marks.draw_route(ui, frame, desk.world, learner.estimate.policy)
    if cell := desk.cell:
        marks.draw_outline(ui, frame, cell, COCOA)
    if learner:
        if not learner.carry and desk.layer != "q":
            trail = [*learner.trail][: None if learner.stride.done == 1 else -1]
            draw = partial(marks.draw_trail, ui, frame, trail)
            ui.group(f"grid trail {number}", (frame, trail), draw, sealed=True)
        marks.draw_walker(ui, frame, desk.world, learner.stride)
        if learner.carry and learner.stride.done == 1:
            marks.draw_carry(ui, frame, learner.carry)
    if cell and desk.tab == "Cell" and desk.layer != "q":  # they would hide the Q-values
        marks.draw_chances(ui, frame, cell, cell_panel.true_chances(desk, cell))


def _drag(desk: Desk, frame: Frame, number: int, drag: Drag) -> None:
    cell = frame.cell_at(drag.x, drag.y)
    if desk.painting:
        if drag.phase == "start":
            desk.strokes += 1
            desk.stroke = None
        if cell and cell != desk.stroke and drag.phase != "end":
            desk.paint([cell] if desk.brush == "start" else line(desk.stroke or cell, cell))
        desk.stroke = cell
    elif drag.tap:
        desk.select(None if (cell, number) == (desk.cell, desk.racer) else cell, number)
    elif drag.phase == "move":
        desk.look_at(frame.position_at(frame.window.cx - drag.dx, frame.window.cy - drag.dy))


def _zoom_about(desk: Desk, frame: Frame, factor: float, x: float, y: float) -> None:
    """What is under the pointer stays there."""
    before = desk.views[0].zoom
    desk.zoom(factor)
    share = before / desk.views[0].zoom
    window = frame.window
    desk.look_at(frame.position_at(x + (window.cx - x) * share, y + (window.cy - y) * share))
