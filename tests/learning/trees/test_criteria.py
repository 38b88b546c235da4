"""The code that a student reads, or writes, is the code that runs."""

from math import log2

import pytest

from learning.trees import impurity
from learning.trees.growing import grow
from learning.trees.settings import ID3, Settings
from learning.trees.working import explain, gains
from tests.learning.trees.examples import noisy, plain_tree


def wrong_share(counts):
    return 1 - max(counts) / sum(counts)


def careless_entropy(counts):
    return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)


def test_rewriting_entropy_changes_the_tree_of_id3_at_any_size(restaurant, monkeypatch):
    tables = restaurant, noisy(200).select(["colour", "x"])
    before = [grow(table, ID3) for table in tables]
    monkeypatch.setattr(impurity, "entropy", lambda counts: 0)
    for table, tree in zip(tables, before, strict=True):
        assert grow(table, ID3).root.question.column == 0 != tree.root.question.column
        assert set(gains(table).values()) == {0}


@pytest.mark.parametrize("rows", [30, 200])
def test_a_criterion_of_ones_own_grows_and_explains_the_tree(rows):
    table, settings = noisy(rows), Settings(criterion=wrong_share)
    tree = grow(table, settings)
    assert tree == plain_tree(table, settings) != grow(table)
    saved = tree.root.errors - sum(child.errors for child in tree.root.children)
    assert tree.root.gain == pytest.approx(saved / rows)
    assert explain(tree, table).impurity.text().startswith("wrong_share(")
    assert grow(table, Settings(criterion=wrong_share, prune="auto")).leaf_count < tree.leaf_count


def test_a_criterion_is_never_given_a_count_of_zero(restaurant):
    tree = grow(restaurant, Settings("id3", careless_entropy))
    assert tree == grow(restaurant, ID3)
    working = explain(tree, restaurant, (1, 0))
    assert working.formula(working.asked).lines()[-1] == "Gain = 1 − 0.5 = 0.5"
