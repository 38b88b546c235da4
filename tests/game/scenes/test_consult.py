import json
from random import Random

import pytest

from game import links
from learning.tables.builtin import builtin_table
from tests.game.harness import Game

FRUIT = "mass;skin;fruit\n4,5;smooth;cherry\n5,5;smooth;cherry\n150;smooth;apple\n140;furry;peach\n"
STORED_VERSION_1 = (
    '{"version":1,"name":"pets.csv","columns":["legs","pet"],"categorical":[],'
    '"rows":[[2,"bird"],[4,"cat"]]}'
)


def opened(link="consult?v=1&table=restaurant", **options):
    game = Game(link, **options)
    game.settle()
    return game


def answer(game, *labels):
    for label in labels:
        game.click(label)
        game.settle()


def test_the_example_says_that_it_is_synthetic_and_its_rules_narrow_and_can_be_searched():
    game = opened("consult")
    rules = game.scene.desk.rules
    assert game.shows("synthetic")
    assert game.shows(f"{len(rules):,} rules, learnt from 8,000 cases")
    answer(game, "tin")
    tins = [rule for rule in rules if "pack = tin" in rule.text]
    assert game.scene.desk.possible_rules() == tins
    game.type("Search the rules", "express pack=bag")
    bags = [rule for rule in rules if "pack = bag" in rule.text and rule.label == "Express"]
    assert game.shows(f"{len(bags)} of {len(rules):,} rules match")


@pytest.mark.parametrize("size", [(1280, 676), (390, 800), (844, 346)])
def test_it_asks_explains_learns_and_remembers(size):
    game = opened(size=size)
    answer(game, "Why do you ask?")
    assert game.shows("Patrons tells most")
    answer(game, "Full", "No", "How do you know?")
    assert game.log[-1] == "Verdict: No"
    assert game.shows("Case 5: Alternate = Yes")
    answer(game, "That is wrong", "Yes", "No")
    assert game.shows("Patrons = Full ∧ Hungry = No → No (− removed)")
    assert game.shows("→ Yes (+ added)")
    game = game.reload()
    game.settle()
    answer(game, "Full", "No", "No")
    assert game.log[-1] == "Verdict: Yes"
    answer(game, "Download", "Forget the last")
    game.settle()
    assert not game.scene.desk.knowledge.lessons


def test_keys_unknown_answers_going_back_and_reloading():
    game = opened()
    game.press("2", "backspace", "u")
    game = game.reload()
    game.settle()
    assert game.shows("Patrons unknown")
    answer(game, "No")
    assert game.shows("67% of the vote")
    game.press("space")
    assert not game.scene.desk.dialogue.consultation.answers


def test_downloads_hold_the_taught_case_and_open_elsewhere():
    game = opened()
    answer(game, "Full", "No", "That is wrong", "Yes", "No", "Download")
    for label in ("The rules", "All the cases", "Taught cases"):
        game.click(label)
        game.settle()
    saved = game.host.saved
    assert len(saved["restaurant-rules.txt"].splitlines()) == 9
    assert len(saved["restaurant-cases.csv"].splitlines()) == 14
    other = opened()
    for _ in range(2):
        other.drop("taught.json", saved["restaurant-taught.json"])
        other.settle()
    assert other.scene.desk.knowledge == game.scene.desk.knowledge


def test_a_file_of_ones_own_is_consulted_and_kept():
    game = opened()
    game.drop("broken.csv", "")
    game.settle()
    assert game.log[-1].startswith("Problem: ")
    assert game.shows("How many patrons are in?")
    game.drop("fruit.csv", FRUIT)
    game.settle()
    game = game.reload()
    game.settle()
    game.type("A number", "heavy")
    game.press("enter")
    assert "is not a number" in game.log[-1]
    game.press("escape")
    game.type("A number", "4,8")
    game.press("enter")
    assert game.log[-1] == "Verdict: cherry"
    answer(game, "Table", "Predict: skin")
    game.settle()
    assert game.scene.desk.knowledge.tree.target == "skin"


def test_a_version_1_table_opens_and_the_tree_lab_can_hand_one_over():
    game = opened("consult?v=1&table=own", storage={"consulted-table": STORED_VERSION_1})
    assert game.shows("What is the value of “legs”?")
    game.app.shell.handed["consult"] = builtin_table("sweets")
    game.frame()
    game.settle()
    assert game.shows("What is the value of “colour”?")


def test_answers_that_are_digits_are_their_own_keys():
    game = opened("consult?v=1&table=parity")
    assert game.shows("Answer, and I will find “even”.")
    for key in "0111":
        game.press(key)
        game.settle()
    assert game.shows("x1 = 0")
    assert game.shows("x2 = 1")
    assert game.log[-1] == "Verdict: 0"


def test_damaged_links_give_a_message_and_keep_the_desk():
    game, random = opened(), Random(0)
    junk = [None, 1e400, "Full", [], {}, 3, "x" * 500]
    for _ in range(60):
        names = ["Patrons", "Hungry", "Type", "?"]
        answers = random.choice([*junk, *[{random.choice(names): random.choice(junk)}] * 14])
        packed = links.pack(json.dumps(answers))[: random.choice([None] * 5 + [9])]
        game.open(f"consult?v=1&table=restaurant&answers={packed}")
        assert game.scene.desk.source.name == "restaurant"
    assert 5 < sum(line.startswith("Problem: ") for line in game.log) < 60


def test_a_correction_that_takes_long_can_be_cancelled_and_made_again(monkeypatch):
    game = opened()
    answer(game, "Some", "That is wrong")
    monkeypatch.setattr("game.jobs.perf_counter", lambda: float("inf"))  # one slice a frame
    game.click("No")
    assert game.shows("One moment")
    game.click("Cancel")
    assert game.scene.desk.dialogue.correction is None
    answer(game, "No", "Learn it as it is")
    assert game.shows("So it is an exception")
    assert len(game.scene.desk.knowledge.lessons) == 1
