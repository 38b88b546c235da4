"""Levels as files: a teacher's own, mistakes in them, and damage."""

import re
from random import Random

import pytest

from game.rules.levels.goals import aim, read_goal, stars
from game.rules.levels.kinds import starting
from game.rules.levels.level import read_level
from learning.errors import InputError
from learning.resources import DATA
from learning.work import finish
from tests.game.harness import Game
from tests.game.levels.playing import act, ask, built_in_levels, work_shift

VERSION_1 = '''version = 1
title = "Picnic"
order = "Shall we go?"
idea = "The sky decides."
stars = ["right >= 50%", "right >= machine", "cards <= best"]
samples = """
sky, wind, go
sun, 3, yes
sun, 20, yes
rain, 4, no
rain, 18, no
"""
'''


def load(text):
    return finish(starting(read_level(text, "own.toml")))


def built_in(id):
    return next(level.text for level in built_in_levels() if level.id == id)


def test_a_teachers_file_is_dropped_played_and_shared():
    game = Game("levels")
    game.drop("picnic.toml", VERSION_1)
    game.settle()
    game.click("Copy a link")
    student = Game(game.host.clipboard.partition("#")[2])
    student.settle()
    act(student, ask("sky is sun"))
    assert work_shift(student) == 3
    again = student.reload()
    again.settle()
    assert again.shows("Your best: 3 of 3")


def test_the_example_in_the_docs_is_a_level():
    page = (DATA.parent / "docs" / "levels.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(version.*?)```", page, re.DOTALL)
    assert [len(load(example).targets) for example in examples] == [3, 3]


@pytest.mark.parametrize(
    "content",
    [
        VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"),
        VERSION_1.encode("utf-16"),
        re.sub(r"(?<=\w), ", ";", VERSION_1).encode(),
        re.sub(r"(?<=\w), ", "\t", VERSION_1).encode(),
        VERSION_1.replace("title", "Title")
        .replace(">=", "≥")
        .replace("\nrain", "\n\nrain")
        .encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_level(content):
    game, clean = Game("levels"), load(VERSION_1)
    game.drop("picnic.txt", content)
    game.settle()
    play = game.scene.page.play
    assert (play.samples, play.targets) == (clean.samples, clean.targets)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "line 1: 'version' is newer"),
        ("title", "titel", "line 2: 'titel' is not a key"),
        ('"Picnic"', "“Picnic”", "line 2.*straight quotes"),
        ('idea = "The sky decides."', "", "'idea' is missing"),
        ("right >= 50%", "rite >= 50%", "line 5.*rite"),
        ("right >= 50%", "right <= 50%", "goes with >="),
        ("right >= 50%", "right > 100%", "Nobody can score 5"),
        ("right >= 50%", "steps <= 4", "star 1.*scores only"),
        ("cards <= best", "cards <= greedy", "star 3.*no par"),
        ("sun, 3, yes", "sun, , yes", 'line 8.*"wind"'),
        ("sun, 3, yes", "rain, 4, yes", "No tree fits"),
        ("sun, 3, yes\n", "sun, 3, yes\n" * 70, "1 to 60 rows"),
        ("Picnic", "x" * 30_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(InputError, match=f"own.toml.*{message}"):
        load(VERSION_1.replace(old, new))


def test_a_mistake_in_the_second_dial_names_its_own_line():
    text = built_in("spill").replace("low = -2", 'low = "x"')
    line = text.splitlines().index('low = "x"') + 1
    with pytest.raises(InputError, match=f"line {line}: 'low'"):
        load(text)


def test_a_bad_file_leaves_the_open_level_as_it_was():
    game = Game("levels?v=1&level=razor")
    game.settle()
    act(game, ask("shape is heart"))
    game.drop("bad.toml", VERSION_1.replace("sun, 3, yes", "sun, , yes"))
    game.settle()
    assert game.log[-1].startswith("Problem: bad.toml")
    assert game.shows("Card top")


@pytest.mark.parametrize(
    ("text", "par", "wanted"),
    [
        ("right >= 70%", 0, 7),
        ("right >= 71 %", 0, 8),
        ("right > machine", 6, 7),
        ("right > machine", 6.4, 7),
        ("cards < machine", 6, 5),
        ("asked <= best + 10%", 45, 49),
        ("error <= 0,25", 0, 0.25),
    ],
)
def test_targets_round_against_the_player(text, par, wanted):
    assert aim(read_goal(text), par, 10, {"things": "sweets"}).value == wanted


def test_stars_are_a_ladder():
    targets = load(VERSION_1).targets
    assert stars(targets, {"right": 2, "cards": 0}) == 1
    assert stars(targets, {"right": 4, "cards": 1}) == 3


def test_damaged_files_give_a_level_or_a_message():
    random, outcomes = Random(1), set()
    junk = ["", "0", "-1", "nan", "1e99", "true", "[]", "[[1]]", "{}", '""', "2027-01-01", "é", "#"]
    for _ in range(600):
        pieces = re.split(r'([\w.-]+|"[^"\n]+"|\[.*\])', random.choice(built_in_levels()).text)
        for _ in range(random.randint(1, 2)):
            pieces[random.randrange(len(pieces))] = random.choice([*junk, random.choice(pieces)])
        try:
            outcomes.add(len(load("".join(pieces)).targets))
        except InputError:
            outcomes.add("message")
    assert outcomes == {3, "message"}


@pytest.mark.parametrize(
    ("id", "good", "bad"),
    [("scales", "brown, 63, Creamy", "brown, 63, Creamy, 4"), ("spill", " S  .  .", " S  ?  .")],
)
def test_a_mistake_in_a_table_or_a_world_has_one_line_number_and_it_is_the_files(id, good, bad):
    text = next(level.text for level in built_in_levels() if level.id == id).replace(good, bad)
    line = next(n for n, written in enumerate(text.splitlines(), 1) if bad in written)
    with pytest.raises(InputError) as error:
        finish(starting(read_level(text, "mine.toml")))
    assert re.findall(r"(?i)line (\d+)", str(error.value)) == [str(line)]
