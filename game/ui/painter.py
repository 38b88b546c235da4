"""Turning a frame's marks into pixels, and only where they differ from the last frame's.

A mark is a tuple: a function that paints it, the rectangle that it may touch, and that function's
arguments, all in device pixels. Equal marks paint equal pixels, so comparing two frames' marks
finds all that needs painting again.
"""

from itertools import pairwise, zip_longest
from math import hypot
from typing import Any, TypeAlias

import pygame

from game.ui.surfaces import flood, veil
from game.ui.theme import rgb

Pixels: TypeAlias = tuple[int, int, int, int]
Points: TypeAlias = tuple[tuple[float, float], ...]
Mark: TypeAlias = tuple[Any, ...]

_MOST_AREAS = 12


class Painter:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._marks: list[Mark] = []
        self._known: set[Mark] = set()

    def paint(self, marks: list[Mark]) -> list[pygame.Rect]:
        """Bring the surface up to date, and say which parts changed."""
        if marks == self._marks:
            return []
        known = set(marks)
        changed = [mark[1] for mark in known ^ self._known]
        # Marks that both frames have may still have changed places in the pile.
        before = list(filter(known.__contains__, self._marks))
        after = list(filter(self._known.__contains__, marks))
        if before != after:
            pairs = (pair for pair in zip_longest(before, after) if pair[0] != pair[1])
            changed += [mark[1] for pair in pairs for mark in pair if mark]
        self._marks, self._known = marks, known
        areas = _merged(changed)
        bounds = [mark[1] for mark in marks]
        for area in areas:
            touching = [marks[index] for index in area.collidelistall(bounds)]
            replay(self._surface, area, touching[_last_cover(area, touching) :])
        return areas


def replay(surface: pygame.Surface, area: pygame.Rect, marks: list[Mark]) -> None:
    set_clip, clip = surface.set_clip, area.clip
    for mark in marks:
        set_clip(clip(mark[1]))
        mark[0](surface, *mark[2:])
    set_clip(None)


def _merged(changed: list[Pixels]) -> list[pygame.Rect]:
    """A few rectangles that cover all of these, and do not overlap."""
    areas: list[pygame.Rect] = []
    while changed:
        area = pygame.Rect(changed.pop())
        while near := area.inflate(64, 64).collidelistall(changed):
            area.unionall_ip([changed.pop(index) for index in reversed(near)])
        while (other := area.inflate(32, 32).collidelist(areas)) >= 0:
            area.union_ip(areas.pop(other))
        areas.append(area)
    return areas if len(areas) <= _MOST_AREAS else [areas[0].unionall(areas[1:])]


def _last_cover(area: pygame.Rect, marks: list[Mark]) -> int:
    """The topmost mark that hides the whole area, since nothing under it needs painting."""
    for index in range(len(marks) - 1, 0, -1):
        mark = marks[index]
        if mark[0] is paint_fill and pygame.Rect(mark[1]).contains(area):
            return index
        if mark[0] is paint_box and mark[4] and pygame.Rect(mark[1]).contains(area):
            # A corner of radius r leaves less than r / 3 uncovered along its diagonal.
            corners = -2 * (mark[3].get_width() // 6 + 1)
            if pygame.Rect(mark[2]).inflate(corners, corners).contains(area):
                return index
    return 0


def paint_fill(surface: pygame.Surface, colour: str) -> None:
    flood(surface, rgb(colour), surface.get_clip())


def paint_shade(surface: pygame.Surface, colour: str) -> None:
    area = surface.get_clip()
    strip = veil(area.w, 16, colour)
    surface.fblits([(strip, (area.x, y)) for y in range(area.y, area.bottom, 16)])


def paint_sprite(surface: pygame.Surface, sprite: pygame.Surface, x: int, y: int) -> None:
    surface.blit(sprite, (x, y))


def paint_box(
    surface: pygame.Surface,
    box: Pixels,
    disc: pygame.Surface,
    fill: str | None,
    border: str | None,
    width: int,
) -> None:
    """A rounded box: the quarters of a smooth disc, with plain rectangles between them."""
    x, y, w, h = box
    r = disc.get_width() // 2
    bottom, clip = y + h - r, surface.get_clip().clip
    if fill:
        colour = rgb(fill)
        flood(surface, colour, clip(x, y + r, w, h - 2 * r))
        flood(surface, colour, clip(x + r, y, w - 2 * r, r))
        flood(surface, colour, clip(x + r, bottom, w - 2 * r, r))
    if border:
        colour = rgb(border)
        surface.fill(colour, clip(x + r, y, w - 2 * r, width))
        surface.fill(colour, clip(x + r, y + h - width, w - 2 * r, width))
        surface.fill(colour, clip(x, y + r, width, h - 2 * r))
        surface.fill(colour, clip(x + w - width, y + r, width, h - 2 * r))
    _paint_corners(surface, box, disc)


def paint_shadow(surface: pygame.Surface, box: Pixels, spot: pygame.Surface) -> None:
    """The rim of a shadow: the quarters of a soft spot, with its middle lines stretched between."""
    x, y, w, h = box
    r = spot.get_width() // 2
    _paint_corners(surface, box, spot)
    for edge, source in (
        ((x + r, y, w - 2 * r, r), (r, 0, 1, r)),
        ((x + r, y + h - r, w - 2 * r, r), (r, r, 1, r)),
        ((x, y + r, r, h - 2 * r), (0, r, r, 1)),
        ((x + w - r, y + r, r, h - 2 * r), (r, r, r, 1)),
    ):
        if part := surface.get_clip().clip(edge):
            across = source[2] == 1
            size = (part.w, r) if across else (r, part.h)
            place = (part.x, edge[1]) if across else (edge[0], part.y)
            surface.blit(pygame.transform.scale(spot.subsurface(source), size), place)


def _paint_corners(surface: pygame.Surface, box: Pixels, disc: pygame.Surface) -> None:
    x, y, w, h = box
    r = disc.get_width() // 2
    right, bottom = x + w - r, y + h - r
    surface.blit(disc, (x, y), (0, 0, r, r))
    surface.blit(disc, (right, y), (r, 0, r, r))
    surface.blit(disc, (x, bottom), (0, r, r, r))
    surface.blit(disc, (right, bottom), (r, r, r, r))


def paint_polygon(surface: pygame.Surface, points: Points, colour: str) -> None:
    whole = [(round(x), round(y)) for x, y in points]
    pygame.draw.polygon(surface, rgb(colour), whole)
    pygame.draw.aalines(surface, rgb(colour), True, whole)


def paint_line(surface: pygame.Surface, points: Points, colour: str, width: float) -> None:
    """A smooth line of any width: hairlines side by side, close enough to leave no gaps."""
    ink, strands = rgb(colour), max(1, round((width - 1) / 0.6) + 1)
    offsets = [(n - (strands - 1) / 2) * (width - 1) / max(1, strands - 1) for n in range(strands)]
    sides: list[tuple[float, float, float, float]] = []
    for (x1, y1), (x2, y2) in pairwise(points):
        if length := hypot(x2 - x1, y2 - y1):
            nx, ny = (y1 - y2) / length, (x2 - x1) / length
            sides += (x1, y1, nx, ny), (x2, y2, nx, ny)
    for offset in offsets if sides else ():
        strand = [(x + nx * offset, y + ny * offset) for x, y, nx, ny in sides]
        pygame.draw.aalines(surface, ink, False, strand)
