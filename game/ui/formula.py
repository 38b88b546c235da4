"""Formulas set as in homework, with fractions, subscripts and powers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from game.ui.control import Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import COCOA, LEAD, RASPBERRY, TINY, Style


@dataclass(frozen=True)
class Over:
    """A fraction."""

    top: object
    bottom: object


@dataclass(frozen=True)
class Sub:
    text: str


@dataclass(frozen=True)
class Sup:
    text: str


@dataclass(frozen=True)
class Strong:
    """A result, or the number to look at."""

    text: str
    colour: str = RASPBERRY


Piece: TypeAlias = str | Over | Sub | Sup | Strong


def spoken(pieces: Sequence[Piece]) -> str:
    """The formula on one line, for screen readers."""
    return "".join(map(_plain, pieces))


def formula(
    ui: Screen, stack: Stack, pieces: Sequence[Piece], style: Style = LEAD, colour: str = COCOA
) -> None:
    """A formula that takes as many lines as it needs.

    A line breaks before a string that starts with a space, so `" + "` starts a term that stays
    whole. Only a term that is wider than a line breaks inside.
    """
    top, left = stack.y, stack.box.x
    y = top
    for number, line in enumerate(_broken(ui, pieces, style, stack.box.w)):
        tall = any(isinstance(piece, Over) for piece in line)
        height = style.size * 2.3 if tall else style.line + 2
        x = left + (style.size if number else 0)
        for piece in line:
            _draw(ui, piece, x, y + height / 2, style, colour, stack.box.right - x)
            x += _width(ui, piece, style)
        y += height
    ui.add(Control("text", spoken(pieces), stack.take(y - top)))


def _broken(ui: Screen, pieces: Sequence[Piece], style: Style, room: float) -> list[list[Piece]]:
    terms: list[list[Piece]] = [[]]
    for piece in pieces:
        if isinstance(piece, str) and piece.startswith(" "):
            terms.append([])
        terms[-1].append(piece)
    lines: list[list[Piece]] = [[]]
    x = 0.0
    for term in terms:
        fits = sum(_width(ui, piece, style) for piece in term) <= room - style.size
        for part in [term] if fits else [[word] for piece in term for word in _words(piece)]:
            width = sum(_width(ui, piece, style) for piece in part)
            if lines[-1] and x + width > room:
                lines.append([])
                x = style.size
            lines[-1] += part
            x += width
    return lines


def _words(piece: Piece) -> list[Piece]:
    if not isinstance(piece, str):
        return [piece]
    first, *others = piece.split(" ")
    return [first, *(f" {word}" for word in others)]


def _plain(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Over(top, bottom):
            return "/".join(
                f"({part})" if " " in str(part) else str(part) for part in (top, bottom)
            )
        case Sup(text):
            return f"^{text}"
    return piece.text


def _style(piece: Piece, style: Style) -> Style:
    if isinstance(piece, str | Strong):
        return Style(style.size, style.bold or isinstance(piece, Strong))
    share = 0.86 if isinstance(piece, Over) else 0.7
    return Style(max(TINY.size, style.size * share), style.bold)


def _width(ui: Screen, piece: Piece, style: Style) -> float:
    style = _style(piece, style)
    if isinstance(piece, Over):
        return max(ui.width(str(piece.top), style), ui.width(str(piece.bottom), style)) + 8
    return ui.width(piece if isinstance(piece, str) else piece.text, style)


def _draw(
    ui: Screen, piece: Piece, x: float, y: float, style: Style, colour: str, room: float
) -> None:
    own = _style(piece, style)
    if isinstance(piece, Over):
        width = _width(ui, piece, style)
        ui.text(str(piece.top), x + width / 2, y - own.size * 0.55, own, colour, "centre")
        ui.rect(Box(x + 2, y + 0.5, width - 4, 1.2), colour)
        ui.text(str(piece.bottom), x + width / 2, y + own.size * 0.7, own, colour, "centre")
    elif isinstance(piece, str):
        ui.text(piece, x, y, own, colour, most=room)
    elif isinstance(piece, Strong):
        ui.text(piece.text, x, y, own, piece.colour, most=room)
    else:
        drop = style.size * (0.3 if isinstance(piece, Sub) else -0.3)
        ui.text(piece.text, x, y + drop, own, colour, most=room)
