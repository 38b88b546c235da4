import json
from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from game.rules.campaign.assortment import word_name
from game.rules.campaign.challenge import ASSORTMENT, challenge_puzzle
from game.rules.campaign.daily import TASTINGS, Daily
from game.rules.campaign.tasks import make_task
from game.rules.levels.progress import Day, Progress, imported
from tests.game.campaign.playing import PHONE, opened, teach
from tests.game.harness import Game, HeadlessHost

DAY = date(2027, 1, 31)


def on_day(day, storage, link="levels?level=daily"):
    host = HeadlessHost(link, PHONE, storage=storage)
    host.date = day
    game = Game(host=host)
    game.settle()
    return game


def taste(game, daily, number):
    game.click(str(daily.assortment.sweets[number]), touch=True)
    game.click("Let him taste", touch=True)


def guess(game, rule):
    for word in (word for words in rule.alternatives for word in words):
        game.click(word_name(word))
    game.click("Two words: either" if len(rule.alternatives) > 1 else "Two words: both")
    game.click("Guess")


def solve(game, day):
    daily = Daily(day)
    for number in daily.halving():
        taste(game, daily, number)
    guess(game, daily.possible(daily.halving())[0])


def test_every_secret_can_be_found_by_halving_what_is_left():
    """All days are alike but for their words, so this covers every clue and every rule."""
    daily = Daily(DAY)
    for secret, clue in product(daily.assortment.rules, range(18)):
        daily.secret, daily.clue = secret, clue
        if daily.likes(daily.clue):
            tasted = daily.halving()
            assert len(tasted) <= TASTINGS
            assert daily.possible(tasted) == [secret]


def test_a_date_always_gives_the_same_puzzle_and_days_differ():
    daily = Daily(DAY)
    assert (str(daily.secret), daily.clue) == ("stick+small", 10)
    assert len({str(Daily(DAY + timedelta(n)).secret) for n in range(30)}) > 20


def test_no_reload_undo_or_second_tab_gives_a_tasting_back():
    storage, daily = {}, Daily(DAY)
    game, other = on_day(DAY, storage), on_day(DAY, storage)
    numbers = [n for n in range(18) if n != daily.clue]
    for number in numbers[:5]:
        taste(game, daily, number)
    game.press("z")
    taste(other, daily, numbers[5])
    taste(game, daily, numbers[6])
    assert on_day(DAY, storage).shows("No tastings left")
    assert json.loads(storage["progress"])["days"][str(DAY)][0] == numbers[:6]


def test_a_streak_grows_by_days_and_the_result_spoils_nothing():
    storage = {}
    for day in (DAY, DAY + timedelta(1)):
        game = on_day(day, storage)
        solve(game, day)
    assert game.shows("Your streak: 2 days")
    game.click("Copy my result")
    assert "streak 2" in game.host.clipboard
    assert "level=daily&date=2027-02-01" in game.host.clipboard
    assert not any(word in game.host.clipboard for word in Daily(day).assortment.words)
    assert on_day(DAY + timedelta(2), storage, "levels").shows("Daily · 2")
    assert not on_day(DAY + timedelta(3), storage, "levels").shows("Daily · ")


def test_another_days_puzzle_adds_nothing_to_the_streak():
    game = on_day(DAY + timedelta(1), {}, f"levels?level=daily&date={DAY}")
    solve(game, DAY)
    assert game.shows("Solved!")
    assert game.shows("Your streak: 0 days")


def test_a_wrong_guess_ends_the_day():
    storage, daily = {}, Daily(DAY)
    guess(on_day(DAY, storage), next(r for r in daily.possible([]) if r != daily.secret))
    assert on_day(DAY, storage).shows("Not this time")


def test_a_bad_date_opens_today_and_says_so():
    game = on_day(DAY, {}, "levels?level=daily&date=2027-02-30")
    assert game.shows("date should look like")
    assert game.shows("31 January 2027")


def test_days_are_exported_and_an_answer_stands():
    lost = Progress(days={"2027-01-31": Day((1,), "red", False, True)})
    won = Progress(days={"2027-01-31": Day((1, 2), "blue", True, True)})
    assert imported(lost.exported(), "a.json") == lost
    assert lost.merged(won) == lost


def test_a_challenge_goes_from_a_rule_to_a_friends_screen():
    game = opened("challenge")
    game.click("sticker")
    game.click("Solve it yourself")
    for sweet in ("red heart with a sticker", "red heart with no", "red ball with no"):
        game.click(sweet)
    teach(game)
    game.click("Copy the link")
    friend = Game(game.host.clipboard.partition("#")[2])
    friend.settle()
    assert friend.shows("they taught this with 3 examples")
    assert friend.shows("0 chosen")
    for sweet in ("blue ring with a sticker", "blue ring with no"):
        friend.click(sweet)
    teach(friend)
    assert friend.shows("Your friend took 3. You win!")


@pytest.mark.parametrize("rule", ASSORTMENT.rules, ids=str)
def test_every_challenge_can_be_won(rule):
    task = make_task(challenge_puzzle(rule, 0).rules)
    random = Random(0)
    plays = (tuple(random.sample(task.moves(), 9)) for _ in range(20_000))
    assert any(task.judge(play).won for play in plays)
