import pickle
from collections import Counter
from statistics import fmean

import pytest

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.evaluation import CrossValidation, cross_validate, evaluate
from learning.trees.forests import ForestPlan, grow_forest, growing_forest
from learning.trees.growing import grow
from learning.trees.settings import Settings
from learning.work import finish
from tests.learning.trees.examples import noisy, sloping

TABLES = pytest.mark.parametrize("make", [noisy, sloping])


def sent(thing):
    return pickle.loads(pickle.dumps(thing))


def test_a_bagged_tree_is_the_tree_of_its_sample():
    table = sloping(150)
    forest = grow_forest(table, Settings(max_features="all"), trees=3)
    for number, tree in enumerate(forest.trees):
        sample = forest.sample(number)
        assert len(sample) == 150 > 110 > len(set(sample)) > 80
        assert tree == grow(table.take(sample))


@TABLES
def test_out_of_bag_each_row_is_told_by_the_trees_that_never_drew_it(make):
    table, errors = make(90), []
    forest = finish(growing_forest(table, trees=8, on_tree=lambda _, error: errors.append(error)))
    samples, expected = [set(forest.sample(n)) for n in range(8)], {}
    for n, row in enumerate(table.rows):
        answers = [a for a, seen in zip(forest.answers(row), samples, strict=True) if n not in seen]
        if answers:
            expected[n] = (
                fmean(answers) if table.regression else max(table.classes, key=answers.count)
            )
    result = forest.out_of_bag
    assert dict(zip(result.rows, result.predicted, strict=True)) == pytest.approx(expected)
    assert errors[-1] == pytest.approx(result.rmse if table.regression else 1 - result.accuracy)
    assert tuple(errors) == forest.error_by_trees
    assert grow_forest(table, trees=3).error_by_trees == forest.error_by_trees[:3]


def test_the_trees_vote():
    table = noisy(80)
    forest = grow_forest(table, trees=10)
    for row, predicted in zip(table.rows, forest.predict(table), strict=True):
        votes = Counter(tree.predict(row) for tree in forest.trees)
        assert forest.votes(row) == votes
        assert forest.predict(row) == predicted == max(table.classes, key=votes.__getitem__)


@TABLES
def test_a_forest_beats_one_tree_on_noisy_rows(make):
    table, test = make(300), make(600, seed=1)
    forest = grow_forest(table, trees=30)
    assert evaluate(forest, test).score > evaluate(grow(table), test).score + 0.03
    assert forest.out_of_bag.score == pytest.approx(evaluate(forest, test).score, abs=0.08)


def test_a_column_of_noise_matters_least():
    importances = grow_forest(sloping(300), trees=10).importances
    assert sorted(importances, key=importances.get) == ["noise", "z", "x"]
    assert sum(importances.values()) == pytest.approx(1)


def test_nodes_look_at_different_columns_but_go_on_while_any_can_split():
    table = Table.from_rows([n % 2, "same", n % 2, "same", "ab"[n % 2]] for n in range(60))
    forest = grow_forest(table, Settings(max_features=1), trees=20)
    assert {tree.root.question.column for tree in forest.trees} == {0, 2}


@TABLES
def test_trees_and_folds_come_out_the_same_in_any_order_and_process(make):
    table, settings = make(70), Settings(seed=3)
    plan = ForestPlan(table, settings, 4)
    members = [sent(sent(plan).tree(n)) for n in (3, 2, 1, 0)]
    assert plan.combined(members[::-1]) == grow_forest(table, settings, 4)
    assert grow_forest(table, trees=4).trees != grow_forest(table, settings, 4).trees
    for trees in None, 3:
        folds = CrossValidation(table, settings, 3, trees)
        shared = folds.combined([sent(sent(folds).test(n)) for n in (2, 1, 0)][::-1])
        alone = cross_validate(table, settings, 3, trees)
        assert (shared.predicted, shared.leaves) == (alone.predicted, alone.leaves)


def test_a_folds_forest_has_never_seen_the_fold():
    table = noisy(90)
    fold = cross_validate(table, folds=3, trees=5).folds[0]
    forest = grow_forest(table.take(n for n in range(90) if n not in fold.rows), trees=5)
    assert list(fold.predicted) == forest.predict(table.take(fold.rows))


def test_one_row_makes_a_forest_with_nothing_out_of_bag():
    forest = grow_forest([[1, "a"]], trees=2)
    assert (forest.predict([5]), forest.out_of_bag, forest.importances) == (
        "a",
        None,
        {"column 1": 0},
    )


@pytest.mark.parametrize(("settings", "trees"), [(Settings(), 0), (Settings(prune="auto"), 5)])
def test_impossible_forests_are_refused(settings, trees):
    with pytest.raises(InputError, match="forest"):
        grow_forest(noisy(20), settings, trees)
