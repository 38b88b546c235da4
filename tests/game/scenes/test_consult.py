import json
from random import Random

import pytest

from game import links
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
    rules = game.scene.expert.rules
    assert game.shows("synthetic")
    assert game.shows(f"{len(rules):,} rules, learnt from 8,000 cases")
    answer(game, "tin")
    tins = [rule for rule in rules if "pack = tin" in rule.text]
    assert game.scene.expert.possible_rules() == tins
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
    answer(game, "New case", "Full", "No", "No")
    assert game.log[-1] == "Verdict: Yes"
    answer(game, "Download")
    game.click("Forget the last")
    game.wait(1)
    assert not game.scene.expert.knowledge.lessons
    answer(game, "Undo that")
    assert len(game.scene.expert.knowledge.lessons) == 1


def test_keys_unknown_answers_going_back_and_reloading():
    game = opened()
    game.press("2", "backspace", "u")
    game = game.reload()
    game.settle()
    assert game.shows("Patrons unknown")
    answer(game, "No")
    assert game.shows("67% of the vote")
    game.press("space")
    assert not game.scene.expert.dialogue.consultation.answers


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
    assert other.scene.expert.knowledge == game.scene.expert.knowledge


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
    game.type("A number", "4,8")
    game.press("enter")
    assert game.log[-1] == "Verdict: cherry"
    answer(game, "Table", "Predict: skin")
    game.settle()
    assert game.scene.expert.knowledge.tree.target == "skin"


def test_a_version_1_table_opens():
    game = opened("consult?v=1&table=own", storage={"consulted-table": STORED_VERSION_1})
    assert game.shows("What is the value of “legs”?")
    game = game.reload()
    game.settle()
    assert game.shows("The cases of pets.csv")


def test_answers_that_are_digits_are_their_own_keys():
    game = opened("consult?v=1&table=parity")
    assert game.shows("Answer, and I will find “even”.")
    for key in "0111":
        game.press(key)
        game.settle()
    assert game.shows("x1 = 0")
    assert game.shows("x2 = 1")
    assert game.log[-1] == "Verdict: 0"


def test_damaged_links_give_a_message_and_keep_the_table():
    game, random = opened(), Random(0)
    junk = [None, 1e400, "Full", [], {}, 3, "x" * 500]
    for _ in range(60):
        names = ["Patrons", "Hungry", "Type", "?"]
        answers = random.choice([*junk, *[{random.choice(names): random.choice(junk)}] * 14])
        packed = links.pack(json.dumps(answers))[: random.choice([None] * 5 + [9])]
        game.open(f"consult?v=1&table=restaurant&answers={packed}")
        assert game.scene.expert.data.source.name == "restaurant"
    assert 5 < sum(line.startswith("Problem: ") for line in game.log) < 60


def test_a_reload_returns_to_each_turn_of_a_correction():
    game = opened()
    for step in ("Full", "Why do you", "No", "How do you", "That is wrong", "Yes", "No"):
        answer(game, step)
        again = game.reload()
        again.settle()
        texts = [
            [w.label for w in g.host.widgets if w.role == "text" and not g.shows("\0")]
            for g in (game, again)
        ]
        assert texts[0] == texts[1], step
    assert again.shows("I have learnt the case")
    assert len(again.scene.expert.knowledge.lessons) == 1


def test_a_link_to_a_correction_teaches_nobody_else():
    game = opened()
    answer(game, "Full", "No", "That is wrong", "Yes", "No")
    other = opened(game.reload().host.link())
    assert not other.scene.expert.knowledge.lessons


def test_reload_and_back_keep_to_the_table_that_was_on_screen():
    game = opened()
    for name, content in (("fruit.csv", FRUIT), ("pets.csv", "legs,pet\n2,bird\n4,cat\n")):
        game.drop(name, content)
        game.settle()
    game.back()
    game.settle()
    assert game.shows("The cases of fruit.csv")
    game = game.reload()
    game.settle()
    assert game.shows("The cases of fruit.csv")


def test_taught_cases_outlast_predicting_another_column():
    game = opened()
    game.drop("fruit.csv", "skin,size,fruit\nsmooth,big,apple\nfurry,big,peach\nfurry,small,kiwi\n")
    game.settle()
    answer(game, "smooth", "That is wrong", "kiwi", "small")
    answer(game, "Table", "Predict: skin")
    assert not game.scene.expert.knowledge.lessons
    answer(game, "Table", "Predict: fruit")
    assert len(game.scene.expert.knowledge.lessons) == 1


def test_with_full_storage_the_cases_are_not_called_kept():
    game = opened()
    game.host.quota = 10
    answer(game, "Full", "No", "That is wrong", "Yes", "No", "Download")
    assert game.shows("could not store")
    assert not game.shows("Kept on")
    assert "cases of WillWait" in [line for line in game.log if line.startswith("Problem")][-1]
    assert not [line for line in game.log if "cases-" in line or "thing-" in line]


def test_the_bars_add_up_to_100_and_agree_with_the_verdict():
    game = opened()
    answer(game, "Full", "I don't know", "French")
    assert game.log[-1] == "Verdict: Yes"
    assert game.find("The vote").value == "Yes 67%, No 33%"


def test_version_1_cases_open():
    cases = '[{"answers":{"Patrons":"Some","Bar":null},"class":"No"}]'
    record = f'{{"version":1,"format":"sweet-sorter-cases","cases":{cases}}}'
    game = opened(storage={"cases-daa3470c": record}).reload()
    game.settle()
    assert game.shows("You have taught 1 case")


def test_a_number_to_predict_asks_for_another_column():
    game = opened()
    rows = [f"{'ab'[n % 2]},{'xyz'[n % 3]},{n * 1.37:.2f}" for n in range(40)]
    game.drop("prices.csv", "\n".join(["shop,kind,price", *rows]))
    game.settle()
    assert "is a number to predict" in game.log[-1]
    answer(game, "Predict: kind")
    assert game.scene.expert.table.target == "kind"
