"""The rules that hold in every place: gestures, dialogs, messages, links and the notation."""

from random import Random

import pytest

from game import events
from game.links import LinkPartError, whole
from game.scenes import warehouse
from game.scenes.scene import Scene
from game.ui.buttons import button, segments
from game.ui.control import Control
from game.ui.fields import field, slider
from game.ui.layout import Box
from game.ui.panels import scrolling
from learning.errors import InputError
from tests.game.harness import Game

PHONE = (390, 800)


class Sampler(Scene):
    """A small place with one of everything."""

    def __init__(self, shell):
        self.shell, self.reward, self.clock, self.tab, self.size = shell, 5, 0, "a", 3
        self.drags, self.keys, self.pauses, self.results = [], [], 0, 0
        self.asking = self.crowded = False

    def build(self, ui, box):
        if self.crowded:
            for number, row in enumerate(box.rows(12)):
                button(ui, row, f"Row {number}", lambda: None)
            return
        rows = box.rows([1, 1, 1, 1, 5, 5], 8)
        button(ui, rows[0], "Finish", self.finish)
        button(ui, rows[1], "Fail", self.fail)
        segments(ui, rows[2], "Tab", {"a": "A", "b": "B"}, self.tab, self.choose)
        if self.asking:
            field(ui, rows[3], "Answer", "", lambda text: None, autofocus=True)
        ui.add(Control("application", "Board", rows[4], drag=self.drags.append))
        with scrolling(ui, rows[5], "Rules") as stack:
            stack.take(150)
            slider(ui, stack.take(44), "Reward", self.reward, (0, 100, 1), self.set_reward)
            stack.take(600)

    def choose(self, tab):
        self.tab = tab

    def set_reward(self, reward):
        self.reward = reward

    def finish(self):
        self.results += 1
        self.shell.ignore_presses()

    def fail(self):
        raise InputError("That is no table.")

    def update(self, seconds):
        self.clock += seconds
        return True

    def key(self, key):
        self.keys.append(key.name)

    def pause(self):
        self.pauses += 1

    def link(self):
        return {"size": str(self.size)} if self.size != 3 else {}

    def follow(self, fields):
        if "tree" in fields:
            raise LinkPartError("The saved tree is not in this browser.", "tree")
        self.size = whole(fields, "size", 3)


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(warehouse, "open_scene", Sampler)
    return Game(size=PHONE)


def test_a_vertical_swipe_scrolls_and_never_moves_a_slider(game):
    top = game.find("Reward").box[1]
    game.swipe("Reward", dx=25, dy=-100)
    assert (game.scene.reward, game.find("Reward").box[1]) == (5, top - 100)


def test_a_finger_moves_a_slider_sideways_or_by_a_tap(game):
    game.click("Reward", touch=True)
    assert game.scene.reward == 50
    game.swipe("Reward", dx=400, dy=-20)
    assert game.scene.reward == 100


def test_a_pinch_starts_no_stroke_and_cancels_one_that_has_begun(game):
    game.pinch("Board")
    assert game.scene.drags == []
    game.pinch("Board", stroke=40)
    ends = [(drag.phase, drag.cancelled) for drag in game.scene.drags]
    assert ends == [("start", False), ("move", False), ("end", True)]


def test_a_fresh_result_ignores_a_second_tap_and_a_held_key(game):
    game.double_tap("Finish")
    for _ in range(40):
        game.send(events.Key("space", repeat=True))
    assert (game.scene.results, game.scene.keys) == (1, [])
    game.press("space")
    game.click("Finish")
    assert (game.scene.results, game.scene.keys) == (2, ["space"])


def test_a_dialog_stops_the_clock_and_keeps_the_focus(game):
    game.press("?")
    clock = game.scene.clock
    for _ in range(3):
        game.press("tab")
        assert game.host.focus == "Close"
    assert (game.scene.clock, game.scene.pauses) == (clock, 1)
    game.press("escape")
    game.wait(0.2)
    assert game.scene.clock > clock


def test_a_place_hears_when_it_is_hidden_or_left(game):
    scene = game.scene
    game.hide()
    game.open("warehouse?size=4")
    game.open("chess")
    assert scene.pauses == 2


