"""Placing a tree's cards and their tags as sprites, of which only a few are made in a frame."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import dist
from typing import Any, TypeAlias

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CARD, COCOA, MUTED, RASPBERRY, SAND, TINY, TOFFEE, Style, mix
from game.views.tree.faces import READABLE, Appearance, LeafArt, QuestionArt, face
from game.views.tree.plan import CARD_HEIGHT, Card, Plan
from learning.trees.tree import Address

Drawn: TypeAlias = tuple[object, pygame.Surface]  # what a sprite shows, and the sprite

TAG_ROOM = 23  # between two rows of cards, for the names of the branches

# How many sprites a frame makes: at least, and at most if it has the time.
_REDRAWN = 1, 3  # for cards that have an earlier one to show meanwhile
_UNSEEN = 3, 9  # for cards that are blank meanwhile
_MOST_STRETCHED = 1.2  # sideways; past that, a stand-in is left narrower than its card
_NEAR = 3  # a sprite that is so near the right size looks better as it is than stretched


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
    sign: QuestionArt | None = None
    """Draws a question whose card is too small for its words."""
    bars: bool = True
    """Each card has a bar of its classes."""


class CardPainter:
    """One frame's cards. A card that gets no new sprite has its last one stretched to its box.

    `zoomed` is the factor by which the zoom has just changed. In a zoom that is too quick to read,
    hardly any but lit cards are made anew, and small tags wait.
    """

    def __init__(
        self, ui: Screen, plan: Plan, looks: Looks, earlier: Mapping[Card, Drawn], zoomed: float
    ) -> None:
        self._ui, self._indexes, self._looks, self._earlier = ui, plan.indexes, looks, earlier
        self._zooming, self._hurried = zoomed != 1, not 0.96 < zoomed < 1.04
        self._made = 0
        self._stretched: dict[object, pygame.Surface] = {}
        self.drawn: dict[Card, Drawn] = {}
        self.unfinished = self._hurried

    def begin(self, height: float, headroom: float) -> None:
        """All cards are equally high, with the same room up to the row above."""
        self._height, self._headroom = height, headroom
        self._tag_scale = max(READABLE, round(height / CARD_HEIGHT, 1))

    def draw(
        self, card: Card, x: float, y: float, w: float, lit: bool, faded: bool, chosen: bool
    ) -> None:
        """`x` is the card's middle, and `y` its top."""
        ui, looks, h = self._ui, self._looks, self._height
        undecided = bool(
            looks.undecided and not card.node.question and card.address in looks.undecided
        )
        if chosen:
            ring = Box(x - w / 2, y, w, h).inset(-5)
            ui.rect(ring, None, min(8, min(w, h) * 0.2) + 2, COCOA, 2)
        if w < 16 or h < 12:
            self._speck(card, x, y + h / 2, w, lit, faded, undecided)
            return
        if card.folded:
            ui.rect(Box(x - w / 2 + 5, y + 5, w - 10, h), SAND, min(w, h) * 0.2, TOFFEE)
        look = card.content, lit, faded, undecided, looks.art, looks.sign, looks.bars
        key = look, w // 2 * 2, h // 2 * 2, ui.scale
        if sprite := ui.sprites.get(key):
            self.drawn[card] = look, sprite
        if sprite := sprite or self._missing(card, key):
            ui.sprite(sprite, x, y + h / 2)
        else:
            ui.rect(Box(x - w / 2, y, w, h), SAND)
        if self._hurried and w < 90:
            return
        if card.parent and self._headroom > TAG_ROOM - 0.5 and w > 22:
            most = min(w // 16 * 16 if w > 32 else 32, 16 + 16 * len(card.answer))
            tag = self._tag(card.answer, most, RASPBERRY if lit else CARD)
            ui.sprite(tag, x, y - max(8.5, self._headroom * 0.34))
        badge = (looks.badges and looks.badges.get(card.address)) or (card.folded and "+")
        if card.children and self._headroom < TAG_ROOM + 6:  # it would hide its branches' names
            return
        if badge and (tag := self._tag(badge, 400, COCOA)).width < (w + 20) * ui.scale:
            ui.sprite(tag, x, y + h + 5)

    def _speck(
        self, card: Card, x: float, y: float, w: float, lit: bool, faded: bool, undecided: bool
    ) -> None:
        leaf, label = not card.node.question and not undecided, card.node.prediction
        if leaf and self._looks.art and self._height >= 12:
            self._looks.art(self._ui, Box.around(x, y, w // 2 * 2 + 4), label, faded)
            return
        colour = RASPBERRY if lit else card.colour(self._indexes) if leaf else TOFFEE
        colour = mix(colour, CARD, 0.7) if faded else colour
        self._ui.rect(Box.around(x, y, w, min(self._height, 14)), colour)

    def _missing(self, card: Card, key: tuple[Any, float, float, float]) -> pygame.Surface | None:
        """A new sprite if this frame can afford one; or else a stand-in, if there is any."""
        ui, (look, w, h, scale), earlier = self._ui, key, self._earlier.get(card)
        least, most = _REDRAWN if earlier else _UNSEEN
        if self._hurried and not look[1]:
            least = most = 0 if earlier else 1
        elif earlier and self._zooming and earlier[0] == look:
            least = 0
        if ui.affords(self._made, least, most):
            self._made += 1
            draw = partial(face, card, Appearance(*look[1:]), self._indexes)
            self.drawn[card] = look, ui.sprites.keep(key, ui.render(w, h, draw, CARD))
            return self.drawn[card][1]
        self.unfinished = True
        if not earlier:
            return None
        self.drawn[card] = earlier
        sprite = earlier[1]
        w = min(w, _MOST_STRETCHED * h * sprite.width / sprite.height)
        draft = sprite, (size := (round(w * scale), round(h * scale)))
        if draft not in self._stretched:
            near = dist(size, sprite.size) <= _NEAR * scale
            self._stretched[draft] = sprite if near else pygame.transform.scale(sprite, size)
        return self._stretched[draft]

    def _tag(self, text: str, most: float, fill: str) -> pygame.Surface:
        """A branch's name or a badge, on a pill."""
        ui = self._ui
        key = "tag", text, self._tag_scale, most, fill, ui.scale
        return ui.sprites.get(key) or ui.sprites.keep(key, self._new_tag(text, most, fill))

    def _new_tag(self, text: str, most: float, fill: str) -> pygame.Surface:
        style = Style(max(TINY.size, 13 * self._tag_scale), bold=True)

        def draw(ui: Canvas, box: Box) -> None:
            ui.rect(box, fill, box.h / 2)
            ink = MUTED if fill == CARD else CARD
            ui.text(text, box.cx, box.cy - 0.5, style, ink, "centre", most - 4)

        return self._ui.render(min(most, self._ui.width(text, style) + 12), style.size + 4, draw)
