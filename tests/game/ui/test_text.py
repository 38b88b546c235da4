from itertools import product
from random import Random

import pygame
import pytest

from game.ui import theme
from game.ui.sprites import Sprites
from game.ui.text import Typeface
from tests.game.harness import HeadlessHost

GROUNDS = [theme.CREAM, theme.CARD, theme.SAND, theme.BLUSH, theme.MINT_TINT, theme.AMBER_TINT]
INKS = [theme.COCOA, theme.MUTED, theme.RASPBERRY, theme.MINT, theme.AMBER]


@pytest.mark.parametrize(("ink", "ground"), list(product(INKS, GROUNDS)))
def test_every_ink_reads_on_every_ground(ink, ground):
    assert theme.contrast(ink, ground) >= 4.5


def test_contrast_agrees_with_the_published_grey():
    assert theme.contrast("#767676", "#FFFFFF") == pytest.approx(4.54, abs=0.005)


def test_wrapped_and_shortened_text_fits_and_wrapping_loses_nothing():
    random, typeface = Random(0), Typeface(HeadlessHost(), Sprites())
    for _ in range(60):
        text = "".join(random.choices("Wil żЖ∧", k=random.randrange(1, 120)))
        width = random.randrange(30, 300)
        lines = typeface.wrap(text, 16, False, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        for line in (*lines, typeface.shorten(text, 16, False, width)):
            assert typeface.width(line, 16, False) <= width


def test_a_script_that_the_font_lacks_is_drawn_by_the_host():
    host, drawn = HeadlessHost(), pygame.Surface((77, 20))
    host.lettering = lambda *_: drawn
    typeface = Typeface(host, Sprites())
    assert typeface.render("巧克力", 16, False, theme.COCOA) is drawn
    assert typeface.render("Żółć ≥ Щ ∧ χ²", 16, False, theme.COCOA) is not drawn


@pytest.mark.parametrize("text", ["\0", "\u0301", "\u200b", "a\ud800", "🍬", "x" * 100_000])
def test_awkward_text_renders_at_a_bounded_size(text):
    assert 0 < Typeface(HeadlessHost(), Sprites()).render(text, 16, False, "#000000").width < 5000
