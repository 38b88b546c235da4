"""A forest's samples, with a line for each tree, and its vote on one row."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from game.events import Key
from game.rules.trees.forest import Vote
from game.ui.canvas import Canvas
from game.ui.control import Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import BLUSH, CARD, COCOA, GOLD, LINE, MUTED, RASPBERRY, TINY, mix
from game.views.classes import answer_text, marker, number_colour
from learning.tables.table import Value

_LINE, _CELL, _HEAD, _NAMES = 22, 22, 20, 54
_SPOKEN_ROWS = 30


def samples(
    ui: Screen, box: Box, vote: Vote, tree: int, choose: Callable[[int, int], object]
) -> None:
    """How often each tree drew each row, for those near the chosen tree and row.

    `choose` gets a tree's number and a row's, both from 0.
    """
    grid = box.cut_top(_HEAD)[1].cut_left(_NAMES)[1].cut_right(52 if ui.narrow else 96)[1]
    trees = _page(tree, vote.trees, int(grid.h // _LINE))
    rows = _page(vote.row, len(vote.table), int(grid.w // _CELL))
    grid = Box(grid.x, grid.y, min(grid.w, len(rows) * 48), len(trees) * _LINE)
    draw = partial(_draw_samples, vote, tree, trees, rows, grid.moved(-box.x, -box.y))
    ui.picture(box, (vote.token, "samples", tree), draw)

    def drag(drag: Drag) -> None:
        if drag.tap:
            line = int(clamp((drag.y - grid.y) // _LINE, 0, len(trees) - 1))
            place = int((drag.x - grid.x) / grid.w * len(rows) // 1)
            choose(trees[line], rows[place] if 0 <= place < len(rows) else vote.row)

    def key(key: Key) -> bool:
        moves = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        if key.name in moves:
            down, across = moves[key.name]
            choose((tree + down) % vote.trees, (vote.row + across) % len(vote.table))
        return key.name in moves

    said = partial(_spoken_sample, vote, tree)
    ui.add(Control("application", "The samples", box, value=said, drag=drag, key=key))


def ballots(ui: Screen, box: Box, vote: Vote, tree: int) -> None:
    """One mark for each tree's answer, sorted so that the majority shows."""
    ui.picture(box, (vote.token, "ballots", tree), partial(_draw_ballots, vote, tree))


def _page(chosen: int, count: int, room: int) -> range:
    room = max(1, room)
    start = max(0, min(chosen // room * room, count - room))
    return range(start, min(count, start + room))


def _spoken_sample(vote: Vote, tree: int) -> str:
    rows = (row for row, times in enumerate(vote.grown.draws[tree], 1) for _ in range(times))
    drawn = ", ".join(map(str, islice(rows, _SPOKEN_ROWS)))
    more = " and more" if next(rows, None) else ""
    says = answer_text(vote.answers[tree])
    return f"Tree {tree + 1} drew rows {drawn}{more}. It says {says} of row {vote.row + 1}."


def _draw_samples(
    vote: Vote, chosen: int, trees: range, rows: range, grid: Box, ui: Canvas, box: Box
) -> None:
    width = grid.w / len(rows)
    every = 1 + int(ui.width(str(rows[-1] + 1), TINY) // (width - 4))
    ui.text("Row", box.x + 4, grid.y - 11, TINY, MUTED)
    ui.text("It says", grid.right + 8, grid.y - 11, TINY, MUTED)
    for place, row in enumerate(rows):
        if (row - vote.row) % every == 0:
            x, ink = grid.x + (place + 0.5) * width, RASPBERRY if row == vote.row else MUTED
            ui.text(str(row + 1), x, grid.y - 11, TINY, ink, "centre")
    for line, tree in enumerate(trees):
        strip = Box(box.x, grid.y + line * _LINE, box.w, _LINE)
        ui.rect(strip, BLUSH if tree == chosen else None, 6)
        ui.text(f"Tree {tree + 1}", box.x + 4, strip.cy, TINY, COCOA if tree == chosen else MUTED)
        draws = vote.grown.draws[tree]
        for place, row in enumerate(rows):
            cell = Box(grid.x + place * width, strip.y, width, _LINE).inset(1.5)
            if times := draws[row]:
                ui.rect(cell, mix(CARD, GOLD, min(1, 0.3 * times)), 4)
                ui.text(str(times), cell.cx, cell.cy, TINY, COCOA, "centre")
            else:
                ui.circle(cell.cx, cell.cy, 2, LINE)
        _answer(ui, grid.right + 15, strip.cy, 14, vote, vote.answers[tree])
        room = box.right - grid.right - 28
        ui.text(answer_text(vote.answers[tree]), grid.right + 26, strip.cy, TINY, most=room)
    column = Box(grid.x + rows.index(vote.row) * width, grid.y, width, grid.h)
    ui.rect(column, None, 5, RASPBERRY, 1.5)


def _draw_ballots(vote: Vote, chosen: int, ui: Canvas, box: Box) -> None:
    answers, counts = vote.answers, vote.forest.counted(vote.answers)
    ranks = {label: (-count, n) for n, (label, count) in enumerate(counts.items())}
    order = sorted(range(len(answers)), key=lambda n: ranks.get(answers[n], (answers[n], 0)))
    side = next((s for s in range(30, 5, -1) if (box.w // s) * (box.h // s) >= len(answers)), 5)
    across = max(1, int(box.w // side))
    for place, tree in enumerate(order):
        x, y = box.x + (place % across + 0.5) * side, box.y + (place // across + 0.5) * side
        if tree == chosen:
            ui.rect(Box.around(x, y, side), BLUSH, 6, RASPBERRY)
        _answer(ui, x, y, side * 0.72, vote, answers[tree])


def _answer(ui: Canvas, x: float, y: float, size: float, vote: Vote, answer: Value) -> None:
    if vote.forest.regression:
        ui.circle(x, y, size * 0.45, number_colour(answer, vote.forest.trees[0].root), COCOA, 1)
    else:
        marker(ui, x, y, size, vote.forest.classes.index(answer))
