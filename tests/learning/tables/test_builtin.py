import subprocess
import sys
from collections import Counter
from zlib import crc32

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.restaurant import every_visit, true_tree
from learning.trees.growing import grow
from learning.trees.settings import ID3
from learning.work import finish


def test_the_true_tree():
    tree, visits, restaurant = true_tree(), finish(every_visit()), builtin_table("restaurant")
    assert Counter(visits.labels) == tree.root.counts == {"Yes": 4992, "No": 4224}
    assert tree.predict_table(restaurant) == list(restaurant.labels)
    learnt = grow(restaurant, ID3).predict_table(visits)
    assert sum(a == b for a, b in zip(learnt, visits.labels, strict=True)) == 7500


def test_sampled_visits_follow_the_true_tree():
    table = builtin_table("restaurant-sampled", 300, seed=4)
    assert table.columns == builtin_table("restaurant").columns
    assert true_tree().predict_table(table) == list(table.labels)


def test_deliveries_are_noisy_sweets():
    sweets = {row[-1]: row for row in builtin_table("sweets").rows}
    rows = builtin_table("deliveries", 2700).rows
    assert set(Counter(row[-1] for row in rows).values()) == {100}
    assert 0.03 < sum(row[0] != sweets[row[-1]][0] for row in rows) / 2700 < 0.07
    assert all(abs(row[2] - sweets[row[-1]][2]) <= 0.2 * sweets[row[-1]][2] + 0.5 for row in rows)


def test_parity_and_majority():
    assert builtin_table("parity", 2).labels == tuple("1001")
    assert builtin_table("majority", 3).labels == tuple("00010111")
    assert builtin_table("majority", 2).labels == tuple("0001")
    assert grow(builtin_table("parity", 6)).leaf_count == 64


def test_dice_can_be_learnt_by_heart_and_no_better():
    rolls, new_rolls = builtin_table("dice"), builtin_table("dice", 2000, seed=1)
    tree = grow(rolls)
    assert tree.predict_table(rolls) == list(rolls.labels)
    right = sum(
        a == b for a, b in zip(tree.predict_table(new_rolls), new_rolls.labels, strict=True)
    )
    assert right / 2000 == pytest.approx(1 / 6, abs=0.03)


@pytest.mark.parametrize(
    ("name", "checksum"),
    [("deliveries", 1386166592), ("dice", 2961375936), ("restaurant-sampled", 3560162542)],
)
def test_a_seed_in_a_link_always_gives_the_same_rows(name, checksum):
    assert crc32(repr(builtin_table(name, 50, seed=7).rows).encode()) == checksum
    assert builtin_table(name, 50, seed=8) != builtin_table(name, 50, seed=7)


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [("nope", None, "Try: restaurant"), ("parity", 40, "1 to 14 inputs"), ("sweets", 5, "no size")],
)
def test_bad_requests(name, size, message):
    with pytest.raises(InputError, match=message):
        builtin_table(name, size)


def test_built_in_tables_need_no_readers():
    script = (
        "import sys; from learning.tables.builtin import builtin_table; builtin_table('sweets');"
        "import learning.tables.readers;"
        "sys.exit(bool({'charset_normalizer', 'openpyxl', 'arff'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
