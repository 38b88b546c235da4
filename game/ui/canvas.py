"""Drawing, in CSS pixels. A canvas only lists marks; the painter turns them into pixels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Literal, TypeAlias

import pygame

from game.ui import painter
from game.ui.icons import icon_shapes
from game.ui.layout import Box
from game.ui.painter import Mark, Pixels, Points
from game.ui.sprites import Sprites
from game.ui.surfaces import opaque, transparent
from game.ui.text import Typeface
from game.ui.theme import BODY, CARD, CARD_RADIUS, COCOA, Style

Align: TypeAlias = Literal["left", "centre", "right"]

_SHIFT = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    def __init__(self, box: Box, scale: float, sprites: Sprites, typeface: Typeface) -> None:
        self.scale, self.sprites, self.typeface = scale, sprites, typeface
        self.marks: list[Mark] = []
        self.visible = box
        """The part that drawing can reach now."""
        self._clip = pygame.Rect(self._pixels(box))
        self.width = typeface.ruler(scale)
        """How wide a text is, in a style or else as `BODY`."""

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.visible, self._clip
        self.visible, self._clip = self.visible.overlap(box), self._clip.clip(self._pixels(box))
        try:
            yield
        finally:
            self.visible, self._clip = outer

    def rect(
        self,
        box: Box,
        fill: str | None,
        radius: float = 0,
        border: str | None = None,
        width: float = 1,
    ) -> None:
        """A box, rounded or not. Its border lies inside it."""
        pixels = _, _, w, h = self._pixels(box)
        if not (w and h and (fill or border)):
            return
        if not (bounds := pixels if self._clip.contains(pixels) else self._clipped(pixels)):
            return
        if not (radius or border):
            self.marks.append((painter.paint_fill, bounds, fill))
            return
        corner = min(round(radius * self.scale), w // 2, h // 2)
        line = (round(width * self.scale) or 1) if border else 0
        key = (corner if corner > line else line, fill, border, line)
        if key[0] > 0:
            disc = self.sprites.get(key) or self.sprites.disc(*key)
            self.marks.append((painter.paint_box, bounds, pixels, disc, fill, border, line))
        else:
            self.marks.append((painter.paint_fill, bounds, fill))

    def card(self, box: Box, fill: str = CARD, radius: float = CARD_RADIUS) -> None:
        """A rounded panel with a soft shadow."""
        pixels = self._pixels(box.inset(-8).moved(0, 3))
        spread = round(8 * self.scale)
        corner = min(round(radius * self.scale), min(pixels[2:]) // 2 - spread)
        if corner > 0:
            spot = self.sprites.shadow(corner, spread, "#5A3210")
            self.mark(painter.paint_shadow, pixels, pixels, spot)
        self.rect(box, fill, radius)

    def shade(self, box: Box, colour: str) -> None:
        """Mix what is there, half and half, with a colour."""
        self.mark(painter.paint_shade, self._pixels(box), colour)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None,
        border: str | None = None,
        width: float = 1,
    ) -> None:
        line = max(1, round(width * self.scale)) if border else 0
        disc = self.sprites.disc(max(1, round(radius * self.scale)), fill, border, line)
        self.sprite(disc, x, y)

    def line(self, points: Iterable[tuple[float, float]], colour: str, width: float = 1) -> None:
        """A smooth line through the points. `rect` is faster for one that is level or upright."""
        scaled = self._points(points)
        if len(scaled) > 1:
            width = max(1, width * self.scale)
            self.mark(painter.paint_line, _bounds(scaled, width), scaled, colour, width)

    def polygon(self, points: Iterable[tuple[float, float]], colour: str) -> None:
        scaled = self._points(points)
        if len(scaled) > 2:
            self.mark(painter.paint_polygon, _bounds(scaled, 1), scaled, colour)

    def svg(self, box: Box, shapes: str, view: tuple[float, float] = (100, 100)) -> None:
        """SVG shapes with hex colours and no text. Each new string or size is drawn anew."""
        x, y, wide, high = box
        w, h = round(wide * self.scale), round(high * self.scale)
        if sprite := self.sprites.get((shapes, view, w, h)) or (
            self._reaches(box) and self.sprites.svg(shapes, view, w, h)
        ):
            self.sprite(sprite, x + wide / 2, y + high / 2)

    def icon(self, name: str, x: float, y: float, colour: str = COCOA, size: float = 20) -> None:
        self.svg(Box.around(x, y, size), icon_shapes(name, colour), (24, 24))

    def sprite(self, sprite: pygame.Surface, x: float, y: float, shift: float = 0.5) -> None:
        """A surface that never changes, centred on a point."""
        w, h = sprite.size
        left, top = round(x * self.scale - w * shift), round(y * self.scale - h / 2)
        pixels = left, top, w, h
        if self._clip.contains(pixels):
            self.marks.append((painter.paint_whole_sprite, pixels, (sprite, (left, top))))
        elif bounds := self._clipped(pixels):
            self.marks.append((painter.paint_sprite, bounds, (sprite, (left, top))))

    def picture(
        self,
        box: Box,
        key: Hashable,
        draw: Callable[["Canvas", Box], None],
        ground: str | None = None,
    ) -> None:
        """Many marks as one sprite. `draw` runs only for a key or a size that is new."""
        x, y, w, h = box
        scale = self.scale
        key = (key, round(w * scale), round(h * scale), scale, ground)
        if sprite := self.sprites.get(key) or (
            self._reaches(box) and self.sprites.keep(key, self.render(w, h, draw, ground))
        ):
            self.sprite(sprite, x + w / 2, y + h / 2)

    def render(
        self, w: float, h: float, draw: Callable[["Canvas", Box], None], ground: str | None = None
    ) -> pygame.Surface:
        """A new sprite. One with a `ground` is opaque, and so is much quicker to paint."""
        size = max(1, round(w * self.scale)), max(1, round(h * self.scale))
        inside = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
        canvas = Canvas(inside, self.scale, self.sprites, self.typeface)
        canvas.rect(inside, ground)
        draw(canvas, inside)
        sprite = opaque(*size) if ground else transparent(*size)
        painter.replay(sprite, sprite.get_rect(), canvas.marks)
        return sprite

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style = BODY,
        colour: str = COCOA,
        align: Align = "left",
        most: float | None = None,
    ) -> float:
        """One line whose middle is at y, shortened to be at `most` so wide. Gives its width."""
        if not text:
            return 0
        (size, bold), scale = style, self.scale
        pixels = round(size * scale) or 1
        sprite = self.sprites.get((text, pixels, bold, colour))
        if sprite is None and not self.visible.y - size < y < self.visible.bottom + size:
            return min(self.width(text, style), inf if most is None else most)  # scrolled away
        if sprite is None or (most is not None and sprite.width > most * scale):
            if most is not None:
                text = self.typeface.shorten(text, pixels, bold, int(most * scale + 1))
            sprite = self.typeface.render(text, pixels, bold, colour)
        self.sprite(sprite, x, y - size * 0.03, _SHIFT[align])
        return sprite.width / scale

    def wrap(self, text: str, width: float, style: Style = BODY) -> tuple[str, ...]:
        pixels = round(style.size * self.scale) or 1
        return self.typeface.wrap(text, pixels, style.bold, int(width * self.scale + 1))

    def mark(self, paint: Callable[..., None], pixels: Pixels, *arguments: Hashable) -> None:
        """A mark of any kind: `paint(surface, *arguments)`, within these device pixels."""
        if bounds := self._clipped(pixels):
            self.marks.append((paint, bounds, *arguments))

    def _clipped(self, pixels: Pixels) -> Pixels | None:
        part = self._clip.clip(pixels)
        return (part.x, part.y, part.w, part.h) if part else None

    def _reaches(self, box: Box) -> bool:
        """Whether any of a sprite for this box would be seen."""
        return min(box[2:]) * self.scale > 0.5 and self._clip.colliderect(self._pixels(box))

    def _pixels(self, box: Box) -> Pixels:
        x, y, w, h = box
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        wide, high = round((x + w) * scale) - left, round((y + h) * scale) - top
        return left, top, wide if wide > 0 else 0, high if high > 0 else 0

    def _points(self, points: Iterable[tuple[float, float]]) -> Points:
        scale = self.scale
        return tuple((x * scale, y * scale) for x, y in points)


def _bounds(points: Points, width: float) -> Pixels:
    xs, ys = zip(*points, strict=True)
    margin = int(width / 2) + 3
    left, top = int(min(xs)) - margin, int(min(ys)) - margin
    return left, top, int(max(xs)) + margin - left, int(max(ys)) + margin - top
