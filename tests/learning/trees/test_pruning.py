from itertools import product
from random import Random

import pytest
from pytest import approx  # noqa: PT013
from scipy import stats

from learning.tables.table import Table
from learning.trees.chi_square import chi_square, chi_square_at, p_value
from learning.trees.evaluation import evaluate
from learning.trees.growing import grow
from learning.trees.pruning import cost_complexity_pruning, errors_by_cost, reduced_error_pruning
from learning.trees.routing import counting_mistakes
from learning.trees.settings import ID3, PRUNERS, Settings
from learning.trees.working import weigh
from learning.work import finish
from tests.learning.trees.examples import noisy


def test_chi_square_of_each_restaurant_column_is_scipys(restaurant):
    for split in weigh(restaurant).ranking:
        test = chi_square(split.branches)
        oracle = stats.chi2_contingency(test.observed, correction=False)
        assert (test.statistic, test.p_value) == approx((oracle.statistic, oracle.pvalue))
        assert test.degrees_of_freedom == oracle.dof
        assert test.expected == approx(oracle.expected_freq)


def test_p_values_are_scipys():
    for statistic, freedom in product([1e-9, 0.3, 3.84, 25, 900, 5000], [1, 2, 3, 10, 51, 5000]):
        assert p_value(statistic, freedom) == approx(stats.chi2.sf(statistic, freedom), rel=1e-9)


def test_chi2_leaves_only_patrons(restaurant):
    asking = [node for node in grow(restaurant, ID3).nodes() if node.question]
    p_values = [chi_square_at(node).p_value for node in asking]
    assert p_values == approx([0.0357, 0.221, 0.368, 0.157], abs=5e-4)
    tree = grow(restaurant, Settings("id3", prune="chi2"))
    assert (tree.question_count, tree.root.question.name) == (1, "Patrons")


def test_chi2_keeps_a_weak_question_above_a_strong_one():
    xor = Table.from_rows([[a, b, a ^ b] for a in (0, 1) for b in (0, 1)] * 10)
    assert grow(xor, Settings(prune="chi2")).leaf_count == 4


def prunings(node):
    """The (errors, leaves) of every way to cut a tree back."""
    ways = {(node.errors, 1 if node.counts else 0)}
    for below in product(*map(prunings, node.children)) if node.children else ():
        ways.add(tuple(map(sum, zip(*below, strict=True))))
    return ways


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
@pytest.mark.parametrize("seed", range(5))
def test_cost_complexity_finds_the_cheapest_of_all_prunings(seed, algorithm):
    tree, test = grow(noisy(120, seed, 0.4), Settings(algorithm)), noisy(100, 99)
    ways, costs = prunings(tree.root), [0, 0.25, 0.5, 1, 1.5, 2, 5, 100]
    errors = finish(errors_by_cost(tree, finish(counting_mistakes(tree, test)), costs))
    for cost, wrong in zip(costs, errors, strict=True):
        pruned = finish(cost_complexity_pruning(tree, cost))
        leaves = [leaf for leaf in pruned.leaves() if leaf.counts]
        best = min(ways, key=lambda way: (way[0] + cost * way[1], way[1]))
        assert (sum(leaf.errors for leaf in leaves), len(leaves)) == best
        assert wrong == 100 - evaluate(pruned, test).correct


def test_reduced_error_leaves_no_question_that_does_not_help():
    tree, aside = grow(noisy(200)), noisy(100, 1)
    pruned = finish(reduced_error_pruning(tree, aside))
    correct = evaluate(pruned, aside).correct
    assert correct >= evaluate(tree, aside).correct
    for address, node in pruned.walk():
        if node.question:
            assert evaluate(pruned.grafted(address, node.as_leaf()), aside).correct < correct


@pytest.mark.parametrize("prune", PRUNERS[2:])
def test_pruning_removes_noise(prune):
    table, clean = noisy(600), noisy(500, 1, noise=0)
    whole, pruned = grow(table), grow(table, Settings(prune=prune))
    assert pruned.leaf_count < whole.leaf_count / 4
    assert evaluate(pruned, clean).accuracy > 0.95 > evaluate(whole, clean).accuracy


def test_auto_finds_next_to_nothing_in_dice():
    random = Random(0)
    rolls = Table.from_rows(
        [[random.random(), random.random(), random.randrange(6)] for _ in range(300)]
    )
    assert grow(rolls, Settings(prune="auto")).leaf_count < grow(rolls).leaf_count / 4


def test_auto_keeps_a_given_criterion_and_records_its_choice():
    tree = grow(noisy(), Settings(criterion="entropy", prune="auto"))
    assert tree.settings.criterion == "entropy"
    assert tree.settings.leaf_cost is not None
    assert grow(noisy(), tree.settings) == tree


def test_auto_keeps_the_whole_tree_when_each_class_has_one_row(sweets):
    assert grow(sweets, Settings(prune="auto")).leaf_count == 27


@pytest.mark.parametrize("prune", PRUNERS)
@pytest.mark.parametrize("rows", [1, 2, 3, 4])
def test_every_pruner_copes_with_tiny_tables(prune, rows):
    table = noisy(rows)
    assert grow(table, Settings(prune=prune)).predict(table.row(0)) in table.classes
