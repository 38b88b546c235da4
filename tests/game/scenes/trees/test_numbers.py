"""A number to predict, in every tab; and forests, thresholds and C4.5's pruner."""

import json
import re
from collections import Counter
from statistics import mean

import pytest

from game import events, links
from game.scenes.trees.data import data_cells
from learning.marking import judge
from learning.tables.builtin import builtin_table
from learning.trees.exports.saved import load_model
from learning.trees.forests import grow_forest
from learning.trees.settings import CART
from tests.game.scenes.trees.lab import Lab

HOURS = "table=hours-played&criterion=standard-deviation"
PENGUINS = "table=penguins&target=body_mass_g&algorithm=cart"
STAIRS = "x,y\n" + "".join(f"{x},{1.5 if x < 4 else 7.25}\n" for x in (5, 1, 7, 3, 2, 6))
PRICES = "area,price\n" + "".join(f"{n * 3 % 61},{n * 7919 % 97 * 4321}\n" for n in range(60))
MITCHELL = "Temperature,Play\n40,No\n48,No\n60,Yes\n72,Yes\n80,Yes\n90,No\n"


def test_a_file_with_a_number_last_is_regressed_until_the_switch_says_otherwise():
    lab = Lab()
    lab.drop("stairs.csv", STAIRS)
    assert lab.reload().shows("so this is regression")
    assert lab.shows("x ≥ 4? (6 rows · mean 4.375)")
    lab.click("Task: Classify")
    assert lab.reload().table.classes == ("7.25", "1.5")
    lab.press("s")
    lab.click("Task: A number")
    assert lab.reload().table.regression


def test_settings_for_classes_are_dropped_when_the_target_becomes_a_number():
    lab = Lab("table=sweets&target=mass&criterion=gini&prune=chi2&step=end")
    lab.press("s")
    lab.click("Task: A number")
    lab.press("escape")  # growth waits behind a dialog
    assert "by squared error" in lab.log[-1]


def test_the_drop_in_standard_deviation_is_sayads():
    lab = Lab()
    for label in ("Table: ", "hours-played", "Grow a tree", "Gain of Outlook: 1.6621"):
        lab.click(label)
    assert lab.shows("SD = √((Σ(y − 46.25)²)/4) = √(48.75/4) = 3.49106")
    lab.press("escape")
    lab.click("Check my working")
    for about, number, typed in (("The node", "Mean", "39.79"), ("Outlook", "Gain", "1.66")):
        lab.click(f"About: {about}")
        lab.click(f"Check: {number}")
        lab.type("My answer", typed)
        lab.press("enter")
        assert lab.find("Right.")


def test_a_regression_tree_is_built_by_hand_and_predicts_a_mean():
    lab = Lab(f"{HOURS}&tab=build")
    lab.click("Ask Wind")
    lab.click("Classify with it")
    weak = mean(row[-1] for row in lab.table.rows if row[3] == "weak")
    assert lab.shows(f"Wind = weak → {weak}")
    assert lab.shows(f"The table says 25, so that is {weak - 25} too high.")


def test_a_row_is_followed_by_its_own_cells_when_the_target_is_not_last():
    rows = links.pack("y,when,b\nno,2024-01-05,9\nyes,2024-03-09,5\nno,2024-01-04,8\n")
    lab = Lab(f"data={rows}&target=y&task=auto&tab=classify")
    for _ in range(3):
        assert lab.shows("The table agrees.")
        lab.press("space")
    assert lab.shows("when < 2024-02-06 → no")


def test_the_step_function_follows_the_limit_on_leaves():
    lab = Lab()
    lab.drop("stairs.csv", STAIRS)
    lab.press("6")
    lab.click("Chart: Steps")
    assert lab.shows("At first the tree predicts 1.5. From 4 the tree predicts 7.25.")
    lab.send(events.Focus("Most leaves"))
    lab.press("home")
    assert lab.reload().shows("At first the tree predicts 4.375.")


@pytest.mark.parametrize(("fields", "size"), [(HOURS, (1280, 676)), (PENGUINS, (390, 800))])
def test_every_tab_and_every_download_takes_a_number(fields, size):
    lab = Lab(f"{fields}&max-depth=3&trees=4", size)
    lab.press("space", "end", "3", "space", "end", "4", "space", "5", "space")
    assert lab.shows("R² in the test: Whole")
    lab.press("6", *["space"] * 5, "7", "space", "space", "8", "space", "2", "k")
    for title in ("Rules", "SVG", "PNG", "Saved tree", "Python", "C", "Markdown", "HTML", "LaTeX"):
        lab.click(title)
    assert len(lab.host.saved) == 9
    assert not [line for line in lab.log if line.startswith(("Error", "Problem"))]