def test_a_new_field_takes_the_focus_once(game):
    game.scene.asking = True
    game.frame()
    assert game.host.focus == "Answer"
    game.press("tab")
    game.wait(0.5)
    assert game.host.focus == "Board"


def test_after_enter_on_a_tab_the_keys_go_to_the_place(game):
    game.send(events.Focus("Tab: B"))
    game.press("enter", "space", "enter")
    assert (game.scene.tab, game.scene.keys) == ("b", ["space", "enter"])


def test_a_problem_goes_with_the_next_action_but_not_with_a_scroll(game):
    game.click("Fail")
    game.click("Fail")
    game.swipe("Reward")
    game.wait(10, 0.25)
    assert game.shows("That is no table.")
    game.send(events.Paste("a,b"))
    assert not game.shows("That is no table.")
    game.click("Fail")
    game.click("Tab: B")
    assert not game.shows("That is no table.")


def test_a_warning_stays_while_its_cause_does(game):
    game.app.shell.warn("Tab A is full.", lambda: game.scene.tab == "a")
    game.click("Finish")
    assert game.shows("Tab A is full.")
    game.click("Tab: B")
    assert not game.shows("Tab A is full.")


@pytest.mark.parametrize("by_key", [False, True])
def test_an_offer_to_undo_works_once(game, by_key):
    undone = []
    game.app.shell.offer_undo("Forgot iris.", lambda: undone.append(1))
    game.click("Fail")
    game.wait(60, 1)
    game.press("z", control=True) if by_key else game.click("Undo that")
    game.press("z", control=True)
    assert (undone, game.shows("Forgot iris.")) == ([1], False)


def assert_messages_cover_no_button(game):
    game.app.shell.complain("Something is wrong with the third row of this table. " * 2)
    game.frame()
    x, y, w, h = game.find("Something is wrong").box
    for widget in game.host.widgets:
        if widget.role in ("button", "link", "option", "slider", "switch", "textbox"):
            covered = Box(x, y, w, h).overlap(Box(*widget.box))
            assert not covered.w * covered.h, widget.label


def test_on_a_screen_full_of_buttons_a_message_gets_a_strip_of_its_own(game):
    game.scene.crowded = True
    assert_messages_cover_no_button(game)


@pytest.mark.parametrize("place", ["warehouse", "levels", "trees", "grid", "consult"])
def test_a_message_covers_no_button(place):
    game, random = Game(place), Random(1)
    for _ in range(4):
        game.resize(random.randrange(360, 1400), random.randrange(400, 900))
        assert_messages_cover_no_button(game)


def test_copied_is_said_only_if_it_happened(game):
    game.host.may_copy = False
    game.app.shell.copy_link({})
    game.frame()
    assert (game.shows("copied"), game.shows("did not let")) == (False, True)


def test_a_link_with_a_missing_part_opens_the_rest(game):
    game.open("warehouse?size=7&tree=abc&notation=klingon")
    assert game.scene.size == 7
    assert game.shows("The saved tree is not in this browser. The rest of the link is open.")


def test_back_returns_to_a_state_that_has_no_fields(game):
    game.open("warehouse?size=7")
    game.back()
    assert game.scene.size == 3


def test_the_address_follows_an_action_in_the_same_frame():
    game = Game()
    game.wait(1)
    game.press("x", "space")
    assert "drawn=1" in game.host.link()


def test_the_notation_is_kept_and_travels_in_links():
    game = Game("grid")
    game.click("Menu")
    game.click("Notation: Common")
    game.wait(0.5)
    assert Game(storage=game.host.storage).app.shell.notation.name == "common"
    assert Game(game.host.link()).app.shell.notation.name == "common"


def test_each_place_has_its_own_title():
    game = Game()
    game.open("chess")
    game.mirror()
    assert game.host.title.endswith("Chess endgame · Sweet Sorter")


def test_the_menu_says_how_to_keep_stars_where_storage_may_not_last():
    game = Game()
    game.host.lasts = False
    game.click("Menu")
    assert (game.shows("export your progress"), game.shows("are kept on")) == (True, False)
