"""The robot."""

from functools import cache
from typing import Literal, TypeAlias

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import COCOA, GOLD, RASPBERRY

Mood: TypeAlias = Literal["calm", "thinking", "happy", "puzzled"]

_GLOW = "#A8F0D4"
_FACES: dict[Mood, str] = {
    "calm": f'<path d="M39 42v6M61 42v6" stroke="{_GLOW}" stroke-width="9"/>',
    "thinking": f'<path d="M36 45h8" stroke="{_GLOW}" stroke-width="5"/>'
    f'<circle cx="61" cy="44" r="6" fill="none" stroke="{_GLOW}" stroke-width="4"/>',
    "happy": f'<path d="M33 46q6-10 12 0M55 46q6-10 12 0M45 52q5 4 10 0" fill="none"'
    f' stroke="{_GLOW}" stroke-width="4"/>',
    "puzzled": f'<path d="M34 39l9 5-9 5M66 39l-9 5 9 5" fill="none" stroke="{GOLD}"'
    ' stroke-width="4"/>',
}


def robot(ui: Canvas, box: Box, mood: Mood = "calm", facing: tuple[int, int] = (0, 0)) -> None:
    """`facing` is where it looks: right and down, each −1, 0 or 1."""
    ui.svg(box.fitted(), _shapes(mood, facing))


@cache
def _shapes(mood: Mood, facing: tuple[int, int]) -> str:
    edge = f'stroke="{COCOA}" stroke-width="3"'
    lamp = GOLD if mood in ("thinking", "puzzled") else RASPBERRY
    return (
        f'<ellipse cx="50" cy="93" rx="33" ry="6" fill="{COCOA}" opacity="0.18"/>'
        f'<path d="M50 22V11" {edge}/><circle cx="50" cy="9" r="6" fill="{lamp}" {edge}/>'
        f'<rect x="22" y="79" width="56" height="15" rx="7.5" fill="#5A4336" {edge}/>'
        '<path d="M31 87h.1M44 87h.1M56 87h.1M69 87h.1" stroke="#E6D6BC" stroke-width="5"/>'
        f'<rect x="28" y="62" width="44" height="20" rx="7" fill="{RASPBERRY}" {edge}/>'
        f'<rect x="8" y="36" width="84" height="18" rx="7" fill="{RASPBERRY}" {edge}/>'
        f'<rect x="15" y="20" width="70" height="49" rx="19" fill="#FFFFFF" {edge}/>'
        f'<rect x="23" y="29" width="54" height="31" rx="13" fill="{COCOA}"/>'
        f'<g transform="translate({5 * facing[0]} {3 * facing[1]})">{_FACES[mood]}</g>'
    )
