from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.tables.table import Table
from learning.trees.growing import grow
from learning.trees.impurity import entropy, gini
from learning.trees.routing import rows_at
from learning.trees.settings import ALGORITHMS, CART, CRITERIA, ID3, PRUNERS, Settings
from learning.trees.working import explain, gains, weigh
from tests.learning.trees.examples import awkward


def branch(tree, *labels):
    address = ()
    for label in labels:
        address += (tree.at(address).question.labels.index(label),)
    return address


def test_information_and_gini_of_the_lecture():
    assert [entropy([1, 1]), entropy([0, 100]), entropy([])] == [1, 0, 0]
    assert entropy([1, 99]) == approx(0.080793, abs=1e-6)
    assert [gini([4]), gini([3, 3]), gini([])] == [0, 0.5, 0]


def test_gains_of_the_restaurant(restaurant):
    expected = [0, 0, 0.020721, 0.195710, 0.540852, 0.195710, 0.020721, 0.020721, 0, 0.207519]
    assert list(gains(restaurant).values()) == approx(expected, abs=1e-6)
    assert weigh(restaurant).ranking[0].question.name == "Patrons"


def test_the_formula_has_its_numbers_filled_in(restaurant):
    working = weigh(restaurant)
    assert working.impurity.text() == "I(6/12, 6/12) = −6/12·ld(6/12) − 6/12·ld(6/12) = 1"
    assert working.formula(working.asked).lines(3) == [
        "Patrons = Some: I(4/4, 0/4) = −4/4·ld(4/4) − 0/4·ld(0/4) = 0",
        "Patrons = Full: I(2/6, 4/6) = −2/6·ld(2/6) − 4/6·ld(4/6) = 0.918",
        "Patrons = None: I(0/2, 2/2) = −0/2·ld(0/2) − 2/2·ld(2/2) = 0",
        "Remainder = 4/12·0 + 6/12·0.918 + 2/12·0 = 0.459",
        "Gain = 1 − 0.459 = 0.541",
    ]
    assert weigh(restaurant, CART).impurity.expansion == "1 − (6/12)² − (6/12)²"


def test_gain_ratio_divides_by_the_split_information(restaurant):
    working = weigh(restaurant, Settings("id3", "gain-ratio"))
    assert working.formula(working.asked).lines(4)[-2:] == [
        "Split information = I(4/12, 6/12, 2/12) = 1.4591",
        "Gain ratio = 0.5409 / 1.4591 = 0.3707",
    ]


def test_ties_in_the_restaurant_go_to_the_first_column(restaurant):
    tree = grow(restaurant, ID3)
    full = explain(tree, restaurant, branch(tree, "Full"))
    assert [split.gain for split in full.tied] == approx([0.251629] * 5, abs=1e-6)
    assert (full.reason, full.asked.question.name) == ("first-column", "Hungry")
    assert full.rows == (1, 3, 4, 8, 9, 11)
    thai = explain(tree, restaurant, branch(tree, "Full", "Yes", "Thai"))
    assert [split.gain for split in thai.tied] == [1, 1, 1]
    assert thai.explanation.startswith("3 questions tie with a gain of 1.")


def test_cart_breaks_a_tie_by_the_more_even_split(sweets):
    working = weigh(sweets, CART)
    assert (working.reason, sorted(working.asked.sizes)) == ("more-even", [13, 14])


def test_an_empty_branch_says_whose_majority_it_takes(restaurant):
    tree = grow(restaurant, ID3)
    working = explain(tree, restaurant, branch(tree, "Full", "Yes", "French"))
    assert (working.reason, working.prediction, working.rows) == ("empty", "Yes", ())


XOR = [[0, 0, "n"], [0, 1, "y"], [1, 0, "y"], [1, 1, "n"]]


@pytest.mark.parametrize(
    ("rows", "settings", "reason"),
    [
        ([[0, "y"], [1, "y"]], CART, "pure"),
        ([[0, "y"], [0, "n"]], CART, "no-question"),
        (XOR, Settings(max_depth=0), "max-depth"),
        (XOR, Settings(min_leaf=3), "min-leaf"),
        (XOR, Settings(stop_at_zero_gain=True), "zero-gain"),
        (XOR, Settings(prune="chi2"), "pruned"),
    ],
)
def test_a_leaf_says_why_it_is_one(rows, settings, reason):
    table = Table.from_rows(rows)
    working = explain(grow(table, settings), table)
    assert (working.reason, working.asked) == (reason, None)
    assert ("tied" in working.explanation) == (reason != "pure")


@pytest.mark.parametrize("seed", range(30))
def test_the_working_agrees_with_every_node_of_the_tree(seed):
    random = Random(seed)
    table = awkward(random, 25)
    settings = Settings(
        random.choice(ALGORITHMS), random.choice(CRITERIA), prune=random.choice(PRUNERS)
    )
    tree = grow(table, settings)
    for address, node in tree.walk():
        working = explain(tree, table, address)
        assert working.counts == node.counts
        assert working.reason not in ("chosen", "unasked")
        assert working.explanation.endswith(".")
        assert working.impurity.value == approx(node.impurity)
        if node.question:
            assert working.ranking[0].question == node.question
            assert working.asked.gain == approx(node.gain)
        if settings.prune != "reduced-error":
            assert list(working.rows) == rows_at(tree, table, address)
