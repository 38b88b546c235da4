import copy
import pickle
import subprocess
import sys

import pytest

import learning
from learning import (
    DecisionNode,
    Leaf,
    Question,
    build_tree,
    class_counts,
    classify,
    find_best_split,
    gini,
    info_gain,
    partition,
)
from learning.errors import InputError
from tests.learning.trees.examples import stored

ROWS = [
    ["black", "rectangle", 51, "small", "Mars"],
    ["gold", "pack", 100, "big", "Haribo"],
    ["purple", "rectangle", 100, "big", "Milka"],
    ["brown", "pack", 45, "small", "M&M"],
]
XOR = [[0, 0, "no"], [0, 1, "yes"], [1, 0, "yes"], [1, 1, "no"]]


def test_counts_gini_partition_and_gain():
    assert class_counts(XOR) == {"no": 2, "yes": 2}
    assert (gini(XOR), gini(XOR[:1]), gini(ROWS)) == (0.5, 0, 0.75)
    heavy, light = partition(ROWS, Question(2, 100))
    assert (heavy, light) == (ROWS[1:3], [ROWS[0], ROWS[3]])
    assert partition(ROWS, Question(0, "gold"))[0] == [ROWS[1]]
    assert info_gain(heavy, light, gini(ROWS)) == 0.25


def test_the_best_split_is_the_first_even_one():
    gain, question = find_best_split(ROWS)
    assert (gain, question.column, question.value) == (0.25, 1, "rectangle")
    assert find_best_split(ROWS[:1]) == (0, None)


def test_the_tree_names_all_27_sweets_in_at_most_7_questions():
    names, rows = stored("sweets")
    tree = build_tree(rows, names)
    assert len(rows) == 27
    for row in rows:
        assert classify(row, tree) == classify(row[:-1], tree) == {row[-1]: 1}
        assert len(tree.path(row)) - 1 <= 7


def test_the_reports_own_recursion_over_these_functions_gives_the_same_answers():
    def by_hand(rows):
        gain, question = find_best_split(rows)
        if gain == 0:
            return Leaf(rows)
        return DecisionNode(question, *map(by_hand, partition(rows, question)))

    def walk(row, node):
        if isinstance(node, Leaf):
            return node.predictions
        return walk(row, node.true_branch if node.question.match(row) else node.false_branch)

    _, rows = stored("sweets")
    ours, theirs = build_tree(rows), by_hand(rows)
    assert isinstance(ours, DecisionNode)
    for row in rows:
        assert walk(row, ours) == walk(row, theirs) == classify(row, theirs)


def test_xor_is_learnt_even_beside_a_constant_column():
    rows = [["same", *row] for row in XOR]
    tree = build_tree(rows)
    assert [classify(row, tree) for row in rows] == [{row[-1]: 1} for row in rows]
    assert isinstance(build_tree(rows, stop_at_zero_gain=True), Leaf)


def test_identical_rows_of_different_classes_share_a_leaf():
    tree = build_tree([["a", "x"], ["a", "y"], ["a", "y"], ["b", "x"]])
    assert classify(["a"], tree) == {"x": 1, "y": 2}


def test_changing_an_answer_does_not_change_the_tree():
    tree = build_tree(ROWS)
    classify(ROWS[0], tree).clear()
    assert tree == build_tree(ROWS) != build_tree(XOR)


def test_a_very_deep_tree_compares_prints_copies_and_pickles():
    rows = [[n, n % 2] for n in range(1_500)]
    tree = build_tree(rows)
    assert max(len(tree.path(row)) for row in (rows[0], rows[-1])) == 1_500
    assert pickle.loads(pickle.dumps(tree)) == copy.deepcopy(tree) == tree
    assert len(repr(tree)) < 100


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: build_tree([]), "no rows"),
        (lambda: build_tree([[1, "a"], [2]]), "Row 2 has 1 cells"),
        (lambda: classify([], build_tree(XOR)), "no cells"),
        (lambda: classify(["big", 0], build_tree(XOR)), '"big" is not a number'),
    ],
)
def test_bad_rows_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_importing_the_package_loads_no_tree_code():
    code = "import learning, sys; print([m for m in sys.modules if m.startswith('learning.')])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
    assert "build_tree" in dir(learning)
