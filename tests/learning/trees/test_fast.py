"""The fast grower against the plain definition: the same tree, ties included."""

from random import Random
from types import SimpleNamespace

import pytest

from learning.tables.table import Table
from learning.trees.fast import frames, grower, searchers
from learning.trees.growing import grow
from learning.trees.settings import ALGORITHMS, CRITERIA, Settings
from tests.learning.trees.examples import awkward, plain_tree

EAGER = SimpleNamespace(size=10**6, pays=lambda *_: True)

# Each set of limits sends small tables down the routes that large ones take.
ROUTES = {
    "as shipped": [],
    "strips and tallies": [(frames, "FEW_NUMBERS", 0), (frames, "FEW_CATEGORIES", 0)],
    "bounds": [(frames, "FEW_NUMBERS", 0), (searchers, "SMALL_FRAME", 0)],
    "bounds, then strips": [(searchers, "SMALL_FRAME", 20), (frames, "SMALL_FRAME", 20)],
    "a frame for each node": [(grower, "Reframing", lambda *_: EAGER)],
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
        assert_plain(awkward(random, random.choice([2, 4, 8, 16, 40, 70])), any_settings(random))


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
    for seed in range(30):
        random = Random(seed)
        numbers = [random.gauss(0, 1) for _ in range(25)] + random.sample(odd, 3) + [1, 1 + 2e-16]
        table = Table.from_rows([[number, random.randrange(2)] for number in numbers])
        assert_plain(table, Settings())
