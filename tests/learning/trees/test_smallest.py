from functools import cache
from random import Random

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.growing import grow
from learning.trees.settings import CART, ID3
from learning.trees.smallest import size_of, smallest_tree


def brute_force(rows, multiway, size):
    """Try every question at every node, with no bounds."""

    def divisions(rows):
        for column in range(len(rows[0]) - 1):
            values = {row[column] for row in rows}
            if isinstance(rows[0][column], int):
                sides = [lambda cell, v=v: cell >= v for v in values]
            else:
                sides = [str] if multiway else [lambda cell, v=v: cell == v for v in values]
            for side in sides:
                groups = {}
                for row in rows:
                    groups.setdefault(side(row[column]), []).append(row)
                if len(groups) > 1:
                    yield [tuple(group) for group in groups.values()]

    @cache
    def least(rows):
        if len({row[-1] for row in rows}) == 1:
            return 0
        own, join = len(rows) if size == "asked" else 1, max if size == "depth" else sum
        return own + min(join(map(least, parts)) for parts in divisions(rows))

    return least(tuple(rows))


@pytest.mark.parametrize("settings", [CART, ID3])
@pytest.mark.parametrize("size", ["questions", "depth", "asked"])
def test_it_agrees_with_brute_force(settings, size):
    for seed in range(25):
        random = Random(seed)
        cells = [
            (random.choice("abc"), random.choice("xy"), random.randrange(4)) for _ in range(11)
        ]
        rows = [(*row, random.choice("PQRS"[: 1 + seed % 4])) for row in dict.fromkeys(cells)]
        tree = smallest_tree(Table.from_rows(rows), settings, size)
        assert [tree.predict(row) for row in rows] == [row[-1] for row in rows]
        assert size_of(tree, size) == brute_force(rows, settings is ID3, size)


def test_the_restaurant_needs_four_questions():
    assert smallest_tree(builtin_table("restaurant"), ID3).question_count == 4


def test_it_sees_through_a_decoy_that_misleads_the_greedy_grower():
    rows = ["aaxN", "aaxN", "abyY", "abyY", "bayY", "baxY", "bbxN", "bbyN"]
    table = Table.from_rows(map(tuple, rows))
    assert smallest_tree(table).question_count == 3 < grow(table).question_count


def test_contradictory_rows_are_named():
    with pytest.raises(InputError, match="rows 1 and 3"):
        smallest_tree(Table.from_rows([("a", "Y"), ("b", "N"), ("a", "N")]))


def test_a_search_that_is_too_large_gives_up(monkeypatch):
    monkeypatch.setattr("learning.trees.smallest.MOST_TRIES", 5000)
    with pytest.raises(InputError, match="too many trees"):
        smallest_tree(builtin_table("dice", 40))
    with pytest.raises(InputError, match="at most 200 rows"):
        smallest_tree(builtin_table("dice", 201))
