"""Stepping, sums, hand-built trees, pruning, evaluation and comparison, as a student meets them."""

import json

import pytest

from game import events
from tests.game.scenes.trees.lab import Lab, noise
from web.commands import main


def test_the_first_view_is_the_restaurant_and_space_grows_one_node():
    lab = Lab()
    assert lab.shows("Press space")
    assert lab.shows("Row 12: Alternate Yes")
    lab.press("space")
    assert lab.shows("1 of 12")
    for gain in ("Patrons: 0.540852", "Hungry: 0.195710", "Raining: 0.020721", "Type: 0.000000"):
        assert lab.shows(f"Gain of {gain}")
    assert lab.shows("lecture prints Gain(Raining) = 0")
    assert not lab.busy


def test_steps_explain_ties_and_empty_branches_and_go_back():
    lab = Lab("step=3")
    assert lab.shows("5 questions tie with a gain of 0.251629")
    lab.press("space", "space")
    assert lab.shows("No example comes here")
    lab.press("left")
    assert lab.reload().shows("4 of 12")
    lab.click("Play")
    assert lab.shows("4 questions, 8 leaves")
    lab.click("Step")
    assert lab.shows("6 of 12")


def test_a_gain_opens_to_its_sums_and_an_entropy_to_its_curve():
    lab = Lab("step=1")
    lab.click("Gain of Patrons")
    assert lab.shows("Remainder = 4/12·0 + 6/12·0.918296 + 2/12·0 = 0.459148")
    assert lab.shows("Gain(Patrons) = 1 − 0.459148 = 0.540852")
    lab.click("Open I: Patrons = Full")
    assert lab.shows("(0.333, 0.918)")
    assert lab.shows("0 · ld 0 = 0")
    lab.press("escape")
    assert lab.shows("The gain of “Patrons?”")


def test_working_is_checked_with_the_gains_covered():
    lab = Lab("tab=grow")
    lab.click("Check my working")
    lab.click("Cover the gains")
    lab.press("escape")
    assert not lab.shows("0.540852")
    lab.click("Gain of Patrons")
    for typed, verdict in (("0.459", "the remainder"), ("x", "Type a number"), ("0,54", "Right")):
        lab.type("My answer", typed)
        lab.press("enter")
        assert lab.shows(verdict)


def test_a_tree_built_by_hand_is_compared_with_the_algorithms():
    lab = Lab("tab=build")
    lab.click("Ask Price")
    lab.click("Undo")
    lab.click("Ask Type")
    lab.press("space")
    lab.click("Let ID3 finish")
    lab = lab.reload()
    assert lab.shows("Right in training: Yours 100%, ID3 100%")
    assert lab.shows("ID3: 4 questions, 81.4% in the test")
    lab.click("Keep")
    lab.click("Rules")
    assert lab.host.saved["restaurant-tree.rules"].startswith(b"Type = French")


def test_any_threshold_can_be_asked():
    lab = Lab("table=sweets&algorithm=cart&tab=build")
    lab.click("Another question")
    lab.click("Column: mass")
    lab.type("Threshold", "20,5")
    lab.press("enter")
    assert lab.reload().shows("mass ≥ 20.5?")


def test_a_row_or_a_typed_case_follows_its_path():
    lab = Lab("tab=classify")
    lab.press("space")
    assert lab.shows("Patrons = Full ∧ Hungry = Yes ∧ Type = Thai ∧ Fri/Sat = No → No")
    lab.click("Hungry: Yes")
    lab.click("Hungry: No")
    assert lab.reload().shows("Patrons = Full ∧ Hungry = No → No")
    lab.click("Patrons: Full")
    lab.type("Value", "Heaving")
    lab.press("enter")
    assert lab.shows("has no branch for this row")


def test_a_word_in_place_of_a_number_is_explained():
    lab = Lab("table=sweets&algorithm=cart&tab=classify")
    lab.type("mass", "heavy")
    assert lab.shows('"heavy"')
    lab.type("mass", "100")
    assert lab.shows("Your case: ")


