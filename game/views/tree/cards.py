"""Drawing one node of a tree, in as much detail as its box has room for."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import dist
from typing import NamedTuple, TypeAlias

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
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
from game.views.tree.plan import CARD_HEIGHT, Card, Plan
from learning.tables.table import Value
from learning.trees.tree import Address

LeafArt: TypeAlias = Callable[[Canvas, Box, Value, bool], None]  # its class, and if it is faded

READABLE = 0.86  # the zoom below which text stops shrinking
_NEW_A_FRAME = 3  # or just one, in a frame that is short of time
_NEAR = 3  # a sprite that is so near the right size looks better as it is than stretched
_UNSEEN_A_FRAME = 6  # more, for cards with no sprite to stretch; the rest are blank for a moment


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
    headroom: float  # between this row of cards and the one above


class CardPainter:
    """One frame's cards. Each is a sprite, and only a few are made anew in a frame.

    The others' last sprites are stretched to their boxes instead. In a `hurried` frame, which is
    one of a zoom that is too quick to read, only lit cards are made anew, and small tags wait.
    """

    def __init__(
        self,
        ui: Screen,
        plan: Plan,
        looks: Looks,
        earlier: Mapping[Card, pygame.Surface],
        hurried: bool,
    ) -> None:
        self._ui, self._indexes, self._looks, self._earlier = ui, plan.indexes, looks, earlier
        self._allowance, self._hurried = _NEW_A_FRAME, hurried
        self.sprites: dict[Card, pygame.Surface] = {}
        self.unfinished = hurried

    def draw(self, at: Box, card: Card, state: State) -> None:
        ui, looks, (x, y, w, h) = self._ui, self._looks, at
        undecided = (
            bool(looks.undecided) and not card.node.question and card.address in looks.undecided
        )
        if state.chosen:
            ui.rect(at.inset(-5), None, min(8, min(w, h) * 0.2) + 2, COCOA, 2)
        if w < 16 or h < 12:
            self._speck(at, card, state, undecided)
            return
        if card.folded:
            ui.rect(at.inset(5, 0).moved(0, 5), SAND, min(w, h) * 0.2, TOFFEE)
        if sprite := self._sprite(w, h, card, state, undecided):
            ui.sprite(sprite, x + w / 2, y + h / 2)
        else:
            ui.rect(at, SAND)
        if self._hurried and w < 90:
            return
        scale = max(READABLE, round(h / CARD_HEIGHT, 1))
        if card.parent and state.headroom > 24 and w > 22:
            most = min(max(w // 16 * 16, 32), 16 + 16 * len(card.answer))
            tag = self._tag(card.answer, scale, most, RASPBERRY if state.lit else CARD)
            ui.sprite(tag, x + w / 2, y - state.headroom * 0.34)
        badge = (looks.badges and looks.badges.get(card.address)) or (card.folded and "+")
        if badge and (tag := self._tag(badge, scale, 400, COCOA)).get_width() < (w + 20) * ui.scale:
            ui.sprite(tag, x + w / 2, y + h + 5)

    def _speck(self, at: Box, card: Card, state: State, undecided: bool) -> None:
        leaf, label = not card.node.question and not undecided, card.node.prediction
        if leaf and self._looks.art and at.h >= 12:
            self._looks.art(self._ui, at.centred(at.w // 2 * 2 + 4), label, state.faded)
            return
        colour = (
            RASPBERRY
            if state.lit
            else class_colour(self._indexes.get(label, 0))
            if leaf
            else TOFFEE
        )
        self._ui.rect(
            at.centred(at.w, min(at.h, 14)), mix(colour, CARD, 0.7) if state.faded else colour
        )

    def _sprite(
        self, w: float, h: float, card: Card, state: State, undecided: bool
    ) -> pygame.Surface | None:
        ui, looks = self._ui, self._looks
        w, h = w // 2 * 2, h // 2 * 2
        key = card.content, w, h, ui.scale, state.lit, state.faded, undecided, looks.art, looks.bars
        sprite, earlier = ui.sprites.get(key), self._earlier.get(card)
        if sprite is None and earlier and self._makes_do(state):
            self.sprites[card], self.unfinished = earlier, True
            size = round(w * ui.scale), round(h * ui.scale)
            near = dist(size, earlier.size) <= _NEAR * ui.scale
            return earlier if near else pygame.transform.scale(earlier, size)
        if sprite is None and self._allowance <= -_UNSEEN_A_FRAME:
            self.unfinished = True
            return None
        if sprite is None:
            self._allowance -= 1
            face = partial(self._face, card, state, undecided)
            sprite = ui.sprites.keep(key, ui.render(w, h, face, CARD))
        self.sprites[card] = sprite
        return sprite

    def _makes_do(self, state: State) -> bool:
        """Whether a card keeps its last sprite for now."""
        if self._allowance <= 0 or (self._hurried and not state.lit):
            return True
        return self._allowance < _NEW_A_FRAME and self._ui.late

    def _face(self, card: Card, state: State, undecided: bool, ui: Canvas, at: Box) -> None:
        node, looks, lit, faded = card.node, self._looks, state.lit, state.faded
        scale, radius = max(READABLE, at.h / CARD_HEIGHT), min(at.h, at.w) * 0.2
        leaf = not node.question and not undecided
        fill = BLUSH if lit else CARD if faded else "#FFFFFF" if leaf else CREAM
        border = RASPBERRY if lit or undecided else LINE if faded else TOFFEE
        ui.rect(at, fill, radius, border, 2 if lit else 1)
        words = at.inset(3, 0)
        if looks.bars and at.w > 50 and at.h > 26 and node.counts:
            strip, words = words.cut_bottom(at.h * 0.13)
            if not faded:
                bar = Box(at.x + radius, strip.y - 1, at.w - 2 * radius, at.h * 0.07)
                class_bar(ui, bar, node.counts, self._indexes)
        if leaf:
            side = min(at.h - 4, at.w - 3, (30 if looks.art else 20) * scale) // 2 * 2
            named = at.w > 64 or (at.w > 52 and ui.width(card.title, TINY) < words.w - side)
            picture, words = words.cut_left(side) if named else (words, words._replace(w=0))
            if looks.art:
                looks.art(ui, picture.centred(side), node.prediction, faded)
            else:
                index = self._indexes.get(node.prediction, 0)
                marker(ui, picture.cx, picture.cy, side * 0.8, index, faded)
        if words.w > 26 and at.h > 13:
            _words(ui, words, card, undecided, faded, scale)
        elif not leaf and at.h > 15:
            ui.text("…", at.cx, at.cy - 3, TINY, MUTED, "centre")

    def _tag(self, text: str, scale: float, most: float, fill: str) -> pygame.Surface:
        """A branch's name or a badge, on a pill."""
        ui, key = self._ui, ("tag", text, scale, most, fill, self._ui.scale)
        if sprite := ui.sprites.get(key):
            return sprite
        style = Style(13 * scale, bold=True)

        def draw(ui: Canvas, box: Box) -> None:
            ui.rect(box, fill, box.h / 2)
            ink = MUTED if fill == CARD else CARD
            ui.text(text, box.cx, box.cy - 0.5, style, ink, "centre", most - 4)

        size = min(most, ui.width(text, style) + 12), style.size + 4
        return ui.sprites.keep(key, ui.render(*size, draw))


