"""Measuring, shortening, wrapping and rendering text. Sizes here are device pixels."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache

import pygame

from game.host import BOLD_FONT, REGULAR_FONT, Host
from game.ui.sprites import Sprites
from game.ui.surfaces import transparent
from game.ui.theme import BODY, COCOA, Style, rgb

_LONGEST_LINE = 400  # characters: more than any screen is wide
_CONTROLS = dict.fromkeys([*range(0x20), 0x7F, *range(0xD800, 0xE000)], " ")

# Signs of logic that the font lacks, as strokes in a box 60 wide and 126 high.
_SIGNS = {
    "∧": "M10 92 30 44 50 92",
    "∨": "M10 44 30 92 50 44",
    "∀": "M7 35 30 96 53 35M16 58H44",
    "∃": "M12 37H47V95H12M17 66H47",
}
_SIGN = re.compile(f"([{''.join(_SIGNS)}])")


class Typeface:
    def __init__(self, host: Host, sprites: Sprites) -> None:
        pygame.font.init()
        self._host, self._sprites = host, sprites
        self._font = lru_cache(maxsize=48)(self._font_of)
        self._has = lru_cache(maxsize=4096)(self._has_glyph)
        self.width = lru_cache(maxsize=8192)(self._width)
        self.shorten = lru_cache(maxsize=4096)(self._shorten)
        self.wrap = lru_cache(maxsize=512)(self._wrap)
        self.ruler = lru_cache(maxsize=2)(self._ruler)

    def render(self, text: str, pixels: int, bold: bool, colour: str) -> pygame.Surface:
        key = (text, pixels, bold, colour)
        if sprite := self._sprites.get(key):
            return sprite
        font, text = self._font(pixels, bold), _one_line(text)
        if self._covers(text):
            return self._sprites.keep(key, self._own(text, font, colour))
        if not self._covers(_SIGN.sub("", text)):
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

    def _ruler(self, scale: float) -> Callable[..., float]:
        """A measure of text in CSS pixels. Layouts ask for the same few widths again and again."""

        @lru_cache(maxsize=4096)
        def width(text: str, style: Style = BODY) -> float:
            return self.width(text, round(style.size * scale) or 1, style.bold) / scale

        return width

    def warm(self, pixels: int, bold: bool) -> None:
        """Draw the usual letters once, since each takes a while the first time."""
        self._own("".join(map(chr, range(32, 127))), self._font(pixels, bold), COCOA)

    def _own(self, text: str, font: pygame.font.Font, colour: str) -> pygame.Surface:
        # SDL refuses to render text that has no width, such as a lone accent.
        if not font.size(text)[0]:
            return transparent(1, font.get_height())
        return font.render(text, True, rgb(colour))

    def _sign(self, sign: str, font: pygame.font.Font, colour: str) -> pygame.Surface:
        path = f'<path d="{_SIGNS[sign]}" fill="none" stroke="{colour}" stroke-width="7"/>'
        return self._sprites.svg(path, (60, 126), _sign_width(font), font.get_height())

    def _font_of(self, pixels: int, bold: bool) -> pygame.font.Font:
        return pygame.font.Font(self._host.fonts / (BOLD_FONT if bold else REGULAR_FONT), pixels)

    def _covers(self, text: str) -> bool:
        return text.isascii() or all(map(self._has, {*text}))

    def _has_glyph(self, letter: str) -> bool:
        font = self._font(64, False)
        return letter < "\uffff" and font.metrics(letter) not in ([None], font.metrics("\uffff"))

    def _width(self, text: str, pixels: int, bold: bool) -> int:
        text = _one_line(text)
        if self._covers(text):
            return self._font(pixels, bold).size(text)[0]
        if not self._covers(_SIGN.sub("", text)):
            return self.render(text, pixels, bold, COCOA).get_width()
        sign = _sign_width(self._font(pixels, bold))
        return sum(sign if run in _SIGNS else self.width(run, pixels, bold) for run in _runs(text))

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
        guess = int(width / pixels * 2.2)  # letters in a line
        for paragraph in text.split("\n"):
            words = paragraph.split(" ")
            while words:
                if not words[0] and len(words) > 1:  # No line starts with a space.
                    del words[0]
                    continue
                count = self._words_fitting(words, guess, pixels, bold, width)
                line, words = " ".join(words[: count or 1]), words[count or 1 :]
                if not count and len(line) > 1:
                    cut = max(1, self._fitting(line, "", pixels, bold, width))
                    line, words = line[:cut], [line[cut:], *words] if line[cut:] else words
                lines.append(line)
        return tuple(lines)

    def _words_fitting(
        self, words: list[str], guess: int, pixels: int, bold: bool, width: int
    ) -> int:
        """Measuring is slow, so the search starts from a guess at a line's length."""

        def fits(count: int) -> bool:
            line = " ".join(words[:count])
            return len(line) <= _LONGEST_LINE and self.width(line, pixels, bold) <= width

        count = " ".join(words[:guess])[:guess].count(" ") + 1
        if fits(count):
            while count < len(words) and fits(count + 1):
                count += 1
            return count
        return next(filter(fits, range(count - 1, 0, -1)), 0)


def _one_line(text: str) -> str:
    line = text[:_LONGEST_LINE]
    return line if line.isprintable() else line.translate(_CONTROLS)


def _sign_width(font: pygame.font.Font) -> int:
    return max(1, font.get_height() * 60 // 126)


def _runs(text: str) -> list[str]:
    """Each sign by itself, and the stretches between them."""
    return [run for run in _SIGN.split(text) if run]
