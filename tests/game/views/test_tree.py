from types import SimpleNamespace

import pytest

from game import events
from game.scenes.scene import Scene
from game.views.tree.view import TreeView
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.growing import grow
from learning.trees.settings import Settings
from tests.game.harness import Game


class Bare(Scene):
    def __init__(self, shell):
        self.view = TreeView(shell, "The tree")

    def build(self, ui, box):
        self.view.build(ui, box)

    def update(self, seconds):
        return self.view.update(seconds)


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr("game.navigation.import_module", lambda _: SimpleNamespace(open_scene=Bare))
    return Game()


def show(game, tree):
    game.scene.view.show(tree)
    game.press("x")
    game.settle()
    return game.scene.view


def card_box(view, address):
    return next(box for card, box in view.shown.items() if card.address == address)


def test_all_27_sweets_are_in_view_at_first_and_none_overlap(game):
    view = show(game, grow(builtin_table("sweets")))
    boxes = list(view.shown.values())
    assert sum(card.node.is_leaf for card in view.shown) == 27
    assert not any(a.overlap(b).w * a.overlap(b).h for a in boxes for b in boxes if a is not b)
    assert "27 rows · Gini 0.96 · gain 0.04" in game.find("The tree").value


def test_dragging_pans_and_zooming_keeps_the_point_under_the_pointer(game):
    view = show(game, grow(builtin_table("sweets")))
    before = card_box(view, (0, 1))
    game.send(events.Wheel(before.cx, before.cy, 0, -300))
    zoomed = card_box(view, (0, 1))
    assert (zoomed.cx, zoomed.cy) == pytest.approx((before.cx, before.cy))
    game.drag((600, 300), (650, 320))
    moved = card_box(view, (0, 1))
    assert (moved.cx, moved.cy) == pytest.approx((before.cx + 50, before.cy + 20))


def test_two_fingers_zoom(game):
    view = show(game, grow(builtin_table("sweets")))
    count = len(view.shown)
    game.send(events.Pointer("down", 600, 300, 1, True), events.Pointer("down", 640, 300, 2, True))
    game.send(events.Pointer("move", 760, 300, 2, True))
    assert len(view.shown) < count / 2


def test_arrow_keys_walk_the_tree_aloud_and_enter_folds(game):
    view = show(game, grow(builtin_table("restaurant"), Settings("id3")))
    game.send(events.Focus("The tree"))
    game.press("down", "down", "right")
    assert game.host.announced[-1].startswith("Full: Hungry?")
    game.press("enter")
    assert view.plan.count == 4


@pytest.mark.parametrize(
    ("table", "algorithm"),
    [
        (builtin_table("parity", 11), "cart"),
        (Table.from_rows([[f"n{n}", n % 2] for n in range(5000)]), "id3"),
    ],
)
def test_a_huge_tree_draws_only_as_much_as_the_screen_can_show(game, table, algorithm):
    view = show(game, grow(table, Settings(algorithm)))
    assert view.plan.count > 4000
    assert 10 < len(view.shown) < 200
