import json
from random import Random

import pytest

from game.rules.levels.progress import Progress, imported
from learning.errors import InputError
from tests.game.harness import Game, HeadlessHost
from tests.game.levels.playing import NAIVE, WINNING, act, on_map, opened, work_shift

STORED = '{"version":1,"stars":{"first-order":3,"own-0a1b2c3d":2},"rush":120}'
EXPORTED = '{"format": "sweet-sorter-progress", "version": 1, "stars": {"xor": 2}, "rush": 7}'


def win(game, level, plans=WINNING):
    act(game, plans[level])
    return work_shift(game)


def test_version_1_opens():
    game = on_map(storage={"progress": STORED})
    assert game.shows("First order, 3 of 3 stars")
    assert game.shows("Rush hour, best 120")
    assert imported(EXPORTED, "a.json") == Progress({"xor": 2}, 7)


def test_two_tabs_keep_each_others_stars():
    storage = {}
    first, second = opened("first-order", storage=storage), opened("xor", storage=storage)
    win(first, "first-order")
    win(second, "xor")
    assert json.loads(storage["progress"])["stars"] == {"first-order": 3, "xor": 3}


def test_a_worse_try_takes_nothing_away():
    game = opened("first-order", storage={"progress": STORED})
    assert win(game, "first-order", NAIVE) == 1
    assert json.loads(game.host.storage["progress"]) == json.loads(STORED)


def test_export_and_import_merge():
    game = on_map(storage={"progress": STORED})
    game.click("Files")
    game.click("Export progress")
    ((name, content),) = game.host.saved.items()
    other = on_map()
    other.drop("mine.json", EXPORTED.encode("utf-16"))
    other.drop(name, content)
    stars = {"first-order": 3, "own-0a1b2c3d": 2, "xor": 2}
    other = other.reload()
    other.settle()
    assert other.scene.atlas.progress == Progress(stars, 120)


def test_blocked_storage_never_stops_play():
    host = HeadlessHost("levels?v=1&level=first-order")
    host.blocked = True
    game = Game(host=host)
    game.settle()
    act(game, WINNING["first-order"])
    game.press("space", "space")
    game.settle()
    assert any("can't be saved" in line for line in game.log)
    game.press("escape", "escape")
    assert game.shows("3 of 45 stars")


@pytest.mark.parametrize(
    "text", ['{"version":1,"stars":{"xor":9},"rush":0}', "{oops", '{"version":2}']
)
def test_damaged_or_newer_progress_is_kept(text):
    game = opened("first-order", storage={"progress": text})
    game.press("escape", "2", "space", "space")
    game.settle()
    assert game.scene.atlas.progress.stars == {"first-order": 3}
    assert text in game.host.storage.values()


def test_a_newer_file_is_refused():
    with pytest.raises(InputError, match="newer release"):
        imported(EXPORTED.replace('"version": 1', '"version": 2'), "a.json")


def test_damaged_files_give_progress_or_a_message():
    random, outcomes = Random(2), set()
    for _ in range(2000):
        at = random.randrange(len(EXPORTED))
        junk = random.choice(["", "null", "[]", "1", "-1", "1e999", "true", '"', "{}", "[" * 5000])
        try:
            outcomes.add(type(imported(EXPORTED[:at] + junk + EXPORTED[at + 1 :], "a.json")))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {Progress, InputError}
