import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from sklearn.tree import DecisionTreeClassifier

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.evaluation import evaluate, scoring_depths
from learning.trees.growing import grow, growing
from learning.trees.pruning import chi2_pruning, cost_complexity_pruning
from learning.trees.questions import Question, midpoint
from learning.trees.settings import CART, ID3, Settings
from learning.trees.steps import Steps
from learning.work import finish
from tests.learning.trees.examples import noisy


def rules(tree):
    return {" ∧ ".join(tree.conditions(a)): n.prediction for a, n in tree.walk() if n.is_leaf}


def test_id3_grows_the_textbooks_tree(restaurant):
    hungry = "Patrons = Full ∧ Hungry = Yes"
    assert rules(grow(restaurant, ID3)) == {
        "Patrons = Some": "Yes",
        "Patrons = None": "No",
        "Patrons = Full ∧ Hungry = No": "No",
        f"{hungry} ∧ Type = French": "Yes",
        f"{hungry} ∧ Type = Italian": "No",
        f"{hungry} ∧ Type = Burger": "Yes",
        f"{hungry} ∧ Type = Thai ∧ Fri/Sat = No": "No",
        f"{hungry} ∧ Type = Thai ∧ Fri/Sat = Yes": "Yes",
    }


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("rows", "classes", "min_leaf"), [(300, 2, 1), (300, 5, 4), (3_000, 3, 1)])
def test_every_split_gains_as_much_as_scikit_learns_best(criterion, rows, classes, min_leaf):
    random = Random(rows + classes)
    cells = [[random.randrange(1_000) for _ in range(3)] for _ in range(rows)]
    labels = [int((x + y + random.gauss(0, 300)) // 500) % classes for x, y, _ in cells]
    table = Table.from_rows([*row, label] for row, label in zip(cells, labels, strict=True))
    tree = grow(table, Settings(criterion=criterion, max_depth=4, min_leaf=min_leaf))
    waiting = [(tree.root, range(rows))]
    for node, here in waiting:
        if node.question:
            oracle = DecisionTreeClassifier(
                criterion=criterion, max_depth=1, min_samples_leaf=min_leaf
            )
            stump = oracle.fit([cells[n] for n in here], [labels[n] for n in here]).tree_
            after = stump.impurity[1:] @ stump.n_node_samples[1:] / len(here)
            assert (node.impurity, node.gain) == pytest.approx(
                (stump.impurity[0], stump.impurity[0] - after)
            )
            parts = node.question.partition(table.cells[node.question.column], here)
            waiting += zip(node.children, parts, strict=True)
    assert (tree.depth, len(waiting)) == (4, tree.node_count)
    assert min(leaf.size for leaf in tree.leaves()) >= min_leaf


@pytest.mark.parametrize("settings", [CART, ID3])
def test_parity_is_learnt_whole(settings):
    table = Table.from_rows([*f"{n:06b}", n.bit_count() % 2] for n in range(64))
    tree = grow(table, settings)
    assert (tree.leaf_count, evaluate(tree, table).accuracy) == (64, 1)


def test_an_unseen_category_answers_no_or_stops_at_the_nodes_majority():
    table = Table.from_rows([["red", "a"], ["blue", "b"], ["blue", "b"], ["green", "c"]])
    assert grow(table).address_of(["pink"]) == (1, 1)
    multiway = grow(table, ID3)
    assert (multiway.path(["pink"]), multiway.predict(["pink"])) == ([multiway.root], "b")
    assert multiway.predict_table(Table.from_rows([["pink", None], ["red", None]])) == ["b", "a"]


@pytest.mark.parametrize("settings", [CART, ID3])
def test_a_missing_category_is_a_value_and_so_is_the_word_none(settings):
    table = Table.from_rows([["None", "a"], [None, "b"], ["Some", "c"]])
    assert grow(table, settings).predict_table(table) == ["a", "b", "c"]


@pytest.mark.parametrize("label", ["low", "high"])
def test_missing_numbers_go_to_the_side_where_they_fit(label):
    tree = grow(Table.from_rows([[1, "low"], [2, "low"], [8, "high"], [9, "high"], [None, label]]))
    assert (tree.leaf_count, tree.predict([None]), tree.predict([float("nan")])) == (
        2,
        label,
        label,
    )


def test_being_missing_can_be_the_question():
    tree = grow(Table.from_rows([[1, "a"], [None, "b"], [2, "a"]], ["mass", "class"]))
    assert str(tree.root.question) == "mass is missing?"


@pytest.mark.parametrize("larger", ["low", "high"])
def test_a_number_never_missing_in_training_follows_the_larger_branch(larger):
    rows = [[1, "low"], [9, "high"], [0 if larger == "low" else 10, larger]]
    assert grow(Table.from_rows(rows)).predict([None]) == larger


def test_rows_without_a_class_are_left_out():
    rows = [[5, None], [1, "a"], [9, "b"]]
    assert grow(Table.from_rows(rows)) == grow(Table.from_rows(rows[1:]))
    with pytest.raises(InputError, match="No row has a class"):
        grow(Table.from_rows(rows[:1]))


def test_a_tied_vote_goes_to_the_first_seen_class_even_with_no_columns():
    assert grow(Table.from_rows([["z"], ["a"], ["a"], ["z"]])).predict([]) == "z"


def test_columns_are_matched_by_name():
    table = noisy(60)
    tree = grow(table)
    assert tree.predict_table(table.select(["colour", "y", "x"])) == list(table.labels)
    with pytest.raises(InputError, match='no column "x"'):
        tree.predict_table(table.select(["colour", "y"]))


@pytest.mark.parametrize("settings", [CART, ID3])
def test_an_id_column_and_a_class_for_every_row(settings):
    table = Table.from_rows([f"№{n}", n * 7 % 400, f"класс {n}"] for n in range(400))
    tree = grow(table, settings)
    assert (tree.leaf_count, evaluate(tree, table).accuracy) == (400, 1)


def test_a_very_deep_tree_can_be_read_pruned_and_stored():
    table = Table.from_rows([n, n % 2] for n in range(1_200))
    tree = grow(table)
    assert tree.depth == 1_199 > sys.getrecursionlimit()
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert repr(tree) == "<Tree for class: 1200 leaves, depth 1199>"
    assert finish(scoring_depths(tree, table, [0, 1_199]))[-1].test == 1
    assert finish(chi2_pruning(tree)).root.is_leaf
    assert finish(cost_complexity_pruning(tree, 1)).root.is_leaf
    assert Steps(tree).after(2_000).depth > 990


def test_growing_pauses_often_and_can_be_dropped():
    work = growing(noisy(3_000))
    assert len([next(work) for _ in range(100)]) == 100
    work.close()


def test_the_same_rows_give_the_same_tree_in_every_process():
    code = (
        "from tests.learning.trees.examples import *; from learning.trees.growing import *;"
        "print(grow(noisy(80), Settings(prune='auto')).root.flattened(),"
        " grow(stored_table('sweets')).root.flattened())"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
            cwd=Path(__file__).parents[3],
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_questions_read_as_people_write_them():
    mass, colour = Question(2, 48.0, "mass"), Question(0, "red", "colour")
    assert (mass.text, mass.labels, mass.condition(1)) == ("mass ≥ 48?", ("yes", "no"), "mass < 48")
    assert (colour.text, colour.condition(1)) == ("colour is red?", "colour ≠ red")
    assert Question(0, name="Patrons", values=("Full", None)).labels == ("Full", "missing")
    assert Question(0, True).kind == "equals"


def test_a_threshold_is_a_short_number_that_separates_its_neighbours():
    assert [midpoint(0.1, 0.2), midpoint(45, 51), midpoint(1e308, 1.5e308)] == [0.15, 48, 1.25e308]
    for low, high in [(1.0, 1 + 2**-52), (2**60, 2**60 + 1), (-float("inf"), 0), (0, 5e-324)]:
        assert low < midpoint(low, high) <= high


@pytest.mark.parametrize(
    "wrong",
    [
        {"algorithm": "c5"},
        {"criterion": "luck"},
        {"prune": "hard"},
        {"max_depth": -1},
        {"min_leaf": 0},
        {"significance": 5},
        {"leaf_cost": -1},
    ],
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError, match=str(*wrong.values())):
        Settings(**wrong)
