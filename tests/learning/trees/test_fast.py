"""The fast grower against the plain definition: the same tree, ties included."""

import gc
from dataclasses import replace
from math import nextafter
from random import Random
from types import SimpleNamespace

import pytest

from learning.tables.table import Column, Table
from learning.trees.evaluation import cross_validate
from learning.trees.fast import endings, frames, grower, masks, panels, runs, searchers, sprigs
from learning.trees.fast.keys import keying
from learning.trees.growing import grow
from learning.trees.sampling import without
from learning.trees.settings import ALGORITHMS, CRITERIA, Settings
from learning.trees.splits import Splitter
from learning.trees.working import weigh
from learning.work import finish
from tests.learning.trees.examples import awkward, plain_tree

EAGER = SimpleNamespace(size=10**6, pays=lambda *_: True)
ALL_CODED = [(frames.Encoding, "_few_numbers", lambda _: 255)]
BOUGHS = [
    (endings, "LEAST_CLASSES", 3),
    (endings, "LEAST_COUNTS", 1),
    (panels.Panel, "pays", lambda *_: True),
]

# Each set of limits sends small tables down the routes that large ones take.
ROUTES = {
    "as shipped": [],
    "strips and tallies": [(frames, "FEW_NUMBERS", 0), (frames, "FEW_CATEGORIES", 0)],
    "bounds": [(frames, "FEW_NUMBERS", 0), (searchers, "SMALL_FRAME", 0)],
    "bounds, then strips": [(searchers, "SMALL_FRAME", 20), (frames, "SMALL_FRAME", 20)],
    "a frame for each node": [(grower, "Reframing", lambda *_: EAGER)],
    "bounds for many classes": [(searchers, "MOST_SORTED", 6), (frames, "FEW_NUMBERS", 0)],
    "twigs from strips": [(frames, "FEW_NUMBERS", 0), (runs, "SORTING_COST", 10**9)],
    "twigs sorted afresh": [(frames, "FEW_NUMBERS", 0), (runs, "SORTING_COST", 0)],
    "twigs beside a panel": [(frames, "FEW_NUMBERS", 3)],
    "sifted strips": [(frames, "FEW_NUMBERS", 0), (endings, "BYTE", 0)],
    "sifted sprigs": [*ALL_CODED, (sprigs, "SIFTING_COST", -(10**9))],
    "thinned sprigs": [*ALL_CODED, (sprigs, "SIFTING_COST", 10**9), (sprigs, "MANY_QUESTIONS", 1)],
    "boughs": [*ALL_CODED, *BOUGHS],
    "sorted rows": [(grower, "FEW_CLASSES", 2), (frames, "FEW_CLASSES", 2)],
}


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
        assert abs(ours.gain - theirs.gain) + abs(ours.impurity - theirs.impurity) < 1e-11
    assert fast == plain


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_grows_the_plain_tree(route, monkeypatch):
    for module, name, value in ROUTES[route]:
        monkeypatch.setattr(module, name, value)
    for seed in range(60):
        random = Random(f"{route} {seed}")
        table = awkward(random, random.choice([2, 4, 8, 16, 40, 70]))
        assert_plain(table, any_settings(random) if seed % 2 else Settings())


def few_valued(random, rows, classes):
    """Columns of a few numbers or words, each of which says a little about the class."""
    kinds = [(random.choice([int, str]), random.choice([1, 2, 3, 4])) for _ in range(5)]
    labels = [min(random.randrange(classes), random.randrange(classes)) for _ in range(rows)]
    return Table.from_rows(
        [*[kind(random.choice([label, random.randrange(12)]) % n) for kind, n in kinds], label]
        for label in labels
    )


@pytest.mark.parametrize("route", ["masks", "a panel", "shared frames"])
def test_few_valued_tables_and_their_folds_get_the_plain_tree(route, monkeypatch):
    if route == "a panel":
        for module, name, value in ROUTES["sifted sprigs"] + BOUGHS:
            monkeypatch.setattr(module, name, value)
    if route == "shared frames":
        monkeypatch.setattr(grower, "Reframing", lambda *_: EAGER)
    for seed in range(24):
        random = Random(seed)
        table = few_valued(
            random, [33, 60, 90, 800][seed % 4 if seed < 8 else seed % 3], 2 + seed % 5
        )
        if seed % 3 == 0:
            table = replace(table, columns=tuple(Column(name) for name in table.names))
        assert_plain(table, Settings())
        for fold in cross_validate(
            table, folds=8 if route == "shared frames" and seed > 7 else 3
        ).folds:
            plain = plain_tree(table.take(without(range(len(table)), fold.rows)), Settings())
            assert fold.tree == plain
            assert list(fold.predicted) == [plain.predict(table.row(n)) for n in fold.rows]


@pytest.mark.parametrize("rows", [50, 51, 255, 256, 319, 321, 640])
def test_lanes_of_every_width_hold_the_largest_scores(rows):
    random = Random(rows)
    labels = [2, *[n % 2 for n in range(rows - 1)]]
    table = Table.from_rows([random.random(), label + random.random(), label] for label in labels)
    assert_plain(table, Settings(max_depth=1))


