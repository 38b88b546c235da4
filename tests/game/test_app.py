import pytest

from game import events
from game.scenes.places import PLACES
from tests.game.harness import Game

SIZES = [(1280, 676), (1024, 724), (390, 800)]


@pytest.mark.parametrize("place", PLACES)
def test_a_still_screen_asks_for_no_frames_and_draws_nothing(place):
    game = Game(place)
    game.settle()
    presented = game.host.presented
    game.wait(1)
    assert (game.host.place, game.busy, game.host.presented) == (place, False, presented)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("place", PLACES)
def test_controls_are_labelled_large_enough_and_reached_by_tab(place, size):
    game = Game(place, size)
    game.settle()
    controls = game.app.display.toolkit.input.controls.values()
    wanted = [control for control in controls if control.focusable]
    assert all(control.label for control in wanted)
    assert [c.label for c in wanted if min(c.box.w, c.box.h) < 43.5] == []
    reached = []
    for _ in range(len(wanted) + 1):
        game.press("tab")
        reached.append(game.host.focus)
    assert reached == [*(control.id for control in wanted), None]


def test_a_dialog_takes_the_focus_and_gives_it_back():
    game = Game()
    game.send(events.Focus("Help"))
    game.press("enter")
    assert (game.host.focus, game.shows("Deliver a sweet")) == ("Close", True)
    assert "Make a sweet" not in [widget.id for widget in game.host.widgets]
    game.press("escape")
    assert (game.host.focus, game.log) == ("Help", [])


def test_the_menu_travels_and_back_returns_to_the_same_state():
    game = Game(size=(390, 800))
    game.press("space", "enter")
    game.click("Menu")
    game.click("Grid Lab")
    assert (game.host.place, game.host.history[-1][:4]) == ("grid", "grid")
    game.open("")
    assert game.shows("1 shelved")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("attic", "no such place"),
        ("warehouse?v=2&seed=1", "version '2'"),
        ("warehouse?v=1&seed=soon", "'seed' should be a number"),
        ("warehouse?v=1&x=" + "a" * 20_000, "the limit is"),
    ],
)
def test_a_bad_link_gets_a_message_and_the_work_stays(link, cause):
    game = Game()
    game.press("space", "enter")
    game.open(link)
    assert game.shows(cause)
    assert game.shows("1 shelved")


@pytest.mark.parametrize("phase", ["build", "update"])
def test_a_failing_place_says_so_and_leaves_the_rest_usable(phase, monkeypatch):
    game = Game()
    game.forgiving = True
    game.press("space", "enter")
    with monkeypatch.context() as patch:
        patch.setattr(game.scene, phase, lambda *_: 1 / 0)
        game.press("x")
    assert game.log[-1].startswith("Error: ZeroDivisionError")
    assert game.shows("Something went wrong here")
    game.click("Try again")
    assert game.shows("1 shelved")
    game.click("Grid Lab")
    assert (game.host.place, game.shows("Something went wrong")) == ("grid", False)


def test_a_place_that_cannot_be_downloaded_offers_a_retry(monkeypatch):
    def offline(module):
        raise OSError("The network is down.")

    game = Game()
    with monkeypatch.context() as patch:
        patch.setattr(game.host, "load", offline)
        game.click("Grid Lab")
    assert game.shows("The network is down.")
    game.click("Try again")
    assert type(game.scene).__module__.startswith("game.scenes.grid")


def test_mute_and_projector_mode_are_remembered():
    game = Game()
    height = game.find("Deliver a sweet").box[3]
    game.click("Mute")
    game.click("Menu")
    game.click("Projector mode")
    game = game.reload()
    game.press("space")
    game.settle()
    assert (game.host.sounds, game.find("Deliver a sweet").box[3]) == ([], height * 1.25)


def test_settings_of_version_1_still_open():
    game = Game(storage={"settings": '{"version":1,"muted":true,"projector":false}'})
    assert game.shows("Turn sound on")