def _words(ui: Canvas, box: Box, card: Card, undecided: bool, faded: bool, scale: float) -> None:
    title, detail = ("?", card.rows) if undecided else (card.title, card.detail)
    ink, question = MUTED if faded else COCOA, card.node.question
    large, small = Style(16 * scale, not faded), Style(max(11, 12.5 * scale))
    if detail and box.h > 32 and box.w + 40 * (not question) > card.width * 0.8:
        gap = min(box.h * 0.2, 10 * scale)
        ui.text(title, box.cx, box.cy - gap, large, ink, "centre", box.w)
        ui.text(detail, box.cx, box.cy + gap + 1, small, MUTED, "centre", box.w + 4)
    elif ui.width(title, large) <= box.w and box.h > 20:
        ui.text(title, box.cx, box.cy, large, ink, "centre")
    elif question and box.h > 25 and ui.width(title, TINY) > box.w and question.kind != "multiway":
        rest = title.removeprefix(question.name).removeprefix(" is").strip()
        size, most = 12 if box.w > 40 else 11, box.w + 4
        ui.text(question.name, box.cx, box.cy - 6.5, Style(size), MUTED, "centre", most)
        ui.text(rest, box.cx, box.cy + 6.5, Style(size, not faded), ink, "centre", most)
    else:
        ui.text(title, box.cx, box.cy, TINY, ink, "centre", box.w + 2)
