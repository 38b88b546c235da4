"""A grid world's map, once for each learner, with all that is marked on it."""

from functools import lru_cache, partial
from math import ceil, inf

from game.rules.grid.learner import Learner
from game.rules.grid.progress import IMPROVE
from game.scenes.grid import cell as cell_panel
from game.scenes.grid import pointing, words
from game.scenes.grid.context import Context
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, COCOA, MUTED, SMALL, XS, M, S
from game.views import grid_marks as marks
from game.views.classes import marker_in
from game.views.grid import grid_text
from game.views.grid_frame import AXIS, DETAIL_FROM, NUMBERS_FROM, Frame, fitting_side
from game.views.grid_tiles import TELEPORT, wedge_numbers_from
from learning.figures.palette import SERIES_COLOURS
from learning.grids.world import World

_CAPTION = 24


def count(context: Context) -> int:
    return len(context.setup.entrants()) if context.setup.mode == "race" else 1


def wanted_height(context: Context, world: World, width: float) -> float:
    boards, largest = count(context), 150 if width > 600 else 76 if context.layer == "q" else 66
    side = min((width - AXIS) / world.columns, largest)
    return (side * world.rows + AXIS + _CAPTION * (boards > 1)) * min(boards, 2)


def is_cramped(context: Context, world: World, box: Box) -> bool:
    """Whether the cells have no room for the numbers of this layer."""
    place = _places(box, count(context), world.columns, world.rows)[0]
    needed = wedge_numbers_from(len(world.actions)) if context.layer == "q" else NUMBERS_FROM
    return fitting_side(place, world.columns, world.rows) < needed + 3


def build(ui: Screen, box: Box, context: Context, world: World, state: object) -> None:
    learners = context.lab.learners
    for number, place in enumerate(_places(box, count(context), world.columns, world.rows)):
        learner = learners[number] if number < len(learners) else None
        if context.setup.mode == "race":
            caption, place = place.cut_top(_CAPTION)
            build_caption = partial(_caption, ui, caption, number, context, learner)
            ui.group(f"grid caption {number}", (caption, state), build_caption, patient=True)
        _board(ui, place, context, world, number, learner, state)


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


def _caption(ui: Screen, box: Box, number: int, context: Context, learner: Learner | None) -> None:
    name, score = [*context.setup.entrants()][number], words.score(learner) if learner else ""
    if 18 + ui.width(name, CAPTION) + S + ui.width(score, SMALL) > box.w:
        score = ""
    x = box.cx + AXIS / 2 - (18 + ui.width(name, CAPTION) + S + ui.width(score, SMALL)) / 2
    marker_in(ui, x + 6, box.cy, 11, number, SERIES_COLOURS[number])
    x += 18 + ui.text(name, x + 18, box.cy, CAPTION) + S
    ui.text(score, x, box.cy, SMALL, MUTED)


def _board(
    ui: Screen,
    box: Box,
    context: Context,
    world: World,
    number: int,
    learner: Learner | None,
    state: object,
) -> None:
    lab, view, shown = context.lab, context.views[number], context.shown(learner)
    view.ties = context.shows_ties
    until = inf if lab.pace == "full" else context.shell.brief_until
    frame = view.draw(ui, box, world, shown, context.layer, context.scale(shown), until)

    def listen() -> None:
        name = f"The world of {learner.name}" if len(lab.learners) > 1 and learner else "The world"
        control = ui.add(Control("application", name, frame.window, f"World {number}"))
        control.value = (
            "" if lab.pace or lab.solving else partial(grid_text, world, shown, view.ties)
        )
        control.key = partial(pointing.arrow_key, context)
        control.drag = partial(pointing.drag, context, frame, number)
        control.takes_swipes = context.painting or context.painting_arrows or view.zoom > 1
        if frame.side < NUMBERS_FROM * 4 or view.zoom > 1:
            control.zoom = partial(pointing.zoom_about, context, frame)

    ui.group(f"grid world {number}", (frame, state), listen)
    with ui.clipped(frame.window.inset(-4)):
        _outlines(ui, frame, context, world, learner)
        if learner:
            _robot(ui, frame, context, world, learner, number)
        if (cell := context.cell) and context.tab == "Cell" and context.layer != "q":
            marks.draw_chances(ui, frame, cell, cell_panel.true_chances(context))


def _outlines(
    ui: Screen, frame: Frame, context: Context, world: World, learner: Learner | None
) -> None:
    solver = context.lab.solver
    if context.setup.mode == "edit" and frame.side >= DETAIL_FROM:  # or it would hide the number
        marks.draw_robot(ui, frame, world.start)
    if context.teleport_from and context.painting:
        marks.draw_outline(ui, frame, context.teleport_from, TELEPORT)
    aiming = (context.painting or context.painting_arrows) and ui.input.hover == "World 0"
    if aiming and ui.input.pointer and (pointed := frame.cell_at(*ui.input.pointer)):
        marks.draw_outline(ui, frame, pointed, COCOA)
    if solver and solver.last_move == IMPROVE:
        for cell in solver.sweep.changed:
            marks.draw_outline(ui, frame, cell)
    if learner and context.shows_route(learner):
        marks.draw_route(ui, frame, world, learner.estimate.policy)
    elif learner:
        mdp = learner.run.mdp
        steps = [
            (mdp.labels[u.state], mdp.actions[u.state][u.action or 0]) for u in learner.planned
        ]
        marks.draw_planned(ui, frame, steps)
        if context.setup.mode == "learn" and (update := context.update):
            marks.draw_outline(ui, frame, mdp.labels[update.state])
    if context.cell:
        marks.draw_outline(ui, frame, context.cell, COCOA)


def _robot(
    ui: Screen, frame: Frame, context: Context, world: World, learner: Learner, number: int
) -> None:
    if not (learner.carry or context.layer == "q" or context.shows_route(learner)):
        trail = [*learner.trail][: None if learner.stride.done == 1 else -1]
        draw = partial(marks.draw_trail, ui, frame, trail)
        ui.group(f"grid trail {number}", (frame, trail), draw, sealed=True)
    marks.draw_walker(ui, frame, world, learner.stride, small=context.layer == "q")
    if learner.carry and learner.stride.done == 1:
        marks.draw_carry(ui, frame, learner.carry)
