"""The answers side by side, and the way that a tree came to its own."""

from functools import partial
from itertools import pairwise

from game.rules.endgame import DESCRIPTIONS, DESIGNED, RAW, YOU, Learnt, Quiz, spoken
from game.ui.control import Control
from game.ui.labels import label, paragraph, pill
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BLUSH,
    BODY,
    CAPTION,
    CARD,
    COCOA,
    LINE,
    MINT,
    MINT_TINT,
    MUTED,
    RADIUS,
    RASPBERRY,
    SAND,
    SMALL,
    STRONG,
    TINY,
    TITLE,
    S,
)
from learning.applications.endgame.board import Position, canonical, name
from learning.applications.endgame.features import crossing
from learning.trees.exports.words import counted

TITLES = {YOU: "You", DESIGNED: "Features tree", RAW: "Squares tree"}


def verdict_tiles(ui: Screen, box: Box, quiz: Quiz) -> None:
    said, truth = quiz.guesses(), quiz.truth
    *tiles, last = box.columns((0.8, 1.15, 1.15, 0.8) if box.w < 440 else 4, 6)
    draw = partial(_tile, ui, large=last.w > 110)
    for tile, (who, title) in zip(tiles, TITLES.items(), strict=True):
        if who not in said:
            draw(tile, title, "–" if who == YOU else "…", SAND, MUTED)
        elif said[who] == truth:
            draw(tile, title, said[who], MINT_TINT, MINT, "check")
        else:
            draw(tile, title, said[who], AMBER_TINT, AMBER, "close")
    draw(last, "Truth", truth, COCOA, CARD)


def _tile(
    ui: Screen, box: Box, title: str, word: str, tint: str, ink: str, icon: str = "", *, large: bool
) -> None:
    ui.rect(box, tint, RADIUS)
    ui.text(title, box.cx, box.cy - 12, SMALL if large else TINY, ink, "centre", box.w - 4)
    style = TITLE if large else STRONG
    x = box.cx + (10 if icon else 0)
    width = ui.text(word.title(), x, box.cy + 9, style, ink, "centre")
    if icon:
        ui.icon(icon, x - width / 2 - 12, box.cy + 9, ink, 17)
    mark = {"check": ", right", "close": ", wrong", "": ""}[icon]
    ui.add(Control("text", f"{title}: {word}{mark}", box))


def path_steps(ui: Screen, stack: Stack, learnt: Learnt, kind: str, position: Position) -> None:
    """Each question that a tree asks of the position, its answer, and the examples left."""
    row = DESCRIPTIONS[kind](position)
    path = learnt.trees[kind].path(row)
    for node, below in pairwise(path):
        assert node.question
        box, answer = stack.take(30), row[node.question.column]
        ui.rect(Box(box.x + 9, box.cy, 2, box.h + stack.gap), LINE)
        ui.circle(box.x + 10, box.cy, 5, CARD, RASPBERRY, 2)
        left = f"{counted(below.size, 'example')} left" if box.w > 440 else ""
        room = box.w - 36 - ui.width(answer, CAPTION) - 24 - ui.width(left, SMALL)
        asked = ui.text(node.question.text, box.x + 26, box.cy, BODY, most=room)
        pill(ui, box.x + 26 + asked + S, box.cy, answer, BLUSH, RASPBERRY)
        ui.text(left, box.right, box.cy, SMALL, MUTED, "right")
        ui.add(Control("text", f"{node.question.text} {answer}", box))
    end, box = path[-1], stack.take(30)
    ui.circle(box.x + 10, box.cy, 7, RASPBERRY)
    support = f"as in {end.size - end.errors:,} of {counted(end.size, 'example')}"
    support = support if end.size else "a guess, since no example came this way"
    label(ui, box.cut_left(26)[1], f"{str(end.prediction).title()}, {support}", STRONG)
    if any(node.question and "crossing" in node.question.name for node in path):
        square = crossing(position)
        here = "There is none here." if square is None else f"Here it is {name(square)}."
        meaning = "The crossing is where the rook meets the line through Black's pieces."
        paragraph(ui, stack, f"{meaning} {here}", SMALL, MUTED)
    if kind == RAW and (turned := canonical(position)) != position:
        meaning = "Mirror images are the same puzzle, so this tree reads the board as"
        paragraph(ui, stack, f"{meaning} {spoken(turned)}.", SMALL, MUTED)