def test_every_candidate_threshold_is_listed_with_its_gain():
    lab = Lab(f"data={links.pack(MITCHELL)}&step=1")
    lab.click("Gain of Temperature")
    lab.click("Every threshold")
    lab.send(events.Focus("Thresholds"))
    assert lab.shows("5 candidates")
    assert lab.shows("Threshold 54, Gain 0.459148")
    lab.press("end")
    assert lab.shows("Threshold 85, Gain 0.190875")
    lab.press("enter")
    assert lab.shows("Gain(Temperature ≥ 85)")


def test_pessimistic_pruning_shows_quinlans_estimates():
    rows = "vote,party\n" + "n,dem\n" * 6 + "y,dem\n" * 9 + "u,rep\n"
    lab = Lab(f"data={links.pack(rows)}&tab=prune&prune=pessimistic")
    lab.click("vote: 2.51 ≤ 3.27")
    lab = lab.reload()
    for sums in ("(1, 16) = 16·0.1567", "(0, 6) = 6·0.2063", "= 3.2726", "It is folded."):
        assert lab.shows(sums)


def test_the_forest_on_screen_is_the_librarys():
    table = builtin_table("iris")
    forest = grow_forest(table, CART, trees=12)
    lab = Lab("table=iris&algorithm=cart&tab=forest&trees=11&row=70")
    lab.press("space", "right")
    name, votes = Counter(forest.answers(table.row(70))).most_common(1)[0]
    lab = lab.reload()
    assert lab.shows(f"{name}, by {votes} of 12 votes.")
    assert lab.shows(f"to {1 - forest.out_of_bag.accuracy:.1%} with 12.")
    drawn = ", ".join(str(row + 1) for row in forest.sample(11)[:10])
    assert lab.shows(f"Tree 12 drew rows {drawn}")
    assert lab.shows("2 of the 4 columns")
    lab.click("Kind: Bagging")
    assert lab.shows("Each node looks at every column.")
    lab.click("See tree 12")
    assert lab.shows("(150 rows")


def test_a_rows_out_of_bag_answer_and_the_importances_are_the_librarys():
    forest = grow_forest(builtin_table("iris"), CART, trees=12)
    lab = Lab("table=iris&algorithm=cart&tab=forest&trees=12&row=71")
    unseen = sum(70 not in forest.sample(tree) for tree in range(12))
    answer = forest.out_of_bag.predicted[forest.out_of_bag.rows.index(70)]
    assert lab.shows(f"For row 71 that is {unseen} trees, whose answer is {answer}.")
    for name, share in forest.importances.items():
        assert lab.shows(f"Importance of {name}: {share:.1%}")


def test_the_forest_and_its_chosen_tree_are_downloaded_as_they_are_on_screen():
    table = builtin_table("iris")
    forest = grow_forest(table, CART, trees=5)
    lab = Lab("table=iris&algorithm=cart&tab=forest&trees=5&member=3")
    lab.press("k")
    lab.click("Saved forest of 5 trees")
    lab.click("Saved tree")
    saved, tree = lab.host.saved["iris-forest.json"], load_model(lab.host.saved["iris-tree.json"])
    assert json.loads(saved)["out_of_bag"] == forest.out_of_bag.score
    assert load_model(saved).predict_table(table) == forest.predict_table(table)
    assert tree.root.counts == forest.trees[2].root.counts


def test_numbers_get_no_class_markers():
    assert data_cells(Lab(PENGUINS).scene.lab.data).class_of is None


def test_a_gain_or_an_error_is_right_if_it_is_typed_as_it_is_shown():
    lab = Lab()
    lab.drop("prices.csv", PRICES)
    lab.click("Close what was read")
    gain = lab.find("Gain of area").label.rpartition(" ")[2]
    assert judge(gain, lab.scene.lab.learnt().root.gain).right
    lab.press("6", "space")
    rmse = re.match(r"Its RMSE is (\S+)\.", lab.find("Its RMSE").label)[1]
    lab.click("Check my working")
    lab.type("My answer", rmse)
    lab.press("enter")
    assert lab.find("Right.")


def test_a_fold_of_one_row_is_scored_by_its_error():
    lab = Lab("table=hours-played&tab=evaluate&chart=folds&folds=14")
    assert re.fullmatch(r"Fold 1: RMSE [\d.]+", lab.find("Fold 1:").label)


def test_two_trees_of_numbers_are_compared_by_how_far_apart_they_are():
    lab = Lab(f"{PENGUINS}&tab=compare&max-depth=2")
    assert lab.shows("apart on average")
    lab.click("See the")
    lab.mirror()
    rows = next(w.value for w in lab.host.widgets if "Row " in w.value and "ID3" in w.value)
    gaps = [abs(float(a) - float(b)) for a, b in re.findall(r"ID3 ([\d.]+), CART ([\d.]+)", rows)]
    assert len(gaps) > 1
    assert gaps == sorted(gaps, reverse=True)
