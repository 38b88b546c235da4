"""Drawing one node of a tree, in as much detail as its box has room for."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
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
    SAND,
    TINY,
    TOFFEE,
    Style,
    mix,
)
from game.views.classes import class_bar, class_colour, marker
from game.views.tree.plan import Card
from learning.tables.table import Value
from learning.trees.tree import Address

LeafArt: TypeAlias = Callable[[Canvas, Box, Value, bool], None]  # its class, and if it is faded


@dataclass
class Looks:
    path: Address | None = None
    """Lit from the root to here."""
    fades: bool = True
    """Nodes that the path rules out fade."""
    selected: Address | None = None
    undecided: Collection[Address] = ()
    """Leaves that still wait for a question."""
    badges: Mapping[Address, str] = field(default_factory=dict)
    """A few words to pin to a node, such as a p-value."""
    art: LeafArt | None = None
    """Draws a leaf's class in place of its marker."""
    bars: bool = True
    """Each card has a bar of its classes."""


class State(NamedTuple):
    lit: bool
    faded: bool
    chosen: bool
    zoom: float
    headroom: float  # between this row of cards and the one above


def draw_card(
    ui: Canvas, at: Box, card: Card, indexes: Mapping[Value, int], looks: Looks, state: State
) -> None:
    node, lit, faded = card.node, state.lit, state.faded
    scale, radius = max(0.86, state.zoom), min(at.h, at.w) * 0.2
    index = indexes.get(node.prediction, 0)
    undecided = bool(looks.undecided) and not node.question and card.address in looks.undecided
    leaf = not node.question and not undecided
    if state.chosen:
        ui.rect(at.inset(-4), None, radius + 4, COCOA, 2)
    if at.w < 16 or at.h < 12:
        colour = RASPBERRY if lit else class_colour(index) if leaf else TOFFEE
        if leaf and looks.art and at.h >= 12:
            looks.art(ui, at.centred(at.w + 3), node.prediction, faded)
        else:
            ui.rect(at.centred(at.w, min(at.h, 14)), mix(colour, CARD, 0.7) if faded else colour)
        return
    if card.folded:
        ui.rect(at.inset(5, 0).moved(0, 5), SAND, radius, TOFFEE)
    fill = BLUSH if lit else CARD if faded else "#FFFFFF" if leaf else CREAM
    border = RASPBERRY if lit or undecided else LINE if faded else TOFFEE
    ui.rect(at, fill, radius, border, 2 if lit else 1)
    words = at.inset(3, 0)
    if looks.bars and at.w > 50 and at.h > 26 and node.counts:
        strip, words = words.cut_bottom(at.h * 0.13)
        if not faded:
            class_bar(
                ui,
                Box(at.x + radius, strip.y - 1, at.w - 2 * radius, at.h * 0.07),
                node.counts,
                indexes,
            )
    if leaf:
        side = min(at.h - 4, at.w - 3, (30 if looks.art else 20) * scale)
        picture, words = words.cut_left(side) if at.w > 64 else (words, words._replace(w=0))
        if looks.art:
            looks.art(ui, picture.centred(side), node.prediction, faded)
        else:
            marker(ui, picture.cx, picture.cy, side * 0.8, index, faded)
    if words.w > 30 and at.h > 15:
        _words(ui, words, card, undecided, faded, scale)
    style = Style(13 * scale, bold=True)
    if card.parent and state.headroom > 24 and at.w > 22:
        _answer(ui, at, card.answer, at.y - state.headroom * 0.34, style, lit)
    badge = (looks.badges and looks.badges.get(card.address)) or (card.folded and "+")
    if badge and ui.width(badge, style) < at.w + 8:
        tag = Box.around(at.cx, at.bottom + 5, ui.width(badge, style) + 14, style.size + 4)
        ui.rect(tag, COCOA, tag.h / 2)
        ui.text(badge, tag.cx, tag.cy, style, CARD, "centre")


def _words(ui: Canvas, box: Box, card: Card, undecided: bool, faded: bool, scale: float) -> None:
    title, detail = (
        ("?", card.detail.partition(", ")[0]) if undecided else (card.title, card.detail)
    )
    ink, question = MUTED if faded else COCOA, card.node.question
    large, small = Style(16 * scale, not faded), Style(max(11, 12.5 * scale))
    if detail and box.h > 32 and box.w + 40 * (not question) > card.width * 0.8:
        gap = min(box.h * 0.2, 10 * scale)
        ui.text(title, box.cx, box.cy - gap, large, ink, "centre", box.w)
        ui.text(detail, box.cx, box.cy + gap + 1, small, MUTED, "centre", box.w + 4)
    elif ui.width(title, large) <= box.w and box.h > 20:
        ui.text(title, box.cx, box.cy, large, ink, "centre")
    elif question and ui.width(title, TINY) > box.w and question.kind != "multiway":
        rest = title.removeprefix(question.name).removeprefix(" is").strip()
        if box.h > 28:
            ui.text(question.name, box.cx, box.cy - 7, TINY, MUTED, "centre", box.w + 2)
        y = box.cy + (7 if box.h > 28 else 0)
        ui.text(rest, box.cx, y, Style(12, not faded), ink, "centre", box.w + 2)
    else:
        ui.text(title, box.cx, box.cy, TINY, ink, "centre", box.w + 2)


def _answer(ui: Canvas, at: Box, answer: str, y: float, style: Style, lit: bool) -> None:
    """What the branch that leads to a card is called, on the line above it."""
    most = max(at.w, 30)
    tag = Box.around(at.cx, y, min(most, ui.width(answer, style) + 10), style.size + 3)
    ui.rect(tag, RASPBERRY if lit else CARD, tag.h / 2 if lit else 0)
    ui.text(answer, at.cx, y - 0.5, style, CARD if lit else MUTED, "centre", most - 4)
