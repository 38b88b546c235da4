"""The tree on screen: chips in motion, and a tree that is too large to read."""

import pytest

from game import events
from tests.game.harness import Game
from tests.game.scenes.trees.lab import Lab, noise


def test_chips_flow_at_every_step_even_into_an_empty_branch():
    game = Game("trees?tab=grow")
    game.settle()
    for _ in range(12):
        game.press("space")
        game.wait(0.3, 0.1)
    assert game.shows("4 questions, 8 leaves")


@pytest.mark.parametrize("size", [(1280, 676), (390, 800)])
def test_chips_flow_while_the_view_is_zoomed_far_out(size):
    game = Game("trees?table=deliveries&algorithm=cart&step=60", size)
    game.settle()
    for _ in range(6):
        game.press("space")
        game.click("Fit the whole tree")
        game.wait(0.6, 0.1)
    assert game.shows("66 of ")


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
