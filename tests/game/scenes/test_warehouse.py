import pygame
import pytest

from game import events
from game.ui.text import Typeface
from tests.game.harness import Game, HeadlessHost


def test_space_delivers_a_sweet_and_the_robot_names_it():
    game = Game()
    assert game.shows("Press space")
    game.press("space")
    assert game.until(lambda: game.shows("1 shelved, 0 wrong")) < 12
    name = game.log[0].removeprefix("Delivered: ")
    assert game.log == [f"Delivered: {name}", f"Recognised: {name}"]


def test_presses_in_one_frame_all_count():
    game = Game()
    game.send(*[events.Key("space"), events.Key("space", down=False)] * 4)
    assert game.shows("3 waiting")
    game.press(*["enter"] * 4)
    assert game.shows("4 shelved")


def test_each_answer_rules_sweets_out():
    game, left = Game("warehouse?v=1&seed=3"), []
    game.press("space")
    while len(game.log) < 2:
        game.frame(0.1)
        left.append(len(game.find("The warehouse").value.split(",")))
    assert (left[0], left[-1]) == (27, 1)
    assert left == sorted(left, reverse=True)


def test_pause_holds_the_robot_and_speed_hurries_it():
    game = Game("warehouse?v=1&seed=1")
    game.press("space", "p")
    game.wait(15, step=0.25)
    assert len(game.log) == 1
    game.click("Resume")
    normal = game.until(lambda: game.shows("1 shelved"))
    fast = Game("warehouse?v=1&seed=1")
    fast.press("s", "s", "space")
    assert fast.until(lambda: fast.shows("1 shelved"), step=0.02) == pytest.approx(normal / 4, 0.1)


def test_space_still_delivers_after_a_click_on_another_button():
    game = Game()
    game.click("Speed")
    game.press("space")
    assert (game.find("Speed").label, len(game.log)) == ("Speed 2×", 1)


@pytest.mark.parametrize("size", [(1280, 676), (390, 800)])
def test_auto_play_goes_on_by_itself(size):
    game = Game(size=size)
    game.click("Auto", touch=True)
    game.until(lambda: len(game.log) > 4, step=0.25)


@pytest.mark.parametrize("size", [(1280, 676), (390, 800), (844, 346)])
def test_the_first_view_offers_an_order_and_keeps_its_numbers_one_press_away(size):
    game = Game(size=size)
    assert "0.96" not in game.find("The robot's tree").value
    game.click("Gini and gain")
    game.settle()
    assert "0.96" in game.find("The robot's tree").value  # 1 − 27 / 27²
    game.click("Gini and gain")
    game.click("Take your first order")
    assert game.host.place == "levels"


def test_a_reload_keeps_the_shelves_and_the_sweets_to_come():
    game = Game()
    game.press("space", "enter", "m")
    game.click("Deliver it")
    game.press("enter", "space", "enter")
    again = game.reload()
    assert pygame.image.tobytes(again.host.screen, "RGB") == pygame.image.tobytes(
        game.host.screen, "RGB"
    )
    for each in (game, again):
        each.press("space")
    assert again.log == game.log[-1:]


def test_a_made_sweet_with_known_features_is_that_sweet():
    game = Game()
    for label in ("Make a sweet", "Colour: gold", "Shape: pack", "Size: big"):
        game.click(label)
    game.send(events.Focus("Mass"))
    game.press("home", *["pageup"] * 5, "left")
    assert game.shows("knows this one: Haribo")
    game.click("Deliver it")
    game.press("enter")
    assert game.log == ["Delivered: Haribo", "Recognised: Haribo"]


def test_only_a_tap_on_the_tree_itself_shows_a_tip(monkeypatch):
    tips = []
    monkeypatch.setattr("game.ui.overlays.tip", lambda ui: tips.append(ui.tip))
    game = Game("warehouse?numbers=1", size=(390, 800))
    game.click("Make a sweet", touch=True)
    spot = game.middle("Deliver it")
    game.click_at(*spot, touch=True)
    game.settle()
    assert not any(tips)
    game.click_at(*spot, touch=True)
    assert tips[-1]


def test_a_seed_in_the_link_repeats_the_sweets():
    games = [Game("warehouse?v=1&seed=7") for _ in range(2)]
    for game in games:
        game.press(*["space", "enter"] * 5)
    assert games[0].log == games[1].log
    assert len(set(games[0].log)) > 2


def test_space_waits_for_a_place_that_is_still_loading():
    host = HeadlessHost()
    host.unloaded.add("game.scenes.warehouse")
    game = Game(host=host)
    game.press("space")
    host.unloaded.clear()
    game.frame()
    assert game.log[0].startswith("Delivered: ")


@pytest.mark.parametrize("size", [(390, 800), (844, 346), (1280, 676)])
def test_the_fitted_tree_cuts_no_question_short_and_no_text_is_tiny(size, monkeypatch):
    written, render = set(), Typeface.render

    def noting(typeface, text, pixels, *style):
        written.add((text, pixels))
        return render(typeface, text, pixels, *style)

    monkeypatch.setattr(Typeface, "render", noting)
    Game("warehouse", size).settle()
    assert "mass ≥ 49.5?" in dict(written)
    assert [(text, pixels) for text, pixels in written if "…" in text or pixels < 12] == []
