"""The figures of Quinlan, Mitchell, Witten and Frank, and Sayad, to four places."""

import pytest

from learning.notation import COMMON
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.growing import grow
from learning.trees.pruning import pessimistic_estimates, pessimistic_rate
from learning.trees.settings import ID3, Settings
from learning.trees.working import explain, gains
from learning.work import finish

TENNIS, HOURS = builtin_table("play-tennis"), builtin_table("hours-played")
C45 = Settings("id3", "gain-ratio", min_leaf=2, prune="pessimistic")


def near(expected):
    return pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("criterion", "expected"),
    [
        (None, [0.2467, 0.0292, 0.1518, 0.0481]),
        ("gain-ratio", [0.1564, 0.0188, 0.1518, 0.0488]),
        ("gini", [0.1163, 0.0187, 0.0918, 0.0306]),
    ],
)
def test_play_tennis(criterion, expected):
    assert list(gains(TENNIS, criterion=criterion).values()) == near(expected)


def test_play_tennis_at_the_root_and_on_sunny_days():
    root = explain(TENNIS, ID3)
    assert (root.impurity.value, explain(TENNIS).impurity.value) == near((0.9403, 0.4592))
    information = [root.candidates(name)[0].split_information for name in TENNIS.names]
    assert information == near([1.5774, 1.5567, 1, 0.9852])
    assert list(gains(TENNIS, [0, 1, 7, 8, 10]).values()) == near([0, 0.5710, 0.9710, 0.0200])
    assert "H(3/5, 2/5) = −3/5·log₂(3/5)" in root.formula(root.asked, COMMON).lines()[0]


def test_mitchells_thresholds_are_all_listed_with_their_gains():
    rows = zip([40, 48, 60, 72, 80, 90], "NNYYYN", strict=True)
    working = explain(Table.from_rows(rows, ["Temperature", "Play"]), ID3)
    found = {split.question.value: split.gain for split in working.candidates("Temperature")}
    assert list(found) == [44, 54, 66, 76, 85]
    assert (found[54], found[85]) == near((0.4591, 0.1909))
    assert working.asked.question.value == 54


def test_the_weather_in_numbers_gets_the_leaves_of_j48():
    degrees = [85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71]
    humidity = [85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91]
    columns = TENNIS.cells[0], degrees, humidity, TENNIS.cells[3], TENNIS.labels
    tree = grow(Table.from_rows(zip(*columns, strict=True)), C45)
    assert tree.node_count == 8
    assert [(leaf.size, leaf.errors) for leaf in tree.leaves()] == [(n, 0) for n in (3, 2, 4, 3, 2)]


def test_iris_gets_the_leaves_of_j48():
    tree = grow(builtin_table("iris"), C45)
    leaves = sorted((leaf.size, leaf.errors) for leaf in tree.leaves())
    assert leaves == [(3, 0), (3, 1), (46, 1), (48, 1), (50, 0)]


def test_quinlans_pessimistic_estimates_prune_his_example():
    rates = [pessimistic_rate(*case) for case in [(0, 6), (0, 9), (0, 1), (1, 16)]]
    assert rates == near([0.2063, 0.1428, 0.75, 0.1567])
    votes = [["n", "democrat"]] * 6 + [["y", "democrat"]] * 9 + [["u", "republican"]]
    whole = grow(votes, ID3)
    assert finish(pessimistic_estimates(whole))[whole.root] == near((2.5069, 3.2726))
    assert grow(votes, Settings("id3", prune="pessimistic")).leaf_count == 1


def test_hours_played_and_the_drop_in_standard_deviation():
    drops = gains(HOURS, criterion="standard-deviation")
    assert list(drops.values()) == near([1.6622, 0.4797, 0.2723, 0.2821])
    working = explain(HOURS, Settings("id3", "standard-deviation"))
    assert (working.prediction, working.impurity.value) == near((39.7857, 9.3211))
    assert [spread.mean for spread in working.asked.spreads] == near([35.2, 46.25, 39.2])
    assert [s.deviation for s in working.asked.spreads] == near([7.7820, 3.4911, 10.8701])
    lines = working.formula(working.asked).lines(2)
    assert lines[1].endswith("SD = √(Σ(y − 46.25)² / 4) = √(48.75 / 4) = 3.49")
    assert lines[-1] == "Gain = 9.32 − 7.66 = 1.66"
