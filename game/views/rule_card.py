"""A rule as a card: its class, its conditions as small tags, and the cases behind it."""

from collections.abc import Collection
from functools import partial

from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    LINE,
    MINT,
    MINT_TINT,
    MUTED,
    RADIUS,
    SMALL,
    STRONG,
    XS,
    M,
    S,
)
from game.views.classes import marker

_TAG, _HEAD = 22, 30
_MOST_TAGS = 24


def rule_height(ui: Screen, width: float, text: str) -> float:
    """The height at which a card shows all of a rule's conditions."""
    return _tags(ui, Box(0, 0, width, 0), parts(text)[0])[-1].bottom + S


def fixed_height(rows: int) -> float:
    """The height of a card with room for so many rows of conditions."""
    return _HEAD + rows * (_TAG + XS) - XS + S


def rule_card(
    ui: Screen,
    box: Box,
    text: str,
    index: int | None,
    aside: str,
    known: Collection[str] = (),
    tint: str = CREAM,
) -> None:
    """`index` is that of the class, for its marker. Conditions that are `known` are bold."""
    conditions, outcome = parts(text)
    ui.rect(box, tint, RADIUS)
    x, y = box.x + M, box.y + _HEAD / 2 + 1
    if index is not None:
        marker(ui, x + 7, y, 15, index)
        x += 21
    used = ui.text(aside, box.right - M, y, SMALL, MUTED, "right")
    x += ui.text(outcome, x, y, STRONG, most=box.right - x - used - 44)
    ui.text("if", x + 6, y, SMALL, MUTED)
    tags = [tag for tag in _tags(ui, box, conditions) if tag.bottom <= box.bottom]
    hidden = len(conditions) - len(tags)
    for number, (condition, tag) in enumerate(zip(conditions, tags, strict=False), 1):
        shown = f"+{hidden + 1}" if hidden and number == len(tags) else condition
        met = shown in known
        ui.picture(tag, ("condition", shown, met), partial(_tag, shown, met), tint)
    ui.add(Control("text", f"{text} ({aside})", box, tip=", ".join(conditions) if hidden else ""))


def parts(text: str) -> tuple[list[str], str]:
    """A written rule's conditions, and its outcome."""
    conditions, _, outcome = text.rpartition(" → ")
    return conditions.split(" ∧ "), outcome


def _tag(text: str, met: bool, ui: Canvas, box: Box) -> None:
    ui.rect(box, MINT_TINT if met else CARD, 7, None if met else LINE)
    style = CAPTION if met else SMALL
    ui.text(text, box.cx, box.cy, style, MINT if met else COCOA, "centre", box.w - XS)


def _tags(ui: Screen, box: Box, conditions: list[str]) -> list[Box]:
    widths = [ui.width(condition, SMALL) + 14 for condition in conditions[:_MOST_TAGS]]
    return box.inset(S, 0).moved(0, _HEAD).flow(widths, _TAG, XS)
