"""On a phone, text stays large enough to read, and nothing is drawn over it."""

import pytest

from game.ui.canvas import Canvas
from game.ui.theme import TINY
from game.views import chips
from game.views.grid import terse
from tests.game.harness import Game
from tests.game.levels.playing import opened

PHONE = (390, 800)


@pytest.mark.parametrize(("steps", "bar"), [(3, False), (10, True)])
def test_lines_of_chips_give_way_to_a_bar_over_a_branch(steps, bar, monkeypatch):
    game, bars = Game("trees?table=majority&tab=grow", PHONE), []
    game.settle()
    monkeypatch.setattr(chips, "class_bar", lambda _ui, _box, counts, _indexes: bars.append(counts))
    for _ in range(steps):
        bars.clear()
        game.press("space")
        game.settle()
    assert any(sum(counts.values()) == 16 for counts in bars) == bar


@pytest.mark.parametrize("link", ["agent=td", "race=passive", "world=maze&mode=solve"])
def test_no_number_in_a_grid_is_tinier_than_the_theme_allows(link, monkeypatch):
    sizes, text = set(), Canvas.text

    def noting(ui, words, x, y, *rest, **named):
        sizes.update(style.size for style in rest[:1])
        return text(ui, words, x, y, *rest, **named)

    monkeypatch.setattr(Canvas, "text", noting)
    game = Game(f"grid?{link}&show=true", PHONE)
    game.settle()
    assert min(sizes) == TINY.size


def test_a_cramped_cell_has_at_most_four_signs():
    values = (-0.42, 0.03, -0.001, -0.996, -9.94, -9.96, -12.9, -100)
    assert [*map(terse, values)] == ["−.42", ".03", ".00", "−1.0", "−9.9", "−10", "−13", "−100"]


def test_a_wide_tree_of_trays_leaves_room_for_its_arrows():
    game = opened("noisy-scale", size=PHONE)
    game.settle()
    controls = game.app.display.toolkit.input.controls
    table, up, left = (controls[name] for name in ("Table top", "More up", "More left"))
    assert table.seen.y >= up.box.cy + 7
    assert table.seen.x >= left.box.cx + 7
