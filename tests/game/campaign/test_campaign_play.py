from random import Random

import pytest

from game.rules.campaign.puzzles import stored_proof
from game.rules.campaign.solver import write_play
from game.rules.campaign.task import Refusal
from game.rules.campaign.tasks import make_task
from tests.game.campaign.playing import PHONE, having_won, make_moves, opened, screen, stars, teach
from tests.game.campaign.prove import PUZZLES
from tests.game.harness import Game
from tests.game.monkey import Monkey

ONE_OF_EACH = ["hearts", "stickers", "the-usual", "the-trio", "scanner", "roadworks", "ribbon"]


@pytest.mark.parametrize("id", PUZZLES)
def test_each_solution_wins_three_stars_on_screen_and_opens_its_lab(id):
    phone = [*PUZZLES].index(id) % 2 == 1
    game = opened(id, size=PHONE if phone else (1280, 676))
    assert not game.shows(PUZZLES[id].lesson)
    make_moves(game, id, stored_proof(id).solution, touch=phone)
    teach(game)
    assert stars(game) == {id: 3}
    assert game.shows(PUZZLES[id].idea)
    assert game.shows("solver checked all")
    if id in ONE_OF_EACH:
        won = screen(game)
        game.click("Open in lab")
        game.settle()
        assert game.app.shell.place in ("trees", "grid")
        assert not [line for line in game.log if line.startswith("Problem")]
        game.back()
        game.settle()
        assert screen(game) == won


def test_the_robot_says_its_wrong_rule_and_the_heckler_finds_a_sweet():
    game = opened("next")
    game.click("red heart")
    game.click("green ball")
    teach(game)
    assert game.shows("You want anything red!")
    assert game.shows("“heart?” sorted your examples just as well")
    assert game.shows("The pink heart got left in the jar. And 2 more went astray.")
    assert stars(game) == {}
    game.click("gold heart")
    assert game.shows("only 2 examples")
    game.press("z")
    assert game.shows("The robot, last time")


def test_the_first_order_by_keyboard_alone():
    game = opened("hearts")
    while game.host.focus != "Sweet 1":
        game.press("tab")
    game.press("down", "enter", "right", "right", "right", "enter")
    teach(game)
    game.press("t")
    game.settle()
    assert stars(game) == {"hearts": 3}
    assert game.shows("2. With this ring")


def test_a_second_press_does_not_throw_a_win_away():
    game = opened("hearts&moves=s4,s7")
    game.press("space")
    game.wait(0.2)
    x, y = game.middle("Skip")
    game.click_at(x, y)
    game.click_at(x, y)
    game.settle()
    assert game.shows("Order filled!")


def test_clear_can_be_undone():
    game = opened("hearts&moves=s4,s7")
    game.click("Clear")
    assert game.shows("0 chosen")
    game.click("Undo")
    assert game.shows("2 chosen")


def test_a_win_above_par_says_so_and_can_be_improved():
    game = opened("batons&moves=s3,s4,s7,s8")
    teach(game)
    assert stars(game) == {"batons": 2}
    assert game.shows("It can be done with 3.")
    assert game.shows("The solver's solutions: 1 with 3 examples")
    game.click("Improve")
    assert game.shows("4 chosen")


@pytest.mark.parametrize("id", ONE_OF_EACH)
def test_any_state_survives_a_reload(id):
    task, random = make_task(PUZZLES[id].rules), Random(id)
    game, play = opened(id), ()
    for turn in range(6):
        move = random.choice(task.moves())
        try:
            play = task.after(play, move)
        except Refusal:
            continue
        make_moves(game, id, [move])
        if turn % 2 and not task.lacking(play):
            teach(game)
    game.press("h")
    again = game.reload()
    again.settle()
    assert f"moves={write_play(play)}" in again.host.link()
    assert screen(again) == screen(game)


def test_a_link_shows_a_win_but_gives_no_stars():
    game = opened("hearts&moves=s4,s7&view=1-0-0-1-s4,s7")
    assert game.shows("Order filled!")
    assert stars(game) == {}


@pytest.mark.parametrize("junk", ["moves=s99", "moves=s1,s2,s3", "view=x", "view=1-0-0-0-t4"])
def test_a_damaged_link_opens_the_puzzle_and_says_so(junk):
    game = opened(f"hearts&{junk}")
    assert game.shows("For Gerald")
    assert game.shows("This link's")


