"""Turning a frame's marks into pixels, and only where they differ from the last frame's.

A mark is a tuple: a function that paints it, the rectangle that it may touch, and that function's
arguments, all in device pixels. Equal marks paint equal pixels, so comparing two frames' marks
finds all that needs painting again.
"""

from functools import lru_cache
from itertools import compress, count, filterfalse, groupby, pairwise, zip_longest
from math import hypot
from operator import itemgetter, ne
from typing import Any, TypeAlias

import pygame

from game.ui.surfaces import flood, veil
from game.ui.theme import rgb

Pixels: TypeAlias = tuple[int, int, int, int]
Points: TypeAlias = tuple[tuple[float, float], ...]
Placed: TypeAlias = tuple[pygame.Surface, tuple[int, int]]
Mark: TypeAlias = tuple[Any, ...]

_MOST_AREAS = 12
_paint, _bounds, _first_argument = map(itemgetter, range(3))


class Painter:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._marks: list[Mark] = []

    def paint(self, marks: list[Mark]) -> list[pygame.Rect]:
        """Bring the surface up to date, and say which parts changed."""
        old, self._marks = self._marks, marks
        same = _same_start(old, marks)
        areas = _merged(_differences(old[same:], marks[same:]))
        if same == len(old):  # A dialog or a tip goes on top of what is there.
            marks = marks[same:]
        bounds = list(map(_bounds, marks)) if areas else []
        for area in areas:
            touching = [marks[index] for index in area.collidelistall(bounds)]
            replay(self._surface, area, touching[_last_cover(area, touching) :])
        return areas


def replay(surface: pygame.Surface, area: pygame.Rect, marks: list[Mark]) -> None:
    """Whole sprites that follow each other are painted in one call, which is far quicker."""
    set_clip, clip = surface.set_clip, area.clip
    for paint, run in groupby(marks, _paint):
        if paint is paint_whole_sprite:
            set_clip(area)
            surface.fblits(list(map(_first_argument, run)))
            continue
        for mark in run:
            set_clip(clip(mark[1]))
            paint(surface, *mark[2:])
    set_clip(None)


def _differences(old: list[Mark], new: list[Mark]) -> list[Pixels]:
    """The bounds of the marks that differ. Most frames end as the last one did."""
    old, new = old[::-1], new[::-1]
    end = _same_start(old, new)
    old, new = old[end:], new[end:]
    known, knows = set(old), set(new)
    kept = known & knows
    changed = list(map(_bounds, known - kept)) + list(map(_bounds, knows - kept))
    if kept:  # They may still have changed places in the pile.
        before, after = list(filter(kept.__contains__, old)), list(filter(kept.__contains__, new))
        if before != after:
            pairs = (pair for pair in zip_longest(before, after) if pair[0] != pair[1])
            changed += [mark[1] for pair in pairs for mark in pair if mark]
    return changed


def _same_start(old: list[Mark], new: list[Mark]) -> int:
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _merged(changed: list[Pixels]) -> list[pygame.Rect]:
    """A few rectangles that cover all of these, and do not overlap."""
    areas: list[pygame.Rect] = []
    while changed:
        area, taken = pygame.Rect(changed[-1]), 0
        while len(near := area.inflate(40, 40).collideobjectsall(changed)) > taken:
            area.unionall_ip(near)
            taken = len(near)
        changed = list(filterfalse({*near}.__contains__, changed)) if taken < len(changed) else []
        while (other := area.inflate(16, 16).collidelist(areas)) >= 0:
            area.union_ip(areas.pop(other))
        areas.append(area)
    return areas if len(areas) <= _MOST_AREAS else [areas[0].unionall(areas[1:])]


def _last_cover(area: pygame.Rect, marks: list[Mark]) -> int:
    """The topmost mark that hides the whole area, since nothing under it needs painting."""
    corner = pygame.Rect(area.topleft, (1, 1))
    for index in reversed(corner.collidelistall(list(map(_bounds, marks)))):
        mark = marks[index]
        if mark[0] is paint_fill and pygame.Rect(mark[1]).contains(area):
            return index
        if mark[0] is paint_box and mark[4] and pygame.Rect(mark[1]).contains(area):
            # A corner of radius r leaves less than r / 3 uncovered along its diagonal.
            box, both = pygame.Rect(mark[2]), mark[3].width
            corners = 2 * (both // 6 + 1)
            for x, y in (corners, corners), (both, 0), (0, both):
                if box.inflate(-x, -y).contains(area):
                    return index
    return 0


def paint_fill(surface: pygame.Surface, colour: str) -> None:
    flood(surface, rgb(colour), surface.get_clip())


def paint_shade(surface: pygame.Surface, colour: str) -> None:
    area = surface.get_clip()
    strip = veil(area.w, 16, colour)
    surface.fblits([(strip, (area.x, y)) for y in range(area.y, area.bottom, 16)])


def paint_sprite(surface: pygame.Surface, placed: Placed) -> None:
    surface.fblits((placed,))


def paint_whole_sprite(surface: pygame.Surface, placed: Placed) -> None:
    """One that nothing clips."""
    paint_sprite(surface, placed)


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
    r, paint = disc.width // 2, surface.fill
    wide, high = w - 2 * r, h - 2 * r
    if fill:
        colour = rgb(fill)
        flood(surface, colour, surface.get_clip().clip(x + r, y, wide, h))
        if high > 0:
            paint(colour, (x, y + r, r, high))
            paint(colour, (x + w - r, y + r, r, high))
    if border:
        colour = rgb(border)
        paint(colour, (x + r, y, wide, width))
        paint(colour, (x + r, y + h - width, wide, width))
        paint(colour, (x, y + r, width, high))
        paint(colour, (x + w - width, y + r, width, high))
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
    r, a, b, c, d = quarters(disc)
    right, bottom = x + w - r, y + h - r
    surface.fblits(((a, (x, y)), (b, (right, y)), (c, (x, bottom)), (d, (right, bottom))))


@lru_cache(maxsize=256)
def quarters(disc: pygame.Surface) -> tuple[Any, ...]:
    """A disc's radius, and its quarters in reading order."""
    r = disc.width // 2
    return r, *(disc.subsurface(x, y, r, r) for y in (0, r) for x in (0, r))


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
