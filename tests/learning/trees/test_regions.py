from random import Random

import pytest

from learning.tables.table import Table
from learning.trees.regions import mapping
from learning.trees.settings import CART, ID3
from learning.work import finish


@pytest.mark.parametrize("seed", range(10))
def test_each_point_is_in_one_region_which_predicts_as_the_tree_does(seed):
    random = Random(seed)
    cells = [None, *range(8)]
    rows = [[*random.choices(cells, k=3), random.choice("abc")] for _ in range(60)]
    table = Table.from_rows(rows, ["x", "unused", "y", "class"])
    plane = finish(mapping(table, (CART, ID3)[seed % 2], "x", "y", most=20))
    assert 0 < len(plane.points) <= 20
    for _ in range(100):
        x, y = random.randrange(-2, 18) / 2, random.randrange(-2, 18) / 2
        holding = [
            region.prediction
            for region in plane.regions
            if region.across[0] <= x < region.across[1] and region.up[0] <= y < region.up[1]
        ]
        assert holding == [plane.tree.predict((x, y))]
