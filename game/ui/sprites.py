"""Small images, made once and kept within a fixed amount of memory."""

from collections.abc import Hashable
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.ui.surfaces import in_screen_order

_GENERATION_PIXELS = 6_000_000


class Sprites:
    """A cache in two generations: what goes unused for a whole generation is dropped."""

    def __init__(self) -> None:
        self._young: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0
        # In the browser, SDL reads images from paths only.
        self._folder = TemporaryDirectory()

    def get(self, key: Hashable) -> pygame.Surface | None:
        sprite = self._young.get(key)
        if sprite is None and key in self._old:
            return self.keep(key, self._old.pop(key))
        return sprite

    def keep(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        if self._pixels > _GENERATION_PIXELS:
            self._old, self._young, self._pixels = self._young, {}, 0
        self._pixels += sprite.get_width() * sprite.get_height() + 500  # and its bookkeeping
        self._young[key] = sprite
        return sprite

    def svg(self, shapes: str, view: tuple[float, float], w: int, h: int) -> pygame.Surface:
        """SVG shapes, drawn in a view box of this size and stretched to w × h pixels."""
        key = (shapes, view, w, h)
        if sprite := self.get(key):
            return sprite
        path = Path(self._folder.name, "sprite.svg")
        path.write_text(
            f'<svg width="{w}" height="{h}"><g transform="scale({w / view[0]} {h / view[1]})"'
            f' stroke-linecap="round" stroke-linejoin="round">{shapes}</g></svg>',
            encoding="utf-8",
        )
        return self.keep(key, in_screen_order(pygame.image.load(path)))

    def disc(self, radius: int, fill: str | None, border: str | None, width: int) -> pygame.Surface:
        """A circle, whose quarters are also the corners of rounded boxes."""
        key = (radius, fill, border, width)
        if sprite := self.get(key):
            return sprite
        circle = f'<circle cx="{radius}" cy="{radius}"'
        shapes = f'{circle} r="{radius - width / 2}" fill="{fill or "none"}"'
        shapes += f' stroke="{border}" stroke-width="{width}"/>' if width else "/>"
        side = 2 * radius
        return self.keep(key, self.svg(shapes, (side, side), side, side))

    def shadow(self, radius: int, spread: int, colour: str) -> pygame.Surface:
        """A soft round spot, whose quarters and middle lines make a shadow of any size."""
        half = radius + spread
        rings = "".join(
            f'<circle cx="{half}" cy="{half}" r="{half - spread * step**0.75 / 4.3:.2f}"'
            f' fill="{colour}" opacity="0.014"/>'
            for step in range(10)
        )
        return self.svg(rings, (2 * half, 2 * half), 2 * half, 2 * half)
