"""The fast searches against the plain one: the same tree, ties included."""

from dataclasses import replace
from math import nextafter
from random import Random

import pytest

from learning.tables.table import Table
from learning.trees.drafts import Draft
from learning.trees.evaluation import cross_validate
from learning.trees.fast import masks
from learning.trees.forests import grow_forest
from learning.trees.growing import grow
from learning.trees.impurity import entropy, gini
from learning.trees.sampling import without
from learning.trees.settings import ALGORITHMS, CRITERIA, Settings
from tests.learning.trees.examples import awkward, plain_tree, with_numbers


def any_settings(random):
    return Settings(
        random.choice([*ALGORITHMS, "cart"]),
        random.choice([*CRITERIA, "gini"]),
        max_depth=random.choice([None, None, None, 3]),
        min_leaf=random.choice([1, 1, 1, 2, 5]),
        stop_at_zero_gain=random.random() < 0.2,
    )


def assert_plain(table, settings):
    fast, plain = grow(table, settings), plain_tree(table, settings)
    for (address, ours), theirs in zip(fast.walk(), plain.nodes(), strict=False):
        assert (address, ours.question) == (address, theirs.question)
        assert list(ours.counts.items()) == list(theirs.counts.items())
        assert ours.impurity == pytest.approx(theirs.impurity)
        assert abs(ours.gain - theirs.gain) <= 10 * ours.rounding
    assert fast == plain


@pytest.mark.parametrize("seed", range(60))
def test_awkward_tables_get_the_plain_tree(seed):
    random = Random(seed)
    table = awkward(random, random.choice([51, 60, 90, 160]))
    assert_plain(table, any_settings(random) if seed % 3 else Settings())


@pytest.mark.parametrize("seed", range(40))
def test_awkward_tables_of_numbers_get_the_plain_regression_tree(seed):
    random = Random(seed)
    table = with_numbers(awkward(random, random.choice([51, 90, 130])), random)
    assert_plain(table, replace(any_settings(random), criterion=None) if seed % 3 else Settings())


@pytest.mark.parametrize("seed", range(12))
def test_large_nodes_with_many_values_and_gaps_get_the_plain_questions(seed):
    random = Random(seed)
    classes, rows = [2, 2, 3, 7][seed % 4], [700, 2_200][seed % 2 or seed % 4 == 0]
    table = Table.from_rows(
        [
            None if random.random() < 0.1 else random.gauss(label / 4, 1),
            random.randrange(300),
            f"v{random.randrange(200)}",
            random.choice("abc"),
            f"class {label}",
        ]
        for label in random.choices(range(classes), k=rows)
    )
    algorithm, least = ALGORITHMS[seed % 5 == 4], [1, 1, 30][seed // 4]
    assert_plain(table, Settings(algorithm, CRITERIA[seed % 3], max_depth=3, min_leaf=least))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_class_for_nearly_every_row_gets_the_plain_tree(algorithm):
    random = Random(0)
    table = Table.from_rows(
        [random.choice([None, random.random()]), f"v{random.randrange(9)}", f"c{n % 110}"]
        for n in range(130)
    )
    assert_plain(table, Settings(algorithm))


@pytest.mark.parametrize("seed", range(8))
def test_each_fold_gets_the_plain_tree_of_a_table_without_it(seed):
    random = Random(seed)
    kinds = [(random.choice([int, str]), random.choice([1, 2, 3, 4])) for _ in range(5)]
    table = Table.from_rows(
        [*[kind(random.choice([label, random.randrange(12)]) % n) for kind, n in kinds], str(label)]
        for label in random.choices(range(2 + seed % 5), k=[60, 90, 900][seed % 3])
    )
    for fold in cross_validate(table, folds=3).folds:
        plain = plain_tree(table.take(without(range(len(table)), fold.rows)), Settings())
        assert fold.tree == plain
        assert list(fold.predicted) == [plain.predict(table.row(n)) for n in fold.rows]


@pytest.mark.parametrize("seed", range(24))
def test_forests_and_limits_on_leaves_come_out_as_on_the_plain_search(seed):
    """A criterion given as a function runs on the plain search alone."""
    random = Random(seed)
    table = awkward(random, random.choice([60, 150] if seed else [2_200]))
    name, function = [("gini", gini), ("entropy", entropy)][seed % 4 == 3]
    settings = Settings(ALGORITHMS[seed % 3 == 2], name, max_leaves=[9, None][seed % 2], seed=seed)
    fast = grow_forest(table, settings, trees=2)
    assert fast.trees == grow_forest(table, replace(settings, criterion=function), trees=2).trees


@pytest.mark.parametrize("rows", [51, 255, 256, 319, 321, 640])
def test_lanes_of_every_width_hold_the_largest_scores(rows):
    random = Random(rows)
    labels = [2, *[n % 2 for n in range(rows - 1)]]
    table = Table.from_rows([random.random(), n + random.random(), str(n)] for n in labels)
    assert_plain(table, Settings(max_depth=1))


@pytest.mark.parametrize("rows", [1, 9, 599, 600, 1001])
def test_a_plane_holds_the_rows_with_its_bit(rows):
    random = Random(rows)
    for bits in range(9):
        codes = bytes(random.randrange(2**bits) for _ in range(rows))
        plain = [sum((code >> bit & 1) << n for n, code in enumerate(codes)) for bit in range(bits)]
        assert masks.planes(codes, bits) == plain


@pytest.mark.parametrize("repeats", [1, 2])
def test_numbers_that_differ_only_in_their_last_bits_are_told_apart(repeats):
    random = Random(repeats)
    numbers = [random.gauss(0, 1) for _ in range(170)] * repeats
    numbers += [nextafter(number, 9) for number in numbers[:9]]
    assert_plain(Table.from_rows([x, n % 3 == 0] for n, x in enumerate(numbers)), Settings())


@pytest.mark.parametrize("seed", range(8))
def test_extreme_numbers_are_ordered_exactly(seed):
    odd = [0.0, -0.0, 5e-324, 1e308, -1e308, float("inf"), -float("inf"), 2**53 + 1, 2**53, 10**400]
    odd += [None, None, None, -(2.0**60), -(2.0**61)]
    random = Random(seed)
    rows = [[random.gauss(0, 1), "a"] for _ in range([170, 2_100][seed % 4 == 0])]
    rows += [[number, random.choice("ab")] for number in [*random.sample(odd, 6), 1, 1 + 2e-16]]
    assert_plain(Table.from_rows(rows), Settings())


@pytest.mark.parametrize("seed", range(6))
def test_tables_with_hundreds_of_questions_get_the_plain_tree(seed):
    random = Random(seed)
    values = [[*range(3)], [*"abcd"], [None, 1, 2]]
    table = Table.from_rows(
        [*[random.choice(values[n % 3]) for n in range(75)], f"c{random.randrange(2 + seed % 3)}"]
        for _ in range(300 if seed == 1 else 70)
    )
    assert_plain(table, Settings())


@pytest.mark.parametrize("seed", range(10))
def test_a_draft_that_is_finished_from_several_leaves_gets_the_whole_tree(seed):
    random = Random(seed)
    table, settings = awkward(random, 120), any_settings(random)
    if seed % 2:
        table, settings = with_numbers(table, random), replace(settings, criterion=None)
    assert Draft.start(table, settings).step().step().finish().tree == grow(table, settings)
