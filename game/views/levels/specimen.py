"""One row of a level's table as a thing to look at: a sweet, or else a face."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CAPTION, CARD, COCOA, MUTED, STRONG, TINY, TITLE, mix
from game.views.classes import class_colour, marker
from game.views.inspector import feature_text
from game.views.sweet import sweet
from learning.tables.table import Row, Table, Value, show

CAPTION_HEIGHT = 13
WOOD = "#C9935A"
_PICTURED = ("colour", "shape", "size")
_MOST_MARKED = 8  # classes; with more, each sweet is its own kind, and needs no marker


class Specimen(NamedTuple):
    look: Row | None  # colour, shape, mass and size, if it is a sweet
    mark: int | None  # its class, where that is shown
    caption: str  # a feature that the picture cannot show
    about: str


def specimen_of(table: Table, row: Row, marked: bool = True) -> Specimen:
    """A row that ends with its class. Unless it is `marked`, the class stays a secret."""
    names = [name.lower().replace("color", "colour") for name in table.names]
    cells = dict(zip(names, row, strict=False))
    look: Row | None = None
    caption = ""
    if "colour" in cells or "shape" in cells:
        shape = str(cells.get("shape", "round")).lower()
        colour = str(cells.get("colour", "pink" if shape == "ring" else "brown")).lower()
        look = colour, shape, 0, str(cells.get("size", "big")).lower()
        caption = next((feature_text(n, v) for n, v in cells.items() if n not in _PICTURED), "")
        if not caption and "size" in cells and len(table.values(names.index("size"))) > 2:
            caption = show(cells["size"]).replace("medium", "med.")  # hard to judge by eye
    about = ", ".join(f"{n} {feature_text(n, v)}" for n, v in zip(table.names, row, strict=False))
    shown = marked and (look is None or len(table.classes) <= _MOST_MARKED)
    unique = look is not None and len(table.classes) == len(table)
    mark = table.classes.index(row[-1]) if shown and not unique else None
    return Specimen(look, mark, caption, f"{show(row[-1])}: {about}" if marked else about)


def specimen(ui: Canvas, box: Box, thing: Specimen, faded: bool = False) -> None:
    """It fills a square at the top of the box, and its caption goes below."""
    if min(box.w, box.h) >= 1 and ui.visible.overlap(box).h:
        ui.sprite(specimen_sprite(ui, (box.w, box.h), thing, faded), box.cx, box.cy)


def specimen_sprite(
    ui: Canvas, size: tuple[float, float], thing: Specimen, faded: bool
) -> pygame.Surface:
    """Dozens of these move at once, so they are packed, which suits only an opaque ground."""
    scale = ui.scale
    key = "specimen", thing[:3], faded, round(size[0] * scale), round(size[1] * scale), scale
    if (sprite := ui.sprites.get(key)) is None:
        sprite = ui.sprites.keep(key, ui.render(*size, partial(_draw, thing, faded)))
        sprite.set_alpha(255, pygame.RLEACCEL)
    return sprite


def key_to_classes(ui: Canvas, box: Box, table: Table, large: bool = False) -> Box:
    """Name the markers along the top of a box, if the samples have any. Gives the rest of it."""
    if specimen_of(table, table.rows[0]).mark is None or len(table.classes) > _MOST_MARKED:
        return box
    if large and box.h > 330:
        strip, rest = box.cut_bottom(92 if box.h > 480 else 64)
        ui.picture(strip, ("crates", table.classes), partial(_crates, table.classes))
        return rest
    strip, rest = box.cut_top(30)
    widths = [min(ui.width(show(name), CAPTION), 160) + 40 for name in table.classes]
    cells = strip.centred(min(strip.w, sum(widths)), strip.h).moved(0, 5).columns(widths)
    for mark, (name, cell) in enumerate(zip(table.classes, cells, strict=True)):
        marker(ui, cell.x + 16, cell.cy, 17, mark)
        ui.text(show(name), cell.x + 29, cell.cy, CAPTION, COCOA, most=cell.w - 30)
    return rest


def _crates(classes: Sequence[Value], ui: Canvas, box: Box) -> None:
    """A crate for each class, tinted and tagged like the samples that belong in it."""
    plank, room = box.inset(12, 6).cut_bottom(8, 0)
    ui.rect(plank, WOOD, 4)
    row = room.centred(min(room.w - 16, 250 * len(classes)), room.h)
    for mark, (name, crate) in enumerate(zip(classes, row.columns(len(classes), 16), strict=True)):
        colour, style = class_colour(mark), TITLE if crate.h > 50 else STRONG
        ui.rect(crate.inset(5, 0), mix(colour, CARD, 0.78), 6, colour, 2)
        ui.rect(crate._replace(h=crate.h * 0.2), mix(colour, CARD, 0.45), 5, colour, 2)
        size, y = crate.h * 0.42, crate.y + crate.h * 0.59
        x = max(crate.x + 10, crate.cx - (size + 8 + ui.width(show(name), style)) / 2)
        marker(ui, x + size / 2, y, size, mark)
        ui.text(show(name), x + size + 8, y, style, COCOA, most=crate.w - size - 26)


def _draw(thing: Specimen, faded: bool, ui: Canvas, box: Box) -> None:
    square, side = box._replace(h=box.w).inset(box.w * 0.04), box.w
    if thing.look is None:
        ui.svg(square, _face(thing.mark))
    elif thing.mark is None:
        sweet(ui, square.inset(side * 0.03), thing.look, faded)
    else:
        plate = mix(class_colour(thing.mark), CARD, 0.78)
        ui.circle(square.cx, square.cy, square.w / 2, plate)
        sweet(ui, square.inset(side * 0.13), thing.look, faded)
    if thing.mark is not None:
        size = max(11, side * 0.24)
        x, y = square.right - size * 0.6, square.bottom - size * 0.6
        ui.circle(x, y, size * 0.66, CARD)
        marker(ui, x, y, size, thing.mark)
    if thing.caption and box.h >= side + CAPTION_HEIGHT - 1:
        style = TINY if side < 80 else CAPTION
        y = box.bottom - (style.size + 1) / 2
        ui.text(thing.caption, box.cx, y, style, MUTED if faded else COCOA, "centre", box.w + 2)


@lru_cache(maxsize=64)
def _face(mark: int | None) -> str:
    colour = MUTED if mark is None else class_colour(mark)
    mouth = "M36 62q14 13 28 0" if mark == 0 else "M38 66h24"
    return (
        f'<circle cx="50" cy="50" r="43" fill="{mix(colour, CARD, 0.68)}" stroke="{colour}"'
        f' stroke-width="4"/><path d="M37 40v5M63 40v5" stroke="{COCOA}" stroke-width="9"/>'
        f'<path d="{mouth}" fill="none" stroke="{COCOA}" stroke-width="5"/>'
    )
