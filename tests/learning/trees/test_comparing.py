from math import comb

from learning.tables.builtin import builtin_table
from learning.tables.restaurant import every_visit, true_tree
from learning.trees.comparing import disagreeing, growing_with_inputs
from learning.trees.growing import grow
from learning.trees.settings import ID3
from learning.work import finish


def test_the_learnt_and_true_trees_agree_on_7500_visits():
    learnt, visits = grow(builtin_table("restaurant"), ID3), finish(every_visit())
    found = finish(disagreeing(learnt, true_tree(), visits))
    assert len(visits) - len(found.rows) == 7_500
    assert all(learnt.predict(visits.row(n)) != visits.labels[n] for n in found.rows)


def test_parity_and_majority_grow_as_counting_says():
    parity, majority = (finish(growing_with_inputs(name, 7)) for name in ("parity", "majority"))
    assert [tree.leaf_count for tree in parity] == [2**n for n in range(1, 8)]
    assert [tree.leaf_count for tree in majority] == [comb(n + 1, n // 2 + 1) for n in range(1, 8)]
