"""What is slow the first time, done while the game has nothing else to do."""

import gc
from collections.abc import Iterator
from typing import get_args

from game.display import Display
from game.ui import theme
from game.ui.sound import Sound, samples

_STYLES = (theme.BODY, theme.STRONG, theme.SMALL, theme.CAPTION, theme.TINY, theme.TITLE)


def warming(display: Display) -> Iterator[bool]:
    """Gives True after each small piece. Start it once the places' code is imported."""
    gc.freeze()  # That code stays for good, so no collection need go through it.
    for sound in get_args(Sound):
        samples(sound)
        yield True
    for style in _STYLES:
        display.toolkit.typeface.warm(round(style.size * display.scale), style.bold)
        yield True
