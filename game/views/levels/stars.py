"""Stars, and the shower of sprinkles that celebrates them."""

from math import cos, sin, tau

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import AMBER, CARD, GOLD, TOFFEE
from game.views.sweet import COLOURS

SHOWER_SECONDS = 1.5

_STAR = "M50 8l12.5 26.5 28.5 3.5-21 20 5.5 28.5L50 72.5 24.5 86.5 30 58 9 38l28.5-3.5z"
_WON = (
    f'<path d="{_STAR}" fill="{GOLD}" stroke="{AMBER}" stroke-width="6"/>'
    '<path d="M42 41l7-14" stroke="#FFF3CF" stroke-width="6"/>'
)
_UNWON = f'<path d="{_STAR}" fill="{CARD}" stroke="{TOFFEE}" stroke-width="6"/>'
_SPRINKLES = [COLOURS[name] for name in ("red", "gold", "green", "pink", "blue", "purple")]


def star(ui: Canvas, x: float, y: float, size: float, won: bool) -> None:
    ui.svg(Box.around(x, y, 2 * round(size / 2)), _WON if won else _UNWON)


def star_row(ui: Canvas, x: float, y: float, size: float, won: int) -> None:
    """Three stars around a point."""
    for n in range(3):
        star(ui, x + (n - 1) * size * 1.05, y, size, n < won)


def shower(ui: Canvas, x: float, y: float, seconds: float, count: int) -> None:
    """Sprinkles that burst from a point, so many seconds ago."""
    if not 0 < seconds < SHOWER_SECONDS:
        return
    spread = 1 - (1 - seconds / SHOWER_SECONDS) ** 4
    for n in range(count):
        angle, reach = tau * n * 0.382, 60 + 130 * (n * 0.755 % 1)
        across, down = cos(angle) * reach * spread, sin(angle) * reach * spread * 0.6
        size = min(5, 14 * (SHOWER_SECONDS - seconds))
        long, tall = (size * 2.2, size) if (n + int(seconds * 7)) % 2 else (size, size * 2.2)
        bit = Box.around(x + across, y + down + 70 * seconds**2, long, tall)
        ui.rect(bit, _SPRINKLES[n % len(_SPRINKLES)], size / 2)
