"""A sweet under inspection: large, with a tile for each of its features."""

from collections.abc import Collection, Sequence

from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    CAPTION,
    COCOA,
    CREAM,
    HUGE,
    MUTED,
    RADIUS,
    RASPBERRY,
    SAND,
    STRONG,
    TINY,
    TOFFEE,
    XS,
    S,
)
from game.views.sweet import sweet
from learning.tables.table import Row, Value, show


def feature_text(name: str, value: Value) -> str:
    return f"{show(value)} g" if name == "mass" and value is not None else show(value)


def plate(ui: Screen, box: Box, features: Row | None, asked: str | None = None) -> None:
    """The sweet on a plate, with the feature that is being asked about marked on it."""
    box = box.fitted()
    ui.circle(box.cx, box.cy, box.w / 2, BLUSH if asked else CREAM, RASPBERRY if asked else SAND, 2)
    if features is None:
        ui.text("?", box.cx, box.cy, HUGE, TOFFEE, "centre")
        return
    sweet(ui, box.centred(box.w * 0.74), features)
    if asked in _GAUGES:
        ui.svg(box, f'<g fill="none" stroke="{RASPBERRY}" stroke-width="2.5">{_GAUGES[asked]}</g>')


_GAUGES = {
    "colour": '<circle cx="61" cy="44" r="12"/><path d="M70 53l12 12" stroke-width="5"/>',
    "shape": '<path d="M18 31V18h13M69 18h13v13M82 69v13H69M31 82H18V69"/>',
    "mass": '<path d="M20 80q30 12 60 0M50 86v9M40 95h20"/>',
    "size": '<path d="M22 84h56M22 79v10M78 79v10M36 84v-3M50 84v-5M64 84v-3"/>',
}


def feature_tiles(
    ui: Screen,
    box: Box,
    names: Sequence[str],
    features: Row | None,
    asked: str | None = None,
    known: Collection[str] = (),
    rows: int = 1,
) -> None:
    """The tile that is `asked` about is lit, and those already `known` have a tick."""
    values = [feature_text(n, features[i]) if features else "–" for i, n in enumerate(names)]
    if features:
        pairs = ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
        ui.describe(box, "The sweet", pairs)
    gap = XS if box.w < 360 else S
    tiles = [tile for row in box.rows(rows, gap) for tile in row.columns(len(names) // rows, gap)]
    for name, value, tile in zip(names, values, tiles, strict=True):
        lit = name == asked
        ui.rect(tile, BLUSH if lit else CREAM, RADIUS, RASPBERRY if lit else None, 2)
        ui.text(name, tile.cx, tile.cy - 10, TINY, RASPBERRY if lit else MUTED, "centre", tile.w)
        style = STRONG if tile.w > 80 else CAPTION
        ui.text(value, tile.cx, tile.cy + 8, style, RASPBERRY if lit else COCOA, "centre", tile.w)
        if name in known and not lit and tile.w > 60:
            ui.icon("check", tile.right - 11, tile.y + 12, MUTED, 12)
