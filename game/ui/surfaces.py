"""New surfaces, with their bytes in the screen's order, so that SDL need convert nothing."""

import sys

import pygame

from game.ui.theme import CARD, rgb

# A browser's canvas takes red, green, blue and alpha, straight from the screen's memory.
_IN_BROWSER = sys.platform == "emscripten"
_COLOURS = (0xFF, 0xFF00, 0xFF0000) if _IN_BROWSER else (0xFF0000, 0xFF00, 0xFF)
_CLEAR = pygame.Surface((1, 1), pygame.SRCALPHA, 32, (*_COLOURS, 0xFF000000))
_PLAIN = pygame.Surface((1, 1), 0, 32, (*_COLOURS, 0))


def opaque(w: int, h: int) -> pygame.Surface:
    """A surface that hides all that it is painted over."""
    if not _IN_BROWSER:
        return pygame.Surface((w, h), 0, _PLAIN)
    surface = pygame.Surface((w, h), pygame.SRCALPHA, _CLEAR)
    surface.set_alpha(None)
    return surface


def transparent(w: int, h: int, fringe: str = CARD) -> pygame.Surface:
    """A clear surface. In the browser, SDL blends soft edges with the colour that it hides."""
    surface = pygame.Surface((w, h), pygame.SRCALPHA, _CLEAR)
    flood(surface, (*rgb(fringe), 0), surface.get_rect())
    return surface


def veil(w: int, h: int, colour: str) -> pygame.Surface:
    """A half-clear surface. SDL has a fast path for exactly half of one surface over another."""
    surface = pygame.Surface((w, h), 0, _PLAIN)
    flood(surface, rgb(colour), surface.get_rect())
    surface.set_alpha(128)
    return surface


def in_screen_order(image: pygame.Surface) -> pygame.Surface:
    return image if image.get_masks() == _CLEAR.get_masks() else image.convert(_CLEAR)


def flood(surface: pygame.Surface, colour: tuple[int, ...], area: pygame.Rect) -> None:
    """Pyodide's own SDL copies 16 times faster than it fills, so one row is filled and doubled."""
    x, y, w, h = area
    if w * h < 5000 or w < 32:
        surface.fill(colour, area)
        return
    clip, done = surface.get_clip(), 1
    surface.fill(colour, (x, y, w, 1))
    while done < h:
        surface.set_clip((x, y, w, min(h, 2 * done)))
        surface.scroll(0, done)
        done *= 2
    surface.set_clip(clip)