def test_the_significance_level_folds_branches():
    lab = Lab("tab=prune")
    lab.press("space")
    assert lab.shows("1 question, 3 leaves")
    lab.click("Hungry: p = 0.221")
    assert lab.shows("No: Yes 0, expected 0.67; No 2, expected 1.33")
    assert lab.shows("It is folded.")
    lab.send(events.Focus("Significance level"))
    lab.press("right", "right", "right")
    assert lab.shows("4 questions, 8 leaves")
    assert lab.shows("it stays, since a question below it does")


def test_dice_are_learnt_by_heart_and_pruned_away():
    lab = Lab("table=dice&tab=prune&prune=chi2")
    whole, pruned = lab.scene.tab._scores
    assert whole.training == 1
    assert whole.test.accuracy < 0.25
    assert pruned.tree.question_count <= whole.tree.question_count / 5


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ("chart=folds", []),
        ("chart=folds&prune=reduced-error&seed=2", ["--prune", "reduced-error", "--seed", "2"]),
        ("chart=confusion", ["--test", "deliveries"]),
        ("chart=confusion&share=40&prune=chi2", ["--hold-out", "0.4", "--prune", "chi2"]),
        ("chart=confusion&ignore=mass", ["--test", "deliveries", "--ignore", "mass"]),
    ],
)
def test_accuracies_are_the_command_lines(fields, options, capsys):
    main(["evaluate", "deliveries", "--size", "200", "--json", *options])
    printed = json.loads(capsys.readouterr().out)
    lab = Lab(f"table=deliveries&size=200&algorithm=cart&tab=evaluate&{fields}")
    assert lab.shows(f"Right on {printed['correct']} of {printed['rows']} ")


def test_the_curve_is_the_command_lines(capsys):
    main(["curve", "restaurant", "--algorithm", "id3", "--json"])
    printed = json.loads(capsys.readouterr().out)
    lab = Lab("tab=evaluate&chart=curve")
    assert lab.shows(f"to {printed['accuracy'][-1]:.1%} at {printed['sizes'][-1]}")


def test_a_confusion_cell_opens_to_its_rows_by_keyboard():
    lab = Lab("tab=evaluate&chart=confusion")
    assert lab.shows("Right on 7,500 of 9,216")
    lab.send(events.Focus("Confusion matrix"))
    lab.press("right", "enter")
    assert lab.shows("Really Yes, called No: 1,338 rows")
    assert lab.shows("Called No, WillWait Yes")


def test_a_second_file_is_the_test_and_survives_a_reload():
    lab = Lab()
    lab.drop("train.csv", noise(50))
    lab.press("6")
    lab.click("Test rows")
    lab.drop("other.csv", "a,b\n1,2\n")
    assert lab.log[-1].startswith("Problem: other.csv has ")
    assert "x0" in lab.log[-1]
    lab.drop("test.csv", noise(50))
    lab = lab.reload()
    assert lab.shows("On 50 rows of test.csv")
    assert lab.find("100%")
    lab.click("Chart: Regions")
    lab.click("Up: x2")
    assert lab.shows("Scatter plot of x2 against")


def test_trees_are_compared():
    lab = Lab("tab=compare&versus=truth")
    assert lab.shows("They agree on 7,500 of 9,216 cases.")
    lab.click("See the 1,716 disagreements")
    assert lab.shows("Learnt No, True Yes")
    lab.open("trees?tab=compare&versus=growth&inputs=6")
    assert lab.shows("Parity needs 64 leaves")
    assert lab.shows(f"{2**2**6:,}")


@pytest.mark.parametrize(
    ("label", "place"),
    [("Learning to fly", "drive"), ("Chess endgame", "chess"), ("Expert system", "consult")],
)
def test_the_showcases_are_one_press_from_the_cards(label, place):
    lab = Lab()
    lab.host.unloaded.add(f"game.scenes.{place}")
    lab.click("Read on")
    lab.hurried = True
    lab.click(label)
    assert lab.app.shell.place == place


def test_a_large_tree_folds_and_unfolds_by_button_and_by_key():
    lab = Lab("table=parity&size=10&step=end")
    view = lab.scene.tab._pane.view
    lab.send(events.Focus("The growing tree"))
    lab.press("down", "down", "enter")
    assert view.plan.count == 2047 - 1022
    lab.click("Unfold")
    assert view.plan.count == 2047
    assert lab.shows("x1 = 0")
