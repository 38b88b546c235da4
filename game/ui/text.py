"""Measuring, shortening, wrapping and rendering text. Sizes here are device pixels."""

import re
from bisect import bisect_right
from functools import lru_cache

import pygame

from game.host import BOLD_FONT, REGULAR_FONT, Host
from game.ui.sprites import Sprites
from game.ui.surfaces import transparent
from game.ui.theme import COCOA, rgb

_LONGEST_LINE = 400  # characters: more than any screen is wide
_CONTROLS = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")

# Signs of logic that the font lacks, as strokes in a box 60 wide and 126 high.
_SIGNS = {
    "∧": "M10 92 30 44 50 92",
    "∨": "M10 44 30 92 50 44",
    "∀": "M7 35 30 96 53 35M16 58H44",
    "∃": "M12 37H47V95H12M17 66H47",
}


class Typeface:
    def __init__(self, host: Host, sprites: Sprites) -> None:
        pygame.font.init()
        self._host, self._sprites = host, sprites
        self._font = lru_cache(maxsize=48)(self._font_of)
        self._has = lru_cache(maxsize=4096)(self._has_glyph)
        self.width = lru_cache(maxsize=8192)(self._width)
        self.shorten = lru_cache(maxsize=4096)(self._shorten)
        self.wrap = lru_cache(maxsize=512)(self._wrap)

    def render(self, text: str, pixels: int, bold: bool, colour: str) -> pygame.Surface:
        key = (text, pixels, bold, colour)
        if sprite := self._sprites.get(key):
            return sprite
        font, text = self._font(pixels, bold), _one_line(text)
        if self._covers(text):
            return self._sprites.keep(key, self._own(text, font, colour))
        if not self._covers("".join(letter for letter in text if letter not in _SIGNS)):
            # The platform gets the whole line, since it may have to join or reorder the letters.
            line = self._host.lettering(text, pixels, colour, bold)
            return self._sprites.keep(key, line or self._own(text, font, colour))
        runs = [
            self._sign(run, font, colour) if run in _SIGNS else self._own(run, font, colour)
            for run in _runs(text)
        ]
        line, x = transparent(sum(run.get_width() for run in runs), font.get_height(), colour), 0
        for run in runs:
            line.blit(run, (x, 0))
            x += run.get_width()
        return self._sprites.keep(key, line)

    def _own(self, text: str, font: pygame.font.Font, colour: str) -> pygame.Surface:
        # SDL refuses to render text that has no width, such as a lone accent.
        if not font.size(text)[0]:
            return transparent(1, font.get_height())
        return font.render(text, True, rgb(colour))

    def _sign(self, sign: str, font: pygame.font.Font, colour: str) -> pygame.Surface:
        path = f'<path d="{_SIGNS[sign]}" fill="none" stroke="{colour}" stroke-width="7"/>'
        height = font.get_height()
        return self._sprites.svg(path, (60, 126), max(1, height * 60 // 126), height)

    def _font_of(self, pixels: int, bold: bool) -> pygame.font.Font:
        return pygame.font.Font(self._host.fonts / (BOLD_FONT if bold else REGULAR_FONT), pixels)

    def _covers(self, text: str) -> bool:
        return text.isascii() or all(map(self._has, text))

    def _has_glyph(self, letter: str) -> bool:
        font = self._font(64, False)
        return letter < "\uffff" and font.metrics(letter) not in ([None], font.metrics("\uffff"))

    def _width(self, text: str, pixels: int, bold: bool) -> int:
        text = _one_line(text)
        if self._covers(text):
            return self._font(pixels, bold).size(text)[0]
        return self.render(text, pixels, bold, COCOA).get_width()

    def _shorten(self, text: str, pixels: int, bold: bool, width: int) -> str:
        """The text, or as much of it as fits with an ellipsis."""
        if len(text) <= _LONGEST_LINE and self.width(text, pixels, bold) <= width:
            return text
        return text[: self._fitting(text, "…", pixels, bold, width)].rstrip() + "…"

    def _fitting(self, text: str, ending: str, pixels: int, bold: bool, width: int) -> int:
        lengths = range(1, min(len(text), _LONGEST_LINE) + 1)
        return bisect_right(
            lengths, width, key=lambda n: self._width(text[:n] + ending, pixels, bold)
        )

    def _wrap(self, text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
        """Lines broken at spaces, or inside a word that is longer than a line."""
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split(" "):
                longer = f"{line} {word}" if line else word
                if line and self._width(longer, pixels, bold) > width:
                    lines.append(line)
                    longer = word
                while longer is word and len(word) > 1 and self.width(word, pixels, bold) > width:
                    cut = max(1, self._fitting(word, "", pixels, bold, width))
                    lines.append(word[:cut])
                    longer = word = word[cut:]
                line = longer
            lines.append(line)
        return tuple(lines)


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text[:_LONGEST_LINE])


def _runs(text: str) -> list[str]:
    """Each sign by itself, and the stretches between them."""
    return [run for run in re.split(f"([{''.join(_SIGNS)}])", text) if run]