def test_an_unknown_level_opens_the_shop_and_says_so():
    game = opened("nothing")
    assert game.shows("There is no level 'nothing'")
    assert game.shows("Your shop")


def test_the_shop_grows_and_orders_open_as_they_are_filled():
    pictures = set()
    for count in (0, 5, 9, 15, 20, 26, 30, 34):
        game = Game("levels", storage=having_won(count))
        game.settle()
        pictures.add(game.find("Your shop").label.partition(".")[0])
    assert len(pictures) == 8
    game = opened("shop", storage=having_won(1))
    assert game.shows("Fully trained, 0 of 3 stars")
    assert game.shows("Doctor's orders, locked")
    game.press("space")
    assert game.shows("2. With this ring")


def test_the_next_order_comes_after_the_furthest_win():
    stored = '{"version":1,"stars":{"hearts":1,"sixty-grams":3},"rush":0}'
    assert opened("next", storage={"progress": stored}).shows("7. Field rations")


def test_work_waits_while_the_player_visits_the_shop():
    game = opened("hearts")
    game.click("red heart")
    game.click("Shop")
    game.click("Order 1")
    assert game.shows("1 chosen")


def test_the_ending_comes_after_the_last_order_and_not_before():
    assert not opened("ending").shows("The Mayor")
    game = opened(f"ribbon&moves={write_play(stored_proof('ribbon').solution)}")
    teach(game)
    game.click("Cut the ribbon")
    for label in [*["Go on"] * 8, "Show the robot one more example", "Go on", "Go on"]:
        game.click(label)
    assert game.shows("1 order filled, 3 of 102 stars")
    assert game.shows("The end")


def test_the_lessons_are_one_press_from_the_shop_with_their_stars():
    stored = '{"version":1,"stars":{"first-order":3},"rush":120}'
    game = opened("shop", storage={"progress": stored})
    game.click("Lessons")
    assert game.shows("First order, 3 of 3 stars")
    game.click("Shop")
    assert game.shows("0 of 102 stars")


@pytest.mark.parametrize("id", [*ONE_OF_EACH, "daily", "challenge", "shop"])
def test_random_input_breaks_nothing(id):
    monkey = Monkey(len(id), "levels")
    monkey.game.open(f"levels?level={id}")
    monkey.play(60)
    assert not [line for line in monkey.game.log if line.startswith("Error")]


@pytest.mark.parametrize("size", [(320, 480), (844, 390), (768, 1024), (2560, 1300), (200, 150)])
def test_every_kind_of_page_draws_at_any_size(size):
    game = opened("shop", size=size, storage=having_won(34))
    for id in ONE_OF_EACH:
        game.open(f"levels?level={id}&moves={write_play(stored_proof(id).solution)}")
        teach(game)
        assert game.shows("Order filled!")
    for id in ("daily", "challenge", "ending"):
        game.open(f"levels?level={id}")
        assert game.host.link().endswith(id)


def test_the_chutes_say_why_each_part_is_there():
    game = opened("rings&moves=s0,s1,s4")
    teach(game)
    assert game.shows("the 3 examples here: shape 100%, colour 25%.")
    assert game.shows("Learnt from: green ball (jar); pink ball (jar).")


def test_the_robot_says_what_the_clean_way_would_have_earned():
    game = opened("syrup")
    teach(game)
    assert game.shows("6 steps and earns 28 points! Keeping clean would earn only 20.")


@pytest.mark.parametrize("id", PUZZLES)
def test_there_is_something_to_say_of_any_play(id):
    task, random, play = make_task(PUZZLES[id].rules), Random(0), ()
    for _ in range(25):
        try:
            play = task.after(play, random.choice(task.moves()))
        except Refusal:
            play = play[:-1]
        if not task.lacking(play):
            outcome = task.judge(play)
            claim, complaint = task.remarks(play, outcome)
            assert claim
            assert bool(complaint) != outcome.won


@pytest.mark.parametrize(
    "level", ["two-doors&moves=t3", "hearts&moves=s0,s1", "ribbon&moves=s0,s1"]
)
def test_on_a_phone_a_failed_try_ends_with_the_heckler_in_view(level):
    game = opened(level, size=(390, 700))
    teach(game)
    heckler = game.app.display.toolkit.input.controls[game.find("Humbug the gull").id]
    assert heckler.seen.h == pytest.approx(heckler.box.h)
