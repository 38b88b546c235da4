"""What one card of a tree shows, in as much detail as its box has room for."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import (
    BLUSH,
    CARD,
    COCOA,
    CREAM,
    LINE,
    MUTED,
    RASPBERRY,
    TINY,
    TOFFEE,
    Style,
    mix,
)
from game.views.classes import class_bar, marker
from game.views.tree.plan import CARD_HEIGHT, Card
from learning.tables.table import Value
from learning.trees.questions import Question

LeafArt: TypeAlias = Callable[[Canvas, Box, Value, bool], None]  # its class, and if it is faded
QuestionArt: TypeAlias = Callable[[Canvas, Box, Question, bool], None]

READABLE = 0.86  # the zoom below which text stops shrinking


class Appearance(NamedTuple):
    """All that a card's picture depends on, besides its content and its size."""

    lit: bool
    faded: bool
    undecided: bool
    art: LeafArt | None
    sign: QuestionArt | None
    bars: bool


def face(
    card: Card, appearance: Appearance, indexes: Mapping[Value, int], ui: Canvas, at: Box
) -> None:
    node, (lit, faded, undecided, art, sign, bars) = card.node, appearance
    scale, radius = max(READABLE, at.h / CARD_HEIGHT), min(at.h, at.w) * 0.2
    leaf = not node.question and not undecided
    fill = BLUSH if lit else CARD if faded else "#FFFFFF" if leaf else CREAM
    border = RASPBERRY if lit or undecided else LINE if faded else TOFFEE
    ui.rect(at, fill, radius, border, 2 if lit else 1)
    words = at.inset(3, 0)
    if bars and at.w > 50 and at.h > 26 and node.counts:
        strip, words = words.cut_bottom(at.h * 0.13)
        if not faded:
            bar = Box(at.x + radius, strip.y - 1, at.w - 2 * radius, at.h * 0.07)
            class_bar(ui, bar, node.counts, indexes)
    elif not (bars or art or node.question) and 37 < at.h < 46:
        words = words.cut_bottom(5)[1]  # clear of the chips on its edge
    if leaf:
        side = min(at.h - 4, at.w - 3, (30 if art else 20) * scale) // 2 * 2
        named = at.w > 64 or (at.w > 52 and ui.width(card.title, TINY) < words.w - side)
        picture, words = words.cut_left(side) if named else (words, words._replace(w=0))
        if art:
            art(ui, picture.centred(side), node.prediction, faded)
        elif card.tree.regression:
            colour = mix(card.colour(indexes), CARD, 0.7 * faded)
            if ui.width(card.title, TINY) <= (words.w if named else at.w - 4) and at.h > 20:
                # The number matters more than its shade, which becomes a strip under it.
                ui.rect(Box(at.x + radius, at.bottom - 6, at.w - 2 * radius, 4), colour, 2)
                words = at.inset(2, 0).cut_bottom(4)[1]
            else:
                ui.circle(picture.cx, picture.cy, side * 0.36, colour, TOFFEE, 1)
        else:
            index = indexes.get(node.prediction, 0)
            marker(ui, picture.cx, picture.cy, side * 0.8, index, faded)
    ink, question = MUTED if faded else COCOA, node.question
    if question and sign and not _is_legible(ui, words, card, question):
        sign(ui, at.inset(1.5), question, faded)
    elif words.w > 26 and at.h > 13:
        _words(ui, words, card, undecided, faded, scale)
    elif not leaf and at.h > 15:
        ui.text("?", at.cx, at.cy, TINY, ink, "centre")


def _is_legible(ui: Canvas, box: Box, card: Card, question: Question) -> bool:
    """Whether a question fits whole, on one line or on two."""
    halves = ui.width(question.name, TINY), ui.width(_predicate(question), Style(TINY.size, True))
    return ui.width(card.title, TINY) <= box.w or (box.h > 25 and max(halves) <= box.w + 4)


def _predicate(question: Question) -> str:
    return question.text.removeprefix(question.name).removeprefix(" is").strip()


def _words(ui: Canvas, box: Box, card: Card, undecided: bool, faded: bool, scale: float) -> None:
    title, detail = ("?", card.rows) if undecided else (card.title, card.detail)
    ink, question = MUTED if faded else COCOA, card.node.question
    large, small = Style(16 * scale, not faded), Style(max(TINY.size, 12.5 * scale))
    if detail and box.h > 32 and box.w + 40 * (not question) > card.width * 0.8:
        gap = min(box.h * 0.2, 10 * scale)
        ui.text(title, box.cx, box.cy - gap, large, ink, "centre", box.w)
        ui.text(detail, box.cx, box.cy + gap + 1, small, MUTED, "centre", box.w + 4)
    elif ui.width(title, large) <= box.w and box.h > 20:
        ui.text(title, box.cx, box.cy, large, ink, "centre")
    elif question and box.h > 25 and ui.width(title, TINY) > box.w and question.kind != "multiway":
        rest, most = _predicate(question), box.w + 4
        ui.text(question.name, box.cx, box.cy - 6.5, TINY, MUTED, "centre", most)
        ui.text(rest, box.cx, box.cy + 6.5, Style(TINY.size, not faded), ink, "centre", most)
    else:
        ui.text(title, box.cx, box.cy, TINY, ink, "centre", box.w + 2)
