from collections import Counter
from dataclasses import replace
from random import Random
from statistics import stdev

import pytest
from sklearn.metrics import confusion_matrix

from learning.errors import InputError
from learning.trees.curves import learning_curve, tracing_curve
from learning.trees.evaluation import (
    cross_validate,
    cross_validating,
    evaluate,
    holding_out,
    scoring_depths,
)
from learning.trees.growing import grow, growing
from learning.trees.sampling import hold_out, labelled, stratified_folds, without
from learning.trees.settings import ALGORITHMS, CRITERIA, ID3, PRUNERS, Settings
from learning.work import finish
from tests.learning.trees.examples import awkward, noisy


def test_folds_share_out_every_row_and_every_class_evenly():
    table = noisy(103)
    folds = stratified_folds(table, 10, seed=3)
    assert sorted(n for fold in folds for n in fold) == list(range(103))
    assert {len(fold) for fold in folds} == {10, 11}
    for label in table.classes:
        shares = [sum(table.labels[n] == label for n in fold) for fold in folds]
        assert max(shares) - min(shares) <= 1
    assert folds == stratified_folds(table, 10, seed=3) != stratified_folds(table, 10, seed=4)


def test_hold_out_is_stratified():
    table = noisy(200)
    train, test = hold_out(table, 0.25)
    assert (sorted(train + test), len(test)) == (list(range(200)), 50)
    for label, count in Counter(table.labels).items():
        assert abs(sum(table.labels[n] == label for n in test) - count / 4) <= 1
    result = finish(holding_out(table, test_share=0.25))
    assert (result.rows, result.tree) == (tuple(test), grow(table.take(train)))


@pytest.mark.parametrize("seed", range(40))
def test_a_folds_tree_is_the_tree_of_a_table_without_its_test_rows(seed):
    random = Random(seed)
    table = awkward(random, random.choice([12, 60, 300 if seed % 4 == 0 else 30]))
    prune = random.choice(PRUNERS) if len(table) < 100 else "none"
    settings = Settings(random.choice(ALGORITHMS), random.choice(CRITERIA), prune=prune, seed=seed)
    for fold in cross_validate(table, settings, 3).folds:
        alone = grow(table.take(without(labelled(table), fold.rows)), settings)
        assert fold.tree == alone
        assert list(fold.predicted) == [alone.predict(table.row(n)) for n in fold.rows]


def test_the_confusion_matrix_is_scikit_learns_and_opens_to_its_rows():
    table = noisy()
    result = cross_validate(table)
    oracle = confusion_matrix(table.labels, result.predicted, labels=result.classes)
    assert result.matrix == oracle.tolist()
    assert result.accuracy == oracle.trace() / 300
    for (actual, predicted), rows in result.confusion.items():
        assert {(table.labels[n], result.predicted[n]) for n in rows} == {(actual, predicted)}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_accuracy_by_depth_is_that_of_trees_grown_to_each_limit(algorithm):
    train, test, settings = noisy(150), noisy(100, 1), Settings(algorithm)
    for score in finish(scoring_depths(grow(train, settings), test)):
        tree = grow(train, replace(settings, max_depth=score.depth))
        assert score.leaves == tree.leaf_count
        assert score.training == pytest.approx(evaluate(tree, train).accuracy)
        assert score.test == pytest.approx(evaluate(tree, test).accuracy)


def test_the_learning_curve_rises_and_has_its_spread():
    seen = []
    points = finish(tracing_curve(noisy(200, noise=0), trials=5, on_point=seen.append))
    assert points == seen == learning_curve(noisy(200, noise=0), trials=5)
    assert (points[0].size, points[-1].size) == (1, 180)
    assert points[0].mean < 0.5 < 0.9 < points[-1].mean
    assert points[2].spread == pytest.approx(stdev(points[2].accuracies))


def test_a_curve_can_be_tested_on_a_second_table(restaurant):
    assert learning_curve(restaurant, ID3, [12], 2, test=restaurant)[0].mean == 1


@pytest.mark.parametrize("prune", PRUNERS)
def test_progress_only_rises_and_stays_within_one(prune):
    table, settings = noisy(80), Settings(prune=prune)
    for work in growing(table, settings), cross_validating(table, settings, 3):
        shares = [round(share, 9) for share in work]
        assert shares == sorted(shares)
        assert 0 <= shares[0] <= shares[-1] <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: cross_validate(table, folds=13), "13 folds need 13 rows"),
        (lambda table: cross_validate(table, folds=1), "at least 2 folds"),
        (lambda table: hold_out(table, 1.5), "between 0 and 1"),
        (lambda table: learning_curve(table, sizes=[12]), "from 1 to 11"),
        (lambda table: learning_curve(table, trials=0), "at least 1 trial"),
    ],
)
def test_impossible_requests_name_the_cause(restaurant, call, message):
    with pytest.raises(InputError, match=message):
        call(restaurant)
