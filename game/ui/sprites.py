"""Small images, made once and kept within a fixed amount of memory."""

from collections.abc import Callable, Hashable
from io import FileIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.ui.surfaces import in_screen_order

_GENERATION_PIXELS = 6_000_000


class _Generation(dict[Hashable, pygame.Surface]):
    """Only a miss runs any Python."""

    def __init__(self, miss: Callable[[Hashable], pygame.Surface | None]) -> None:
        self._miss = miss

    def __missing__(self, key: Hashable) -> pygame.Surface | None:
        return self._miss(key)


class Sprites:
    """A cache in two generations: what goes unused for a whole generation is dropped."""

    def __init__(self) -> None:
        self._young = _Generation(self._revive)
        self._old: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0
        self.get: Callable[[Hashable], pygame.Surface | None] = self._young.__getitem__
        # In the browser, SDL reads images from paths only.
        self._folder = TemporaryDirectory()
        self._path = str(Path(self._folder.name, "sprite.svg"))

    def keep(self, key: Hashable, sprite: pygame.Surface) -> pygame.Surface:
        if self._pixels > _GENERATION_PIXELS:
            self._old, self._pixels = dict(self._young), 0
            self._young.clear()
        self._pixels += sprite.width * sprite.height + 500  # and its bookkeeping
        self._young[key] = sprite
        return sprite

    def _revive(self, key: Hashable) -> pygame.Surface | None:
        return self.keep(key, self._old.pop(key)) if key in self._old else None

    def svg(self, shapes: str, view: tuple[float, float], w: int, h: int) -> pygame.Surface:
        """SVG shapes, drawn in a view box of this size and stretched to w × h pixels."""
        key = (shapes, view, w, h)
        if sprite := self.get(key):
            return sprite
        text = (
            f'<svg width="{w}" height="{h}"><g transform="scale({w / view[0]} {h / view[1]})"'
            f' stroke-linecap="round" stroke-linejoin="round">{shapes}</g></svg>'
        )
        with FileIO(self._path, "w") as file:
            file.write(text.encode())
        return self.keep(key, in_screen_order(pygame.image.load(self._path)))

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
        key, half = ("shadow", radius, spread, colour), radius + spread
        if sprite := self.get(key):
            return sprite
        rings = "".join(
            f'<circle cx="{half}" cy="{half}" r="{half - spread * step**0.75 / 4.3:.2f}"'
            f' fill="{colour}" opacity="0.014"/>'
            for step in range(10)
        )
        return self.keep(key, self.svg(rings, (2 * half, 2 * half), 2 * half, 2 * half))
