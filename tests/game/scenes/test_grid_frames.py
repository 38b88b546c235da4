"""What the Grid Lab keeps from frame to frame, or spreads over frames, changes nothing seen."""

import pygame
import pytest

from game.links import pack
from game.ui.layout import Box
from game.views import grid_blocks
from game.views.grid import GridView
from learning.grids.text import world_text
from learning.grids.world import World
from tests.game.harness import Game

WORLD = World(16, 14, walls=frozenset({(3, 3)}), exits={(4, 4): 0.1, (16, 1): -0.2}, slip=0.2)
LINK = f"grid?race=explore&gamma=0.9&seed=1&map={pack(world_text(WORLD))}"


def pixels(game):
    return pygame.image.tobytes(game.host.screen, "RGB")


@pytest.mark.parametrize("view", ["layer=utilities", "layer=visits", "layer=q", "show=difference"])
def test_a_board_that_was_kept_up_to_date_equals_one_drawn_anew(view, monkeypatch):
    game = Game(f"{LINK}&{view}")
    game.settle()
    game.press("p")
    game.wait(12, step=0.1)
    game.press("p")
    game.settle()
    kept = pixels(game)
    monkeypatch.setattr(grid_blocks, "_SIDE", 1)
    game.scene.context.views = [GridView() for _ in range(3)]
    game.press("escape")
    game.settle()
    assert (pixels(game) == kept) is True


@pytest.mark.parametrize("budget", [0, 1])
def test_an_edited_board_equals_one_drawn_anew(budget):
    game = Game(f"grid?mode=edit&gamma=0.9&map={pack(world_text(WORLD))}", budget=budget)
    game.settle()
    box = Box(*game.find("The world").box)
    for stroke, brush in zip([2, 3, 4, 5, 6, 5, 7, 8], "16543289", strict=True):
        game.press(brush)
        x, y = box.x + box.w * stroke / 9, box.y + box.h * 0.3
        game.drag((x, y), (x - box.w / 8, y + box.h / 4))
        game.settle()
        kept = pixels(game)
        game.scene.context.views = [GridView() for _ in range(3)]
        game.press(brush)
        game.settle()
        assert (pixels(game) == kept) is True
    assert len(game.scene.context.lab.undos) == 8


def test_cells_that_had_to_wait_catch_up():
    def swept(budget):
        game = Game(f"grid?mode=solve&map={pack(world_text(WORLD))}", budget=budget)
        game.settle()
        for _ in range(12):
            game.press("space")
            game.settle()
        return pixels(game)

    assert (swept(0) == swept(1)) is True


def test_frames_that_are_short_of_time_keep_the_beat():
    def steps(budget):
        game = Game(LINK, budget=budget)
        game.until(lambda: game.scene.context.lab.activity)
        game.press("p")
        game.wait(4, step=1 / 120)
        return max(learner.run.steps for learner in game.scene.context.lab.learners)

    assert steps(0) == pytest.approx(steps(1), abs=1)
    assert steps(1) > 12
