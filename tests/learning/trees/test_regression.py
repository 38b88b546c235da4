"""Trees that predict a number, against scikit-learn's and against first principles."""

import pickle
from random import Random
from statistics import fmean, pstdev

import pytest
from sklearn.metrics import r2_score, root_mean_squared_error
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.curves import learning_curve
from learning.trees.drafts import Draft
from learning.trees.evaluation import cross_validate, evaluate, scoring_depths
from learning.trees.growing import grow
from learning.trees.questions import Question
from learning.trees.regions import step_function
from learning.trees.settings import ID3, NUMBER_PRUNERS, Settings
from learning.trees.steps import Steps
from learning.trees.working import explain
from learning.work import finish
from tests.learning.trees.examples import noisy, sloping


def for_peer(table):
    return [row[:-1] for row in table.rows], table.labels


@pytest.mark.parametrize("rows", [40, 400])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"max_depth": 3}, {"max_depth": 3}),
        ({"min_leaf": 7}, {"min_samples_leaf": 7}),
        ({"max_leaves": 6}, {"max_leaf_nodes": 6}),
        ({"prune": "cost-complexity", "leaf_cost": 12}, {"ccp_alpha": 12}),
    ],
)
def test_the_tree_is_scikit_learns(rows, ours, theirs):
    table = sloping(rows)
    if "ccp_alpha" in theirs:
        theirs = {"ccp_alpha": theirs["ccp_alpha"] / rows}
    tree, peer = (
        grow(table, Settings(**ours)),
        DecisionTreeRegressor(**theirs).fit(*for_peer(table)),
    )
    assert tree.leaf_count == peer.get_n_leaves() > 2
    assert tree.predict(table) == pytest.approx(peer.predict(for_peer(table)[0]))
    assert tree.root.impurity == pytest.approx(peer.tree_.impurity[0])
    if rows > 100:
        assert list(tree.importances.values()) == pytest.approx(peer.feature_importances_)


def test_classes_are_split_best_first_as_by_scikit_learn():
    table = noisy().select(["x", "y"])
    for leaves in 2, 3, 5, 8:
        peer = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(*for_peer(table))
        tree = grow(table, Settings(max_leaves=leaves))
        assert tree.leaf_count == leaves
        assert list(tree.importances.values()) == pytest.approx(peer.feature_importances_)


def test_steps_and_drafts_follow_the_best_split_first():
    table = sloping(120)
    tree, draft = grow(table, Settings(max_leaves=7)), Draft.start(table, Settings(max_leaves=7))
    steps = Steps(tree)
    assert draft.finish().tree == draft.step().step().finish().tree == tree
    for made in range(7):
        assert steps.after(made) == draft.tree == grow(table, Settings(max_leaves=made + 1))
        assert next(steps.waiting(made)) == steps.address(made)
        draft = draft.step()
    assert explain(tree, table, steps.address(6)).reason == "max-leaves"


def test_a_question_with_too_many_branches_for_the_limit_is_not_asked(restaurant):
    counts = [grow(restaurant, Settings("id3", max_leaves=n)).leaf_count for n in range(1, 10)]
    assert counts == [1, 1, 3, 4, 4, 4, 7, 8, 8]


@pytest.mark.parametrize(("scale", "offset"), [(2**-40, 0), (2**40, 0), (1, 2**40)])
def test_the_targets_unit_and_offset_do_not_change_the_questions(scale, offset):
    rows = [[*row[:-1], round(row[-1] * 8)] for row in sloping(150).rows]
    moved = [[*row[:-1], row[-1] * scale + offset] for row in rows]
    questions = [[node.question for node in grow(each).nodes()] for each in (rows, moved)]
    assert questions[0] == questions[1]


def test_equal_numbers_make_a_leaf_that_predicts_exactly_them():
    tree = grow(Table.from_rows([[n, 0.1 if n < 70 else 0.7] for n in range(99)], task="regress"))
    assert step_function(tree) == [(float("-inf"), 69.5, 0.1), (69.5, float("inf"), 0.7)]
    assert pickle.loads(pickle.dumps(tree)) == tree


def test_every_node_has_a_working_that_agrees_with_it():
    table = builtin_table("hours-played")
    for settings in Settings(), ID3, Settings("id3", "standard-deviation", max_depth=1):
        tree = grow(table, settings)
        for address, node in tree.walk():
            working = explain(tree, table, address)
            assert (working.asked and working.asked.question) == node.question
            assert working.impurity.value == node.impurity
            assert "majority" not in working.explanation
            if working.rows:
                assert node.prediction == pytest.approx(
                    fmean(table.labels[n] for n in working.rows)
                )


def test_a_question_by_hand_gets_the_means_of_its_sides():
    draft = Draft.start(Table.from_rows([[1, 1.5], [2, 2.5], [3, 10.5], [4, 11.5]]))
    asked = draft.ask((), Question(0, 2))
    assert [leaf.prediction for leaf in asked.tree.leaves()] == pytest.approx([24.5 / 3, 1.5])
    assert asked.open == ((0,),)
    assert asked.finish().tree.leaf_count == 4


def test_scores_are_pooled_and_stand_beside_guessing_the_mean():
    table = sloping(200)
    result = cross_validate(table, Settings(max_depth=3), folds=5)
    assert result.r2 == pytest.approx(r2_score(table.labels, result.predicted))
    assert result.rmse == pytest.approx(root_mean_squared_error(table.labels, result.predicted))
    assert result.rmse < result.baseline == pytest.approx(pstdev(table.labels))
    with pytest.raises(InputError, match="r2"):
        _ = result.accuracy


def test_each_depths_score_is_that_of_a_tree_with_that_limit():
    table, test = sloping(100), sloping(50, seed=1)
    for score in finish(scoring_depths(grow(table), test))[:5]:
        tree = grow(table, Settings(max_depth=score.depth))
        expected = evaluate(tree, table).r2, evaluate(tree, test).r2
        assert (score.training, score.test) == pytest.approx(expected)


@pytest.mark.parametrize("prune", NUMBER_PRUNERS[1:])
def test_pruning_helps_on_new_rows(prune):
    table, test = sloping(300, noise=3), sloping(500, seed=1, noise=3)
    assert evaluate(grow(table, Settings(prune=prune)), test).r2 > evaluate(grow(table), test).r2


def test_auto_leaves_little_of_pure_noise():
    random = Random(0)
    table = Table.from_rows([random.random() for _ in range(4)] for _ in range(200))
    assert grow(table, Settings(prune="auto")).leaf_count <= 3


def test_more_rows_explain_more():
    few, many = learning_curve(sloping(300), sizes=[8, 200], trials=3)
    assert few.mean < many.mean < 1


@pytest.mark.parametrize(
    "choice", [{"prune": "chi2"}, {"prune": "pessimistic"}, {"criterion": "gini"}]
)
def test_what_needs_classes_is_refused_with_the_cause(choice):
    with pytest.raises(InputError, match="is read as a number to predict"):
        grow(sloping(20), Settings(**choice))
