"""The sweet-shop palette, the spacing scale and the text styles."""

from functools import lru_cache
from typing import NamedTuple

from learning.figures import palette

# Grounds
CREAM = palette.GROUND
CARD = "#FFFDF8"
SAND = "#F4E8D2"
LINE = "#E6D6BC"
TOFFEE = "#A98B6B"  # lines that carry meaning: 3:1 on a card

# Inks, each at least 4.5:1 on every ground above and on its own tint below
COCOA = palette.TEXT
MUTED = "#735646"
RASPBERRY = palette.ACCENT
MINT = "#146B54"
AMBER = "#8A4F00"

# Tints
BLUSH = "#FDE6EC"
MINT_TINT = "#D9F2E5"
AMBER_TINT = "#FFE9BD"
GOLD = "#F5B82E"

# Spacing, in CSS pixels
XS, S, M, L, XL = 4, 8, 12, 16, 24
TOUCH = 44  # the least side of anything that can be tapped
RADIUS = 12
CARD_RADIUS = 16


class Style(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        """The distance from one line of text to the next."""
        return round(self.size * 1.35)


TINY = Style(12)
SMALL = Style(14)
CAPTION = Style(14, bold=True)
BODY = Style(16)
STRONG = Style(16, bold=True)
LEAD = Style(18)
TITLE = Style(21, bold=True)
HUGE = Style(30, bold=True)


rgb = lru_cache(maxsize=1024)(palette.rgb)


@lru_cache(maxsize=1024)
def mix(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from the first to the second."""
    return palette.tint(second, share, first)


def contrast(first: str, second: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted((_luminance(first), _luminance(second)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=1024)
def ink_on(ground: str) -> str:
    """The text colour that reads best on a ground."""
    if contrast(COCOA, ground) >= 4.5:
        return COCOA
    return max("#FFFFFF", "#000000", key=lambda ink: contrast(ink, ground))


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in rgb(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
