"""The tree on screen: chips in motion, and a tree that is too large to read."""

import pygame
import pytest

from game import events
from learning.tables.builtin import builtin_table
from learning.trees.growing import grow
from learning.trees.settings import ID3
from tests.game.harness import Game
from tests.game.scenes.trees.lab import Lab, noise


def moves_late(game):
    """Whether the picture still changes once the nodes and the view have come to rest."""
    game.wait(0.66, 0.06)
    before = pygame.image.tobytes(game.host.screen, "RGB")
    game.settle()
    return pygame.image.tobytes(game.host.screen, "RGB") != before


def test_chips_flow_at_every_question_even_into_an_empty_branch():
    game = Game("trees?tab=grow")
    game.settle()
    flowed = []
    for _ in range(12):
        game.press("space")
        flowed.append(moves_late(game))
    tree = grow(builtin_table("restaurant"), ID3)
    assert flowed == [bool(node.question) for node in tree.nodes()]


@pytest.mark.parametrize("size", [(1280, 676), (390, 800)])
def test_chips_flow_in_a_tree_that_is_larger_than_the_view(size):
    game = Game("trees?table=deliveries&algorithm=cart&step=60", size)
    game.settle()
    flowed = []
    for _ in range(6):
        game.press("space")
        flowed.append(moves_late(game))
    assert any(flowed)
    assert not all(flowed)


def test_a_large_tree_folds_to_its_top_and_back():
    lab = Lab()
    lab.drop("noise.csv", noise(400))
    whole = lab.find("The growing tree").value
    lab.click("Top only")
    assert 3 <= len(lab.find("The growing tree").value.splitlines()) <= 15
    lab.click("Unfold all")
    assert lab.find("The growing tree").value == whole


def test_small_expected_counts_of_a_large_table_do_not_show_as_zero():
    game = Game("trees")
    rows = "".join(f"order {n},{'b' if n else 'a'}\n" for n in range(500))
    game.drop("orders.csv", "id,class\n" + rows)
    game.settle()
    game.press("5")
    game.settle()
    game.send(events.Focus(game.find("The pruned tree").id))
    game.press("down")
    game.settle()
    assert game.shows("order 0: a 1, expected 0.002; b 0, expected 1")


@pytest.mark.parametrize("size", [(800, 400), (800, 356)])
def test_branches_are_named_in_a_low_frame(size):
    """The name is in text's ink, in the gap above its card; a line is only a few pixels wide."""
    lab = Lab("step=end", size)
    for card, box in lab.scene.tab._pane.view.shown.items():
        gap = [(int(box.cx) + x, int(box.y) - y) for x in range(-14, 15) for y in range(3, 15)]
        dark = {x for x, y in gap if lab.host.screen.get_at((x, y)).r < 150}
        assert len(dark) >= 4 or not card.parent


def test_a_regression_tree_is_stepped_with_motion():
    game = Game("trees?table=hours-played&tab=grow")
    game.settle()
    game.press("space")
    game.settle()
    assert game.shows("Outlook? (14 rows · mean 39.786)")
