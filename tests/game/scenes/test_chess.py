import pytest

from game import events
from game.rules.endgame import puzzle, read_position, write_position
from game.scenes.chess import lessons
from game.ui.theme import SMALL
from learning.applications.endgame.solver import is_lost
from learning.errors import InputError
from tests.game.harness import Game

FORK = "chess?v=1&position=a2e5g7d7"


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr(lessons, "POSITIONS", 1500)
    monkeypatch.setattr(lessons, "_FIRST_LOOK", 200)


def square(game, name):
    x, y, w, h = game.find("The board").box
    return x + ("abcdefgh".index(name[0]) + 0.5) * w / 8, y + (8.5 - int(name[1])) * h / 8


def position(game):
    return write_position(game.scene.quiz.position)


def test_a_guess_shows_the_truth_the_line_and_each_trees_path():
    game = Game(FORK)
    game.settle()
    assert not game.shows("Truth")
    game.click("Safe")
    for text in ("You: safe, wrong", "Features tree: lost, right", "Truth: lost", "You 0/1"):
        assert game.shows(text)
    assert game.shows("rook attacks knight? no")
    assert game.shows("Here it is e7")
    game.click("Winning line: 3. Rxd7")
    game.settle()
    game.press("l")
    assert game.shows("You 0/1")
    game.press("space")
    assert not game.shows("Truth")


def test_pieces_move_by_dragging_by_two_taps_and_by_keys():
    game = Game(FORK, size=(390, 800))
    game.drag(square(game, "d7"), square(game, "b3"))
    assert position(game) == "a2e5g7b3"
    game.click_at(*square(game, "a2"), touch=True)
    game.click_at(*square(game, "h1"), touch=True)
    assert position(game) == "h1e5g7b3"
    game.drag(square(game, "h1"), square(game, "e5"))
    game.drag(square(game, "h1"), (1, 1))
    assert position(game) == "h1e5g7b3"
    game.send(events.Focus("The board"))
    game.press("enter", "right", "right", "enter")
    assert position(game) == "h1g5g7b3"
    assert game.shows("Black cannot be in check")
    assert not game.find("Lost").enabled
    assert position(game.reload()) == "h1g5g7b3"


def test_the_curves_can_be_cancelled_and_show_that_representation_matters():
    game = Game("chess?v=1&tab=curve")
    game.click("Cancel")
    game.settle()
    game.click("Go on learning")
    game.settle()
    curves = game.scene.lessons.curves
    assert curves["designed"][-1].mean > 0.9 > 0.75 > curves["raw"][-1].mean
    assert game.shows("well-described positions beat")


@pytest.mark.parametrize("size", [(1024, 724), (390, 800), (844, 346), (120, 90)])
def test_every_panel_draws_at_every_size(size):
    game = Game("chess", size)
    game.settle()
    game.press("l")
    for tab in lessons.TABS:
        game.open(f"chess?v=1&tab={tab}&puzzle=3")
        game.press("s", "1")
        assert game.scene.revealed


def test_puzzles_are_a_mixture_of_lost_and_safe():
    assert 12 < sum(is_lost(puzzle(number)) for number in range(40)) < 30


@pytest.mark.parametrize("text", ["", "a1a1b2c3", "a1b2c3d9", "a1b2c3d4e5"])
def test_a_damaged_position_is_refused(text):
    with pytest.raises(InputError, match="four different squares"):
        read_position(text)


def test_on_a_phone_the_curve_is_seen_whole_and_a_new_position_can_be_guessed():
    game = Game(FORK, size=(390, 800))
    game.click("Show: Learning curve")
    game.settle()
    _, top, _, height = game.find("Designed features reach").box
    assert height == 2 * SMALL.line
    assert top + height < game.find("New position").box[1]
    game.click("New position")
    game.click("Lost")
    assert game.shows("Truth")


def test_a_reload_returns_to_the_verdict_and_the_score():
    game = Game("chess")
    game.press("l", "2")
    again = game.reload()
    assert again.scene.link() == game.scene.link()
    assert again.shows("You 1/1")
    assert again.find("Winning line: 2").on
