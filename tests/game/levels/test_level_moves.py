"""The player's moves, kept in the address bar."""

import json
from random import Random

import pytest

from game import links
from game.rules.levels.kinds import moves_field, starting, take_up
from learning.errors import InputError
from learning.work import finish
from tests.game.levels.playing import WINNING, act, ask, built_in_levels, opened, work_shift

LEVELS = {level.id: level for level in built_in_levels()}
ONE_OF_EACH_KIND = ["hidden-sweet", "patrons", "noisy-scale", "budget", "worth", "grand-opening"]
VERSION_1 = "levels?v=1&level=scales&moves=eNqLjo6OjtUx1DE3itWJjjYEMY0tYmNjAVPUBpQ"


@pytest.mark.parametrize("level", ONE_OF_EACH_KIND)
def test_a_reload_keeps_the_work(level):
    game = opened(level)
    act(game, WINNING[level])
    game = game.reload()
    game.settle()
    if level == "grand-opening":
        game.click("Job: 2")
    assert work_shift(game) == 3


def test_a_reload_keeps_the_orders_and_where_the_suppliers_stand():
    game = opened("suppliers")
    game.press("r", "1", "2", "3", "3")
    again = game.reload()
    again.settle()
    vans = [f"Order from {name}" for name in ("Cherry", "Honey", "Minty", "Plum")]
    assert [again.find(van).value for van in vans] == [game.find(van).value for van in vans]
    assert again.shows("Orders left: 16")


def test_version_1_opens():
    game = opened("first-order")
    game.open(VERSION_1)
    game.settle()
    assert work_shift(game) == 3


def test_a_shared_link_gives_no_answer_away():
    game = opened("xor")
    act(game, ask("colour is"))
    game = game.reload()
    game.settle()
    game.click("Copy a link")
    assert "moves=" in game.host.link()
    assert game.host.clipboard.endswith("levels?v=1&level=xor")


def test_moves_that_do_not_fit_are_reported_and_the_level_still_opens():
    game = opened("xor&moves=" + links.pack("[[[[1,1],0,7]]]"))
    assert "do not fit" in game.log[-1]
    assert game.shows("Pick a card to split the tray.")


@pytest.mark.parametrize("level", ["xor", "batch-number", "scales", "all-sweets"])
def test_any_tree_comes_back_the_same(level):
    random, play = Random(level), finish(starting(LEVELS[level]))
    cards = play.cards
    for _ in range(12):
        cards.select(random.choice([address for address, _ in cards.tree.walk()]))
        if cards.hand:
            cards.ask(random.choice(cards.hand)[0])
        again = finish(starting(LEVELS[level]))
        take_up(again, moves_field(play))
        assert again.cards.history.now == cards.history.now


@pytest.mark.parametrize("level", [*ONE_OF_EACH_KIND, "suppliers"])
def test_any_moves_give_a_play_or_a_message(level):
    random, refused = Random(level), 0
    atoms = [0, 0, 1, 1, 2, -1, 0.5, 1e99, float("nan"), "red", "heart", None, True, {}, []]

    def junk(depth):
        if not depth or random.random() < 0.15:
            return random.choice(atoms)
        return [junk(depth - 1) for _ in range(random.randrange(4))]

    def cards():
        addresses = [[], *([random.randrange(3)] * random.randrange(3) for _ in range(2))]
        return [[[a, random.randrange(4), junk(0)] for a in addresses[: random.randrange(4)]]]

    for _ in range(30):
        play = finish(starting(LEVELS[level]))
        moves = random.choice([junk(1), junk(4), cards(), [cards(), junk(1)]])
        try:
            take_up(play, {"moves": links.pack(json.dumps(moves))})
        except InputError:
            refused += 1
        else:
            play.so_far()
            json.dumps(play.moves(), allow_nan=False)
    assert refused


@pytest.mark.parametrize("level", ["xor", "budget", "worth", "suppliers", "spill", "grand-opening"])
def test_a_reload_returns_to_the_result(level):
    game = opened(level)
    act(game, WINNING[level])
    assert work_shift(game) == 3
    game = game.reload()
    game.settle()
    assert game.shows(game.scene.page.play.level.idea)


def test_a_reload_returns_to_the_hint_and_the_chosen_tray():
    game = opened("xor")
    act(game, [*ask("colour is"), "Tray 2", "Hint"])
    game = game.reload()
    game.settle()
    assert game.find("Tray 2").on
    assert game.shows("Hint 1 of 3")
