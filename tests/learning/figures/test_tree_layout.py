from itertools import pairwise
from random import Random

import pytest

from learning.figures.tree_layout import laying_out, tidy_layout


def random_tree(seed, size):
    random = Random(seed)
    children = [[] for _ in range(size)]
    reach = random.choice([3, 10, size])
    for node in range(1, size):
        children[random.randrange(max(0, node - reach), node)].append(node)
    return children, [random.uniform(1, 9) for _ in range(size)]


@pytest.mark.parametrize("seed", range(60))
def test_nodes_never_overlap_and_parents_are_centred(seed):
    children, widths = random_tree(seed, 150)
    layout = tidy_layout(0, children.__getitem__, widths.__getitem__, gap=2)
    assert sorted(place.node for place in layout.places) == list(range(150))
    for row in layout.rows:
        assert all(b.left - a.right >= 2 - 1e-9 for a, b in pairwise(row))
    for place in layout.places:
        if place.children:
            assert place.x == pytest.approx((place.children[0].x + place.children[-1].x) / 2)
    assert min(place.left for place in layout.places) == pytest.approx(0)
    assert max(place.right for place in layout.places) == pytest.approx(layout.width)


@pytest.mark.parametrize("seed", range(10))
def test_two_subtrees_stand_as_close_as_they_can(seed):
    children, widths = random_tree(seed, 80)
    root = tidy_layout(0, lambda n: children[n][:2], widths.__getitem__, gap=1).places[0]
    while len(root.children) == 1:
        root = root.children[0]
    left, right, gaps = root.children[:1], root.children[1:], []
    while left and right:
        gaps.append(right[0].left - left[-1].right)
        left = [child for place in left for child in place.children]
        right = [child for place in right for child in place.children]
    assert min(gaps, default=1) == pytest.approx(1)


def test_small_subtrees_are_spread_between_large_ones():
    children = {"root": "abcd", "a": "efghij", "d": "klmnop"}
    a, b, c, d = tidy_layout("root", lambda node: children.get(node, "")).rows[1]
    assert b.x - a.x == pytest.approx(c.x - b.x) == pytest.approx(d.x - c.x)


def test_a_deep_tree_needs_no_recursion_and_comes_in_slices():
    def children(n):
        return [-1, n + 1] if 0 <= n < 10_000 else []

    assert len(tidy_layout(0, children).rows) == 10_001
    assert len(list(laying_out(0, children))) >= 20


def test_places_are_found_by_position():
    layout = tidy_layout(0, lambda n: [] if n else [1, 2, 3], lambda n: 10, gap=10)
    assert [place.node for place in layout.between(1, 5, 25)] == [1, 2]
    assert layout.between(1, 15, 15) == layout.between(2, 0, 50) == []
