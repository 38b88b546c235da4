import pytest
from sklearn.metrics import precision_score, recall_score

from learning.tables.table import Table
from learning.trees.evaluation import cross_validate, evaluate, holding_out
from learning.trees.growing import grow
from learning.trees.settings import Settings
from learning.work import finish
from tests.learning.trees.examples import noisy


def test_precision_and_recall_are_scikit_learns():
    result = cross_validate(noisy(), folds=4)
    for ours, score in (result.precision, precision_score), (result.recall, recall_score):
        theirs = score(result.actual, result.predicted, labels=list(ours), average=None)
        assert list(ours.values()) == pytest.approx(theirs)


def test_a_rare_class_that_is_never_named_does_no_better_than_the_baseline():
    table = Table.from_rows([n, "rare" if n % 20 == 0 else "usual"] for n in range(100))
    result = cross_validate(table, Settings(max_depth=0))
    assert (result.guess, result.baseline, result.accuracy) == ("usual", 0.95, 0.95)
    assert (result.precision["rare"], result.recall["rare"]) == (None, 0)


def test_on_a_test_table_the_baseline_guesses_the_commonest_class_of_training():
    tree = grow([[1, "a"], [2, "a"], [3, "b"]])
    assert evaluate(tree, [[1, "a"], [3, "b"], [4, "b"], [5, "b"]]).baseline == 0.25


def test_copies_of_training_rows_are_counted_and_scored_apart():
    once = noisy(200, noise=0.5)
    twice = once.take([*range(200)] * 2)
    assert not cross_validate(once).repeated
    for result in cross_validate(twice), finish(holding_out(twice)):
        folds = [set(fold.rows) for fold in result.folds or [result]]
        apart = sorted(n for fold in folds for n in fold if (n + 200) % 400 not in fold)
        assert list(result.repeated) == apart
        assert set(result.without_repeats.rows) == set(result.rows) - set(apart)
        assert result.without_repeats.accuracy < 0.7 < result.accuracy


def test_a_test_table_is_checked_against_the_training_table():
    table = noisy(60)
    training = table.take(range(40))
    result = evaluate(grow(training), table.select(table.names[::-1]), training=training)
    assert result.repeated == tuple(range(40))
    assert evaluate(grow(training), training, training=training).without_repeats is None