@pytest.mark.parametrize("rows", [1, 9, 599, 600, 1001])
def test_a_plane_holds_the_rows_with_its_bit(rows):
    random = Random(rows)
    for bits in range(9):
        codes = bytes(random.randrange(2**bits) for _ in range(rows))
        plain = [sum((code >> bit & 1) << n for n, code in enumerate(codes)) for bit in range(bits)]
        assert masks.planes(codes, bits) == plain


def test_renumbering_closes_up_the_rows_that_are_not_there():
    random = Random(0)
    for size in 1, 9, 70, 1000:
        among = sorted(random.sample(range(2 * size), size))
        places = random.sample(range(size), random.randint(1, size))
        some, whole = sum(1 << among[n] for n in places), sum(1 << row for row in among)
        assert masks.renumbered(some, whole) == sum(1 << n for n in places)


@pytest.mark.parametrize("repeats", [1, 4])
def test_numbers_that_differ_only_in_their_last_bits_are_told_apart(repeats, monkeypatch):
    monkeypatch.setattr(frames, "FEW_NUMBERS", 0)
    for seed in range(10):
        random = Random(seed)
        numbers = [random.gauss(0, 1) for _ in range(20)] * repeats
        numbers += [nextafter(number, 9) for number in numbers[:2]]
        rows = [[number, n % 3 == 0] for n, number in enumerate(numbers)]
        assert_plain(Table.from_rows(rows), Settings())


@pytest.mark.parametrize(
    "route", [route for route in ROUTES if "igs" in route or "sifted" in route]
)
def test_a_rare_class_among_ties_and_gaps_gets_the_plain_tree(route, monkeypatch):
    for module, name, value in ROUTES[route]:
        monkeypatch.setattr(module, name, value)
    for seed in range(12):
        random = Random(seed)
        values = [*range(random.choice([8, 30])), *[None] * (seed % 3)]
        rows = [[*random.choices(values, k=3), random.random() < 0.12] for _ in range(150)]
        assert_plain(Table.from_rows(rows), Settings())


def test_a_large_node_of_one_class_has_a_ranking():
    table = Table.from_rows([n, f"v{n % 3}", "same"] for n in range(2100))
    splitter = Splitter(table, Settings())
    plain = [splitter.finalist(list(splitter.candidates(range(2100), n))) for n in (0, 1)]
    assert {split.question for split in weigh(table, Settings()).ranking} == {
        split.question for split in plain
    }


@pytest.mark.parametrize("seed", range(8))
def test_large_nodes_choose_as_the_plain_definition_does(seed):
    random = Random(seed)
    classes, rows = [2, 2, 3, 7][seed % 4], [2040, 2500][seed // 4]
    examples = [
        [
            random.gauss(0, 1),
            random.randrange(300),
            f"v{random.randrange(200)}",
            random.randrange(classes),
        ]
        for _ in range(rows)
    ]
    assert_plain(Table.from_rows(examples), Settings(criterion=CRITERIA[seed % 3], max_depth=2))


@pytest.mark.parametrize("route", ["as shipped", "bounds"])
def test_extreme_numbers_are_ordered_exactly(route, monkeypatch):
    for module, name, value in ROUTES[route]:
        monkeypatch.setattr(module, name, value)
    odd = [0.0, -0.0, 5e-324, 1e308, -1e308, float("inf"), -float("inf"), 2**53 + 1, 2**53, 10**400]
    odd += [None, None, None, -(2.0**60), -(2.0**61)]
    for seed in range(30):
        random = Random(seed)
        numbers = [random.gauss(0, 1) for _ in range(25)] + random.sample(odd, 3) + [1, 1 + 2e-16]
        table = Table.from_rows([[number, random.randrange(2)] for number in numbers])
        assert_plain(table, Settings())


def test_a_minus_zero_is_keyed_as_zero_and_needs_no_ranks():
    keys = finish(keying([0.5, -0.0, None, 0, -2]))
    assert keys.packed == finish(keying([0.5, 0, None, 0, -2])).packed
    assert keys.numbers[0] == 0.5


@pytest.mark.parametrize("seed", range(5))
def test_a_long_masks_members_are_listed_in_slices(seed, monkeypatch):
    monkeypatch.setattr(masks, "_ROWS_A_SLICE", 64)
    rows = sorted(Random(seed).sample(range(900), 3**seed * 5))
    assert finish(masks.listing_members(masks.mask_of(rows, 900))) == rows


@pytest.mark.parametrize("seed", range(10))
def test_growing_leaves_nothing_for_the_garbage_collector(seed):
    """The Tree Lab puts off full collections, so a circle of references would be a leak."""
    random = Random(seed)
    table, settings = awkward(random, random.choice([40, 2_100])), any_settings(random)
    gc.collect()
    gc.disable()
    try:
        cross_validate(table, settings, folds=2)
        assert gc.collect() == 0
    finally:
        gc.enable()
