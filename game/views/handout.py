"""The parts of a handout on the screen: headings, text, formulas, tables and pictures."""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.ui.control import Control
from game.ui.formula import Over, Piece, formula, spoken
from game.ui.labels import heading, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BLUSH, BODY, CARD, COCOA, CREAM, SAND, SMALL, STRONG, TINY, TITLE, Style
from game.views.figure import draw_figure
from learning.handouts.blocks import Block, Formula, Heading, Picture, Rows, Text

_BEFORE_A_TERM = re.compile(r"(?= [+−=←] )")


def show_blocks(ui: Screen, stack: Stack, blocks: Iterable[Block]) -> None:
    for block in blocks:
        match block:
            case Heading(text, level):
                style = TITLE._replace(size=18) if level == 1 else STRONG
                heading(ui, stack.take(style.line + 8).moved(0, 4), text, style)
            case Text(text, strong):
                paragraph(ui, stack, text, STRONG if strong else BODY)
            case Formula():
                _formula(ui, stack, block)
            case Rows():
                _table(ui, stack, block)
            case Picture():
                _picture(ui, stack, block)


def _formula(ui: Screen, stack: Stack, block: Formula) -> None:
    """Each is set once, as a picture on a card, so that a long working scrolls smoothly."""
    heights, width = ui.toolkit.heights, stack.box.w

    def set_in(box: Box) -> Screen:
        page = Screen(box, ui.scale, ui.toolkit)
        formula(page, lines := Stack(Box(0, 0, width, 0)), _pieces(block), BODY)
        heights[key] = lines.used
        return page

    if (key := f"{width} {ui.scale} {block.label} {block.sums}") not in heights:
        set_in(Box(0, -1000, 0, 0))  # out of sight, which only measures it
    box = stack.take(heights[key])
    ui.picture(box, key, lambda canvas, inner: canvas.marks.extend(set_in(inner).marks), CARD)
    ui.add(Control("text", _spoken(block), box))


@lru_cache(maxsize=512)
def _spoken(block: Formula) -> str:
    return spoken(_pieces(block))


def _pieces(block: Formula) -> list[Piece]:
    pieces: list[Piece] = [f"{block.label}:", " "] if block.label else []
    for piece in block.pieces():
        pieces += (
            filter(None, _BEFORE_A_TERM.split(piece)) if isinstance(piece, str) else [Over(*piece)]
        )
    return pieces


def _table(ui: Screen, stack: Stack, table: Rows) -> None:
    """In the largest type that fits. A screen reader hears each cell with its heading."""
    columns = list(zip(table.header, *table.rows, strict=True))
    for style, padding in ((BODY, 14), (SMALL, 7), (TINY, 4)):
        bold = Style(style.size, bold=True)
        widths = [
            max(ui.width(cell, bold) for cell in set(cells)) + 2 * padding for cells in columns
        ]
        if sum(widths) <= stack.box.w:
            break
    height, numeric = style.line + 4, table.numeric
    whole = stack.take(height * (len(table.rows) + 1))
    whole = whole.centred(min(whole.w, sum(widths)), whole.h)
    for number, cells in enumerate([table.header, *table.rows]):
        row = Box(whole.x, whole.y + number * height, whole.w, height)
        if ui.visible.y - height < row.y < ui.visible.bottom:
            marked = number - 1 == table.strong
            tint = SAND if not number else BLUSH if marked else None if number % 2 else CREAM
            ui.rect(row, tint, 6)
            look = bold if marked or not number else style
            for text, box, right in zip(cells, row.columns(widths), numeric, strict=True):
                x = box.right - padding if right else box.x + padding
                ui.text(text, x, box.cy, look, COCOA, "right" if right else "left", box.w - padding)
        if number:
            said = (
                f"{name} {cell}".strip() for name, cell in zip(table.header, cells, strict=True)
            )
            words = ", ".join(said)
            ui.add(Control("text", words, row, tip=words if sum(widths) > whole.w + 1 else ""))


def _picture(ui: Screen, stack: Stack, picture: Picture) -> None:
    figure = picture.figure
    scale = min(1.0, stack.box.w / figure.width)
    box = stack.take(figure.height * scale).centred(figure.width * scale, figure.height * scale)
    ui.picture(box, figure, lambda canvas, inner: draw_figure(canvas, inner, figure))
    ui.describe(box, figure.title, picture.description)
