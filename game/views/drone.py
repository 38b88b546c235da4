"""The delivery drone, in the colours of whoever flies it."""

from functools import cache

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import COCOA, GOLD, RASPBERRY

ASPECT = 1.4

_GLOW = "#A8F0D4"
_EYES = {
    "awake": f'<path d="M66 43v5M80 43v5" stroke="{_GLOW}" stroke-width="7"/>',
    "slipping": f'<path d="M62 41l8 9M70 41l-8 9M76 41l8 9M84 41l-8 9" stroke="{GOLD}"'
    ' stroke-width="3.5"/>',
}


def drone(
    ui: Canvas, box: Box, colour: str, tilt: int = 0, slipping: bool = False, spin: int = 0
) -> None:
    """`tilt` is in degrees, nose up. `spin` is 0 or 1: the two looks of the rotors."""
    ui.svg(box.fitted(ASPECT), _shapes(colour, tilt, slipping, spin), (140, 100))


@cache
def _shapes(colour: str, tilt: int, slipping: bool, spin: int) -> str:
    edge = f'stroke="{COCOA}" stroke-width="3.5"'
    rotors = "".join(
        f'<path d="M{x} 40V24" {edge}/><rect x="{x - 7}" y="33" width="14" height="13" rx="5"'
        f' fill="{colour}" {edge}/><ellipse cx="{x}" cy="23" rx="21" ry="4" fill="{COCOA}"'
        f' opacity="0.22"/><path d="M{x - blade} 23h{2 * blade}" {edge}/>'
        for x, blade in ((26, 18 - 10 * spin), (114, 8 + 10 * spin))
    )
    return (
        f'<g transform="rotate({-tilt} 70 50)"><path d="M26 41h88" stroke="{COCOA}"'
        f' stroke-width="6"/>{rotors}'
        f'<rect x="56" y="60" width="28" height="23" rx="4" fill="{GOLD}" {edge}/>'
        f'<path d="M70 64v17" stroke="{RASPBERRY}" stroke-width="5" stroke-linecap="butt"/>'
        f'<rect x="43" y="25" width="54" height="40" rx="18" fill="{colour}" {edge}/>'
        f'<rect x="54" y="34" width="37" height="23" rx="11" fill="{COCOA}"/>'
        f"{_EYES['slipping' if slipping else 'awake']}</g>"
    )
